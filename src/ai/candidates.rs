//! Every legal (cell, target) for one action that no veto removes.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Score;
use super::facts::SummedForecast;
use super::table::{CandidateTable, Row};
use super::unit_context::{Spot, UnitContext};
use crate::content::{Action, Condition, FactScope, Preference, limits};
use crate::grid::Cell;
use crate::rules::{AbilityUse, Aiming, Dependence, SharingKey, Vantage};

/// This many of a forecast's events count as one more option towards the limit on work.
const EVENTS_TO_AN_OPTION: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// Its place in the mode.
    pub action: usize,
    pub spot: Spot,
    pub ability_use: AbilityUse,
    pub score: Score,
    /// False if the action prefers another of its options.
    pub is_preferred: bool,
    /// The AP that it leaves.
    pub spare: i32,
    /// A summoner cannot retreat to the cell where its creature now stands.
    pub taken: Option<Spot>,
    /// Where the ability itself takes the actor.
    pub moves_to: Option<Cell>,
    /// The score, plus that of the best cell still within reach afterwards.
    /// [`EndCellScores`](super::end_cells::EndCellScores) works it out.
    pub total: Score,
}

/// A forecast for one target that other cells can use: its place in the table, or `None` if it was refused.
struct Shared {
    dependence: Dependence,
    key: SharingKey,
    forecast: Option<usize>,
}

impl UnitContext<'_, '_> {
    /// Best first. Among equals the shorter walk wins, then the earlier action, and then the order found.
    pub fn rank(&self, candidate: &Candidate) -> (bool, Reverse<Score>, i32, usize) {
        (!candidate.is_preferred, Reverse(candidate.total), self.move_ap(candidate.spot), candidate.action)
    }
}

impl CandidateTable<'_, '_> {
    /// The rows as candidates, cell by cell and then target by target.
    pub fn candidates(&mut self, index: usize, action: &Action) -> impl Iterator<Item = Candidate> {
        self.candidates_above(Score::MIN, index, action)
    }

    /// Only those that score more than `floor`.
    pub fn candidates_above(&mut self, floor: Score, index: usize, action: &Action) -> impl Iterator<Item = Candidate> {
        let scores = self.score(&action.score, &action.times);
        let preferred = self.preferred(action, &scores);
        let (Self { context, rows, aims, forecasts, .. }, ability) = (&*self, action.ability.id);
        rows.iter().zip(scores).enumerate().filter(move |&(_, (_, score))| score > floor).map(
            move |(place, (&Row { spot, aim, forecast }, score))| {
                let totals = &forecasts[forecast];
                Candidate {
                    action: index,
                    spot,
                    ability_use: AbilityUse { ability, target: aims[aim].target },
                    score,
                    is_preferred: preferred.as_ref().is_none_or(|preferred| preferred[place]),
                    spare: totals.ap_left(context.move_ap(spot)),
                    taken: totals.fills.and_then(|cell| context.reach.index_of(cell)).filter(|&taken| taken != spot),
                    moves_to: totals.moves_to,
                    total: score,
                }
            },
        )
    }

    /// By row. `None` if the action has no preference, or nothing worth doing.
    fn preferred(&mut self, action: &Action, scores: &[Score]) -> Option<Vec<bool>> {
        action.prefer.first()?;
        let mut preferred: Vec<_> = scores.iter().map(|&score| score > 0).collect();
        for preference in &action.prefer {
            let (values, sign) = match preference {
                Preference::Lowest(fact) => (self.values(fact), 1),
                Preference::Highest(fact) => (self.values(fact), -1),
            };
            let best = (0..scores.len()).filter(|&row| preferred[row]).map(|row| sign * values.at(row)).min()?;
            for (row, is_preferred) in preferred.iter_mut().enumerate() {
                *is_preferred &= sign * values.at(row) == best;
            }
        }
        Some(preferred)
    }

    /// Fills the table for an ability that is ready, and says whether it has any rows.
    pub fn fill(&mut self, action: &Action) -> bool {
        self.pair_up(action) && self.forecast_all(action)
    }

