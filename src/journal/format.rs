//! Format 1. Every name and order here is in players' files, and must not change. The saved types are declared
//! apart from the runtime's, so a change to one of those fails to compile here until it is given a conversion.

use serde::{Deserialize, Serialize};

use super::Author;
use super::canonical::Canonical;
use super::stored::{Scope, Stored};
use super::town::{SavedChronicle, SavedOrder};
use super::twins::{Sparse, saved_enums, saved_structs};
use crate::ai::Skill;
use crate::content::{
    Ability, Affliction, Ap, Archetype, Content, Difficulty, Dread, HazardKind, Hp, Id, Round, Sanity, Side, Status,
};
use crate::dice::Purpose;
use crate::grid::{Board, Cell, Door, Grid, Terrain};
use crate::rules::{
    Afflicted, Body, Bond, Cause, Chore, Command, Deed, Ending, Event, Exit, Gait, Goal, Hazard, Hunt, HuntEvent,
    Identity, Knowledge, Lasting, Lookout, Mind, Moment, Pace, Readiness, Rolls, ShotResult, SiteState, Snapshot,
    Target, Track, Turn, Unit, UnitId, Usage, Watch,
};

/// In the line of the step that ends a battle, and of the homecoming that ends a chronicle.
pub const BATTLE_ENDS: &str = "Ended(";
pub const CHRONICLE_ENDS: &str = "phase:Over(";

type SharedBoard = std::sync::Arc<Board>;
type Label = std::sync::Arc<str>;

/// A battle's file is `Ichor`, `Battle`, its `Data`, `Start`, and its steps. A chronicle's is `Ichor`, `Chronicle`, its
/// `Data`, `Begin`, and then `Town` lines, with a `Mission` and its steps after each that sets out.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Line {
    /// The same in every format, so that any version can tell which it has been given.
    Ichor {
        format: u32,
        rules: u32,
    },
    /// The seed is text, since some readers of numbers lose the top bits.
    Battle {
        seed: String,
        scene: String,
        grid: SavedGrid,
        difficulty: SavedDifficulty,
        skills: (SavedSkill, SavedSkill),
    },
    Data {
        path: String,
        text: String,
    },
    Start(Box<SavedSnapshot>),
    Step {
        by: SavedAuthor,
        command: SavedCommand,
        events: Vec<SavedEvent>,
        hash: String,
    },
    Undo {
        hash: String,
    },
    Rules(u32),
    Chronicle {
        seed: String,
        grid: Option<SavedGrid>,
        difficulty: SavedDifficulty,
        skills: (SavedSkill, SavedSkill),
        absent: Vec<String>,
    },
    Begin(Box<SavedChronicle>),
    /// It holds the whole of its result, so that it plays back whatever becomes of the rules.
    Town {
        by: SavedAuthor,
        order: SavedOrder,
        after: Box<SavedChronicle>,
        hash: String,
    },
    /// `scene` is the text of a scene's file.
    Mission {
        scene: String,
        start: Box<SavedSnapshot>,
    },
    /// What follows was played on from a replay of what comes before.
    Branched,
}

saved_structs! {
    SavedSnapshot for Snapshot {
        board: SharedBoard, knowledge: [Knowledge; 2], turn: Turn, next_id: UnitId, units: Vec<Unit>, hazards: Vec<Hazard>;
        hunt: Option<Hunt>
    }
    SavedKnowledge for Knowledge { chart: SharedBoard, lookouts: Vec<Lookout> }
    SavedLookout for Lookout { at: Cell, round: Round }
    SavedTurn for Turn { round: Round, side: Side, opened: Vec<Cell>, ending: Option<Ending>; startled: Vec<UnitId>, reached: Vec<Cell> }
    SavedHazard for Hazard { kind: Id<HazardKind>, at: Cell, harm: Hp, dread: Sanity, until: Moment, owner: Option<Side> }
    SavedUnit for Unit {
        id: UnitId, identity: Identity, at: Cell, body: Body, mind: Option<Mind>, readiness: Readiness,
        statuses: Vec<Lasting>, bond: Option<Bond>, rolls: Rolls, track: Track,
    }
    SavedIdentity for Identity { label: Label, kind: Id<Archetype>, side: Side, master: Option<UnitId> }
    SavedBody for Body { hp: Hp, max: Hp, bleeding: Round }
    SavedMind for Mind { sanity: Sanity, max: Sanity, has_broken: bool, afflicted: Option<Afflicted> }
    SavedAfflicted for Afflicted { by: Id<Affliction>, playing: bool }
    SavedReadiness for Readiness {
        ap: Ap, ammo: i32, finished: bool, hiding: bool, last_acted: Round, watch: Option<Watch>, usage: Vec<Usage>;
        reacted: Option<Round>, unaware: bool
    }
    SavedUsage for Usage { ability: Id<Ability>, ready: Round, times: i32 }
    SavedWatch for Watch { gun: Id<Ability>, range: i32 }
    SavedLasting for Lasting { status: Id<Status>, until: Option<Moment> }
    SavedBond for Bond { captor: UnitId, grip: i32, dread: Sanity, strength: Hp }
    SavedHunt for Hunt {
        pace: Pace, dread: Dread, stages: usize, passed: usize, sites: Vec<SiteState>, clues: usize, spoils: i32, stirred: Round,
    }
    SavedDeed for Deed { ability: Id<Ability>, target: Target }
}

