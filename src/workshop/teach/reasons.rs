//! Why no change of weights will do, and what would.

use std::fmt;

use super::model::{Model, Slopes};
use super::solver::{self, Answer, Demand};
use crate::analysis::Move;
use crate::content::{Fact, Who, limits, printable};
use crate::workshop::expectations::Examined;
use crate::workshop::{Number, Verdict};

const MOST_FACTS: usize = 4;

#[derive(Debug)]
pub struct Stuck {
    pub heading: &'static str,
    /// Without any one of these, the others could be met.
    pub examples: Vec<Verdict>,
    pub reason: String,
    /// A term for any one of these would let the weights do it.
    pub facts: Vec<String>,
}

/// The examples as they stand, before any change.
pub struct Evidence<'a> {
    pub examined: &'a [Examined],
    pub slopes: &'a [Vec<Slopes>],
    pub weights: &'a [Number],
    pub facts: &'a [Fact],
}

/// The facts that may be offered, the plainest first.
pub fn telling_facts() -> Vec<Fact> {
    #[allow(clippy::enum_glob_use, reason = "the list is the point")]
    use Fact::*;
    let of_target = [TargetHp, TargetSanity, TargetHpPercent, TargetSanityPercent, TargetThreat, TargetDanger];
    let near_target = [Who::Foes, Who::Allies].map(|who| CountNearTarget(who, 2));
    let of_others =
        [TargetIs(Who::Captives), TargetIs(Who::Captors), TargetIs(Who::Prey), TargetHazard, TargetDistance];
    let of_forecast = [
        FoesAffected,
        AlliesAffected,
        Damage,
        FriendlyDamage,
        Kills,
        HitChance,
        Healing,
        SanityDrained,
        SanityRestored,
        MindsBroken,
    ];
    let of_cell = [
        MoveAp,
        InCover,
        InWater,
        InDoorway,
        NearestFoeDistance,
        Watchers,
        Flankers,
        Danger,
        MindDanger,
        HazardHere,
        HazardOnPath,
        OverwatchOnPath,
        Incoming,
    ];
    let near_cell =
        [Count(Who::Foes, 2), Count(Who::Allies, 2), Distance(Who::Allies), Distance(Who::Home), Openness(3)];
    let of_actor = [HpPercent, SanityPercent, AmmoPercent, Known(Who::Foes), Known(Who::Allies)];
    [&of_target[..], &near_target, &of_others, &of_forecast, &of_cell, &near_cell, &of_actor].concat()
}

impl Stuck {
    pub(super) fn unsolved(examples: Vec<Verdict>) -> Self {
        let reason = "No change was found that the planner agrees with, though one may exist. A `times`, a `prefer` or a \
                      routine can hide the way; move a weight nearer by hand, and try again.";
        Self { heading: "These are not met:", examples, reason: reason.to_owned(), facts: Vec::new() }
    }

    /// The reason, and the facts that would help.
    pub fn advice(&self) -> String {
        let quoted: Vec<_> = self.facts.iter().map(|fact| format!("`{fact}`")).collect();
        match quoted.split_first() {
            None => self.reason.clone(),
            Some((first, [])) => format!("{} A new term for {first} would tell the options apart.", self.reason),
            Some((first, others)) => format!(
                "{} A new term for {first} would tell the options apart, as would one for {}.",
                self.reason,
                others.join(" or ")
            ),
        }
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        for example in &self.examples {
            writeln!(f, "  {example}")?;
        }
        f.write_str(&self.advice())
    }
}

