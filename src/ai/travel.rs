//! The computer in the player's place between a hunt's fights: it follows the trail, and turns aside for whatever
//! is worth the dread.

use super::{Score, Skill};
use crate::content::{Outcome, Side, Worth};
use crate::rules::{Command, Find, Goal, Observation, Unit};

/// A monster this near to a point of interest is taken to be guarding it.
const GUARDS_WITHIN: i32 = 6;

pub fn plan_travel(view: &Observation, skill: Skill) -> Command {
    let rules = view.mission.hunt().map(|(_, rules)| rules).filter(|_| skill != Skill::Naive);
    let detours = rules.into_iter().flat_map(|rules| view.finds().filter_map(|find| detour(view, find, rules.worth)));
    let best = detours.filter(|(gain, _)| *gain > 0).min_by_key(|(gain, _)| -gain);
    best.map_or(Command::Travel(Goal::Trail), |(_, command)| command)
}

/// The next command towards a point of interest, and what is to be gained by it.
fn detour(view: &Observation, find: Find, worth: Worth) -> Option<(Score, Command)> {
    let choices = view.content().sites[find.kind].choices.iter().filter(|_| !find.is_spent);
    let values = choices.map(|choice| choice.outcomes.iter().map(|outcome| value(view, outcome, worth)).sum::<Score>());
    let (choice, gain) = values.enumerate().min_by_key(|(_, gain)| -gain).filter(|(_, gain)| *gain > 0)?;
    if view.can_visit(find.index).is_ok() {
        return Some((Score::MAX, Command::Visit { site: find.index, choice }));
    }
    let there_and_back = 2 * Score::from(view.leg(Goal::Cell(find.at)).ok()?.dread.0);
    let guards = view.foes(Side::Squad).filter(|foe| view.board.distance(foe.at, find.at) <= GUARDS_WITHIN).count();
    let price = there_and_back * Score::from(worth.dread) + guards as Score * Score::from(worth.monster);
    Some((gain - price, Command::Travel(Goal::Cell(find.at))))
}

fn value(view: &Observation, outcome: &Outcome, worth: Worth) -> Score {
    let over_squad = |each: &dyn Fn(&Unit) -> i32| view.column().map(|unit| Score::from(each(unit))).sum::<Score>();
    let (dread, clues) = view.hunt.as_ref().map_or((0, 0), |hunt| (hunt.dread.0, hunt.clues));
    let charges_spent = |unit: &Unit| {
        let limited = unit.readiness.usage.iter().filter(|usage| view.ability(usage.ability).charges.is_some());
        limited.map(|usage| usage.times).sum()
    };
    let (amount, each) = match outcome {
        Outcome::Heal(hp) => (over_squad(&|unit| (*hp).min(unit.body.max.saturating_sub(unit.body.hp)).0), worth.hp),
        Outcome::Harm(hp) => (-over_squad(&|_| hp.0), worth.hp),
        Outcome::Soothe(by) => (
            over_squad(&|unit| unit.mind.map_or(0, |mind| (*by).min(mind.max.saturating_sub(mind.sanity)).0)),
            worth.sanity,
        ),
        Outcome::Shock(by) => (-over_squad(&|_| by.0), worth.sanity),
        Outcome::Restock => (over_squad(&charges_spent), worth.charge),
        Outcome::Boon(status) => (view.column().any(|unit| !unit.has(status.id)).into(), worth.boon),
        Outcome::Clue => (view.mission.prey().is_some_and(|prey| clues < prey.clues.len()).into(), worth.clue),
        Outcome::Reveal(marks) => (Score::from(*marks) / 4, worth.dread),
        Outcome::Alarm(by) => (-Score::from(by.0), worth.dread),
        Outcome::Calm(by) => (by.0.min(dread).into(), worth.dread),
        Outcome::Ambush(kinds) | Outcome::Pursuit(kinds) => (-(kinds.len() as Score), worth.monster),
        Outcome::Spoils(dollars) => return Score::from(*dollars) * Score::from(worth.spoils) / 100,
        Outcome::Chance(percent, inner) => return value(view, inner, worth) * Score::from(*percent) / 100,
        Outcome::Defeat => return Score::from(i32::MIN) << 16,
    };
    amount * Score::from(each)
}
