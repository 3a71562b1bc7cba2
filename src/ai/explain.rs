//! A decision laid open, from the same evaluator that makes it.

use super::Score;
use super::brain::{Skill, choose_mode};
use super::candidates::Candidate;
use super::plan::Draft;
use super::routines::{Visit, react_with};
use super::scoring::Table;
use super::sheet::Sheet;
use super::situation::Situation;
use super::standing::Standing;
use super::survey::Survey;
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

/// For each row, each term's value and what it adds, found by scoring with one more term at a time.
fn ledger(sheet: &mut Sheet, sums: &[Term], times: &[Term]) -> Vec<Vec<TermValue>> {
    let mut rows: Vec<_> = sheet.rows.iter().map(|_| Vec::new()).collect();
    let mut before = vec![0; rows.len()];
    for (index, term) in sums.iter().chain(times).enumerate() {
        let (summed, scaled) = ((index + 1).min(sums.len()), (index + 1).saturating_sub(sums.len()));
        let name = if scaled == 0 { term.to_string() } else { format!("times {term} %") };
        let scores = sheet.score(&sums[..summed], &times[..scaled]);
        let values = term.fact().map(|fact| sheet.values(fact));
        for (row, terms) in rows.iter_mut().enumerate() {
            let (value, points) = (values.map_or(1, |values| values.at(row)), scores[row] - before[row]);
            terms.push(TermValue { term: name.clone(), value, points, curve: curve_of(term) });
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

pub fn explain(view: &View, actor: &Unit) -> Explanation {
    let survey = Survey::tracing(view, actor.side());
    let mut situation = Situation::new(&survey, actor);
    let mode = choose_mode(&situation, Skill::Skilled);
    situation.approach = mode.approach.clone();
    let standing = Standing::new(&situation, &mode.stand);
    let (mut ranked, mut abilities) = (Vec::new(), Vec::new());
    for (index, action) in mode.actions.iter().enumerate() {
        let mut sheet = situation.sheet([]);
        if view.ready(actor, action.ability.id).is_ok() && situation.options(action, &mut sheet) {
            let mut candidates: Vec<_> = situation.candidates(index, action, &mut sheet).collect();
            standing.total(&situation, &mut candidates);
            for (candidate, terms) in candidates.into_iter().zip(ledger(&mut sheet, &action.score, &action.times)) {
                let Candidate { spot, deed, score, total, .. } = candidate;
                ranked.push((
                    situation.rank(&candidate),
                    Explained { from: situation.cell(spot), deed, score, total, terms },
                ));
            }
        }
        let entry = (action.ability.id, view.ready(actor, action.ability.id).err());
        abilities.extend(Some(entry).filter(|entry| !abilities.contains(entry)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let decision = if view.turn.startled.contains(&actor.id) {
        vec![react_with(&survey, actor)]
    } else {
        Draft::new(&survey, actor, Skill::Skilled).decide().options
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
        let mut sheet = self.sheet([]);
        let is_ready = self.view.ready(self.actor, action.ability.id).is_ok();
        if action.veto.is_empty()
            || !is_ready
            || !self.options(&Action { veto: Vec::new(), ..action.clone() }, &mut sheet)
        {
            return Vec::new();
        }
        let verdicts: Vec<_> = action.veto.iter().map(|veto| (format!("{veto:?}"), sheet.holds(veto))).collect();
        let vetoed = sheet.rows.iter().enumerate().filter_map(|(index, row)| {
            let (reason, _) = verdicts.iter().find(|(_, holds)| holds.at(index))?;
            let deed = Deed { ability: action.ability.id, target: sheet.aims[row.aim].target };
            Some(Vetoed { from: self.cell(row.spot), deed, reason: reason.clone() })
        });
        vetoed.collect()
    }

    fn stands(&self, mode: &Mode) -> Vec<Stand> {
        let mut sheet = self.sheet(self.stops(0));
        let rows = self.stops(0).zip(sheet.score(&mode.stand, &[])).zip(ledger(&mut sheet, &mode.stand, &[]));
        let stand = |((spot, score), terms)| {
            let tenths = self.appeal(mode, spot, score);
            let rank = (std::cmp::Reverse(tenths), self.reach.nodes()[spot].toll);
            (rank, Stand { at: self.cell(spot), score, total: tenths / 10, terms })
        };
        let mut ranked: Vec<_> = rows.map(stand).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, stand)| stand).collect()
    }
}
