//! An investigator between missions.

use std::borrow::Cow;

use super::{Chronicle, ChronicleEnding, ChronicleSetup, Fate};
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
    /// Upgrades and spells.
    pub gifts: Vec<Id<Status>>,
    pub scars: Vec<Id<Status>>,
    pub relic: Option<Id<Status>>,
    /// The upgrades of a level that is still to be taken.
    pub choice: Vec<Id<Status>>,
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
            _ if ending != ChronicleEnding::Victory => Fate::Outlived,
            _ if self.scars.is_empty() => Fate::Whole,
            _ => Fate::Scarred,
        })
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

    pub fn name(&self, who: Id<Recruit>) -> &str {
        &self.content.archetypes[self.kind(who)].name
    }

    /// Every status that the member takes into a mission.
    pub fn statuses(&self, chronicle: &Chronicle, member: &Member) -> Vec<Id<Status>> {
        let own = member.gifts.iter().chain(&member.relic).chain(&member.scars).copied();
        let portent = self.portent(chronicle).into_iter().flat_map(|portent| &portent.squad);
        let stirred = self.finale_stirrings(chronicle).flat_map(|stirring| &stirring.squad);
        own.chain(portent.chain(stirred).map(|status| status.id)).collect()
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

    pub fn epilogue(&self, who: Id<Recruit>, fate: Fate) -> &str {
        let epilogue = &self.content.recruits[who].epilogue;
        match fate {
            Fate::Whole => &epilogue.whole,
            Fate::Scarred => &epilogue.scarred,
            Fate::Dead => &epilogue.dead,
            Fate::Mad => &epilogue.mad,
            Fate::Outlived => &epilogue.outlived,
        }
    }

    /// Whether an upgrade, spell or relic is one that the member could have.
    pub fn is_for(&self, status: Id<Status>, who: Id<Recruit>) -> bool {
        let to = &self.content.statuses[status].offer.to;
        to.is_empty() || to.iter().any(|kind| kind.id == self.kind(who))
    }

    /// Offers the next level's upgrades if it has been earned, and says whether it has.
    pub(super) fn offer_upgrades(&self, member: &mut Member) -> bool {
        let earned = self.rules.experience.levels.iter().filter(|&&takes| takes <= member.experience).count();
        while member.choice.is_empty() && member.experience_level < earned {
            let level = member.experience_level as i32 + 1;
            let eligible = self.content.statuses.iter().filter(|&(id, status)| {
                status.sort == Sort::Upgrade && status.offer.level == level && self.is_for(id, member.recruit)
            });
            let stream = 1 + member.recruit.index() + member.experience_level * self.content.recruits.iter().len();
            let mut drawn = RandomStream::numbered(self.seed, Topic::Roster, stream).shuffled(eligible);
            drawn.sort_by_key(|(_, status)| status.offer.to.is_empty());
            member.choice = drawn.iter().take(UPGRADES_OFFERED).map(|(id, _)| *id).collect();
            if !member.choice.is_empty() {
                return true;
            }
            member.experience_level += 1;
        }
        false
    }
}
