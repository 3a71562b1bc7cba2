//! The planner as anyone would first write it: `dijkstra_reach`, a traced line for each sight test, and every fact
//! worked out for each candidate. The tests hold the real one to its choices, and the benchmark times the two.
//!
//! It is not made slow on purpose: each foe's reach, the approach and each cell's `stand` score are found once for a
//! decision. It shares what has no fast form: the forecast, the facts that only read a unit, and routines.

mod approach;
mod facts;
mod ground;

use std::cell::OnceCell;
use std::cmp::Reverse;

use facts::Choice;
use ground::Place;

use crate::ai::Score;
use crate::ai::brain::{Skill, choose_mode_by};
use crate::ai::facts::{Aimed, ForecastTotals};
use crate::ai::plan::{Plan, Urgency};
use crate::ai::side_context::SideContext;
use crate::ai::unit_context::UnitContext;
use crate::content::{Action, Ap, Approach, Effect, Mode, Side, Targets};
use crate::grid::{Cell, Frame, Terrain};
use crate::rules::{AbilityUse, Command, Mover, Target, Unit, UnitId, View};

struct Planner<'a> {
    view: &'a View<'a>,
    actor: &'a Unit,
    /// With no reach of its own.
    shared: UnitContext<'a>,
    places: Vec<Place>,
    approach: Approach,
    /// Tenths of a step gained at each place, and whom the actor is making for.
    guidance: OnceCell<(Vec<i32>, Vec<UnitId>)>,
    foe_places: OnceCell<Vec<(&'a Unit, Vec<Place>)>>,
}

struct Candidate {
    place: usize,
    ability_use: AbilityUse,
    score: Score,
    total: Score,
}

pub fn plan_squad(view: &View, skill: Skill) -> Option<Plan> {
    let able = view.units.iter().filter(|unit| unit.side() == Side::Squad && unit.can_act());
    let plans = able.map(|unit| plan(view, unit, skill)).filter(|plan| plan.urgency != Urgency::Nothing);
    plans.min_by_key(|plan| Reverse(plan.urgency))
}

pub fn plan(view: &View, actor: &Unit, skill: Skill) -> Plan {
    let side = SideContext::new(view, actor.side());
    let mut planner = Planner {
        view,
        actor,
        shared: UnitContext::reaching(&side, actor, |_, _| {}),
        places: ground::reach(view, actor, actor.at, actor.readiness.ap),
        approach: Approach::Stay,
        guidance: OnceCell::new(),
        foe_places: OnceCell::new(),
    };
    let mode = choose_mode_by(view, actor, skill, |condition| planner.holds(condition, &Choice::at(0)));
    planner.approach = mode.approach.clone();
    planner.decide(&mode).unwrap_or_else(|| {
        let (unit, hiding) = (actor.id, mode.hiding || matches!(mode.approach, Approach::Away(_)));
        Plan { unit, options: vec![Command::Finish { unit, hiding }], quarry: None, urgency: Urgency::Nothing }
    })
}

impl<'a> Planner<'a> {
    fn decide(&self, mode: &Mode) -> Option<Plan> {
        if self.actor.readiness.ap == Ap::ZERO {
            return None;
        }
        let stand = |place| self.can_stop(place).then(|| self.score(&mode.stand, &[], &Choice::at(place)));
        let stands: Vec<_> = (0..self.places.len()).map(stand).collect();
        let acting = self.act(mode, &stands).and_then(|plan| self.by_routine(plan));
        acting.or_else(|| self.by_routine(self.relocate(mode, &stands)?))
    }

    fn act(&self, mode: &Mode, stands: &[Option<Score>]) -> Option<Plan> {
        let by_moving = *stands.iter().flatten().max()?;
        let mut candidates: Vec<_> = mode.actions.iter().flat_map(|action| self.candidates(action, stands)).collect();
        candidates.retain(|candidate| candidate.total >= by_moving);
        candidates.sort_by_key(|candidate| (Reverse(candidate.total), self.places[candidate.place].total.cost));
        let best = candidates.first()?;
        let threshold = self.shared.threshold(mode.pick, best.total);
        let mut chosen = vec![best];
        for candidate in candidates.iter().filter(|it| threshold.is_some_and(|threshold| it.total >= threshold)) {
            if chosen.iter().all(|better| better.ability_use != candidate.ability_use) {
                chosen.push(candidate);
            }
        }
        let ends_turn = self.view.ability(best.ability_use.ability).ends_turn;
        Some(Plan {
            unit: self.actor.id,
            options: chosen
                .iter()
                .map(|candidate| self.command(candidate.place, Some(candidate.ability_use)))
                .collect(),
            quarry: if let Target::Unit(unit) = best.ability_use.target { Some(unit) } else { None },
            urgency: if ends_turn { Urgency::Closing(best.score) } else { Urgency::Acting(best.score) },
        })
    }

