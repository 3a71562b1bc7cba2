//! An investigator between missions.

use std::borrow::Cow;

use super::{Chronicle, ChronicleEnding, ChronicleSetup, Fate, Friendship, LARGEST, Name};
use crate::content::{Archetype, Hp, Id, Recruit, Sanity, Sort, Status};
use crate::levels::{RandomStream, Topic};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub recruit: Id<Recruit>,
    pub availability: Availability,
    /// What is missing is kept, not what is left, so that changing a relic heals nobody.
    pub wounds: Hp,
    pub strain: Sanity,
    pub experience: i32,
    /// How many levels have been taken.
    pub experience_level: usize,
    /// Upgrades, spells and the gifts of bargains.
    pub gifts: Vec<Id<Status>>,
    pub scars: Vec<Id<Status>>,
    pub relic: Option<Id<Status>>,
    /// The upgrades of a level that is still to be taken.
    pub choice: Vec<Id<Status>>,
    pub name: Option<Name>,
    pub quirk: Option<Id<Status>>,
    pub marks: i32,
    /// Whom they have helped up or set free, once for each time.
    pub saved: Vec<Id<Recruit>>,
    pub friendship: Option<Friendship>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    /// Not yet recruited.
    Stranger,
    /// Goes out tonight.
    Out,
    /// Stays in bed.
    In,
    Dead,
    Mad,
    /// Gone over to the Sleeper.
    Turned,
}

/// A member's numbers as a mission would begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub hp: Hp,
    pub max_hp: Hp,
    pub sanity: Sanity,
    pub max_sanity: Sanity,
}

const UPGRADES_OFFERED: usize = 2;
/// How many times likelier a draft is to hold an upgrade that is only for some investigators.
const OWN_UPGRADE: usize = 3;

impl Member {
    pub(super) fn new(recruit: Id<Recruit>, availability: Availability) -> Self {
        let (wounds, strain, gifts, scars, choice) = Default::default();
        Self {
            recruit,
            availability,
            wounds,
            strain,
            experience: 0,
            experience_level: 0,
            gifts,
            scars,
            relic: None,
            choice,
            name: None,
            quirk: None,
            marks: 0,
            saved: Vec::new(),
            friendship: None,
        }
    }

    pub fn serves(&self) -> bool {
        matches!(self.availability, Availability::Out | Availability::In)
    }

    /// `None` for someone who never joined.
    pub fn fate(&self, ending: ChronicleEnding) -> Option<Fate> {
        Some(match self.availability {
            Availability::Stranger => return None,
            Availability::Dead => Fate::Dead,
            Availability::Mad => Fate::Mad,
            Availability::Turned => Fate::Turned,
            _ if ending != ChronicleEnding::Victory => Fate::Outlived,
            _ if self.scars.is_empty() => Fate::Whole,
            _ => Fate::Scarred,
        })
    }

    /// What they have whatever the night.
    pub fn own_statuses(&self) -> impl Iterator<Item = Id<Status>> {
        self.gifts.iter().chain(&self.relic).chain(&self.scars).chain(&self.quirk).copied()
    }

    pub(super) fn recover(&mut self, (hp, sanity): (Hp, Sanity)) {
        self.wounds = self.wounds.saturating_sub(hp);
        self.strain = self.strain.saturating_sub(sanity);
    }
}

impl ChronicleSetup {
    pub fn kind(&self, who: Id<Recruit>) -> Id<Archetype> {
        self.content.recruits[who].kind.id
    }

    /// Their trade, as in "Detective".
    pub fn name(&self, who: Id<Recruit>) -> &str {
        &self.content.archetypes[self.kind(who)].name
    }

    /// Every status that the member takes into a mission.
    pub fn statuses(&self, chronicle: &Chronicle, member: &Member) -> Vec<Id<Status>> {
        let portent = self.portent(chronicle).into_iter().flat_map(|portent| &portent.squad);
        let stirred = self.finale_stirrings(chronicle).flat_map(|stirring| &stirring.squad);
        let twisted = self.twists(chronicle, chronicle.open_case()).flat_map(|twist| &twist.squad);
        let friend_is_out = |it: &Friendship| chronicle.party().any(|other| other.recruit == it.with);
        let bond = member.friendship.filter(friend_is_out).map(|it| it.status);
        let mut statuses = Vec::new();
        let shared =
            portent.chain(stirred).chain(twisted).map(|status| status.id).chain(chronicle.passing.iter().copied());
        for status in member.own_statuses().chain(self.mark_status(member)).chain(bond).chain(shared) {
            if !statuses.contains(&status) {
                statuses.push(status);
            }
        }
        statuses
    }

