use std::sync::Arc;

use super::{
    ActiveStatus, Arrival, Bond, DelayedAttack, Firing, Hazard, HuntEvent, Lookout, Moment, Track, Unit, UnitId, Usage,
    Watch,
};
use crate::content::{Ability, Affliction, Ap, HazardKind, Hp, Id, Round, Sanity, Side, Status};
use crate::dice::Purpose;
use crate::grid::{Cell, Terrain};
use crate::levels::FlightTrail;

/// Something that happened, with its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    TurnBegan {
        round: Round,
        side: Side,
    },
    /// This tick of the scene's clock has come.
    ClockTicked {
        tick: usize,
    },
    Ended(Ending),

    Readied {
        unit: UnitId,
        ap: Ap,
    },
    Spent {
        unit: UnitId,
        left: Ap,
    },
    Finished {
        unit: UnitId,
        hiding: bool,
    },
    Moved {
        unit: UnitId,
        to: Cell,
        gait: Gait,
    },
    Used {
        unit: UnitId,
        ability: Id<Ability>,
        at: Cell,
    },
    Recharging {
        unit: UnitId,
        usage: Usage,
    },
    Loaded {
        unit: UnitId,
        ammo: i32,
    },
    Watching {
        unit: UnitId,
        watch: Option<Watch>,
    },
    Rolled {
        unit: UnitId,
        purpose: Purpose,
        count: u32,
    },
    Shot {
        unit: UnitId,
        target: UnitId,
        chance: i32,
        result: ShotResult,
    },

    HpChanged {
        unit: UnitId,
        hp: Hp,
        cause: Cause,
    },
    Bleeding {
        unit: UnitId,
        rounds: Round,
    },
    SanityChanged {
        unit: UnitId,
        sanity: Sanity,
        cause: Cause,
    },
    Broke {
        unit: UnitId,
        by: Id<Affliction>,
    },
    Possessed {
        unit: UnitId,
    },
    Recovered {
        unit: UnitId,
    },
    Bound {
        unit: UnitId,
        bond: Option<Bond>,
    },
    StatusGained {
        unit: UnitId,
        active: ActiveStatus,
    },
    StatusLost {
        unit: UnitId,
        status: Id<Status>,
    },
    Appeared(Box<Unit>),
    Removed {
        unit: UnitId,
        exit: Exit,
    },

    HazardLaid(Hazard),
    HazardGone(Cell),
    TerrainChanged {
        at: Cell,
        terrain: Terrain,
    },
    DoorOpened(Cell),

    Charted {
        side: Side,
        cells: Vec<(Cell, Terrain)>,
    },
    Tracked {
        unit: UnitId,
        track: Track,
    },
    Looked {
        side: Side,
        lookout: Lookout,
    },
    Forgot {
        side: Side,
        before: Round,
    },

    /// The unit decides next, whoever's turn it is.
    Startled {
        unit: UnitId,
    },
    Reacted {
        unit: UnitId,
        spent: bool,
    },
    Hunt(HuntEvent),
    /// A hunt's prey has chosen its way to its lair.
    TrailLaid(Arc<FlightTrail>),
    /// A sigil is scuffed out, or a prisoner freed.
    Reached(Cell),
    /// Like `Used`, but of a trigger. Its owner may have just left the board.
    Triggered {
        unit: UnitId,
        firing: Firing,
        from: Cell,
        at: Cell,
    },
    Marked(Box<DelayedAttack>),
    /// This one of the delayed attacks has been cancelled, or is about to land.
    Unmarked {
        index: usize,
    },
    /// Like `Used`, but of a delayed attack whose time has come.
    Landed {
        unit: UnitId,
        ability: Id<Ability>,
        at: Cell,
    },
    /// An effect has changed its AP to `ap`, and it has `gained` this much in all this turn.
    ApChanged {
        unit: UnitId,
        by: ApChange,
        ap: Ap,
        gained: Ap,
    },
    Enthralled {
        unit: UnitId,
        until: Option<Moment>,
    },
    /// It has reached a waypoint.
    Patrolled {
        unit: UnitId,
    },
    /// These are now the arrivals that wait for room.
    Postponed(Vec<Arrival>),
    Presumed {
        unit: UnitId,
        track: Option<Track>,
    },
    HazardsNoticed {
        side: Side,
        hazards: Vec<Hazard>,
    },
    HazardsForgotten {
        side: Side,
        cells: Vec<Cell>,
    },
    /// A foe is leaving the board out of the side's sight.
    StillRemembered {
        side: Side,
        unit: Box<Unit>,
    },
    FoundGone {
        side: Side,
        unit: UnitId,
    },
    BargainOffered {
        unit: UnitId,
    },
    /// The unit has the gift from now on.
    BargainAnswered {
        unit: UnitId,
        gift: Option<Id<Status>>,
    },
}

