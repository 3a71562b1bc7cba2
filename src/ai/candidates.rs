//! Every legal (cell, target) for one action that no veto removes.

use super::Score;
use super::facts::{Aimed, ForecastTotals};
use super::table::{CandidateTable, Row};
use super::unit_context::{Spot, UnitContext};
use crate::content::{Ability, Action, Condition, Effect, FactScope, Targets};

use crate::rules::{AbilityUse, Command, Target, View};

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// Its place in the mode.
    pub action: usize,
    pub spot: Spot,
    pub ability_use: AbilityUse,
    pub score: Score,
    /// The AP that it leaves.
    pub spare: i32,
    /// A summoner cannot retreat to the cell where its creature now stands.
    pub taken: Option<Spot>,
    /// The score, plus that of the best cell still within reach afterwards. [`EndCellScores`](super::end_cells::EndCellScores)
    /// works it out.
    pub total: Score,
}

/// What is known so far of the forecast that is the same from every cell clear of a target.
#[derive(Clone, Copy)]
enum Shared {
    Unknown,
    Refused,
    ForecastTotals(usize),
}

impl<'a> UnitContext<'a> {
    /// A sheet's rows as candidates, cell by cell and then target by target.
    pub fn candidates(
        &self,
        index: usize,
        action: &Action,
        table: &mut CandidateTable,
    ) -> impl Iterator<Item = Candidate> {
        let (id, ability) = (action.ability.id, self.view.ability(action.ability.id));
        let summons = ability.effects.iter().any(|effect| matches!(effect, Effect::Summon { .. }));
        let scores = table.score(&action.score, &action.times);
        let CandidateTable { rows, aims, forecasts, .. } = &*table;
        rows.iter().zip(scores).map(move |(&Row { spot, aim, totals }, score)| {
            let Aimed { target, cell, .. } = aims[aim];
            let taken = summons.then(|| self.reach.index_of(cell)).flatten().filter(|&taken| taken != spot);
            let spare = forecasts[totals].ap_left(self.move_ap(spot));
            Candidate {
                action: index,
                spot,
                ability_use: AbilityUse { ability: id, target },
                score,
                spare,
                taken,
                total: score,
            }
        })
    }

    /// Best first. Among equals the shorter walk wins, then the earlier action, and then the order found.
    pub fn rank(&self, candidate: &Candidate) -> (std::cmp::Reverse<Score>, i32, usize) {
        (std::cmp::Reverse(candidate.total), self.move_ap(candidate.spot), candidate.action)
    }

    pub fn command(&self, spot: Spot, ability_use: Option<AbilityUse>) -> Command {
        Command::Act { unit: self.actor.id, path: self.reach.route(spot), ability_use }
    }

    /// Fills `table` for an ability that is ready, and says whether it has any rows. Each veto is tried as soon as what
    /// it reads is known, so that the costly forecasts are few.
    pub(super) fn options(&self, action: &Action, table: &mut CandidateTable<'_, 'a>) -> bool {
        let (id, ability) = (action.ability.id, self.view.ability(action.ability.id));
        let vetoes = |phase| action.veto.iter().filter(move |condition| VetoPhase::of(condition) == phase);
        let survives = |phase, table: &mut CandidateTable| {
            for condition in vetoes(phase) {
                let gone = table.holds(condition);
                table.remove_rows(&gone);
            }
            !table.rows.is_empty()
        };
        table.rows.clear();
        table.rows.push(Row::default());
        if !survives(VetoPhase::Actor, table) {
            return false;
        }
        self.find_aims(ability, &mut table.aims);
        table.rows.clear();
        table.rows.extend((0..table.aims.len()).map(|aim| Row { spot: 0, aim, totals: 0 }));
        if !survives(VetoPhase::Target, table) {
            return false;
        }
        for (place, row) in table.rows.iter().enumerate() {
            table.aims[place] = table.aims[row.aim];
        }
        table.aims.truncate(table.rows.len());

        let stops = self.stops(ability.ap.0).map(|spot| Row { spot, aim: 0, totals: 0 });
        table.rows.clear();
        table.rows.reserve(self.cells().len());
        stops.for_each(|row| table.rows.push(row));
        survives(VetoPhase::Cell, table) && {
            self.forecast_all(AbilityUse { ability: id, target: Target::User }, table);
            survives(VetoPhase::Whole, table)
        }
    }

