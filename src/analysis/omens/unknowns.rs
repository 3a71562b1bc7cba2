//! What the monsters know and the squad does not, and whether a monster's choice hangs on it.
//!
//! An imagined battle takes uncharted ground for wall, and has the monsters know of every hazard that the squad does. A
//! choice stands only if it is the same with open ground there, and with only the hazards that they must know of.

use std::sync::Arc;

use crate::ai::Decision;
use crate::content::{Ap, Approach, Condition, Fact, Preference, Side};
use crate::grid::{Board, Cell, Flood, Frame, Terrain};
use crate::rules::{Battle, Command, Hazard, Observation, Unit, observe};

/// How far from anyone in sight a way round through uncharted ground is looked for.
const DETOUR: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    /// It will not act, but the best way to where it is going may lie through uncharted ground.
    Way,
    /// It chooses otherwise in some battle that looks the same to the squad.
    Choice,
}

/// What uncharted ground is taken to be.
#[derive(Clone, Copy)]
enum Filling {
    Floor,
    /// With cover and water to hand everywhere.
    Mixed,
}

pub(super) struct Unknowns {
    /// Some are out of sight, so the battle does not end with those that are in it.
    pub has_monsters: bool,
    frame: Frame,
    /// The uncharted cells that something could step or see into.
    fringe: Vec<Cell>,
    /// The hazards that no monster in sight need have seen.
    hazards: Vec<Hazard>,
    /// By [`Filling`]: the last chart that was asked about, and the same filled in.
    filled: [Option<(Arc<Board>, Arc<Board>)>; 2],
}

impl Unknowns {
    /// `known` holds only the units in sight.
    pub fn of(view: &Observation, known: &Battle) -> Self {
        let chart = &known.board;
        let frame = Frame::around(chart, known.units.iter().map(|unit| unit.at), DETOUR);
        let is_fringe = |&cell: &Cell| {
            chart.at(cell) == Terrain::Uncharted
                && chart.grid().neighbours(cell).any(|it| !matches!(chart.at(it), Terrain::Wall | Terrain::Uncharted))
        };
        let is_hidden = |hazard: &&Hazard| {
            hazard.owner != Some(Side::Monsters) && !known.foes(Side::Squad).any(|it| view.sees(it, hazard.at))
        };
        Self {
            has_monsters: view.units.len() > known.units.len()
                || !known.anyone_stands(Side::Monsters)
                || view.hunt.is_some(),
            frame,
            fringe: frame.cells().filter(is_fringe).collect(),
            hazards: known.hazards.iter().filter(is_hidden).copied().collect(),
            filled: [None, None],
        }
    }

    /// How sure the squad can be that a monster which sees `view` of `battle` really comes to `decision`.
    pub fn doubt(
        &mut self,
        view: &Observation,
        battle: &mut Battle,
        actor: &Unit,
        decision: &Decision,
        mut decide: impl FnMut(&Observation) -> Decision,
    ) -> Doubt {
        if actor.readiness.ap == Ap::ZERO {
            return Doubt::None;
        }
        let acts = matches!(decision.options[0], Command::Act { ability_use: Some(_), .. });
        let is_still = matches!(decision.options[0], Command::Finish { .. });
        // A search goes by where the monsters have already looked.
        if view.foes(Side::Monsters).next().is_none() && !acts && !is_still {
            return Doubt::Choice;
        }
        let (is_at_fringe, may_go_round) = (self.is_at_fringe(view, actor), !acts && !self.fringe.is_empty());
        let fillings: &[Filling] = if is_at_fringe && weighs_ground(view, actor) {
            &[Filling::Floor, Filling::Mixed]
        } else if is_at_fringe || may_go_round || !self.hazards.is_empty() {
            &[Filling::Floor]
        } else {
            &[]
        };
        for &filling in fillings {
            let knowledge = &mut battle.knowledge[Side::Monsters as usize];
            let assumed = knowledge.clone();
            knowledge.chart = self.filled(&assumed.chart, filling);
            knowledge.hazards.retain(|hazard| !self.hazards.contains(hazard));
            let other = decide(&observe(&view.mission, battle, Side::Monsters));
            battle.knowledge[Side::Monsters as usize] = assumed;
            if other.options != decision.options {
                return Doubt::Choice;
            }
        }
        if may_go_round { Doubt::Way } else { Doubt::None }
    }