impl Event {
    /// The unit that it changes, if it changes one and nothing else.
    pub(super) fn changed_unit(&self) -> Option<UnitId> {
        match *self {
            Self::Readied { unit, .. }
            | Self::Spent { unit, .. }
            | Self::Finished { unit, .. }
            | Self::Moved { unit, .. }
            | Self::Used { unit, .. }
            | Self::Recharging { unit, .. }
            | Self::Loaded { unit, .. }
            | Self::Watching { unit, .. }
            | Self::Rolled { unit, .. }
            | Self::HpChanged { unit, .. }
            | Self::Bleeding { unit, .. }
            | Self::SanityChanged { unit, .. }
            | Self::Broke { unit, .. }
            | Self::Bound { unit, .. }
            | Self::StatusGained { unit, .. }
            | Self::StatusLost { unit, .. }
            | Self::Removed { unit, .. }
            | Self::Triggered { unit, .. }
            | Self::ApChanged { unit, .. }
            | Self::Enthralled { unit, .. } => Some(unit),
            Self::Appeared(ref unit) => Some(unit.id),
            // A forecast copies the whole battle back after any other, which is slower but never wrong.
            _ => None,
        }
    }

    /// Whether applying it changes nothing.
    pub(super) fn is_only_news(&self) -> bool {
        matches!(self, Self::Shot { .. } | Self::Landed { .. } | Self::ClockTicked { .. })
    }

    /// The user and the ability, if the events after this one are that ability's results.
    pub fn ability_use(&self) -> Option<(UnitId, Id<Ability>, Cell)> {
        match *self {
            Self::Used { unit, ability, at } | Self::Landed { unit, ability, at } => Some((unit, ability, at)),
            Self::Triggered { unit, firing, at, .. } => Some((unit, firing.ability, at)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Leap,
    Pushed,
    Pulled,
    Dragged,
    Dodge,
    /// With the whole squad, between fights.
    March,
    Dash,
    Teleport,
    Swapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotResult {
    Hit,
    Graze,
    Miss,
}

/// Why HP or sanity changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The ability of this unit's that has just been used, triggered or landed.
    Ability(UnitId),
    /// The price of the unit's own spell.
    Spell,
    Crash,
    Pit,
    Hazard(Id<HazardKind>),
    Captivity,
    Clock,
    Recovery,
    /// A hunt's dread, a point of interest, or a status.
    Passive,
}

/// How a unit left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Killed,
    Fell,
    BledOut,
    Maddened,
    /// Its master died.
    Unravelled,
    Routed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Cleared,
    Slain,
    Routed,
    SquadFell,
    TimeRanOut,
    /// The last sigil of a ritual is gone.
    Silenced,
    Rescued,
    Escaped,
    /// The one to be rescued is dead.
    Bereft,
    Withdrew,
}

impl Ending {
    /// Whether an investigator is left on the field. Only those who hold it can carry anyone off.
    pub fn abandons(self, unit: &Unit) -> bool {
        (self.winner() == Side::Monsters || self == Self::Escaped) && (!unit.stands() || unit.bond.is_some())
    }

    pub fn winner(self) -> Side {
        match self {
            Self::Cleared | Self::Slain | Self::Routed | Self::Silenced | Self::Rescued | Self::Escaped => Side::Squad,
            Self::SquadFell | Self::TimeRanOut | Self::Bereft | Self::Withdrew => Side::Monsters,
        }
    }
}

/// A gain of AP, or below zero a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ApChange(pub i32);
