//! What can be done between missions, and what it costs.

use super::{Availability, Chronicle, ChronicleSetup, Member, Name, Phase};
use crate::content::{Dollars, Hp, Id, Recruit, Sanity, Sort, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As much as the funds pay for.
    Heal(Id<Recruit>),
    Calm(Id<Recruit>),
    Treat {
        who: Id<Recruit>,
        scar: Id<Status>,
    },
    Learn {
        who: Id<Recruit>,
        spell: Id<Status>,
    },
    Buy(Id<Status>),
    /// From the stash or from another's hands. Whatever was carried goes to the stash.
    Equip {
        who: Id<Recruit>,
        relic: Option<Id<Status>>,
    },
    Upgrade {
        who: Id<Recruit>,
        upgrade: Id<Status>,
    },
    Hire(Id<Recruit>),
    /// Sends someone out tonight, or to bed.
    Post {
        who: Id<Recruit>,
        out: bool,
    },
    /// Takes the case with this place among tonight's.
    Embark(usize),
    /// Comes home from a mission that is over. The player never gives it.
    Return,
    /// Makes the whole squad well.
    Rest,
    /// Answers the dilemma with the choice at this place.
    Decide(usize),
    Rename {
        who: Id<Recruit>,
        name: Name,
    },
}

/// Why an order cannot be given, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderRefusal {
    #[error("Not now")]
    NotNow,
    #[error("There is no time for that")]
    Shut,
    #[error("They are not with the squad")]
    Absent,
    #[error("Needs ${0}")]
    NeedsFunds(Dollars),
    #[error("There is no need")]
    Needless,
    #[error("It is not on offer")]
    NotOffered,
    #[error("It is not for them")]
    NotTheirs,
    #[error("They know it already")]
    Known,
    #[error("Their head will hold no more")]
    HeadFull,
    #[error("Only {0} can go out; send someone to bed first")]
    PartyFull(usize),
    #[error("Somebody must go out")]
    NoParty,
    #[error("Nobody is left; hire someone first")]
    NobodyLeft,
    #[error("The town is waiting for an answer")]
    Undecided,
}

impl ChronicleSetup {
    /// The chronicle after an order. Its price is the difference in funds.
    pub fn apply_order(&self, before: &Chronicle, order: Order) -> Result<Chronicle, OrderRefusal> {
        if before.phase != Phase::Town {
            return Err(OrderRefusal::NotNow);
        }
        let mut after = before.clone();
        let price = self.town_price(before, self.carry_out(before, &mut after, order)?);
        // Money spent on anything else could leave a chronicle that can neither go on nor end.
        if after.living().next().is_none() {
            return Err(OrderRefusal::NobodyLeft);
        }
        if price > Dollars::ZERO && !self.is_open(before) {
            return Err(OrderRefusal::Shut);
        }
        if price > before.funds {
            return Err(OrderRefusal::NeedsFunds(price));
        }
        after.funds = after.funds.saturating_sub(price);
        Ok(after)
    }

    /// What an order would cost, whether or not the funds reach.
    pub fn price(&self, chronicle: &Chronicle, order: Order) -> Option<Dollars> {
        self.carry_out(chronicle, &mut chronicle.clone(), order).ok().map(|usual| self.town_price(chronicle, usual))
    }

    pub(super) fn can_learn(
        &self,
        chronicle: &Chronicle,
        member: &Member,
        spell: Id<Status>,
    ) -> Result<(), OrderRefusal> {
        let (statuses, own) = (&self.content.statuses, self.outfitted(chronicle, member));
        let teaches = statuses[spell].kit.as_ref().map_or(&[][..], |kit| &kit.abilities);
        if !self.is_for(spell, member.recruit) {
            Err(OrderRefusal::NotTheirs)
        } else if member.gifts.contains(&spell)
            || !teaches.is_empty() && teaches.iter().all(|it| own.abilities.contains(it))
        {
            Err(OrderRefusal::Known)
        } else if member.gifts.iter().filter(|&&gift| statuses[gift].sort == Sort::Spell).count()
            >= self.rules.town.learnt
        {
            Err(OrderRefusal::HeadFull)
        } else {
            Ok(())
        }
    }

