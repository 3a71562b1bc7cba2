//! The saved lines. Every name and order here is in players' files, and must not change. The saved types are declared
//! apart from the runtime's, so a change to one of those fails to compile here until it is given a conversion.

use serde::{Deserialize, Serialize};

use super::Author;
use super::canonical::Canonical;
use super::stored::{Scope, Stored};
use super::town::{SavedChronicle, SavedOrder};
use super::wire::{Sparse, saved_enums, saved_structs};
use crate::ai::Skill;
use crate::content::{
    Ability, Affliction, Ap, Archetype, Branch, Content, Difficulty, Dread, Fork, HazardKind, Hp, Id, Occurrence,
    Round, Sanity, Side, Status,
};
use crate::dice::Purpose;
use crate::grid::{Board, Cell, Door, Grid, Terrain};
use crate::levels::FlightTrail;
use crate::rules::{
    AbilityUse, ActiveStatus, Afflicted, ApChange, Arrival, BargainState, Battle, Body, Bond, BranchId, Cause, Command,
    DelayedAttack, DoorStep, Ending, Event, Exit, Firing, Gait, Goal, Hazard, Hunt, HuntEvent, Identity, Knowledge,
    Lookout, Mind, Moment, Pace, PreyPhase, Readiness, Rolls, ShotResult, SiteState, Target, Track, Turn, Unit, UnitId,
    Usage, Watch,
};

/// In the line of the step that ends a battle, and of the homecoming that ends a chronicle.
pub const BATTLE_ENDS: &str = "Ended(";
pub const CHRONICLE_ENDS: &str = "phase:Over(";

type SharedBoard = std::sync::Arc<Board>;
type SharedFlight = std::sync::Arc<FlightTrail>;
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
    Start(Box<SavedBattle>),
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
        #[serde(default, skip_serializing_if = "Sparse::is_absent")]
        tier: i32,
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
        start: Box<SavedBattle>,
    },
    /// What follows was played on from a replay of what comes before.
    Branched,
    /// The player was shown the expert's order here.
    Counselled,
}

impl Stored for SharedFlight {
    type Saved = SavedFlightTrail;

    fn save(&self, content: &Content) -> Self::Saved {
        FlightTrail::save(self, content)
    }

    fn load(saved: Self::Saved, scope: &Scope) -> Result<Self, String> {
        FlightTrail::load(saved, scope).map(Self::new)
    }
}

