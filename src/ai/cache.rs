//! What a planner keeps from one decision to the next. A squad is planned afresh after every order, and most orders
//! leave most forecasts and threats as they were. Nothing here changes a decision.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::facts::Forecasted;
use super::threat::{BlowCache, Threat};
use crate::content::{Ability, Id, limits};
use crate::grid::{Board, Cell};
use crate::rules::{DelayedAttack, Hazard, Observation, Target, Turn, Unit, UnitId, Vantage};

/// The most forecasts that are kept for one ability of one unit, since they are searched in a row.
const MOST_FORECASTS: usize = 96;

#[derive(Clone, Default)]
pub struct Cache {
    pub blows: BlowCache,
    kept: RefCell<Kept>,
}

#[derive(Clone, Default)]
struct Kept {
    /// The position that the rest is true of.
    surroundings: Option<Surroundings>,
    units: Vec<Unit>,
    forecasts: Vec<KeptForecasts>,
    threats: Vec<(UnitId, Arc<Threat>)>,
}

/// Everything but the units.
#[derive(Clone)]
struct Surroundings {
    /// A board that changes while this is held gets a new address.
    board: Weak<Board>,
    turn: Turn,
    hazards: Vec<Hazard>,
    delayed: Vec<DelayedAttack>,
    /// There is no room for another unit.
    is_full: bool,
}

#[derive(Clone)]
struct KeptForecasts {
    user: UnitId,
    ability: Id<Ability>,
    /// Each with its target, and the cell that it was made from.
    all: Vec<(Target, Cell, Forecasted)>,
}

impl Cache {
    /// Forgets whatever may not be true of this position.
    pub fn catch_up(&self, view: &Observation) {
        let kept = &mut *self.kept.borrow_mut();
        if !kept.surroundings.as_ref().is_some_and(|it| it.are_those_of(view)) {
            kept.surroundings = Some(Surroundings::of(view));
            kept.forget_all();
        }
        // Both lists are in id order.
        let mut index = 0;
        loop {
            match (kept.units.get(index), view.units.get(index)) {
                (None, None) => return,
                (Some(was), Some(now)) if was == now => {}
                (Some(was), Some(now)) if was.id == now.id => {
                    let was = std::mem::replace(&mut kept.units[index], now.clone());
                    kept.forget(view, &was, Some(now));
                }
                (Some(was), now) if now.is_none_or(|now| was.id < now.id) => {
                    let gone = kept.units.remove(index);
                    kept.forget(view, &gone, None);
                    continue;
                }
                (_, now) => {
                    let Some(new) = now else { return };
                    kept.units.insert(index, new.clone());
                    kept.forget(view, new, None);
                }
            }
            index += 1;
        }
    }

    pub fn threat(&self, view: &Observation, unit: &Unit) -> Arc<Threat> {
        let threats = &mut self.kept.borrow_mut().threats;
        let index = threats.binary_search_by_key(&unit.id, |&(id, _)| id).unwrap_or_else(|index| {
            threats.insert(index, (unit.id, Arc::new(Threat::of(view, unit))));
            index
        });
        threats[index].1.clone()
    }

    /// The forecast of `user`'s ability from a cell, which `make` works out unless it is known.
    pub fn forecast(
        &self,
        (user, ability): (UnitId, Id<Ability>),
        (target, from, vantage): (Target, Cell, Vantage),
        make: impl FnOnce() -> Forecasted,
    ) -> Forecasted {
        let lists = &mut self.kept.borrow_mut().forecasts;
        let index = lists.iter().position(|it| (it.user, it.ability) == (user, ability)).unwrap_or_else(|| {
            lists.push(KeptForecasts { user, ability, all: Vec::new() });
            lists.len() - 1
        });
        let all = &mut lists[index].all;
        let fits = |&&(kept_target, cell, ref it): &&(Target, Cell, Forecasted)| {
            kept_target == target && (cell == from || it.key.is_some() && it.key == it.dependence.key(vantage))
        };
        if let Some(&(.., known)) = all.iter().find(fits) {
            return known;
        }
        let made = make();
        if made.is_local && all.len() < MOST_FORECASTS {
            all.push((target, from, made));
        }
        made
    }
}

impl Kept {
    fn forget_all(&mut self) {
        self.forecasts.clear();
        self.threats.clear();
    }

    /// With no `now`, the unit has come or gone.
    fn forget(&mut self, view: &Observation, was: &Unit, now: Option<&Unit>) {
        let (board, cells) = (&view.board, [was.at, now.map_or(was.at, |now| now.at)]);
        let has_same_part = now.is_some_and(|now| (was.stands(), was.side()) == (now.stands(), now.side()));
        // A hold, a summoner's cap and a trigger each reach units that are far away.
        let reaches_far = |unit: &Unit| {
            unit.bond.is_some() || unit.identity.master.is_some() || view.mission.triggers(unit).next().is_some()
        };
        let has_same_ties = now.is_some_and(|now| (was.bond, &was.statuses) == (now.bond, &now.statuses));
        if !(has_same_part && has_same_ties) && (reaches_far(was) || now.is_some_and(reaches_far)) {
            return self.forget_all();
        }
        self.forecasts.retain(|list| list.user != was.id);
        for list in &mut self.forecasts {
            list.all.retain(|(.., it)| !cells.iter().any(|&cell| it.dependence.covers(board, cell)));
        }
        let has_moved = !has_same_part || cells[0] != cells[1];
        self.threats.retain(|(id, threat)| {
            *id != was.id && !(has_moved && cells.iter().any(|&cell| threat.depends_on(board, cell)))
        });
    }
}

impl Surroundings {
    fn of(view: &Observation) -> Self {
        let (turn, hazards, delayed) = (view.turn.clone(), view.hazards.clone(), view.delayed.clone());
        Self { board: Arc::downgrade(&view.board), turn, hazards, delayed, is_full: view.units.len() >= limits::UNITS }
    }

    fn are_those_of(&self, view: &Observation) -> bool {
        self.board.as_ptr() == Arc::as_ptr(&view.board)
            && self.is_full == (view.units.len() >= limits::UNITS)
            && (&self.turn, &self.hazards, &self.delayed) == (&view.turn, &view.hazards, &view.delayed)
    }
}
