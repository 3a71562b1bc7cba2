//! What a planner keeps from one decision to the next. A squad is planned afresh after every order, and most orders
//! leave most forecasts and threats as they were. Nothing here changes a decision.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::facts::SummedForecast;
use super::table::SpareLists;
use super::threat::{BlowCache, Threat};
use crate::content::{Ability, Id, limits};
use crate::grid::{Board, Cell, Flood};
use crate::rules::{Choices, DelayedAttack, Hazard, Observation, Target, Turn, Unit, UnitId, Vantage};

/// The most forecasts that are kept for one ability of one unit, since they are searched in a row.
const MOST_FORECASTS: usize = 96;

#[derive(Clone, Default)]
pub struct Cache {
    pub blows: BlowCache,
    pub spare_lists: RefCell<SpareLists>,
    kept: RefCell<Kept>,
}

#[derive(Clone, Default)]
struct Kept {
    /// This and the next four are the position that the rest is true of. The flag says that no unit can be added.
    turn: Option<(Turn, bool)>,
    /// A board that changes while this is held gets a new address.
    board: Weak<Board>,
    hazards: Vec<Hazard>,
    delayed: Vec<DelayedAttack>,
    units: Vec<Unit>,
    reaches: Vec<(UnitId, Arc<Flood>)>,
    forecasts: Vec<KeptForecasts>,
    threats: Vec<(UnitId, Arc<Threat>)>,
}

#[derive(Clone)]
struct KeptForecasts {
    user: UnitId,
    ability: Id<Ability>,
    /// Each with its target, and the cell that it was made from.
    all: Vec<(Target, Cell, SummedForecast)>,
}

impl Cache {
    /// Forgets whatever may not be true of this position.
    pub fn catch_up(&self, view: &Observation) {
        let kept = &mut *self.kept.borrow_mut();
        let is_full = view.units.len() >= limits::UNITS;
        if kept.turn.as_ref().is_none_or(|(turn, was_full)| (turn, *was_full) != (&view.turn, is_full)) {
            kept.turn = Some((view.turn.clone(), is_full));
            kept.threats.clear();
            kept.forget_ground();
            kept.retain_forecasts(|_, it| it.is_timeless);
        }
        if kept.board.as_ptr() != Arc::as_ptr(&view.board) {
            kept.board = Arc::downgrade(&view.board);
            kept.threats.clear();
            kept.forget_ground();
        }
        if (&kept.hazards, &kept.delayed) != (&view.hazards, &view.delayed) {
            kept.hazards.clone_from(&view.hazards);
            kept.delayed.clone_from(&view.delayed);
            kept.forget_ground();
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

    /// The choices of one of the view's own units.
    pub fn choices<'a>(&self, view: &'a Observation, actor: &'a Unit) -> Choices<'a> {
        let is_blocked_by_friends = || view.kind(actor).movement.leap.is_some() || view.captive_of(actor.id).is_some();
        if actor.side() != view.side || is_blocked_by_friends() {
            return Choices::of(view, actor);
        }
        let reaches = &mut self.kept.borrow_mut().reaches;
        if let Some((_, known)) = reaches.iter().find(|(id, _)| *id == actor.id) {
            return Choices { view, actor, mover: view.mover(actor), reach: known.clone() };
        }
        let choices = Choices::of(view, actor);
        reaches.push((actor.id, choices.reach.clone()));
        choices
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
        make: impl FnOnce() -> SummedForecast,
    ) -> SummedForecast {
        let kept = &mut self.kept.borrow_mut().forecasts;
        let index = kept.iter().position(|it| (it.user, it.ability) == (user, ability)).unwrap_or_else(|| {
            kept.push(KeptForecasts { user, ability, all: Vec::with_capacity(8) });
            kept.len() - 1
        });
        let all = &mut kept[index].all;
        let is_match = |&&(kept_target, cell, ref it): &&(Target, Cell, SummedForecast)| {
            kept_target == target && it.key.map_or(cell == from, |key| Some(key) == it.dependence.key(vantage))
        };
        if let Some(&(.., known)) = all.iter().find(is_match) {
            return known;
        }
        let fresh = make();
        if fresh.is_local && all.len() < MOST_FORECASTS {
            all.push((target, from, fresh));
        }
        fresh
    }
}

impl Kept {
    fn forget_all(&mut self) {
        self.forecasts.clear();
        self.threats.clear();
        self.reaches.clear();
    }

    fn forget_ground(&mut self) {
        self.reaches.clear();
        self.retain_forecasts(|target, it| !matches!(target, Target::Cell(_)) && !it.dependence.covers_ground());
    }

    fn retain_forecasts(&mut self, keep: impl Fn(Target, &SummedForecast) -> bool) {
        for list in &mut self.forecasts {
            list.all.retain(|(target, _, it)| keep(*target, it));
        }
    }

    /// With no `now`, the unit has come or gone.
    fn forget(&mut self, view: &Observation, was: &Unit, now: Option<&Unit>) {
        let (board, cells) = (&view.board, [was.at, now.map_or(was.at, |now| now.at)]);
        let stands_on_same_side = now.is_some_and(|now| (was.stands(), was.side()) == (now.stands(), now.side()));
        // A hold, a summoner's cap and a trigger each reach units that are far away.
        let reaches_far = |unit: &Unit| {
            unit.bond.is_some() || unit.identity.master.is_some() || view.mission.triggers(unit).next().is_some()
        };
        let has_same_ties = now.is_some_and(|now| (was.bond, &was.statuses) == (now.bond, &now.statuses));
        if !(stands_on_same_side && has_same_ties) && (reaches_far(was) || now.is_some_and(reaches_far)) {
            return self.forget_all();
        }
        let is_alike = now.is_some_and(|now| was.is_alike_anywhere(now));
        for list in &mut self.forecasts {
            let is_user = list.user == was.id;
            list.all.retain(|&(target, _, ref it)| match target {
                Target::Unit(_) | Target::User if !it.dependence.covers_ground() => {
                    is_alike || !is_user && target != Target::Unit(was.id)
                }
                _ => (is_alike || !is_user) && !cells.iter().any(|&cell| it.dependence.covers(board, cell)),
            });
        }
        let has_moved = !stands_on_same_side || cells[0] != cells[1];
        // An investigator walks through its friends, so only a foe's move changes its way.
        let is_foe = |unit: &Unit| unit.side() != view.side;
        let is_in_the_way = has_moved && (is_foe(was) || now.is_some_and(is_foe));
        let borders =
            |reach: &Flood, cell| board.grid().neighbours(cell).any(|beside| reach.index_of(beside).is_some());
        self.reaches
            .retain(|(id, reach)| *id != was.id && !(is_in_the_way && cells.iter().any(|&it| borders(reach, it))));
        // A wound does not change where it could strike.
        let is_as_able = !has_moved && has_same_ties && now.is_some_and(|now| now.readiness == was.readiness);
        self.threats.retain(|(id, threat)| {
            (*id != was.id || is_as_able) && !(has_moved && cells.iter().any(|&cell| threat.depends_on(board, cell)))
        });
    }
}
