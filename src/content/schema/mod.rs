//! The shapes of the RON files. Every name here is a promise to mods: add, but never rename.

mod ability;
mod archetype;
mod brain;
mod chronicle;
mod curve;
mod expert;
mod fact;
mod hazard;
mod hunt;
mod level;
mod routine;
mod scene;
mod status;
mod trigger;
mod tuning;

pub use ability::{Ability, Affects, Aim, Effect, Shape, Targets};
pub use archetype::{Archetype, Doors, Hide, Leap, Movement, Side};
pub use brain::{Action, Approach, Condition, Mode, Pick, Preference, Term, TermList};
pub use chronicle::{Case, ChronicleRules, Muster, Night, Portent, Recruit, Stirring, Venue};
pub use curve::Curve;
pub use expert::ExpertRules;
pub use fact::{Fact, FactScope, Who};
pub use hazard::{Affliction, HazardKind};
pub use hunt::{DreadRates, DreadThreshold, HuntLayout, HuntRules, Lies, Outcome, Prey, Site, Worth};
pub use level::{Generator, Layout, LevelRules, MonsterPacks, Patches, Penalty, SetPiece, Span, Trails};
pub use routine::{Node, Occasion, Query, Routine};
pub use scene::{Expectation, Happening, Lesson, Objective, Placement, Scene, Sign, unused_id};
pub use status::{Kit, Sort, Status};
pub use trigger::{Occurrence, Subject, Trigger, TriggerAim};
pub use tuning::{Difficulty, Tuning};