    /// Whether a monster that did something else could change what happens to the squad in this turn.
    pub fn may_matter(view: &Observation, actor: &Unit) -> bool {
        let reach_of = |unit: &Unit| {
            let abilities = view.mission.abilities(unit).iter().map(|own| view.ability(own.id));
            let range = abilities.map(|ability| ability.range + ability.radius.unwrap_or(0)).max().unwrap_or(0);
            view.mover(unit).farthest(unit.readiness.ap) + range
        };
        let (reach, walk) = (reach_of(actor), view.mover(actor).farthest(actor.readiness.ap));
        let distance = |other: &Unit| view.board.distance(actor.at, other.at);
        // It may also stand in the way of one that acts later.
        let is_crossed = |other: &Unit| {
            other.id != actor.id
                && other.can_act()
                && distance(other) <= walk + view.mover(other).farthest(other.readiness.ap)
        };
        view.foes(Side::Monsters).any(|foe| distance(foe) <= reach) || view.foes(Side::Squad).any(is_crossed)
    }

    /// Whether it can get to a cell beside uncharted ground in this turn.
    fn is_at_fringe(&self, view: &Observation, actor: &Unit) -> bool {
        let (mover, ap) = (view.mover(actor), actor.readiness.ap);
        let farthest = mover.farthest(ap) + 1;
        let mut near = self.fringe.iter().filter(|&&cell| view.board.distance(actor.at, cell) <= farthest).peekable();
        if near.peek().is_none() {
            return false;
        }
        // A leap crosses what a walk cannot.
        if mover.movement().leap.is_some() {
            return true;
        }
        let mut reach = Flood::default();
        mover.reach(ap, &mut reach);
        near.any(|&cell| view.board.grid().neighbours(cell).any(|beside| reach.cost(beside).is_some()))
    }

    fn filled(&mut self, chart: &Arc<Board>, filling: Filling) -> Arc<Board> {
        let kept = &mut self.filled[filling as usize];
        if let Some((_, filled)) = kept.as_ref().filter(|(last, _)| Arc::ptr_eq(last, chart)) {
            return filled.clone();
        }
        let mut board = Board::clone(chart);
        for cell in self.frame.cells().filter(|&cell| chart.at(cell) == Terrain::Uncharted) {
            let terrain = match (filling, (cell.x + 2 * cell.y) % 5) {
                (Filling::Mixed, 0 | 1) => Terrain::Cover,
                (Filling::Mixed, 2) => Terrain::Water,
                (Filling::Floor | Filling::Mixed, _) => Terrain::Floor,
            };
            board.set(cell, terrain);
        }
        kept.insert((chart.clone(), Arc::new(board))).1.clone()
    }
}

/// Whether its brain may like some mix of ground better than both plain floor and solid wall.
fn weighs_ground(view: &Observation, actor: &Unit) -> bool {
    let asks = |condition: &Condition| {
        let mut is_asked = false;
        condition.each_fact(&mut |fact| is_asked |= is_about_ground(fact));
        is_asked
    };
    view.kind(actor).brain.iter().any(|mode| {
        let scores = mode.actions.iter().flat_map(|action| action.score.iter().chain(&action.times));
        let mut preferences = mode.actions.iter().flat_map(|action| &action.prefer);
        mode.stand.iter().chain(scores).any(|term| term.reads(view.content(), is_about_ground))
            || mode.when.iter().chain(mode.actions.iter().flat_map(|action| &action.veto)).any(asks)
            || preferences.any(|(Preference::Lowest(fact) | Preference::Highest(fact))| is_about_ground(fact))
            || matches!(&mode.approach, Approach::Lowest(fact) | Approach::Highest(fact) if is_about_ground(fact))
    })
}

fn is_about_ground(fact: &Fact) -> bool {
    use Fact::{Danger, Flankers, InCover, InDoorway, InWater, Least, MindDanger, Most, Openness, TargetDanger};
    if let Most(inner) | Least(inner) = fact {
        return is_about_ground(inner);
    }
    matches!(fact, InCover | InWater | InDoorway | Openness(_) | Flankers | Danger | MindDanger | TargetDanger)
}
