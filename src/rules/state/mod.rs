//! What a battle is at one moment, and the one way that it changes.

mod apply;
mod battle;
mod entities;
mod eyes;
mod unit;

pub use battle::{Battle, Hazard, Knowledge, Lookout, Moment, Snapshot, Turn};
pub(super) use eyes::Eye;
pub use unit::{
    Afflicted, Body, Bond, Identity, Lasting, Mind, MindState, Readiness, Rolls, Track, Unit, UnitId, Usage, Watch,
};
