//! A decision laid open, from the same evaluator that makes it.

use super::Score;
use super::brain::{Skill, choose_mode};
use super::cache::Cache;
use super::candidates::Candidate;
use super::end_cells::EndCellScores;
use super::plan::Draft;
use super::routines::{VisitedNode, react};
use super::scoring::Column;
use super::side_context::SideContext;
use super::table::CandidateTable;
use super::unit_context::UnitContext;
use crate::content::{Ability, Action, Approach, Fact, FactScope, Id, Mode, Pick, Preference, Targets, Term};
use crate::grid::Cell;
use crate::rules::{AbilityUse, Command, Observation, Refusal, Unit};

pub struct Explanation {
    /// Empty if the mode has no name.
    pub mode: String,
    pub approach: Approach,
    /// Its place in the archetype's brain. `None` for an instinct or an affliction's mode, and if no mode holds.
    pub mode_index: Option<usize>,
    pub pick: Pick,
    /// What an action's total must reach to beat moving without acting: the best `score` among the `stands`.
    pub by_moving: Score,
    /// The abilities that the mode scores, each with the reason if it has no legal option.
    pub abilities: Vec<(Id<Ability>, Option<NoOption>)>,
    /// Best first.
    pub candidates: Vec<Explained>,
    pub vetoed: Vec<Vetoed>,
    /// Each cell where the turn could end, best first.
    pub stands: Vec<Stand>,
    /// What it decides. Where there are several, the dice choose.
    pub decision: Vec<Command>,
    /// The nodes that a routine went through on the way to that, if one ran.
    pub routine: Vec<VisitedNode>,
    /// Whether the limit on work left some cells untried.
    pub is_cut_short: bool,
}

/// Why an ability has no legal option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoOption {
    #[error("{0}")]
    Refused(Refusal),
    #[error("It knows of no target near enough, even after a move")]
    NoTarget,
    #[error("From every cell that leaves it the AP, the target is refused: {}", .0.to_string().to_lowercase())]
    OutOfReach(Refusal),
}

pub struct Explained {
    /// Its action's place in the mode.
    pub action: usize,
    /// Of equal totals, the lowest wins.
    pub tie_break: (i32, usize, usize),
    /// The AP left to move with afterwards. `None` if the ability itself moves the unit.
    pub spare: Option<i32>,
    pub from: Cell,
    pub ability_use: AbilityUse,
    pub score: Score,
    pub total: Score,
    /// False if its action prefers another option, whatever the totals.
    pub is_preferred: bool,
    /// The first that its action goes by.
    pub preference: Option<Preference>,
    /// Their points sum to `score`.
    pub terms: Vec<TermValue>,
    /// The value of each fact that was asked about.
    pub facts: Vec<i32>,
}

/// A legal option that the brain will not consider.
pub struct Vetoed {
    pub from: Cell,
    pub ability_use: AbilityUse,
    /// The first of its vetoes that holds, as it is written.
    pub reason: String,
}

pub struct Stand {
    pub at: Cell,
    pub score: Score,
    /// With the points for the steps gained in its approach. A unit that does not act goes by this.
    pub total: Score,
    /// Of equal totals, the lowest wins.
    pub tie_break: usize,
    pub terms: Vec<TermValue>,
    pub facts: Vec<i32>,
}

pub struct TermValue {
    pub term: String,
    /// The one that `value` is of.
    pub fact: Option<Fact>,
    pub value: i32,
    pub points: Score,
    /// Empty unless the term is a curve.
    pub curve: Vec<(i32, i32)>,
    /// The terms of a `Use` or of a `When` that holds. In a sum, their points add up to its own.
    pub parts: Vec<TermValue>,
}

impl TermValue {
    /// Each term followed by its parts, with how deep it lies.
    pub fn opened(terms: &[Self]) -> Vec<(usize, &Self)> {
        let mut all = Vec::new();
        for term in terms {
            all.push((0, term));
            all.extend(Self::opened(&term.parts).into_iter().map(|(depth, part)| (depth + 1, part)));
        }
        all
    }
}

