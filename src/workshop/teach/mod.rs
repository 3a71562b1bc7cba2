//! Finds the smallest change of weights that meets some expectations.
//!
//! Each weight is nudged once, to see how every option's score follows it. That gives a linear model, which a solver
//! answers. The real planner then tries the answer. Where it disagrees, as it may with `times` or a curve's
//! rounding, the model is made again from there.

mod model;
mod reasons;
mod solver;

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use self::model::{Model, Slopes};
pub use self::reasons::Stuck;
use self::solver::{Answer, Demand};
use super::expectations::Examined;
use super::{Conditions, Example, Number, Numbers, Tick, carry_on};
use crate::content::{Change, Content, Sources};

const MOST_WEIGHTS: usize = 1_000;
/// How far a weight is nudged. A curve's points round, so a nudge of 1 would often show nothing.
const NUDGE: i32 = 100;
/// The lead that an expectation is asked for beyond the least, by the times that the planner has disagreed on it.
const MARGINS: [f64; 8] = [0.0, 0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

#[derive(Debug)]
pub enum Taught {
    /// Each weight that must change, with its new value. None, if they all hold already.
    Changes(Vec<(Number, i32)>),
    Stuck(Stuck),
}

struct Teacher<'a> {
    sources: &'a Sources,
    examples: &'a [Example],
    conditions: Conditions,
    weights: Vec<Number>,
    tick: Tick<'a>,
}

/// Changes as few weights as it can, and those by as little as it can. It may change the files of the mod `owner`, and
/// the brain of the archetype whose file is `pupil`.
pub fn teach(
    content: &Arc<Content>,
    examples: &[Example],
    (owner, pupil): (Option<&Path>, Option<&str>),
    conditions: Conditions,
    tick: Tick,
) -> anyhow::Result<Taught> {
    let facts = reasons::telling_facts();
    let first: Vec<_> = examples.iter().map(|example| example.examine(content, conditions, &facts)).collect();
    if first.iter().all(Examined::holds) {
        return Ok(Taught::Changes(Vec::new()));
    }
    let own_weights: Vec<_> = first.iter().map(|examined| weights_of(content, examined, owner, pupil)).collect();
    let mut weights = own_weights.concat();
    weights.sort_by(|one, other| one.path.cmp(&other.path));
    weights.dedup_by(|one, other| one.path == other.path);
    anyhow::ensure!(
        weights.len() <= MOST_WEIGHTS,
        "the modes in question have over {MOST_WEIGHTS} weights, which is the limit"
    );
    let teacher = Teacher { sources: &content.sources, examples, conditions, weights, tick };

    let mut shifts = vec![0; teacher.weights.len()];
    let slopes = teacher.slopes(&first, &shifts)?;
    let mut models = models_of(&first, &slopes, &shifts);
    let (mut misses, mut failing) = (vec![0; examples.len()], Vec::new());
    for round in 0..MARGINS.len() {
        let demands: Vec<Demand> =
            models.iter().zip(&misses).map(|(model, &missed)| model.demand(MARGINS[missed])).collect();
        shifts = match solver::fewest(&demands, &teacher.weights) {
            Answer::Shifts(shifts) => shifts,
            Answer::Impossible if round == 0 => {
                let is_teachable: Vec<_> = own_weights.iter().map(|own| !own.is_empty()).collect();
                let evidence =
                    reasons::Evidence { examined: &first, slopes: &slopes, weights: &teacher.weights, facts: &facts };
                return Ok(Taught::Stuck(evidence.explain(&demands, &is_teachable)));
            }
            Answer::Impossible | Answer::Unknown => break,
        };
        let now = teacher.examine(&shifts)?;
        failing = (0..now.len()).filter(|&index| !now[index].holds()).collect();
        if failing.is_empty() {
            return teacher.shrunk(shifts).map(Taught::Changes);
        }
        for &index in &failing {
            misses[index] = (misses[index] + 1).min(MARGINS.len() - 1);
        }
        models = models_of(&now, &teacher.slopes(&now, &shifts)?, &shifts);
    }
    let unmet = first.iter().enumerate().filter(|(index, it)| failing.contains(index) || !it.holds());
    Ok(Taught::Stuck(Stuck::unsolved(unmet.map(|(_, examined)| examined.verdict()).collect())))
}

