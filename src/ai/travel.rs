//! The computer in the player's place between a hunt's fights: it follows the trail, and turns aside for whatever
//! is worth the dread.

use super::{Score, Skill};
use crate::content::{Outcome, Side, Worth};
use crate::grid::Cell;
use crate::rules::{Command, Find, Goal, Leg, Observation, Signs, Unit};

/// A monster this near to a point of interest is taken to be guarding it.
const GUARDS_WITHIN: i32 = 6;
/// How many monsters the signs of a pack are taken for.
const USUAL_PACK: Score = 3;

pub fn plan_travel(view: &Observation, skill: Skill) -> Command {
    let Some((_, rules)) = view.mission.hunt().filter(|_| skill != Skill::Naive) else {
        return Command::Travel(Goal::Trail);
    };
    let detours = view.finds().filter_map(|find| detour(view, find, rules.worth));
    let best = detours.filter(|(gain, _)| *gain > 0).min_by_key(|(gain, _)| -gain);
    best.map_or_else(|| onward(view, rules.worth), |(_, command)| command)
}

/// Along the trail, by the better branch, and round a sleeping pack if that costs less than fighting it.
fn onward(view: &Observation, worth: Worth) -> Command {
    if let Some(fork) = view.open_fork() {
        let price = |signs: &Signs| {
            let pack = Score::from(signs.has_pack) * USUAL_PACK * Score::from(worth.monster);
            let outcomes = view.passage_along(signs).into_iter().flat_map(|passage| &passage.outcomes);
            Score::from(signs.dread.0) * Score::from(worth.dread) + pack
                - signs.sites as Score * Score::from(worth.clue)
                - outcomes.map(|outcome| value(view, outcome, worth)).sum::<Score>()
        };
        let way = (0..fork.branches.len()).min_by_key(|&way| price(&fork.branches[way]));
        return Command::Travel(Goal::Branch(way.unwrap_or(0)));
    }
    let Some(leg) = view.leg(Goal::Trail).ok().filter(Leg::is_halted) else {
        return Command::Travel(Goal::Trail);
    };
    let fight = guards(view, leg.path[0]) * Score::from(worth.monster);
    match view.leg(Goal::Round) {
        Ok(round) if Score::from(round.dread.0) * Score::from(worth.dread) < fight => Command::Travel(Goal::Round),
        _ => Command::Engage,
    }
}

fn guards(view: &Observation, cell: Cell) -> Score {
    view.foes(Side::Squad).filter(|foe| view.board.distance(foe.at, cell) <= GUARDS_WITHIN).count() as Score
}

/// The next command towards a point of interest, and what is to be gained by it.
fn detour(view: &Observation, find: Find, worth: Worth) -> Option<(Score, Command)> {
    let choices = &view.content().sites[find.kind].choices;
    let gain =
        |choice: usize| choices[choice].outcomes.iter().map(|outcome| value(view, outcome, worth)).sum::<Score>();
    let gains = view.offers(find.kind).into_iter().filter(|_| !find.is_spent).map(|choice| (choice, gain(choice)));
    let (choice, gain) = gains.min_by_key(|(_, gain)| -gain).filter(|(_, gain)| *gain > 0)?;
    if view.can_visit(find.index).is_ok() {
        return Some((Score::MAX, Command::Visit { site: find.index, choice }));
    }
    let leg = view.leg(Goal::Cell(find.at)).ok().filter(|leg| !view.strays(leg))?;
    let price =
        2 * Score::from(leg.dread.0) * Score::from(worth.dread) + guards(view, find.at) * Score::from(worth.monster);
    Some((gain - price, if leg.is_halted() { Command::Engage } else { Command::Travel(Goal::Cell(find.at)) }))
}

fn value(view: &Observation, outcome: &Outcome, worth: Worth) -> Score {
    let over_squad = |each: &dyn Fn(&Unit) -> i32| view.column().map(|unit| Score::from(each(unit))).sum::<Score>();
    let (dread, clues) = view.hunt.as_ref().map_or((0, 0), |hunt| (hunt.dread.0, hunt.clues));
    let (amount, each) = match outcome {
        Outcome::Heal(hp) => (over_squad(&|unit| (*hp).min(unit.body.max.saturating_sub(unit.body.hp)).0), worth.hp),
        Outcome::Harm(hp) => (-over_squad(&|_| hp.0), worth.hp),
        Outcome::Soothe(by) => (
            over_squad(&|unit| unit.mind.map_or(0, |mind| (*by).min(mind.max.saturating_sub(mind.sanity)).0)),
            worth.sanity,
        ),
        Outcome::Shock(by) => (-over_squad(&|_| by.0), worth.sanity),
        Outcome::Restock => (view.charges_spent().into(), worth.charge),
        Outcome::Boon(status) => (view.column().any(|unit| !unit.has(status.id)).into(), worth.boon),
        Outcome::Clue => (view.mission.prey().is_some_and(|prey| clues < prey.clues.len()).into(), worth.clue),
        Outcome::Wound(hp) => (hp.0.into(), worth.hp),
        Outcome::Snare(status) => ((!view.prey_statuses().contains(&status.id)).into(), worth.clue),
        Outcome::Strengthen(status) => (-Score::from(!view.prey_statuses().contains(&status.id)), worth.boon),
        Outcome::Exhaust(ability) => (-over_squad(&|unit| view.mission.charges_left(unit, ability.id)), worth.charge),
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