    /// Gives the usual price.
    fn carry_out(&self, before: &Chronicle, after: &mut Chronicle, order: Order) -> Result<Dollars, OrderRefusal> {
        let (town, statuses) = (self.rules.town, &self.content.statuses);
        let is_full = before.party().count() >= self.rules.squad;
        match order {
            Order::Heal(_) | Order::Calm(_) if town.rest.is_some() => return Err(OrderRefusal::NotOffered),
            Order::Heal(who) => {
                let member = serving(after, who)?;
                let vitals = self.vitals(before, member);
                let missing = vitals.max_hp.saturating_sub(vitals.hp);
                let points = self.course(before, missing.0, town.hp)?;
                member.wounds = missing.saturating_sub(Hp(points));
                return Ok(Dollars(points * town.hp.0));
            }
            Order::Calm(who) => {
                let member = serving(after, who)?;
                let vitals = self.vitals(before, member);
                let missing = vitals.max_sanity.saturating_sub(vitals.sanity);
                let points = self.course(before, missing.0, town.sanity)?;
                member.strain = missing.saturating_sub(Sanity(points));
                return Ok(Dollars(points * town.sanity.0));
            }
            Order::Rest => return rest(after).and(town.rest.ok_or(OrderRefusal::NotOffered)),
            Order::Decide(choice) => self.decide(after, choice)?,
            Order::Rename { who, name } => serving(after, who)?.name = Some(name),
            Order::Treat { who, scar } => {
                take(&mut serving(after, who)?.scars, scar).map_err(|_| OrderRefusal::Needless)?;
                return Ok(town.scar);
            }
            Order::Learn { who, spell } => {
                take(&mut after.wares, spell)
                    .ok()
                    .filter(|()| statuses[spell].sort == Sort::Spell)
                    .ok_or(OrderRefusal::NotOffered)?;
                let member = serving(after, who)?;
                self.can_learn(before, member, spell)?;
                member.gifts.push(spell);
                return Ok(statuses[spell].offer.price);
            }
            Order::Buy(relic) => {
                take(&mut after.wares, relic)
                    .ok()
                    .filter(|()| statuses[relic].sort == Sort::Relic)
                    .ok_or(OrderRefusal::NotOffered)?;
                after.stash.push(relic);
                return Ok(statuses[relic].offer.price);
            }
            Order::Hire(who) => {
                let is_stranger = |it: &&mut Member| it.recruit == who && it.availability == Availability::Stranger;
                let member = after.members.iter_mut().find(is_stranger).ok_or(OrderRefusal::NotOffered)?;
                member.availability = if is_full { Availability::In } else { Availability::Out };
                member.experience = self.experience_on_joining(before);
                self.offer_upgrades(member);
                return Ok(self.content.recruits[who].price);
            }
            Order::Equip { who, relic } => self.equip(after, who, relic)?,
            Order::Upgrade { who, upgrade } => {
                let member = serving(after, who)?;
                take(&mut std::mem::take(&mut member.choice), upgrade)?;
                member.gifts.push(upgrade);
                member.experience_level += 1;
                self.offer_upgrades(member);
            }
            Order::Post { who, out } => self.post_member(after, who, out)?,
            Order::Embark(open_case) if open_case >= before.open_cases.len() => return Err(OrderRefusal::NotOffered),
            Order::Embark(_) if before.dilemma.is_some() => return Err(OrderRefusal::Undecided),
            Order::Embark(_) if before.party().next().is_none() => return Err(OrderRefusal::NoParty),
            Order::Embark(open_case) => after.phase = Phase::Field(open_case),
            Order::Return => return Err(OrderRefusal::NotNow),
        }
        Ok(Dollars::ZERO)
    }

    /// As many of the missing points as the funds pay for, but at least one.
    fn course(&self, chronicle: &Chronicle, missing: i32, each: Dollars) -> Result<i32, OrderRefusal> {
        let hundredths = i64::from(each.0) * i64::from(self.price_percent(chronicle));
        let afforded = (i64::from(chronicle.funds.0) * 100).checked_div(hundredths).unwrap_or(i64::MAX);
        if missing == 0 { Err(OrderRefusal::Needless) } else { Ok(afforded.clamp(1, missing.into()) as i32) }
    }

    fn post_member(&self, chronicle: &mut Chronicle, who: Id<Recruit>, out: bool) -> Result<(), OrderRefusal> {
        let is_full = chronicle.party().count() >= self.rules.squad;
        let availability = if out { Availability::Out } else { Availability::In };
        match std::mem::replace(&mut serving(chronicle, who)?.availability, availability) {
            old if old == availability => Err(OrderRefusal::Needless),
            _ if out && is_full => Err(OrderRefusal::PartyFull(self.rules.squad)),
            _ => Ok(()),
        }
    }

    fn equip(
        &self,
        chronicle: &mut Chronicle,
        who: Id<Recruit>,
        relic: Option<Id<Status>>,
    ) -> Result<(), OrderRefusal> {
        if serving(chronicle, who)?.relic == relic {
            return Err(OrderRefusal::Needless);
        }
        if let Some(relic) = relic {
            match chronicle.members.iter_mut().find(|member| member.relic == Some(relic)) {
                _ if !self.is_for(relic, who) => return Err(OrderRefusal::NotTheirs),
                Some(holder) => holder.relic = None,
                None => take(&mut chronicle.stash, relic)?,
            }
        }
        let old = std::mem::replace(&mut serving(chronicle, who)?.relic, relic);
        chronicle.stash.extend(old);
        Ok(())
    }
}

fn serving(chronicle: &mut Chronicle, who: Id<Recruit>) -> Result<&mut Member, OrderRefusal> {
    chronicle.members.iter_mut().find(|member| member.recruit == who && member.serves()).ok_or(OrderRefusal::Absent)
}

fn take(list: &mut Vec<Id<Status>>, status: Id<Status>) -> Result<(), OrderRefusal> {
    list.iter().position(|&it| it == status).map(|index| _ = list.remove(index)).ok_or(OrderRefusal::NotOffered)
}

fn rest(chronicle: &mut Chronicle) -> Result<(), OrderRefusal> {
    if chronicle.living().all(|member| (member.wounds, member.strain) == (Hp::ZERO, Sanity::ZERO)) {
        return Err(OrderRefusal::Needless);
    }
    for member in chronicle.members.iter_mut().filter(|member| member.serves()) {
        (member.wounds, member.strain) = (Hp::ZERO, Sanity::ZERO);
    }
    Ok(())
}