saved_enums! {
    SavedGrid for Grid { Hex, Square }
    SavedDifficulty for Difficulty { Story, Normal, Hard }
    SavedSkill for Skill { Skilled, Naive }
    SavedAuthor for Author { Player, Computer }
    SavedSide for Side { Squad, Monsters }
    SavedPurpose for Purpose { Hit, Pick, Affliction }
    SavedGait for Gait { Walk, Leap, Pushed, Pulled, Dragged, Dodge, March }
    SavedShotResult for ShotResult { Hit, Graze, Miss }
    SavedExit for Exit { Killed, Fell, BledOut, Maddened, Unravelled, Routed }
    SavedEnding for Ending { Cleared, Slain, Routed, SquadFell, TimeRanOut, Silenced, Rescued, Escaped, Bereft, Withdrew }
    SavedCause for Cause { Deed(by: UnitId), Spell, Crash, Pit, Hazard(kind: Id<HazardKind>), Captivity, Clock, Recovery, Fortune }
    SavedTrack for Track { Unknown, Seen, Remembered { at: Cell, hp: Hp, sanity: Sanity } }
    SavedTarget for Target { User, Unit(unit: UnitId), Cell(cell: Cell) }
    SavedCommand for Command {
        Act { unit: UnitId, path: Vec<Cell>, deed: Option<Deed> },
        Finish { unit: UnitId, hiding: bool },
        EndTurn,
        Perform { unit: UnitId, chores: Vec<Chore> },
        React { unit: UnitId, path: Vec<Cell> },
        Travel(goal: Goal),
        Visit { site: usize, choice: usize },
        Engage,
        Withdraw,
    }
    SavedDoor for Door { Open, Closed, Locked, Smashed }
    SavedChore for Chore { Walk(path: Vec<Cell>), Door { at: Cell, door: Door } }
    SavedGoal for Goal { Trail, Cell(cell: Cell) }
    SavedPace for Pace { Travel, Fight }
    SavedSiteState for SiteState { Unseen, Found, Spent }
    SavedHuntEvent for HuntEvent {
        Contact(first: Side),
        Lull(round: Round),
        Stirred(round: Round),
        Alerted { unit: UnitId, aware: bool },
        Dread(dread: Dread),
        Loomed { stage: usize },
        Followed { passed: usize },
        TrailLost,
        Found { site: usize },
        Chose { site: usize, choice: usize },
        Learnt { clue: usize },
        Spoils(spoils: i32),
    }
    SavedEvent for Event {
        TurnBegan { round: Round, side: Side },
        Tolled { tick: usize },
        Ended(ending: Ending),
        Readied { unit: UnitId, ap: Ap },
        Spent { unit: UnitId, left: Ap },
        Finished { unit: UnitId, hiding: bool },
        Moved { unit: UnitId, to: Cell, gait: Gait },
        Used { unit: UnitId, ability: Id<Ability>, at: Cell },
        Recharging { unit: UnitId, usage: Usage },
        Loaded { unit: UnitId, ammo: i32 },
        Watching { unit: UnitId, watch: Option<Watch> },
        Rolled { unit: UnitId, purpose: Purpose, count: u32 },
        Shot { unit: UnitId, target: UnitId, chance: i32, result: ShotResult },
        HpChanged { unit: UnitId, hp: Hp, cause: Cause },
        Bleeding { unit: UnitId, rounds: Round },
        SanityChanged { unit: UnitId, sanity: Sanity, cause: Cause },
        Broke { unit: UnitId, by: Id<Affliction> },
        Possessed { unit: UnitId },
        Recovered { unit: UnitId },
        Bound { unit: UnitId, bond: Option<Bond> },
        StatusGained { unit: UnitId, lasting: Lasting },
        StatusLost { unit: UnitId, status: Id<Status> },
        Appeared(unit: Box<Unit>),
        Removed { unit: UnitId, exit: Exit },
        HazardLaid(hazard: Hazard),
        HazardGone(at: Cell),
        TerrainChanged { at: Cell, terrain: Terrain },
        DoorOpened(at: Cell),
        Charted { side: Side, cells: Vec<(Cell, Terrain)> },
        Tracked { unit: UnitId, track: Track },
        Looked { side: Side, lookout: Lookout },
        Forgot { side: Side, before: Round },
        Startled { unit: UnitId },
        Reacted { unit: UnitId, spent: bool },
        Hunt(event: HuntEvent),
        Reached(at: Cell),
    }
}
