//! One unit's turn, played alone, with the scores behind its first decision.

use crate::ai::{self, Explanation, Planner};
use crate::grid::Cell;
use crate::journal::{Setup, Step};
use crate::narration::{Narrator, Sentence, Viewpoint};
use crate::rules::{self, AbilityUse, Battle, Command, Decider, DoorStep, Event, Unit, UnitId, observe};
use crate::step::{carry_out, play_reactions};

pub struct ExplainedTurn {
    pub before: Battle,
    pub explanation: Explanation,
    pub moves: Vec<Move>,
    /// All that happened, from the start of its turn, with the triggers and reactions that it set off.
    pub log: Vec<Sentence>,
    pub after: Battle,
}

/// What one command came to.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The cell that the unit moved to.
    pub from: Cell,
    /// `None` for a plain move, and for one that was cut short.
    pub ability_use: Option<AbilityUse>,
}

/// A unit whose own brain is due to decide does so as things stand, and any other as if its turn began now. `None` if no
/// unit has this label.
pub fn explain_turn(setup: &Setup, mut battle: Battle, label: &str) -> Option<ExplainedTurn> {
    let (mission, mut dice, mut planner) = (&setup.mission, setup.dice(), Planner::default());
    let (unit, mut told) = (battle.units.iter().find(|unit| *unit.identity.label == *label)?.id, battle.clone());
    let is_due = matches!(battle.decider(), Decider::Brain(next) | Decider::Reaction(next) if next == unit);
    let mut events = if is_due { Vec::new() } else { rules::begin_turn_of(mission, &mut battle, unit, &mut dice) };

    let before = battle.clone();
    let view = observe(mission, &battle, battle.unit(unit)?.side());
    let (explanation, mut moves) = (ai::explain(&view, view.unit(unit)?), Vec::new());
    if is_due {
        events.extend(
            play_reactions(mission, &mut battle, &mut planner, &mut dice).into_iter().flat_map(|step| step.events),
        );
    }
    while let Some(at) = battle.unit(unit).filter(|actor| is_in_turn(&battle, actor)).map(|actor| actor.at)
        && let Some(decision) = planner.decide_for(&observe(mission, &battle, battle.turn.side), unit)
        && !matches!(decision.options[0], Command::Finish { .. })
    {
        let step = carry_out(mission, &mut battle, decision, &mut dice).step;
        moves.push(Move::of(unit, at, &step));
        let reactions = play_reactions(mission, &mut battle, &mut planner, &mut dice);
        events.extend([step].into_iter().chain(reactions).flat_map(|step| step.events));
    }
    let log = Narrator::new(Viewpoint::Detailed).tell_all(mission, &mut told, &events);
    Some(ExplainedTurn { before, explanation, moves, log, after: battle })
}

fn is_in_turn(battle: &Battle, actor: &Unit) -> bool {
    battle.turn.ending.is_none() && actor.can_act() && actor.side() == battle.turn.side
}

impl Move {
    /// What a command sets out to do, for a unit that stands `at`.
    pub fn planned(at: Cell, command: &Command) -> Self {
        let (path, ability_use) = match command {
            Command::Act { path, ability_use, .. } => (Some(path), *ability_use),
            Command::React { path, .. } => (Some(path), None),
            Command::Perform { door_steps, .. } => (
                door_steps
                    .iter()
                    .rev()
                    .find_map(|step| if let DoorStep::Walk(path) = step { Some(path) } else { None }),
                None,
            ),
            _ => (None, None),
        };
        Self { from: path.and_then(|path| path.last()).copied().unwrap_or(at), ability_use }
    }

    fn of(unit: UnitId, mut from: Cell, step: &Step) -> Self {
        for event in &step.events {
            match (event, &step.command) {
                (&Event::Moved { unit: walker, to, .. }, _) if walker == unit => from = to,
                (&Event::Used { unit: user, .. }, &Command::Act { ability_use, .. }) if user == unit => {
                    return Self { from, ability_use };
                }
                _ => {}
            }
        }
        Self { from, ability_use: None }
    }
}