    /// The same, but it may leave out rows that score nothing.
    pub fn fill_promising(&mut self, action: &Action) -> bool {
        if !self.pair_up(action) {
            return false;
        }
        let content = self.context.view.content();
        if !action.score.iter().any(|term| term.reads(content, |fact| fact.scope() == FactScope::Forecast)) {
            let mut scores = self.score(&action.score, &[]).into_iter();
            self.rows.retain(|_| scores.next().is_some_and(|score| score > 0));
        }
        self.forecast_all(action)
    }

    /// Finds the pairs of a cell and an aim, nearer cells first. Each veto is tried as soon as what it reads is known, so
    /// that the costly forecasts are few.
    fn pair_up(&mut self, action: &Action) -> bool {
        let (context, ability) = (self.context, self.context.view.ability(action.ability.id));
        self.rows.clear();
        self.rows.push(Row::default());
        if !self.survives(action, VetoPhase::Actor) {
            return false;
        }
        self.aims = context.aims(ability);
        if self.aims.is_empty() {
            return false;
        }
        self.rows.clear();
        self.rows.extend((0..self.aims.len()).map(|aim| Row { aim, ..Row::default() }));
        if !self.survives(action, VetoPhase::Target) {
            return false;
        }
        for (place, row) in self.rows.iter().enumerate() {
            self.aims[place] = self.aims[row.aim];
        }
        self.aims.truncate(self.rows.len());
        self.rows.clear();
        self.rows.extend(context.safe_stops(ability.ap.0).map(|spot| Row { spot, ..Row::default() }));
        if !self.survives(action, VetoPhase::Cell) {
            return false;
        }
        let (view, cells) = (context.view, self.rows.len());
        let aiming = Aiming::new(&view.mission, view, context.actor, ability);
        for row in 0..cells {
            if self.rows.len() - cells > limits::OPTIONS {
                self.is_cut_short = true;
                break;
            }
            let (spot, from) = (self.rows[row].spot, context.cell(self.rows[row].spot));
            aiming.each_aim(from, &self.aims, |aim| self.rows.push(Row { spot, aim, forecast: 0 }));
        }
        self.rows.drain(..cells);
        !self.rows.is_empty()
    }

    fn survives(&mut self, action: &Action, phase: VetoPhase) -> bool {
        for condition in action.veto.iter().filter(|condition| VetoPhase::of(condition) == phase) {
            let gone = self.holds(condition);
            self.remove_rows(&gone);
        }
        !self.rows.is_empty()
    }

    /// Gives each pair its forecast, and drops those that are refused or vetoed. Says whether any is left.
    fn forecast_all(&mut self, action: &Action) -> bool {
        let Self { context, rows, aims, forecasts, is_cut_short, .. } = self;
        let (view, id) = (context.view, action.ability.id);
        let (ability, mut work, mut last_spot) = (view.ability(id), 0, 0);
        let mut shared: Vec<SmallVec<[Shared; 2]>> = aims.iter().map(|_| SmallVec::new()).collect();
        forecasts.clear();
        rows.retain_mut(|row| {
            if row.spot != last_spot && work > limits::OPTIONS {
                *is_cut_short = true;
                return false;
            }
            last_spot = row.spot;
            let (aimed, shared, from) = (&aims[row.aim], &mut shared[row.aim], context.cell(row.spot));
            let vantage = Vantage::of(&view.board, ability, from, aimed.centre(context.actor.id, from));
            let known = shared.iter().find(|it| it.dependence.key(vantage) == Some(it.key)).map(|it| it.forecast);
            let forecast = known.unwrap_or_else(|| {
                let SummedForecast { totals, dependence, key, work: events, .. } =
                    context.forecast(row.spot, id, aimed, vantage);
                let forecast = totals.map(|_| forecasts.len());
                forecasts.extend(totals);
                if let Some(key) = key {
                    shared.push(Shared { dependence, key, forecast });
                }
                work += events / EVENTS_TO_AN_OPTION;
                forecast
            });
            (row.forecast, work) = (forecast.unwrap_or_default(), work + 1);
            forecast.is_some()
        });
        self.survives(action, VetoPhase::Whole)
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
        let mut phase = Self::Actor;
        condition.each_fact(&mut |fact| {
            phase = match (phase, fact.scope()) {
                (_, FactScope::Actor) => phase,
                (Self::Actor | Self::Cell, FactScope::Cell) => Self::Cell,
                (Self::Actor | Self::Target, FactScope::Target) => Self::Target,
                _ => Self::Whole,
            };
        });
        phase
    }
}
