//! A unit, and its parts.

use std::sync::Arc;

use super::Moment;
use crate::content::{Ability, Affliction, Ap, Archetype, Hp, Id, Occurrence, Round, Sanity, Side, Status};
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
    /// The side that it was born to.
    pub side: Side,
    /// Who summoned it.
    pub master: Option<UnitId>,
    /// It outlives its summoner.
    pub unbound: bool,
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
    /// What effects have added to its AP since its turn began.
    pub ap_gained: Ap,
    pub fired: Vec<Firing>,
}

/// How often one of a unit's triggers fired, in the last round that it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Firing {
    pub on: Occurrence,
    pub ability: Id<Ability>,
    pub round: Round,
    pub times: i32,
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
    /// For one of the squad: what the squad supposes `track` to be, if an unseen monster has made that differ.
    pub presumed: Option<Track>,
    /// Where it first stood. It is `None` for a remembered foe, and in a recording from before there were homes.
    pub home: Option<Cell>,
    /// Its waypoints, the next one first.
    pub patrol: Vec<Cell>,
    /// Until then it fights for the other side.
    pub enthralled: Option<Moment>,
}

impl Track {
    /// Where it is remembered.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Remembered { at, .. } => Some(at),
            Self::Unknown | Self::Seen => None,
        }
    }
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
    /// The side that it fights for now.
    #[inline]
    pub fn side(&self) -> Side {
        if self.enthralled.is_some() { self.identity.side.other() } else { self.identity.side }
    }

    pub fn is_investigator(&self) -> bool {
        self.identity.side == Side::Squad
    }

    pub fn presumed_track(&self) -> Track {
        self.presumed.unwrap_or(self.track)
    }

    pub fn times_fired(&self, on: Occurrence, ability: Id<Ability>, round: Round) -> i32 {
        let same = self.readiness.fired.iter().find(|it| (it.on, it.ability, it.round) == (on, ability, round));
        same.map_or(0, |firing| firing.times)
    }

    pub fn stands(&self) -> bool {
        self.body.hp > Hp::ZERO
    }

    pub fn is_awake(&self) -> bool {
        self.stands() && !self.readiness.unaware
    }

    /// One of that side, or a foe in its sight.
    pub fn is_seen_by(&self, side: Side) -> bool {
        self.side() == side || self.track == Track::Seen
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

    /// Whether they differ only in what no forecast reads unless it reads positions.
    pub fn is_alike_anywhere(&self, other: &Self) -> bool {
        let Self {
            id: _,
            identity,
            at: _,
            body,
            mind,
            readiness,
            statuses,
            bond,
            rolls: _,
            track: _,
            presumed: _,
            home: _,
            patrol: _,
            enthralled,
        } = self;
        let Readiness {
            ap: _,
            ammo,
            finished: _,
            hiding: _,
            last_acted: _,
            watch,
            usage,
            reacted: _,
            unaware,
            ap_gained: _,
            fired,
        } = readiness;
        let theirs = &other.readiness;
        (body, mind, bond, enthralled, statuses)
            == (&other.body, &other.mind, &other.bond, &other.enthralled, &other.statuses)
            && (ammo, watch, usage, unaware, fired)
                == (&theirs.ammo, &theirs.watch, &theirs.usage, &theirs.unaware, &theirs.fired)
            && *identity == other.identity
    }

    /// What a foe would remember on losing sight of it now.
    pub fn last_glimpse(&self) -> Track {
        Track::Remembered { at: self.at, hp: self.body.hp, sanity: self.sanity() }
    }
}