saved_structs! {
    SavedBattle for Battle {
        board = "board": SharedBoard, knowledge = "knowledge": [Knowledge; 2], turn = "turn": Turn,
        next_id = "next_id": UnitId, units = "units": Vec<Unit>, hazards = "hazards": Vec<Hazard>;
        hunt = "hunt": Option<Hunt>, delayed = "delayed": Vec<DelayedAttack>,
    }
    SavedKnowledge for Knowledge {
        chart = "chart": SharedBoard, lookouts = "lookouts": Vec<Lookout>;
        hazards = "hazards": Vec<Hazard>, stale_units = "stale_units": Vec<Unit>,
    }
    SavedDelayedAttack for DelayedAttack {
        user = "user": UnitId, kind = "kind": Id<Archetype>, side = "side": Side, from = "from": Cell,
        ability = "ability": Id<Ability>, centre = "centre": Cell, cells = "cells": Vec<Cell>, lands = "lands": Moment,
    }
    SavedArrival for Arrival { kind = "kind": Id<Archetype>, near = "near": Cell }
    SavedFiring for Firing {
        on = "on": Occurrence, ability = "ability": Id<Ability>, round = "round": Round, times = "times": i32,
    }
    SavedLookout for Lookout { at = "at": Cell, round = "round": Round }
    SavedTurn for Turn {
        round = "round": Round, side = "side": Side, opened = "opened": Vec<Cell>, ending = "ending": Option<Ending>;
        startled = "startled": Vec<UnitId>, reached = "reached": Vec<Cell>, postponed = "postponed": Vec<Arrival>,
        bargain = "bargain": Option<BargainState>,
    }
    SavedHazard for Hazard {
        kind = "kind": Id<HazardKind>, at = "at": Cell, harm = "harm": Hp, dread = "dread": Sanity,
        until = "until": Moment, owner = "owner": Option<Side>;
        laid_by = "laid_by": Option<UnitId>,
    }
    SavedUnit for Unit {
        id = "id": UnitId, identity = "identity": Identity, at = "at": Cell, body = "body": Body,
        mind = "mind": Option<Mind>, readiness = "readiness": Readiness, statuses = "statuses": Vec<ActiveStatus>,
        bond = "bond": Option<Bond>, rolls = "rolls": Rolls, track = "track": Track;
        presumed = "presumed": Option<Track>, home = "home": Option<Cell>, patrol = "patrol": Vec<Cell>,
        enthralled = "enthralled": Option<Moment>,
    }
    SavedIdentity for Identity {
        label = "label": Label, kind = "kind": Id<Archetype>, side = "side": Side, master = "master": Option<UnitId>;
        unbound = "unbound": bool,
    }
    SavedBody for Body { hp = "hp": Hp, max = "max": Hp, bleeding = "bleeding": Round }
    SavedMind for Mind {
        sanity = "sanity": Sanity, max = "max": Sanity, has_broken = "has_broken": bool,
        afflicted = "afflicted": Option<Afflicted>,
    }
    SavedAfflicted for Afflicted { by = "by": Id<Affliction>, playing = "playing": bool }
    SavedReadiness for Readiness {
        ap = "ap": Ap, ammo = "ammo": i32, finished = "finished": bool, hiding = "hiding": bool,
        last_acted = "last_acted": Round, watch = "watch": Option<Watch>, usage = "usage": Vec<Usage>;
        reacted = "reacted": Option<Round>, unaware = "unaware": bool, ap_gained = "ap_gained": Ap,
        fired = "fired": Vec<Firing>,
    }
    SavedUsage for Usage { ability = "ability": Id<Ability>, ready = "ready": Round, times = "times": i32 }
    SavedWatch for Watch { gun = "gun": Id<Ability>, range = "range": i32 }
    SavedActiveStatus for ActiveStatus { status = "status": Id<Status>, until = "until": Option<Moment> }
    SavedBond for Bond {
        captor = "captor": UnitId, grip = "grip": i32, dread = "dread": Sanity, strength = "strength": Hp,
    }
    SavedHunt for Hunt {
        pace = "pace": Pace, dread = "dread": Dread, thresholds_reached = "stages": usize, passed = "passed": usize,
        sites = "sites": Vec<SiteState>, clues = "clues": usize, spoils = "spoils": i32, last_noticed = "stirred": Round;
        phase = "phase": Option<PreyPhase>, taken = "taken": Vec<BranchId>, flight = "flight": Option<SharedFlight>,
        mended = "mended": Hp, crossed = "crossed": Vec<usize>,
    }
    SavedBranchId for BranchId { fork = "fork": usize, way = "way": usize }
    SavedFlightTrail for FlightTrail { cells = "cells": Vec<Cell>, trail = "trail": Vec<Vec<Cell>>, forks = "forks": Vec<Fork> }
    SavedFork for Fork { after = "after": usize, branches = "branches": Vec<Branch> }
    SavedBranch for Branch { cells = "cells": Vec<Cell>, trail = "trail": Vec<Vec<Cell>> }
    SavedAbilityUse for AbilityUse { ability = "ability": Id<Ability>, target = "target": Target }
}