/// For each row, each term's value and what it adds, found by scoring with one more term at a time.
fn term_values(table: &mut CandidateTable, sums: &[Term], times: &[Term]) -> Vec<Vec<TermValue>> {
    let mut rows: Vec<_> = table.rows.iter().map(|_| Vec::new()).collect();
    let mut before = vec![0; rows.len()];
    for (index, term) in sums.iter().chain(times).enumerate() {
        let (summed, scaled) = ((index + 1).min(sums.len()), (index + 1).saturating_sub(sums.len()));
        let name = if scaled == 0 { term.to_string() } else { format!("times {term} %") };
        let scores = table.score(&sums[..summed], &times[..scaled]);
        let (values, parts) = match term {
            Term::Use(list) => (Column::Same(1), &table.context.view.content().terms[list.id].0[..]),
            Term::When(condition, parts) => match table.holds(condition) {
                Column::Same(holds) => (Column::Same(holds.into()), &parts[..]),
                Column::Each(holds) => (Column::Each(holds.into_iter().map(i32::from).collect()), &parts[..]),
            },
            _ => (term.fact().map_or(Column::Same(1), |fact| table.values(fact).map(|value| value)), &[][..]),
        };
        for (row, (terms, mut parts)) in rows.iter_mut().zip(term_values(table, parts, &[])).enumerate() {
            let (value, points) = (values.at(row), scores[row] - before[row]);
            if value == 0 {
                parts.clear();
            }
            terms.push(TermValue {
                term: name.clone(),
                fact: term.fact().cloned(),
                value,
                points,
                curve: curve_of(term),
                parts,
            });
        }
        before = scores;
    }
    rows
}

fn curve_of(term: &Term) -> Vec<(i32, i32)> {
    match term {
        Term::Curve(_, curve) => curve.points.clone(),
        Term::Scaled(term, _) => curve_of(term),
        _ => Vec::new(),
    }
}

/// For each row, the value of each fact. One that has no meaning there is 0.
fn fact_values(table: &mut CandidateTable, facts: &[Fact], has_meaning: impl Fn(FactScope) -> bool) -> Vec<Vec<i32>> {
    let mut rows = vec![vec![0; facts.len()]; table.rows.len()];
    for (index, fact) in facts.iter().enumerate().filter(|(_, fact)| has_meaning(fact.scope())) {
        let values = table.values(fact);
        for (row, known) in rows.iter_mut().enumerate() {
            known[index] = values.at(row);
        }
    }
    rows
}

/// The place in its archetype's brain of the mode that a unit is in.
pub fn mode_index(view: &Observation, actor: &Unit) -> Option<usize> {
    let cache = Cache::default();
    let side = SideContext::new(view, &cache);
    let context = UnitContext::new(&side, actor);
    context.index_of(choose_mode(&context, Skill::Skilled))
}

pub fn explain(view: &Observation, actor: &Unit) -> Explanation {
    explain_with_facts(view, actor, &[])
}