    /// Those that score above zero.
    fn candidates(&self, action: &Action, stands: &[Option<Score>]) -> Vec<Candidate> {
        let (view, actor, ability) = (self.view, self.actor, self.view.ability(action.ability.id));
        let summons = ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }));
        let mut candidates = Vec::new();
        for (place, &Place { cell: from, total, .. }) in self.places.iter().enumerate() {
            let spare = actor.readiness.ap.0 - total.cost - ability.ap.0;
            if spare < 0 || stands[place].is_none() || view.ready(actor, action.ability.id).is_err() {
                continue;
            }
            for aimed in self.aims(ability.target, from, ability.range) {
                let ability_use = AbilityUse { ability: action.ability.id, target: aimed.target };
                let Ok(forecast) = view.forecast(actor, from, ability_use) else { continue };
                let choice = Choice { place, act: Some((aimed, ForecastTotals::of(view, actor, ability, &forecast))) };
                if action.veto.iter().any(|veto| self.holds(veto, &choice)) {
                    continue;
                }
                let score = self.score(&action.score, &action.times, &choice);
                if score > 0 {
                    let onward = ground::reach(view, actor, from, Ap(if ability.ends_turn { 0 } else { spare }));
                    let open = onward.iter().filter(|to| !summons || to.cell != aimed.cell || to.cell == from);
                    let stand = |to: &Place| stands[self.places.iter().position(|place| place.cell == to.cell)?];
                    let total = score.saturating_add(open.filter_map(stand).max().unwrap_or(0));
                    candidates.push(Candidate { place, ability_use, score, total });
                }
            }
        }
        candidates
    }

    fn aims(&self, targets: Targets, from: Cell, range: i32) -> Vec<Aimed<'a>> {
        let view = self.view;
        match targets {
            Targets::User => vec![Aimed { target: Target::User, ..Aimed::at_unit(self.actor) }],
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                let cells = Frame::around(&view.board, [from], range).cells();
                cells.map(|cell| Aimed { target: Target::Cell(cell), cell, unit: view.unit_at(cell) }).collect()
            }
            _ => view.units.iter().map(Aimed::at_unit).collect(),
        }
    }

    fn relocate(&self, mode: &Mode, stands: &[Option<Score>]) -> Option<Plan> {
        let (gains, quarries) = self.guidance();
        let tenths = |place: usize| Some(10 * stands[place]? + Score::from(mode.pace) * Score::from(gains[place]));
        let best = (0..self.places.len()).min_by_key(|&place| (Reverse(tenths(place)), self.places[place].total))?;
        let gain = Some(tenths(best)? - tenths(0)?).filter(|&gain| gain > 0)?;
        let sought = self.shared.foes().filter(|foe| quarries.contains(&foe.id));
        Some(Plan {
            unit: self.actor.id,
            options: vec![self.command(best, None)],
            quarry: sought.min_by_key(|foe| self.view.board.distance(self.places[best].cell, foe.at)).map(|foe| foe.id),
            urgency: Urgency::Moving(gain),
        })
    }

    fn by_routine(&self, mut plan: Plan) -> Option<Plan> {
        let is_door = |&cell: &Cell| matches!(self.view.board.at(cell), Terrain::Door(_));
        if plan.options.iter().any(|command| matches!(command, Command::Act { path, .. } if path.iter().any(is_door))) {
            let mut context = UnitContext::new(self.shared.side, self.actor);
            context.approach = self.approach.clone();
            plan.options = plan.options.into_iter().filter_map(|command| context.by_door_routine(command)).collect();
        }
        Some(plan).filter(|plan| !plan.options.is_empty())
    }

    fn can_stop(&self, place: usize) -> bool {
        let harm = |cell| self.view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0);
        let survives = place == 0 || self.route(place).into_iter().map(harm).sum::<i32>() < self.actor.body.hp.0;
        survives && self.mover().can_stop(self.places[place].cell)
    }

    fn mover(&self) -> &Mover<'a> {
        &self.shared.mover
    }

    fn route(&self, place: usize) -> Vec<Cell> {
        let Place { cell, parent: Some(parent), .. } = self.places[place] else { return Vec::new() };
        let mut route = self.route(parent);
        route.push(cell);
        route
    }

    fn command(&self, place: usize, ability_use: Option<AbilityUse>) -> Command {
        Command::Act { unit: self.actor.id, path: self.route(place), ability_use }
    }
}