saved_enums! {
    SavedGrid for Grid { Hex = "Hex", Square = "Square" }
    SavedDifficulty for Difficulty { Story = "Story", Normal = "Normal", Hard = "Hard" }
    SavedSkill for Skill { Skilled = "Skilled", Naive = "Naive", Expert = "Expert" }
    SavedAuthor for Author { Player = "Player", Computer = "Computer" }
    SavedSide for Side { Squad = "Squad", Monsters = "Monsters" }
    SavedPurpose for Purpose { Hit = "Hit", Pick = "Pick", Affliction = "Affliction" }
    SavedGait for Gait {
        Walk = "Walk", Leap = "Leap", Pushed = "Pushed", Pulled = "Pulled", Dragged = "Dragged", Dodge = "Dodge",
        March = "March", Dash = "Dash", Teleport = "Teleport", Swapped = "Swapped",
    }
    SavedOccurrence for Occurrence {
        TurnStart = "TurnStart", TurnEnd = "TurnEnd", Hurt = "Hurt", Harms = "Harms", Kill = "Kill", Death = "Death",
        Shaken = "Shaken", Touched = "Touched", Break = "Break", Shoved = "Shoved",
    }
    SavedShotResult for ShotResult { Hit = "Hit", Graze = "Graze", Miss = "Miss" }
    SavedExit for Exit {
        Killed = "Killed", Fell = "Fell", BledOut = "BledOut", Maddened = "Maddened", Unravelled = "Unravelled",
        Routed = "Routed",
    }
    SavedEnding for Ending {
        Cleared = "Cleared", Slain = "Slain", Routed = "Routed", SquadFell = "SquadFell", TimeRanOut = "TimeRanOut",
        Silenced = "Silenced", Rescued = "Rescued", Escaped = "Escaped", Bereft = "Bereft", Withdrew = "Withdrew",
    }
    SavedCause for Cause {
        Ability = "Deed" (by: UnitId), Spell = "Spell", Crash = "Crash", Pit = "Pit",
        Hazard = "Hazard" (kind: Id<HazardKind>), Captivity = "Captivity", Clock = "Clock", Recovery = "Recovery",
        Passive = "Fortune",
    }
    SavedTrack for Track {
        Unknown = "Unknown",
        Seen = "Seen",
        Remembered = "Remembered" { at = "at": Cell, hp = "hp": Hp, sanity = "sanity": Sanity },
    }
    SavedTarget for Target { User = "User", Unit = "Unit" (unit: UnitId), Cell = "Cell" (cell: Cell) }
    SavedCommand for Command {
        Act = "Act" { unit = "unit": UnitId, path = "path": Vec<Cell>, ability_use = "deed": Option<AbilityUse> },
        Finish = "Finish" { unit = "unit": UnitId, hiding = "hiding": bool },
        EndTurn = "EndTurn",
        Perform = "Perform" { unit = "unit": UnitId, door_steps = "chores": Vec<DoorStep> },
        React = "React" { unit = "unit": UnitId, path = "path": Vec<Cell> },
        Travel = "Travel" (goal: Goal),
        Visit = "Visit" { site = "site": usize, choice = "choice": usize },
        Engage = "Engage",
        Withdraw = "Withdraw",
        Bargain = "Bargain" (gift: Option<Id<Status>>),
    }
    SavedBargainState for BargainState { Offered = "Offered" (unit: UnitId), Answered = "Answered" }
    SavedDoor for Door { Open = "Open", Closed = "Closed", Locked = "Locked", Smashed = "Smashed" }
    SavedDoorStep for DoorStep { Walk = "Walk" (path: Vec<Cell>), Door = "Door" { at = "at": Cell, door = "door": Door } }
    SavedGoal for Goal { Trail = "Trail", Cell = "Cell" (cell: Cell), Branch = "Branch" (way: usize), Round = "Round" }
    SavedPreyPhase for PreyPhase {
        Ahead = "Ahead", Glimpsed = "Glimpsed", Heard = "Heard", Met = "Met", Bolting = "Bolting", Fled = "Fled",
        AtLair = "AtLair", CutOff = "CutOff",
    }
    SavedPace for Pace { Travel = "Travel", Fight = "Fight" }
    SavedSiteState for SiteState { Unseen = "Unseen", Found = "Found", Spent = "Spent" }
    SavedHuntEvent for HuntEvent {
        Contact = "Contact" (first: Side),
        Lull = "Lull" (round: Round),
        Noticed = "Stirred" (round: Round),
        Alerted = "Alerted" { unit = "unit": UnitId, aware = "aware": bool },
        Dread = "Dread" (dread: Dread),
        ThresholdReached = "Loomed" { index = "stage": usize },
        Followed = "Followed" { passed = "passed": usize },
        TrailLost = "TrailLost",
        Found = "Found" { site = "site": usize },
        Chose = "Chose" { site = "site": usize, choice = "choice": usize },
        Learnt = "Learnt" { clue = "clue": usize },
        Spoils = "Spoils" (spoils: i32),
        Forked = "Forked" { fork = "fork": usize },
        Took = "Took" (branch: BranchId),
        Halted = "Halted",
        WentRound = "WentRound",
        Blundered = "Blundered",
        Ambushed = "Ambushed",
        Phase = "Phase" (phase: PreyPhase),
        Mended = "Mended" (hp: Hp),
        Crossed = "Crossed" { fork = "fork": usize, passage = "passage": usize },
    }
    SavedEvent for Event {
        TurnBegan = "TurnBegan" { round = "round": Round, side = "side": Side },
        ClockTicked = "Tolled" { tick = "tick": usize },
        Ended = "Ended" (ending: Ending),
        Readied = "Readied" { unit = "unit": UnitId, ap = "ap": Ap },
        Spent = "Spent" { unit = "unit": UnitId, left = "left": Ap },
        Finished = "Finished" { unit = "unit": UnitId, hiding = "hiding": bool },
        Moved = "Moved" { unit = "unit": UnitId, to = "to": Cell, gait = "gait": Gait },
        Used = "Used" { unit = "unit": UnitId, ability = "ability": Id<Ability>, at = "at": Cell },
        Recharging = "Recharging" { unit = "unit": UnitId, usage = "usage": Usage },
        Loaded = "Loaded" { unit = "unit": UnitId, ammo = "ammo": i32 },
        Watching = "Watching" { unit = "unit": UnitId, watch = "watch": Option<Watch> },
        Rolled = "Rolled" { unit = "unit": UnitId, purpose = "purpose": Purpose, count = "count": u32 },
        Shot = "Shot" {
            unit = "unit": UnitId, target = "target": UnitId, chance = "chance": i32, result = "result": ShotResult
        },
        HpChanged = "HpChanged" { unit = "unit": UnitId, hp = "hp": Hp, cause = "cause": Cause },
        Bleeding = "Bleeding" { unit = "unit": UnitId, rounds = "rounds": Round },
        SanityChanged = "SanityChanged" { unit = "unit": UnitId, sanity = "sanity": Sanity, cause = "cause": Cause },
        Broke = "Broke" { unit = "unit": UnitId, by = "by": Id<Affliction> },
        Possessed = "Possessed" { unit = "unit": UnitId },
        Recovered = "Recovered" { unit = "unit": UnitId },
        Bound = "Bound" { unit = "unit": UnitId, bond = "bond": Option<Bond> },
        StatusGained = "StatusGained" { unit = "unit": UnitId, active = "lasting": ActiveStatus },
        StatusLost = "StatusLost" { unit = "unit": UnitId, status = "status": Id<Status> },
        Appeared = "Appeared" (unit: Box<Unit>),
        Removed = "Removed" { unit = "unit": UnitId, exit = "exit": Exit },
        HazardLaid = "HazardLaid" (hazard: Hazard),
        HazardGone = "HazardGone" (at: Cell),
        TerrainChanged = "TerrainChanged" { at = "at": Cell, terrain = "terrain": Terrain },
        DoorOpened = "DoorOpened" (at: Cell),
        Charted = "Charted" { side = "side": Side, cells = "cells": Vec<(Cell, Terrain)> },
        Tracked = "Tracked" { unit = "unit": UnitId, track = "track": Track },
        Looked = "Looked" { side = "side": Side, lookout = "lookout": Lookout },
        Forgot = "Forgot" { side = "side": Side, before = "before": Round },
        Startled = "Startled" { unit = "unit": UnitId },
        Reacted = "Reacted" { unit = "unit": UnitId, spent = "spent": bool },
        Hunt = "Hunt" (event: HuntEvent),
        TrailLaid = "TrailLaid" (trail: SharedFlight),
        Reached = "Reached" (at: Cell),
        Triggered = "Triggered" { unit = "unit": UnitId, firing = "firing": Firing, from = "from": Cell, at = "at": Cell },
        Marked = "Marked" (attack: Box<DelayedAttack>),
        Unmarked = "Unmarked" { index = "index": usize },
        Landed = "Landed" { unit = "unit": UnitId, ability = "ability": Id<Ability>, at = "at": Cell },
        ApChanged = "ApChanged" { unit = "unit": UnitId, by = "by": ApChange, ap = "ap": Ap, gained = "gained": Ap },
        Enthralled = "Enthralled" { unit = "unit": UnitId, until = "until": Option<Moment> },
        Patrolled = "Patrolled" { unit = "unit": UnitId },
        Postponed = "Postponed" (arrivals: Vec<Arrival>),
        Presumed = "Presumed" { unit = "unit": UnitId, track = "track": Option<Track> },
        HazardsNoticed = "HazardsNoticed" { side = "side": Side, hazards = "hazards": Vec<Hazard> },
        HazardsForgotten = "HazardsForgotten" { side = "side": Side, cells = "cells": Vec<Cell> },
        StillRemembered = "StillRemembered" { side = "side": Side, unit = "unit": Box<Unit> },
        FoundGone = "FoundGone" { side = "side": Side, unit = "unit": UnitId },
        BargainOffered = "BargainOffered" { unit = "unit": UnitId },
        BargainAnswered = "BargainAnswered" { unit = "unit": UnitId, gift = "gift": Option<Id<Status>> },
    }
}