    /// Turns a sheet's cells into the legal pairs of a cell and an aim.
    fn forecast_all(&self, ability_use: AbilityUse, table: &mut CandidateTable) {
        let (view, actor, ability) = (self.view, self.actor, self.view.ability(ability_use.ability));
        let CandidateTable { rows, aims, forecasts, forecast, .. } = table;
        let (cells, clear) = (rows.len(), View::is_alike_beyond(ability).unwrap_or(i32::MAX));
        let mut shared = vec![Shared::Unknown; aims.len()];

        let own = aims.iter().position(|aimed| aimed.target == Target::User || aimed.target == Target::Unit(actor.id));
        forecasts.clear();
        rows.reserve(2 * cells);
        for row in 0..cells {
            let (spot, from) = (rows[row].spot, self.cell(rows[row].spot));
            for (aim, (aimed, shared)) in aims.iter().zip(&mut shared).enumerate() {
                let is_own = Some(aim) == own;
                let centre = if is_own { from } else { aimed.cell };
                let distance = view.board.distance(from, centre);
                if distance > ability.range {
                    continue;
                }
                let mut known = if distance > clear { *shared } else { Shared::Unknown };
                let unit = aimed.unit.filter(|_| matches!(aimed.target, Target::Unit(_)));
                if matches!(known, Shared::Refused)
                    || !is_own && view.can_aim(actor, ability, from, centre, unit).is_err()
                {
                    continue;
                }
                if matches!(known, Shared::Unknown) {
                    known = Shared::Refused;
                    if view
                        .forecast_at(actor, from, AbilityUse { target: aimed.target, ..ability_use }, centre, forecast)
                        .is_ok()
                    {
                        known = Shared::ForecastTotals(forecasts.len());
                        forecasts.push(ForecastTotals::of(view, actor, ability, forecast));
                    }
                    *shared = if distance > clear { known } else { *shared };
                }
                if let Shared::ForecastTotals(totals) = known {
                    rows.push(Row { spot, aim, totals });
                }
            }
        }
        rows.drain(..cells);
    }

    /// Whatever suits the ability and might be within its range.
    fn find_aims(&self, ability: &Ability, aims: &mut Vec<Aimed<'a>>) {
        let (view, actor) = (self.view, self.actor);
        let far = ability.range + self.mover.farthest(actor.readiness.ap - ability.ap);
        let is_near = |cell| view.board.distance(actor.at, cell) <= far;
        aims.clear();
        match ability.target {
            Targets::User => aims.push(Aimed { target: Target::User, ..Aimed::at_unit(actor) }),
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                let suits = |terrain| View::suits_terrain(ability.target, terrain);
                view.board.each_within(actor.at, far, suits, |cell| {
                    aims.push(Aimed { target: Target::Cell(cell), cell, unit: view.unit_at(cell) });
                });
            }
            _ => {
                let suited =
                    view.units.iter().filter(|unit| View::suits_unit(actor, ability, unit) && is_near(unit.at));
                aims.extend(suited.map(Aimed::at_unit));
            }
        }
    }
}

/// How much must be known before a condition can be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum VetoPhase {
    Actor,
    Cell,
    Target,
    Whole,
}

impl VetoPhase {
    fn of(condition: &Condition) -> Self {
        match condition {
            Condition::Above(fact, _) | Condition::Below(fact, _) => match fact.scope() {
                FactScope::Actor => Self::Actor,
                FactScope::Cell => Self::Cell,
                FactScope::Target => Self::Target,
                FactScope::CellAndTarget | FactScope::Forecast => Self::Whole,
            },
            Condition::Not(inner) => Self::of(inner),
            Condition::Any(options) => {
                options.iter().map(Self::of).fold(Self::Actor, |so_far, next| match (so_far, next) {
                    (Self::Actor, phase) | (phase, Self::Actor) => phase,
                    _ if so_far == next => next,
                    _ => Self::Whole,
                })
            }
        }
    }
}
