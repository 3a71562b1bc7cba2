//! What a battle is at one moment, and the one way that it changes.

mod apply;
mod battle;

mod unit;

pub use battle::{Arrival, BargainState, Battle, DelayedAttack, Hazard, Knowledge, Lookout, Moment, Turn};

pub use unit::{
    ActiveStatus, Afflicted, Body, Bond, Firing, Identity, Mind, MindState, Readiness, Rolls, Track, Unit, UnitId,
    Usage, Watch,
};
