//! The shapes of the RON files. Every name here is a promise to mods: add, but never rename.

mod ability;
mod archetype;
mod brain;
mod chronicle;
mod curve;
mod dilemma;
mod expert;
mod fact;
mod hazard;
mod hunt;
mod level;
mod routine;
mod scene;
mod sleeper;
mod status;
mod trigger;
mod tuning;
mod variety;

pub use ability::{Ability, Affects, Aim, Effect, Shape, Targets};
pub use archetype::{Archetype, Doors, Hide, Leap, Movement, Side};
pub use brain::{Action, Approach, Condition, Mode, Pick, Preference, Term, TermList};
pub use chronicle::{
    Case, ChronicleRules, Muster, Night, Policy, Portent, Recruit, Stake, Stirring, Tier, TownPart, Venue,
};
pub use curve::Curve;
pub use dilemma::{Circumstance, Consequence, Dilemma, DilemmaChoice, Trait};
pub use expert::{BranchPolicy, ExpertRules, TravelWorth};
pub use fact::{Fact, FactScope, Who};
pub use hazard::{Affliction, HazardKind};
pub use hunt::{
    Branch, ChaseRules, Choice, DreadRates, DreadThreshold, Feature, Flight, Fork, ForkRules, HuntLayout, HuntRules,
    Lies, Outcome, Passage, Prey, Site, Stealth, Worth,
};
pub use level::{Generator, Layout, LevelRules, MonsterPacks, Patches, Penalty, SetPiece, Span, Trails};
pub use routine::{Node, Occasion, Query, Routine};
pub use scene::{Expectation, Happening, Lesson, Objective, Placement, Scene, Sign, put_off_deadline, unused_id};
pub use sleeper::{BargainOffer, Gift, Lore, MarkRules, Sleeper, SleeperRules, Twist, WakingSign};
pub use status::{Kit, Sort, Speech, Status};
pub use trigger::{Occurrence, Subject, Trigger, TriggerAim};
pub use tuning::{Difficulty, Tuning};
pub use variety::{Variant, Variety};