    pub fn outfitted(&self, chronicle: &Chronicle, member: &Member) -> Cow<'_, Archetype> {
        let written = &self.content.archetypes[self.kind(member.recruit)];
        let statuses = self.statuses(chronicle, member).into_iter().map(|id| &self.content.statuses[id]);
        written.outfitted(statuses).map_or(Cow::Borrowed(written), Cow::Owned)
    }

    pub fn vitals(&self, chronicle: &Chronicle, member: &Member) -> Vitals {
        let kind = self.outfitted(chronicle, member);
        let (max_hp, max_sanity) = (kind.hp, kind.sanity.unwrap_or_default());
        let (hp, sanity) =
            (max_hp.saturating_sub(member.wounds).max(Hp(1)), max_sanity.saturating_sub(member.strain).max(Sanity(1)));
        Vitals { hp, max_hp, sanity, max_sanity }
    }

    pub fn epilogue(&self, chronicle: &Chronicle, who: Id<Recruit>, fate: Fate) -> &str {
        let epilogue = &self.content.recruits[who].epilogue;
        match fate {
            Fate::Whole => &epilogue.whole,
            Fate::Scarred => &epilogue.scarred,
            Fate::Dead => &epilogue.dead,
            Fate::Mad => &epilogue.mad,
            Fate::Outlived => &epilogue.outlived,
            Fate::Turned => self.sleeper(chronicle).map_or(&epilogue.mad, |sleeper| &sleeper.turned),
        }
    }

    /// Whether an upgrade, spell or relic is one that the member could have.
    pub fn is_for(&self, status: Id<Status>, who: Id<Recruit>) -> bool {
        let to = &self.content.statuses[status].offer.to;
        to.is_empty() || to.iter().any(|kind| kind.id == self.kind(who))
    }

    /// A latecomer has as much as someone who stayed in bed every night.
    pub(super) fn experience_on_joining(&self, chronicle: &Chronicle) -> i32 {
        (self.rules.experience.idle * chronicle.chapter.0 as i32).min(LARGEST)
    }

    /// Their level, or the one that they would have if they were hired tonight.
    pub fn level_shown(&self, chronicle: &Chronicle, member: &Member) -> usize {
        if member.availability == Availability::Stranger {
            self.levels_earned(self.experience_on_joining(chronicle))
        } else {
            member.experience_level
        }
    }

    fn levels_earned(&self, experience: i32) -> usize {
        self.rules.experience.levels.iter().filter(|&&takes| takes <= experience).count()
    }

    /// Offers the next level's upgrades if it has been earned, and says whether it has.
    pub(super) fn offer_upgrades(&self, member: &mut Member) -> bool {
        let earned = self.levels_earned(member.experience);
        while member.choice.is_empty() && member.experience_level < earned {
            let stream = 1 + member.recruit.index() + member.experience_level * self.content.recruits.iter().len();
            let mut random = RandomStream::numbered(self.seed, Topic::Roster, stream);
            member.choice = match self.rules.experience.draft {
                Some(count) => self.draft(member, count, &mut random),
                None => self.upgrades_of_level(member, &mut random),
            };
            if !member.choice.is_empty() {
                return true;
            }
            member.experience_level += 1;
        }
        false
    }

    fn upgrades_for(&self, who: Id<Recruit>) -> impl Iterator<Item = (Id<Status>, &Status)> {
        self.content.statuses.iter().filter(move |&(id, status)| status.sort == Sort::Upgrade && self.is_for(id, who))
    }

    fn upgrades_of_level(&self, member: &Member, random: &mut RandomStream) -> Vec<Id<Status>> {
        let level = member.experience_level as i32 + 1;
        let mut drawn = random.shuffled(self.upgrades_for(member.recruit).filter(|(_, it)| it.offer.level == level));
        drawn.sort_by_key(|(_, status)| status.offer.to.is_empty());
        drawn.iter().take(UPGRADES_OFFERED).map(|(id, _)| *id).collect()
    }

    /// From all that their levels have opened, but none that would replace an ability that they no longer have.
    fn draft(&self, member: &Member, count: usize, random: &mut RandomStream) -> Vec<Id<Status>> {
        let (written, level) =
            (&self.content.archetypes[self.kind(member.recruit)], member.experience_level as i32 + 1);
        let outfitted = written.outfitted(member.gifts.iter().map(|&id| &self.content.statuses[id]));
        let abilities = &outfitted.as_ref().unwrap_or(written).abilities;
        let is_open = |(id, status): &(Id<Status>, &Status)| {
            let swaps = status.kit.as_ref().map_or(&[][..], |kit| &kit.swaps);
            status.offer.level <= level
                && !member.gifts.contains(id)
                && (swaps.is_empty() || swaps.iter().any(|(old, _)| abilities.contains(old)))
        };
        let weighed = |(id, status): (_, &Status)| (id, if status.offer.to.is_empty() { 1 } else { OWN_UPGRADE });
        let (pool, mut weights): (Vec<_>, Vec<_>) =
            self.upgrades_for(member.recruit).filter(is_open).map(weighed).unzip();
        let mut drawn = Vec::new();
        while drawn.len() < count
            && let Some(place) = random.weighted(&weights)
        {
            weights[place] = 0;
            drawn.push(pool[place]);
        }
        drawn
    }
}