fn models_of(examined: &[Examined], slopes: &[Vec<Slopes>], shifts: &[i32]) -> Vec<Model> {
    examined.iter().zip(slopes).map(|(examined, slopes)| Model::of(examined, slopes, shifts)).collect()
}

/// Those of the mode that the unit is in, as far as they may be changed.
fn weights_of(content: &Content, examined: &Examined, owner: Option<&Path>, pupil: Option<&str>) -> Vec<Number> {
    let Some((actor, explanation)) = &examined.decision else { return Vec::new() };
    let numbers = Numbers::of(content, actor.identity.kind, owner);
    let is_own = |file: &str| {
        let is_pupil = pupil == Some(&numbers.own_file) && file == numbers.brain_file;
        is_pupil || owner.is_some() && content.sources.find(file).is_some_and(|it| it.owner.as_deref() == owner)
    };
    let parts = explanation.mode_index.map(|index| numbers.mode(index)).unwrap_or_default();
    parts.iter().filter(|part| is_own(&part.file)).flat_map(|part| part.weights()).cloned().collect()
}

impl Teacher<'_> {
    fn changes(&self, shifts: &[i32]) -> impl Iterator<Item = (&Number, i32)> {
        let shifted = self.weights.iter().zip(shifts).filter(|(_, shift)| **shift != 0);
        shifted.map(|(weight, shift)| (weight, weight.value + shift))
    }

    fn examine(&self, shifts: &[i32]) -> anyhow::Result<Vec<Examined>> {
        carry_on(self.tick)?;
        let changes: Vec<_> = self.changes(shifts).map(|(weight, value)| Change::new(&weight.path, value)).collect();
        let content = Arc::new(Content::load(self.sources.with_changes(&changes)?)?);
        Ok(self.examples.iter().map(|example| example.examine(&content, self.conditions, &[])).collect())
    }

    /// For each example, how its scores follow each weight from `shifts`.
    fn slopes(&self, here: &[Examined], shifts: &[i32]) -> anyhow::Result<Vec<Vec<Slopes>>> {
        let nudge = |index: usize| {
            let (weight, mut nudged) = (&self.weights[index], shifts.to_vec());
            let by = if weight.limits.contains(&(weight.value + shifts[index] + NUDGE)) { NUDGE } else { -NUDGE };
            nudged[index] += by;
            let there = self.examine(&nudged)?;
            Ok(here.iter().zip(&there).map(|(here, there)| Slopes::between(here, there, by)).collect())
        };
        let by_weight: Vec<Vec<_>> = (0..shifts.len()).into_par_iter().map(nudge).collect::<anyhow::Result<_>>()?;
        Ok((0..here.len()).map(|example| by_weight.iter().map(|all| all[example].clone()).collect()).collect())
    }

    /// The model asks for more than is needed where it is unsure, so each weight goes back as far as the planner allows.
    fn shrunk(&self, mut shifts: Vec<i32>) -> anyhow::Result<Vec<(Number, i32)>> {
        for index in 0..shifts.len() {
            let (sign, mut tried) = (shifts[index].signum(), shifts.clone());
            let (mut too_little, mut enough) = (-1, shifts[index].abs());
            let mut next = enough - 1;
            while enough - too_little > 1 {
                tried[index] = sign * next;
                if self.examine(&tried)?.iter().all(Examined::holds) {
                    enough = next;
                } else {
                    too_little = next;
                }
                next = i32::midpoint(too_little, enough);
            }
            shifts[index] = sign * enough;
        }
        Ok(self.changes(&shifts).map(|(weight, value)| (weight.clone(), value)).collect())
    }
}
