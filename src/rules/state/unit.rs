//! A unit, and its parts.

use std::sync::Arc;

use super::Moment;
use crate::content::{Ability, Affliction, Ap, Archetype, Hp, Id, Round, Sanity, Side, Status};
use crate::dice::Purpose;
use crate::grid::Cell;

/// Never reused within a battle. Monsters act in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Its id in the scene, or one made up as it appeared.
    pub label: Arc<str>,
    pub kind: Id<Archetype>,
    pub side: Side,
    /// Who summoned it.
    pub master: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub hp: Hp,
    pub max: Hp,
    /// While down, the rounds left to help it up.
    pub bleeding: Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mind {
    pub sanity: Sanity,
    pub max: Sanity,
    pub has_broken: bool,
    pub afflicted: Option<Afflicted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Afflicted {
    pub by: Id<Affliction>,
    /// Whether its turn has come.
    pub playing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MindState {
    Steady,
    Touched,
    Broken,
}

/// What a unit has left to act with, and what it last did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Readiness {
    pub ap: Ap,
    pub ammo: i32,
    pub finished: bool,
    pub hiding: bool,
    pub last_acted: Round,
    pub watch: Option<Watch>,
    /// Only for abilities with a cooldown or charges.
    pub usage: Vec<Usage>,
    /// The round in which it last spent its reaction.
    pub reacted: Option<Round>,
    /// In a hunt, a monster takes no turns and sees nothing until it is disturbed.
    pub unaware: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    pub ability: Id<Ability>,
    pub ready: Round,
    pub times: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    pub gun: Id<Ability>,
    pub range: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveStatus {
    pub status: Id<Status>,
    /// A scar has no end.
    pub until: Option<Moment>,
}

/// On a captive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bond {
    pub captor: UnitId,
    /// Struggles left to get free.
    pub grip: i32,
    pub dread: Sanity,
    /// Harm that the captor can still take and keep hold.
    pub strength: Hp,
}

/// How many rolls of each purpose a unit has made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rolls(pub [u32; Purpose::COUNT]);

/// What the other side knows of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Unknown,
    Seen,
    Remembered { at: Cell, hp: Hp, sanity: Sanity },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    pub identity: Identity,
    pub at: Cell,
    pub body: Body,
    pub mind: Option<Mind>,
    pub readiness: Readiness,
    pub statuses: Vec<ActiveStatus>,
    pub bond: Option<Bond>,
    pub rolls: Rolls,
    pub track: Track,
}

impl Mind {
    pub fn state(self) -> MindState {
        match self.sanity.0 {
            0 => MindState::Broken,
            left if left * 2 <= self.max.0 => MindState::Touched,
            _ => MindState::Steady,
        }
    }
}

impl Unit {
    pub fn side(&self) -> Side {
        self.identity.side
    }

    pub fn stands(&self) -> bool {
        self.body.hp > Hp::ZERO
    }

    pub fn keeps_watch(&self) -> bool {
        self.stands() && !self.readiness.unaware
    }

    /// One of the squad, or a monster in its sight.
    pub fn is_in_squads_sight(&self) -> bool {
        self.side() == Side::Squad || self.track == Track::Seen
    }

    /// Zero for a monster.
    pub fn sanity(&self) -> Sanity {
        self.mind.map_or(Sanity::ZERO, |mind| mind.sanity)
    }

    pub fn is_touched(&self) -> bool {
        self.mind.is_some_and(|mind| mind.state() == MindState::Touched)
    }

    /// The affliction that is playing this unit's turn.
    pub fn possessed_by(&self) -> Option<Id<Affliction>> {
        self.mind?.afflicted.filter(|afflicted| afflicted.playing).map(|afflicted| afflicted.by)
    }

    pub fn can_act(&self) -> bool {
        self.stands() && !self.readiness.finished && self.readiness.ap > Ap::ZERO
    }

    pub fn is_held_by(&self, captor: UnitId) -> bool {
        self.bond.is_some_and(|bond| bond.captor == captor)
    }

    pub fn has(&self, status: Id<Status>) -> bool {
        self.statuses.iter().any(|active| active.status == status)
    }

    pub fn usage(&self, ability: Id<Ability>) -> Usage {
        let unused = Usage { ability, ready: Round::ZERO, times: 0 };
        self.readiness.usage.iter().copied().find(|usage| usage.ability == ability).unwrap_or(unused)
    }

    /// What a foe would remember on losing sight of it now.
    pub fn last_glimpse(&self) -> Track {
        Track::Remembered { at: self.at, hp: self.body.hp, sanity: self.sanity() }
    }
}