/// Also gives the value of some facts for each option, whether or not the brain reads them.
pub fn explain_with_facts(view: &Observation, actor: &Unit, facts: &[Fact]) -> Explanation {
    let cache = Cache::default();
    let side = SideContext::tracing(view, &cache);
    let context = UnitContext::new(&side, actor);
    let mode = choose_mode(&context, Skill::Skilled);
    let end_cells = EndCellScores::new(&context, &mode.stand);
    let (mut ranked, mut abilities, mut is_cut_short) = (Vec::new(), Vec::new(), false);
    for (index, action) in mode.actions.iter().enumerate() {
        let mut table = context.table([]);
        if view.ready(actor, action.ability.id).is_ok() && table.fill(action) {
            is_cut_short |= table.is_cut_short;
            let mut candidates: Vec<_> = table.candidates(index, action).collect();
            end_cells.total(&context, &mode.stand, &mut candidates);
            let has_target = view.ability(action.ability.id).target != Targets::User;
            let known = fact_values(&mut table, facts, |scope| {
                has_target || !matches!(scope, FactScope::Target | FactScope::CellAndTarget)
            });
            let terms = term_values(&mut table, &action.score, &action.times);
            for ((candidate, terms), facts) in candidates.into_iter().zip(terms).zip(known) {
                let Candidate { spot, ability_use, score, total, is_preferred, .. } = candidate;
                let preference = action.prefer.first().cloned();
                let from = context.cell(spot);
                let tie_break = (context.move_ap(spot), index, ranked.len());
                let spare = candidate.moves_to.is_none().then_some(candidate.spare);
                let explained = Explained {
                    action: index,
                    tie_break,
                    spare,
                    from,
                    ability_use,
                    score,
                    total,
                    is_preferred,
                    preference,
                    terms,
                    facts,
                };
                ranked.push((context.rank(&candidate), explained));
            }
        }
        if !abilities.contains(&action.ability.id) {
            abilities.push(action.ability.id);
        }
    }
    let vetoed: Vec<_> = mode.actions.iter().flat_map(|action| context.vetoed(action)).collect();
    let has_option = |id| {
        let mut uses = ranked.iter().map(|(_, it)| it.ability_use).chain(vetoed.iter().map(|it| it.ability_use));
        uses.any(|ability_use| ability_use.ability == id)
    };
    let abilities =
        abilities.into_iter().map(|id| (id, (!has_option(id)).then(|| context.why_no_option(id)))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let decision = if view.turn.startled.contains(&actor.id) {
        vec![react(&side, actor)]
    } else {
        Draft::new(&side, actor, Skill::Skilled).decide().decision.options
    };
    Explanation {
        mode: mode.name.clone(),
        approach: mode.approach.clone(),
        mode_index: context.index_of(mode),
        pick: mode.pick,
        by_moving: end_cells.best_anywhere(),
        abilities,
        candidates: ranked.into_iter().map(|(_, explained)| explained).collect(),
        vetoed,
        stands: context.stands(mode, facts),
        decision,
        routine: side.take_trace(),
        is_cut_short,
    }
}

impl UnitContext<'_, '_> {
    fn index_of(&self, mode: &Mode) -> Option<usize> {
        self.view.kind(self.actor).brain.iter().position(|own| std::ptr::eq(own, mode))
    }

    fn why_no_option(&self, id: Id<Ability>) -> NoOption {
        let (view, ability) = (self.view, self.view.ability(id));
        if let Err(refusal) = view.ready(self.actor, id) {
            return NoOption::Refused(refusal);
        }
        let (aims, mut reason) = (self.aims(ability), NoOption::NoTarget);
        for from in self.safe_stops(ability.ap.0).map(|spot| self.cell(spot)) {
            for aimed in &aims {
                match view.mission.can_aim(view, self.actor, ability, from, aimed) {
                    Ok(()) => {
                        let forecast =
                            view.forecast(self.actor, from, AbilityUse { ability: id, target: aimed.target });
                        return NoOption::Refused(forecast.err().unwrap_or(Refusal::NoEffect));
                    }
                    // Any other reason is nearer to success.
                    Err(Refusal::OutOfRange) if reason != NoOption::NoTarget => {}
                    Err(refusal) => reason = NoOption::OutOfReach(refusal),
                }
            }
        }
        reason
    }

    fn vetoed(&self, action: &Action) -> Vec<Vetoed> {
        let mut table = self.table([]);
        let is_ready = self.view.ready(self.actor, action.ability.id).is_ok();
        if action.veto.is_empty() || !is_ready || !table.fill(&Action { veto: Vec::new(), ..action.clone() }) {
            return Vec::new();
        }
        let verdicts: Vec<_> = action.veto.iter().map(|veto| (format!("{veto:?}"), table.holds(veto))).collect();
        let vetoed = table.rows.iter().enumerate().filter_map(|(index, row)| {
            let (reason, _) = verdicts.iter().find(|(_, holds)| holds.at(index))?;
            let ability_use = AbilityUse { ability: action.ability.id, target: table.aims[row.aim].target };
            Some(Vetoed { from: self.cell(row.spot), ability_use, reason: reason.clone() })
        });
        vetoed.collect()
    }

    fn stands(&self, mode: &Mode, facts: &[Fact]) -> Vec<Stand> {
        let mut table = self.table(self.safe_stops(0));
        let rows = self.safe_stops(0).zip(table.score(&mode.stand, &[])).zip(term_values(&mut table, &mode.stand, &[]));
        let rows = rows.zip(fact_values(&mut table, facts, |scope| scope == FactScope::Cell));
        let stand = |(((spot, score), terms), facts)| {
            let tenths = self.appeal(mode, spot, score);
            let rank = (std::cmp::Reverse(tenths), self.reach.nodes()[spot].total);
            (rank, Stand { at: self.cell(spot), score, total: tenths / 10, tie_break: 0, terms, facts })
        };
        let mut ranked: Vec<_> = rows.map(stand).collect();
        ranked.sort_by_key(|((_, walk), _)| *walk);
        for (place, (_, stand)) in ranked.iter_mut().enumerate() {
            stand.tie_break = place;
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, stand)| stand).collect()
    }
}