impl Evidence<'_> {
    /// `demands` cannot all be met.
    pub fn explain(&self, demands: &[Demand], is_teachable: &[bool]) -> Stuck {
        let is_impossible = |set: &[usize]| {
            solver::any(&set.iter().map(|&index| &demands[index]).collect::<Vec<_>>(), self.weights)
                == Answer::Impossible
        };
        let mut culprits: Vec<_> = (0..demands.len()).collect();
        if let Some(alone) = culprits.iter().copied().find(|&index| is_impossible(&[index])) {
            culprits = vec![alone];
        }
        for index in culprits.clone() {
            let others: Vec<_> = culprits.iter().copied().filter(|&other| other != index).collect();
            if is_impossible(&others) {
                culprits = others;
            }
        }
        let examples = culprits.iter().map(|&index| self.examined[index].verdict()).collect();
        let heading = if culprits.len() == 1 { "No weight can do this:" } else { "These conflict:" };
        let reason = match culprits[..] {
            [alone] => match obstacle(&self.examined[alone], is_teachable[alone]) {
                Some(reason) => return Stuck { heading, examples, reason: printable(&reason), facts: Vec::new() },
                None => "No values of its terms put that option first.",
            },
            _ => "Any weights that meet some of them fail another.",
        };
        let helpful = (0..self.facts.len()).filter(|&fact| self.is_solved_by(fact, &culprits));
        let facts = helpful.take(MOST_FACTS).map(|fact| format!("{:?}", self.facts[fact])).collect();
        Stuck { heading, examples, reason: reason.to_owned(), facts }
    }

    /// Whether they could be met if every list of terms had a `Per` of this fact.
    fn is_solved_by(&self, fact: usize, culprits: &[usize]) -> bool {
        let decisions = || culprits.iter().filter_map(|&index| Some((index, self.examined[index].decision.as_ref()?)));
        // An archetype, a mode, and an action or else standing.
        let mut lists = Vec::new();
        for (_, (actor, explanation)) in decisions() {
            for action in explanation.candidates.iter().map(|it| Some(it.action)).chain([None]) {
                let list = (actor.identity.kind, explanation.mode_index, action);
                if !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
        let new =
            Number { path: String::new(), value: 0, label: String::new(), limits: -limits::WEIGHT..=limits::WEIGHT };
        let weights = [self.weights, &vec![new; lists.len()]].concat();
        let mut demands = Vec::new();
        for (index, (actor, explanation)) in decisions() {
            let mut slopes = self.slopes[index].clone();
            for &list in &lists {
                let value = |action, facts: &[i32]| {
                    if list == (actor.identity.kind, explanation.mode_index, action) { facts[fact].into() } else { 0.0 }
                };
                slopes.push(Slopes {
                    candidates: explanation.candidates.iter().map(|it| value(Some(it.action), &it.facts)).collect(),
                    stands: explanation.stands.iter().map(|it| [value(None, &it.facts); 2]).collect(),
                });
            }
            demands.push(Model::of(&self.examined[index], &slopes, &vec![0; weights.len()]).demand(0.0));
        }
        matches!(solver::any(&demands.iter().collect::<Vec<_>>(), &weights), Answer::Shifts(_))
    }
}

/// What stands in the way that is not a matter of points.
fn obstacle(examined: &Examined, is_teachable: bool) -> Option<String> {
    let Some((actor, explanation)) = &examined.decision else { return Some("It has no turn to take.".to_owned()) };
    let meets = |from, ability_use| examined.is_met_by(actor, Move { from, ability_use });
    let mut options = explanation.candidates.iter().filter(|it| meets(it.from, Some(it.ability_use))).peekable();
    let can_move_there = explanation.stands.iter().any(|stand| meets(stand.at, None));
    if options.peek().is_none() && !can_move_there {
        if let Some(vetoed) = explanation.vetoed.iter().find(|it| meets(it.from, Some(it.ability_use))) {
            return Some(format!("The veto `{}` removes that option.", vetoed.reason));
        }
        let Some(ability) = &examined.expectation.ability else { return Some("It has no such option.".to_owned()) };
        return Some(match explanation.abilities.iter().find(|(id, _)| *id == ability.id) {
            None => format!("The mode that it is in has no action for `{}`.", ability.name),
            Some((_, Some(why))) => format!("It cannot use `{}`. {why}.", ability.name),
            Some((_, None)) => format!("It can use `{}`, but not on that target or from that cell.", ability.name),
        });
    }
    if !can_move_there && options.all(|it| !it.is_preferred && it.score > 0) {
        return Some("Its action's `prefer` rules that option out, whatever the scores.".to_owned());
    }
    let kind = examined.view.content().archetypes.name(actor.identity.kind);
    (!is_teachable).then(|| match explanation.mode_index {
        Some(_) => format!("The mod has no weights of `{kind}` to change. Give it a file or a patch for `{kind}`."),
        None => format!("No mode of `{kind}`'s own brain is in force."),
    })
}
