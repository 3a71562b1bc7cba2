//! A decision laid open, from the same evaluator that makes it.

use super::Score;
use super::brain::{Skill, choose_mode};
use super::plan::plan_with;
use super::routines::{Visit, react_with};
use super::scoring::Sheet;
use super::situation::{Situation, Survey};
use super::standing::Standing;
use crate::content::{Ability, Action, Id, Mode, Term};
use crate::grid::Cell;
use crate::rules::{Command, Deed, Refusal, Unit, View};

pub struct Explanation {
    /// Empty if the mode has no name.
    pub mode: String,
    /// What an action's total must reach to beat moving without acting.
    pub by_moving: Score,
    /// The abilities that the mode scores, each with the reason if it cannot be used now.
    pub abilities: Vec<(Id<Ability>, Option<Refusal>)>,
    /// Best first.
    pub candidates: Vec<Explained>,
    pub vetoed: Vec<Vetoed>,
    /// Each cell where the turn could end, best first.
    pub stands: Vec<Stand>,
    /// What it decides. Where there are several, the dice choose.
    pub decision: Vec<Command>,
    /// The nodes that a routine went through on the way to that, if one ran.
    pub routine: Vec<Visit>,
}

pub struct Explained {
    pub from: Cell,
    pub deed: Deed,
    pub score: Score,
    pub total: Score,
    /// Their points sum to `score`.
    pub terms: Vec<TermValue>,
}

/// A legal option that the brain will not consider.
pub struct Vetoed {
    pub from: Cell,
    pub deed: Deed,
    /// The first of its vetoes that holds, as it is written.
    pub reason: String,
}

pub struct Stand {
    pub at: Cell,
    pub score: Score,
    /// With the points for the steps gained in its approach. A unit that does not act goes by this.
    pub total: Score,
    pub terms: Vec<TermValue>,
}

pub struct TermValue {
    pub term: String,
    pub value: i32,
    pub points: Score,
    /// Empty unless the term is a curve.
    pub curve: Vec<(i32, i32)>,
}

/// What the evaluator reported after each term: the fact's value and the score so far, by row.
#[derive(Default)]
struct Ledger(Vec<(Vec<i32>, Vec<Score>)>);

impl Ledger {
    fn hear(&mut self, values: &[i32], scores: &[Score]) {
        self.0.push((values.to_vec(), scores.to_vec()));
    }

    fn row(&self, row: usize, sums: &[Term], times: &[Term]) -> Vec<TermValue> {
        let named = sums.iter().map(|term| (term, term.to_string()));
        let named = named.chain(times.iter().map(|term| (term, format!("times {term} %"))));
        let mut before = 0;
        let terms = named.zip(&self.0).map(|((term, name), (values, scores))| {
            let points = scores[row] - std::mem::replace(&mut before, scores[row]);
            TermValue { term: name, value: values[row], points, curve: curve_of(term) }
        });
        terms.collect()
    }
}

fn curve_of(term: &Term) -> Vec<(i32, i32)> {
    match term {
        Term::Curve(_, points) => points.clone(),
        Term::Scaled(term, _) => curve_of(term),
        _ => Vec::new(),
    }
}

pub fn explain(view: &View, actor: &Unit) -> Explanation {
    let survey = Survey::tracing(view, actor.side());
    let mut situation = Situation::new(&survey, actor);
    let mode = choose_mode(&situation, Skill::Skilled);
    situation.approach = mode.approach.clone();
    let mut standing = Standing::new(&situation, &mode.stand);
    let (mut ranked, mut abilities) = (Vec::new(), Vec::new());
    for action in &mode.actions {
        let (mut candidates, mut ledger) = (Vec::new(), Ledger::default());
        situation.candidates(action, &mut standing, &mut |values, scores| ledger.hear(values, scores), &mut candidates);
        for (row, candidate) in candidates.into_iter().enumerate() {
            let (from, terms) = (situation.cell(candidate.spot), ledger.row(row, &action.score, &action.times));
            let explained =
                Explained { from, deed: candidate.deed, score: candidate.score, total: candidate.total, terms };
            ranked.push((situation.rank(&candidate), explained));
        }
        let entry = (action.ability.id, view.ready(actor, action.ability.id).err());
        abilities.extend(Some(entry).filter(|entry| !abilities.contains(entry)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let decision = if view.turn.startled.contains(&actor.id) {
        vec![react_with(&survey, actor)]
    } else {
        plan_with(&survey, actor, Skill::Skilled).options
    };
    Explanation {
        mode: mode.name.clone(),
        by_moving: standing.best_anywhere(),
        abilities,
        candidates: ranked.into_iter().map(|(_, explained)| explained).collect(),
        vetoed: mode.actions.iter().flat_map(|action| situation.vetoed(action)).collect(),
        stands: situation.stands(&mode),
        decision,
        routine: survey.take_trace(),
    }
}

impl Situation<'_> {
    fn vetoed(&self, action: &Action) -> Vec<Vetoed> {
        let unchecked = (!action.veto.is_empty()).then(|| self.options(&Action { veto: Vec::new(), ..action.clone() }));
        let Some(sheet) = unchecked.flatten() else { return Vec::new() };
        let verdicts: Vec<_> = action.veto.iter().map(|veto| (format!("{veto:?}"), self.holds(veto, &sheet))).collect();
        let vetoed = (0..sheet.len()).filter_map(|row| {
            let (reason, _) = verdicts.iter().find(|(_, holds)| holds[row])?;
            let deed = Deed { ability: action.ability.id, target: sheet.aims[sheet.targets[row]].target };
            Some(Vetoed { from: self.cell(sheet.spots[row]), deed, reason: reason.clone() })
        });
        vetoed.collect()
    }

    fn stands(&self, mode: &Mode) -> Vec<Stand> {
        let (sheet, mut ledger) = (Sheet::of_cells(self.stops(0)), Ledger::default());
        let scores = self.score(&mode.stand, &[], &sheet, &mut |values, scores| ledger.hear(values, scores));
        let mut rows: Vec<_> =
            (0..sheet.len()).map(|row| (self.appeal(mode, sheet.spots[row], scores[row]), row)).collect();
        rows.sort_by_key(|&(tenths, row)| (std::cmp::Reverse(tenths), self.reach.nodes()[sheet.spots[row]].toll));
        let stand = |(tenths, row): (Score, usize)| Stand {
            at: self.cell(sheet.spots[row]),
            score: scores[row],
            total: tenths / 10,
            terms: ledger.row(row, &mode.stand, &[]),
        };
        rows.into_iter().map(stand).collect()
    }
}
