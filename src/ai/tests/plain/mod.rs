//! The planner's search as anyone would first write it: `dijkstra_reach`, traced lines, a forecast of its own for every
//! cell and target, and a new search for every retreat. The tests hold the real one to its choices, so no sharing or
//! pruning can change one. Facts and the approach are the real planner's, and have tests of their own.

pub mod ground;

use std::cmp::Reverse;

use crate::ai::brain::{Skill, choose_mode};
use crate::ai::cache::Cache;
use crate::ai::end_cells::EndCellScores;
use crate::ai::plan::{Plan, Urgency};
use crate::ai::side_context::SideContext;
use crate::ai::table::Row;
use crate::ai::unit_context::UnitContext;
use crate::ai::{Decision, Score};
use crate::content::{Action, Ap, Mode, Preference, Side, Targets};
use crate::grid::Frame;
use crate::rules::{AbilityUse, Aimed, Command, Decider, Observation, Target, Unit};

struct Candidate {
    spot: usize,
    ability_use: AbilityUse,
    score: Score,
    preference: Vec<i32>,
    total: Score,
}

/// `None` unless a brain or the squad is to act.
pub fn decide(view: &Observation, skill: Skill) -> Option<Decision> {
    match view.decider() {
        Decider::Brain(unit) => Some(plan(view, view.unit(unit)?, skill).decision),
        Decider::Squad => {
            let able = view.units.iter().filter(|unit| unit.side() == Side::Squad && unit.can_act());
            let plans = able.map(|unit| plan(view, unit, skill)).filter(|plan| plan.urgency != Urgency::Nothing);
            Some(plans.min_by_key(|plan| Reverse(plan.urgency)).map_or(Command::EndTurn.into(), |plan| plan.decision))
        }
        Decider::Reaction(_) | Decider::Clock | Decider::Over(_) => None,
    }
}

fn plan(view: &Observation, actor: &Unit, skill: Skill) -> Plan {
    let cache = Cache::default();
    let side = SideContext::new(view, &cache);
    let context = UnitContext::new(&side, actor);
    let places = ground::reach(view, actor, actor.at, actor.readiness.ap);
    let found: Vec<_> = context.reach.nodes().iter().map(|node| (node.cell, node.total)).collect();
    assert_eq!(found, places.iter().map(|place| (place.cell, place.total)).collect::<Vec<_>>());
    let mode = choose_mode(&context, skill);
    let end_cells = EndCellScores::new(&context, &mode.stand);
    let acting = act(&context, mode, &end_cells).and_then(|plan| context.through_doors(plan));
    let moving = || context.through_doors(context.relocate(mode, &end_cells)?);
    acting.or_else(moving).unwrap_or_else(|| context.finish(mode))
}

fn act(context: &UnitContext, mode: &Mode, end_cells: &EndCellScores) -> Option<Plan> {
    let mut all: Vec<_> = mode.actions.iter().flat_map(|action| candidates(context, mode, action, end_cells)).collect();
    all.retain(|candidate| candidate.total >= end_cells.best_anywhere());
    let ends_turn = |candidate: &Candidate| context.view.ability(candidate.ability_use.ability).ends_turn;
    all.sort_by_key(|candidate| (Reverse(candidate.total), context.move_ap(candidate.spot)));
    let best = all.first()?;
    let (threshold, mut chosen) = (context.threshold(mode.pick, best.total), vec![best]);
    for candidate in all.iter().filter(|it| threshold.is_some_and(|threshold| it.total >= threshold)) {
        if chosen.iter().all(|better| better.ability_use != candidate.ability_use) {
            chosen.push(candidate);
        }
    }
    let options = chosen.iter().map(|it| context.command(it.spot, Some(it.ability_use))).collect();
    let sought = if let Target::Unit(unit) = best.ability_use.target { Some(unit) } else { None };
    let urgency = if ends_turn(best) { Urgency::Closing(best.score) } else { Urgency::Acting(best.score) };
    Some(Plan { unit: context.actor.id, decision: Decision { options, sought }, urgency })
}

/// Those that score above zero, and that the action prefers.
fn candidates(context: &UnitContext, mode: &Mode, action: &Action, end_cells: &EndCellScores) -> Vec<Candidate> {
    let (view, actor, id) = (context.view, context.actor, action.ability.id);
    let (ability, mut candidates) = (view.ability(id), Vec::new());
    for spot in context.safe_stops(ability.ap.0) {
        let from = context.cell(spot);
        for aimed in aims(context, ability.target, Frame::around(&view.board, [from], ability.range)) {
            let ability_use = AbilityUse { ability: id, target: aimed.target };
            if view.can_use(actor, from, ability_use).is_err() {
                continue;
            }
            let Some(totals) = context.fresh_forecast(spot, id, &aimed).totals else { continue };
            let mut table = context.table([]);
            (table.rows, table.aims, table.forecasts) =
                (vec![Row { spot, aim: 0, forecast: 0 }], vec![aimed], vec![totals]);
            let score = table.score(&action.score, &action.times)[0];
            if score <= 0 || action.veto.iter().any(|veto| table.holds(veto).at(0)) {
                continue;
            }
            let spare = totals.ap_left(context.move_ap(spot));
            let after = if let Some(landing) = totals.moves_to {
                context.best_from(&mode.stand, landing, spare)
            } else {
                let spare = spare.min(actor.readiness.ap.0 - context.move_ap(spot));
                let onward = ground::reach(view, actor, from, Ap(spare));
                let open = onward.iter().filter(|to| Some(to.cell) != totals.fills || to.cell == from);
                open.filter_map(|to| context.reach.index_of(to.cell)).map(|to| end_cells.at(to)).max().unwrap_or(0)
            };
            let rank = |preference: &Preference| match preference {
                Preference::Lowest(fact) => table.values(fact).at(0),
                Preference::Highest(fact) => -table.values(fact).at(0),
            };
            let preference = action.prefer.iter().map(rank).collect();
            candidates.push(Candidate { spot, ability_use, score, preference, total: score.saturating_add(after) });
        }
    }
    let best = candidates.iter().map(|candidate| candidate.preference.clone()).min();
    candidates.retain(|candidate| Some(&candidate.preference) == best.as_ref());
    candidates
}

fn aims<'s>(context: &UnitContext<'s, '_>, targets: Targets, around: Frame) -> Vec<Aimed<'s>> {
    match targets {
        Targets::User => vec![Aimed { target: Target::User, ..Aimed::at_unit(context.actor) }],
        Targets::Cell | Targets::FreeCell | Targets::Door => {
            around.cells().map(|it| Aimed::at_cell(context.view, it)).collect()
        }
        _ => context.view.units.iter().map(Aimed::at_unit).collect(),
    }
}
