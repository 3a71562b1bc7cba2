//! What each visible monster would do if the turn ended now.
//!
//! The real planner plays their whole turn on a battle imagined from what the squad knows. It never
//! reads the dice: wherever one would be rolled, each result is followed, and an omen is certain only if it comes
//! out the same in all of them.

use std::sync::Arc;

use crate::ai::{Planner, Skill};
use crate::content::{Ability, Id, Side};
use crate::dice::{RollEnumerator, RollSource};
use crate::game::{play_next, play_reactions};
use crate::grid::{Cell, Frame, Terrain};
use crate::rules::{self, Battle, Cause, Command, Decider, Event, Gait, Mission, Observation, UnitId, imagine};

/// Past this many ways for the turn to go, the rest are not followed and later omens are marked uncertain.
const MOST_FUTURES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Omen {
    pub unit: UnitId,
    /// Where it starts from.
    pub at: Cell,
    pub actions: Vec<OmenAction>,
    /// Whom it would strike, or else whom it is making for.
    pub quarries: Vec<UnitId>,
    /// It would not live through its turn.
    pub dies: bool,
    pub certain: bool,
    /// A Touched investigator sees it, so its whole plan may be shown.
    pub laid_bare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OmenAction {
    Move { to: Cell, gait: Gait },
    Use { ability: Id<Ability>, at: Cell },
}

impl OmenAction {
    /// What `unit` does of its own will in these events.
    pub fn all_of(unit: UnitId, events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().filter_map(move |event| match *event {
            Event::Moved { unit: mover, to, gait } if mover == unit => Some(Self::Move { to, gait }),
            Event::Used { unit: user, ability, at } if user == unit => Some(Self::Use { ability, at }),
            _ => None,
        })
    }
}

/// The omens, in the order that the monsters act, as they would be after `order` if one is given.
pub fn foresee(view: &Observation, skill: Skill, order: Option<&Command>) -> Vec<Omen> {
    if view.decider() != Decider::Squad || view.is_travelling() {
        return Vec::new();
    }
    let (mut known, mut planner) = (imagine(view), Planner::new(skill));
    known.units.retain(|unit| unit.is_seen_by(Side::Squad));
    let open = with_open_ground(view, &known);
    let walled = foresee_in(&view.mission, known, &mut planner, order);
    let Some(open) = open else { return walled };
    // What lies beyond the chart is not known, so an omen is certain only if it holds for floor and for wall.
    let mut omens = foresee_in(&view.mission, open, &mut planner, order);
    for (omen, other) in omens.iter_mut().zip(walled) {
        omen.certain &= other.certain && (&other.actions, other.dies) == (&omen.actions, omen.dies);
    }
    omens
}

/// The battle with floor for the uncharted ground that a monster might get to, if there is any.
fn with_open_ground(view: &Observation, known: &Battle) -> Option<Battle> {
    let (chart, mut guessed, mut has_way_in) = (&known.board, Vec::new(), false);
    for monster in known.foes(Side::Squad) {
        let around = Frame::around(chart, [monster.at], view.mover(monster).farthest(view.full_ap(monster)));
        for cell in around.cells().filter(|&cell| chart.at(cell) == Terrain::Uncharted) {
            has_way_in = has_way_in
                || chart
                    .grid()
                    .neighbours(cell)
                    .any(|next| chart.at(next) != Terrain::Wall && chart.at(next) != Terrain::Uncharted);
            guessed.push(cell);
        }
    }
    let mut battle = has_way_in.then(|| known.clone())?;
    let board = Arc::make_mut(&mut battle.board);
    for cell in guessed {
        board.set(cell, Terrain::Floor);
    }
    battle.knowledge[Side::Monsters as usize].chart = battle.board.clone();
    Some(battle)
}

fn foresee_in(mission: &Mission, known: Battle, planner: &mut Planner, order: Option<&Command>) -> Vec<Omen> {
    let monsters: Vec<_> = known.foes(Side::Squad).map(|monster| (monster.id, monster.at)).collect();
    let mut futures = Futures { worlds: vec![known], complete: true };
    if let Some(order) = order {
        futures.branch(|battle, dice| {
            drop(rules::execute(mission, battle, order, dice));
            play_reactions(mission, battle, planner, dice);
        });
    }
    let now = futures.worlds[0].clone();
    futures.branch(|battle, dice| drop(rules::execute(mission, battle, &Command::EndTurn, dice)));
    let omen = |(unit, at)| {
        let at = now.unit(unit).map_or(at, |moved| moved.at);
        let mut turns = futures.branch(|battle, dice| play_turn(mission, battle, (unit, at), planner, dice));
        let is_alike = |turn: &Omen| (&turn.actions, turn.dies) == (&turns[0].actions, turns[0].dies);
        let certain = futures.complete && turns.iter().all(is_alike);
        let laid_bare = now.foes(Side::Monsters).any(|seer| seer.is_touched() && mission.sees(&now.board, seer, at));
        Omen { certain, laid_bare, ..turns.swap_remove(0) }
    };
    monsters.into_iter().map(omen).collect()
}

fn play_turn(
    mission: &Mission,
    battle: &mut Battle,
    (unit, at): (UnitId, Cell),
    planner: &mut Planner,
    dice: &mut dyn RollSource,
) -> Omen {
    let (mut actions, mut struck, mut sought) = (Vec::new(), Vec::new(), None);
    while battle.decider() == Decider::Brain(unit) {
        let Some(played) = play_next(mission, battle, planner, dice) else { break };
        play_reactions(mission, battle, planner, dice);
        actions.extend(OmenAction::all_of(unit, &played.step.events));
        sought = sought.or(played.quarry);
        for event in &played.step.events {
            if let Event::Marked(attack) = event
                && attack.user == unit
            {
                let caught = battle.foes(attack.side).filter(|foe| attack.would_catch(mission, foe, foe.at));
                struck.extend(caught.map(|foe| foe.id).filter(|id| !struck.contains(id)).collect::<Vec<_>>());
            }
            let victim = match *event {
                Event::HpChanged { unit: victim, cause, .. } | Event::SanityChanged { unit: victim, cause, .. } => {
                    (cause == Cause::Ability(unit)).then_some(victim)
                }
                Event::Enthralled { unit: victim, until } => until.map(|_| victim),
                Event::Shot { unit: shooter, target, .. } => (shooter == unit).then_some(target),
                Event::Bound { unit: victim, bond } => bond.filter(|bond| bond.captor == unit).map(|_| victim),
                _ => None,
            };
            struck.extend(victim.filter(|victim| *victim != unit && !struck.contains(victim)));
        }
    }
    let quarries = if struck.is_empty() { sought.into_iter().collect() } else { struck };
    Omen { unit, at, actions, quarries, dies: battle.unit(unit).is_none(), certain: true, laid_bare: false }
}

/// The ways that the turn may have gone so far, with the likeliest first.
struct Futures {
    worlds: Vec<Battle>,
    complete: bool,
}

impl Futures {
    /// Plays on in every world under every run of the dice, and gives each result.
    fn branch<R>(&mut self, mut play: impl FnMut(&mut Battle, &mut dyn RollSource) -> R) -> Vec<R> {
        let (mut results, mut worlds) = (Vec::new(), Vec::new());
        'worlds: for world in &self.worlds {
            let mut dice = RollEnumerator::default();
            loop {
                let mut after = world.clone();
                results.push(play(&mut after, &mut dice));
                if !worlds.contains(&after) {
                    worlds.push(after);
                }
                self.complete &= worlds.len() <= MOST_FUTURES && results.len() <= 2 * MOST_FUTURES;
                if !self.complete {
                    worlds.truncate(1);
                    break 'worlds;
                }
                if !dice.next_run() {
                    break;
                }
            }
        }
        self.worlds = worlds;
        results
    }
}
