//! A decision laid open, from the same evaluator that makes it.

use super::Score;
use super::brain::{Skill, choose_mode};
use super::situation::{Situation, Survey};
use super::standing::Standing;
use crate::grid::Cell;
use crate::rules::{Deed, Unit, View};

pub struct Explanation {
    /// Empty if the mode has no name.
    pub mode: String,
    /// What an action's total must reach to beat moving without acting.
    pub by_moving: Score,
    /// Best first.
    pub candidates: Vec<Explained>,
}

pub struct Explained {
    pub from: Cell,
    pub deed: Deed,
    pub score: Score,
    pub total: Score,
    /// Their points sum to `score`.
    pub terms: Vec<TermValue>,
}

pub struct TermValue {
    pub term: String,
    pub value: i32,
    pub points: Score,
}

pub fn explain(view: &View, actor: &Unit) -> Explanation {
    let survey = Survey::new(view, actor.side());
    let mut situation = Situation::new(&survey, actor);
    let mode = choose_mode(&situation, Skill::Skilled);
    situation.approach = mode.approach.clone();
    let mut standing = Standing::new(&situation, &mode.stand);
    let mut ranked = Vec::new();
    for action in &mode.actions {
        let (mut candidates, mut columns) = (Vec::new(), Vec::new());
        let mut witness = |values: &[i32], scores: &[Score]| columns.push((values.to_vec(), scores.to_vec()));
        situation.candidates(action, &mut standing, &mut witness, &mut candidates);
        let sums = action.score.iter().map(ToString::to_string);
        let names: Vec<_> = sums.chain(action.times.iter().map(|term| format!("times {term} %"))).collect();
        for (row, candidate) in candidates.into_iter().enumerate() {
            let mut before = 0;
            let terms = names.iter().zip(&columns).map(|(name, (values, scores))| {
                let points = scores[row] - std::mem::replace(&mut before, scores[row]);
                TermValue { term: name.clone(), value: values[row], points }
            });
            let (from, deed, terms) = (situation.cell(candidate.spot), candidate.deed, terms.collect());
            ranked.push((
                situation.rank(&candidate),
                Explained { from, deed, score: candidate.score, total: candidate.total, terms },
            ));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let candidates = ranked.into_iter().map(|(_, explained)| explained).collect();
    Explanation { mode: mode.name.clone(), by_moving: standing.best_anywhere(), candidates }
}
