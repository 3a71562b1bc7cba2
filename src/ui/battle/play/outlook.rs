//! What is foreseen from one position: if the turn ended now, after an order, and from each cell in reach.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::orders::Orders;
use crate::ai::Skill;
use crate::analysis::{Fate, Foresight, Hurt, Seer, TurnCost};
use crate::content::Ap;
use crate::dice::Odds;
use crate::grid::Cell;
use crate::rules::{Command, Observation, UnitId};

/// So many cells are foreseen in a frame, so that the window keeps moving meanwhile.
const CELLS_A_FRAME: usize = 4;
/// To compare two costs, a certain fate counts for this much HP.
const WEIGHT_OF_A_FATE: i64 = 6;

pub struct Outlook {
    view: Observation,
    pub seer: Seer,
    pub now: Rc<Foresight>,
    survey: Option<Survey>,
}

/// What it would cost to end the turn on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    /// To whoever stands there.
    pub hurt: Hurt,
    pub fate: Option<(Fate, Odds)>,
    pub is_guess: bool,
    /// The whole squad's cost, against its cost now.
    pub for_squad: std::cmp::Ordering,
}

struct Survey {
    unit: UnitId,
    /// The nearest last.
    waiting: Vec<(Cell, Command)>,
    done: BTreeMap<Cell, Footing>,
}

impl Outlook {
    pub fn new(view: Observation, skill: Skill) -> Self {
        let mut seer = Seer::new(&view, skill);
        let now = Rc::new(without_the_unaware(&view, seer.foresee(None)));
        Self { view, seer, now, survey: None }
    }

    pub fn after(&mut self, order: &Command) -> Foresight {
        without_the_unaware(&self.view, self.seer.foresee(Some(order)))
    }

    /// Goes on with the cells in one investigator's reach. Gives those that are done, and whether any are left.
    pub fn survey(&mut self, unit: UnitId) -> (BTreeMap<Cell, Footing>, bool) {
        self.survey.take_if(|survey| survey.unit != unit);
        let survey = self.survey.get_or_insert_with(|| Survey::of(&self.view, unit));
        for _ in 0..CELLS_A_FRAME {
            let Some((cell, command)) = survey.waiting.pop() else { break };
            let cost = self.seer.foresee(Some(&command)).cost;
            if let Some(loss) = cost.of(unit) {
                let (fate, for_squad) = (loss.fates.first().copied(), weight(&cost).cmp(&weight(&self.now.cost)));
                survey.done.insert(cell, Footing { hurt: loss.hurt, fate, is_guess: loss.is_guess, for_squad });
            }
        }
        (survey.done.clone(), !survey.waiting.is_empty())
    }
}

impl Survey {
    fn of(view: &Observation, unit: UnitId) -> Self {
        let mut waiting = Vec::new();
        if let Some(actor) = view.unit(unit) {
            let orders = Orders::of(view, actor);
            let stops =
                orders.stops(Ap::ZERO).map(|stop| (orders.reach.nodes()[stop].cell, orders.command(stop, None)));
            waiting.extend(stops.filter(|(cell, _)| *cell != actor.at));
            waiting.sort_by_key(|(cell, _)| -view.board.distance(actor.at, *cell));
        }
        Self { unit, waiting, done: BTreeMap::new() }
    }
}

/// A monster that would sleep on has no omen.
fn without_the_unaware(view: &Observation, mut foresight: Foresight) -> Foresight {
    let is_awake = |unit| view.unit(unit).is_some_and(|it| !it.readiness.unaware);
    foresight.omens.retain(|omen| !omen.actions.is_empty() || is_awake(omen.unit));
    foresight
}

fn weight(cost: &TurnCost) -> i64 {
    let Hurt { hp, sanity } = cost.total;
    let fates: i64 = cost.losses.iter().flat_map(|loss| &loss.fates).map(|(_, odds)| i64::from(odds.percent())).sum();
    50 * i64::from(hp.least + hp.most + sanity.least + sanity.most) + WEIGHT_OF_A_FATE * fates
}
