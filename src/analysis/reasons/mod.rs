//! A decision in plain words, made from the terms that set its choice apart from the next best.

mod clauses;

use self::clauses::{Clause, Rank, clause, group, superlative};
use crate::ai::{Explanation, Score, TermValue};
use crate::content::{Approach, Fact, Preference, Targets, printable};
use crate::grid::{Cell, Door};
use crate::rules::{AbilityUse, Command, DoorStep, Observation, Target, Unit};

/// A second reason is given only if it is worth this share of the first, in percent.
const WORTH_TELLING: Score = 40;

/// "With Bite, it goes for the Alienist, who has the least HP." `view` is what `actor` knows.
pub fn in_a_sentence(view: &Observation, actor: &Unit, explanation: &Explanation) -> String {
    let end = |path: &[Cell]| path.last().copied().unwrap_or(actor.at);
    let sentence = match explanation.decision.first() {
        Some(Command::Act { path, ability_use: Some(chosen), .. }) => acting(view, explanation, end(path), *chosen),
        Some(Command::Act { path, .. }) => moving(view, explanation, actor.at, end(path)),
        Some(Command::Perform { door_steps, .. }) => {
            let smashes = door_steps.iter().any(|step| matches!(step, DoorStep::Door { door: Door::Smashed, .. }));
            format!("It {} the door that is in its way.", if smashes { "smashes" } else { "works" })
        }
        Some(Command::React { path, .. }) if path.is_empty() => "It has no safe cell to dodge to.".to_owned(),
        Some(Command::React { .. }) => "It dodges to the best safe cell within its reach.".to_owned(),
        _ if explanation.candidates.iter().any(|it| it.score > 0) => {
            "It stays, because no attack is worth giving up its place.".to_owned()
        }
        _ => "It stays, because it has nothing worth doing and no better place to stand.".to_owned(),
    };
    printable(&match explanation.decision.len() {
        0 | 1 => sentence,
        count => format!("{sentence} That is the best of {count} options, and it picks among them at random."),
    })
}

fn acting(view: &Observation, explanation: &Explanation, from: Cell, chosen: AbilityUse) -> String {
    let (ability, all) = (view.ability(chosen.ability), &explanation.candidates);
    let victim = if let Target::Unit(id) = chosen.target { view.unit(id) } else { None };
    let doing = match victim.map(|unit| view.mission.the(unit)) {
        Some(name) if ability.target == Targets::Foe => format!("With {}, it goes for {name}", ability.name),
        Some(name) => format!("It uses {} on {name}", ability.name),
        None => format!("It uses {}", ability.name),
    };
    let Some(best) = all.iter().find(|it| (it.from, it.ability_use) == (from, chosen)) else { return doing + "." };
    let alike: Vec<_> = all.iter().filter(|it| it.ability_use.ability == chosen.ability).collect();
    let rival = alike.iter().find(|it| it.ability_use.target != chosen.target);
    let mut clauses = Vec::new();
    if let Some(preference) = best.preference.as_ref().filter(|_| alike.iter().any(|it| !it.is_preferred)) {
        clauses.extend(match preference {
            Preference::Lowest(fact) => superlative(fact, Rank::Least),
            Preference::Highest(fact) => superlative(fact, Rank::Most),
        });
    }
    let others: Vec<_> = alike.iter().map(|it| &it.terms[..]).collect();
    if clauses.is_empty() {
        clauses = rival.map(|rival| leading(view, &best.terms, Some(&rival.terms), &others)).unwrap_or_default();
    }
    if clauses.is_empty() && victim.is_some() && rival.is_none() {
        clauses.push(Clause::OfTarget("is the only one within its reach".to_owned()));
    }
    if clauses.is_empty() {
        clauses = leading(view, &best.terms, None, &others);
    }
    if victim.is_none() {
        clauses.retain(|clause| matches!(clause, Clause::Cause(_)));
    }
    if clauses.is_empty() {
        let why = if rival.is_some() { "no other target scores more" } else { "nothing else scores as much" };
        clauses.push(Clause::Cause(why.to_owned()));
    }
    joined(doing, &clauses)
}

fn moving(view: &Observation, explanation: &Explanation, from: Cell, to: Cell) -> String {
    let stand = |cell| explanation.stands.iter().find(|stand| stand.at == cell);
    let Some((there, here)) = stand(to).zip(stand(from)) else { return "It moves.".to_owned() };
    let (by_approach, by_place) = (there.total - there.score, there.score - here.score);
    if by_place > by_approach {
        let clauses = leading(view, &there.terms, Some(&here.terms), &[]);
        return joined("It moves".to_owned(), &clauses);
    }
    let goal = match &explanation.approach {
        Approach::Stay => return "It moves.".to_owned(),
        Approach::Nearest => "closes on the nearest foe".to_owned(),
        Approach::Lowest(fact) => making_for(fact, Rank::Least),
        Approach::Highest(fact) => making_for(fact, Rank::Most),
        Approach::Toward(who) => format!("makes for {}", group(who)),
        Approach::Away(who) => format!("gets away from {}", group(who)),
        Approach::Keep(who, steps) => format!("keeps {steps} steps from {}", group(who)),
        Approach::Crowd(_) => "makes for the thickest of its foes".to_owned(),
        Approach::Objective => "makes for the objective".to_owned(),
    };
    let has_options = explanation.candidates.iter().any(|it| it.score > 0);
    format!(
        "It {goal}, {}.",
        if has_options { "which is worth more than acting" } else { "having nobody within reach" }
    )
}

fn making_for(fact: &Fact, standing: Rank) -> String {
    match superlative(fact, standing) {
        Some(Clause::OfTarget(words)) => format!("makes for whoever {words}"),
        _ => "makes for its chosen foe".to_owned(),
    }
}

fn joined(doing: String, clauses: &[Clause]) -> String {
    let (mut traits, mut grounds) = (Vec::new(), Vec::new());
    for clause in clauses {
        match clause {
            Clause::OfTarget(words) => traits.push(words.as_str()),
            // "That breaks a mind and catches 2 of its foes."
            Clause::Cause(words) if grounds.last().is_some_and(|last: &&str| last.starts_with("that ")) => {
                grounds.push(words.trim_start_matches("that "));
            }
            Clause::Cause(words) => grounds.push(words.as_str()),
        }
    }
    let part = |lead: &str, words: Vec<&str>| {
        if words.is_empty() { String::new() } else { format!(", {lead} {}", words.join(" and ")) }
    };
    doing + &part("who", traits) + &part("because", grounds) + "."
}

/// The one or two terms that gain the most over `rival`, or with none that score the most.
fn leading(view: &Observation, terms: &[TermValue], rival: Option<&[TermValue]>, all: &[&[TermValue]]) -> Vec<Clause> {
    let mut gains = Vec::new();
    for (_, term) in TermValue::opened(terms) {
        let Some(fact) = &term.fact else { continue };
        let other = rival.and_then(|rival| same_term(rival, term));
        let gain = term.points - other.map_or(0, |other| other.points);
        let mut values = all.iter().filter_map(|terms| same_term(terms, term)).map(|it| it.value).peekable();
        let is_low = other.map_or(term.value == 0, |other| term.value < other.value);
        let is_extreme = other.is_some()
            && values.peek().is_some()
            && values.all(|value| if is_low { value >= term.value } else { value <= term.value });
        let standing = match (is_low, is_extreme) {
            (true, true) => Rank::Least,
            (true, false) => Rank::Low,
            (false, false) => Rank::High,
            (false, true) => Rank::Most,
        };
        if gain > 0 {
            gains.extend(clause(view, fact, term.value, standing).map(|clause| (gain, clause)));
        }
    }
    gains.sort_by_key(|(gain, _)| -gain);
    gains.dedup_by(|a, b| a.1 == b.1);
    let first = gains.first().map_or(0, |(gain, _)| *gain);
    gains.into_iter().take(2).filter(|(gain, _)| 100 * gain >= WORTH_TELLING * first).map(|(_, it)| it).collect()
}

fn same_term<'t>(terms: &'t [TermValue], wanted: &TermValue) -> Option<&'t TermValue> {
    TermValue::opened(terms).into_iter().map(|(_, term)| term).find(|term| term.term == wanted.term)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::explain;
    use crate::content::Side;
    use crate::rules::{begin_turn_of, observe};
    use crate::testing::{Sketch, on_both, sketch};

    fn told(sketch: &Sketch, label: &str) -> String {
        let s = sketch.begin();
        let (mission, mut battle) = (s.game.mission(), s.battle().clone());
        begin_turn_of(mission, &mut battle, s.id(label), &mut s.game.setup().dice());
        let view = observe(mission, &battle, Side::Monsters);
        let actor = view.unit(s.id(label)).unwrap();
        in_a_sentence(&view, actor, &explain(&view, actor))
    }

    #[test]
    fn the_reason_is_whatever_sets_the_choice_apart() {
        on_both(|grid| {
            let biter = |how: &str| {
                let brain =
                    format!(r#"brain: [(actions: [(ability: "bite", {how})], approach: Lowest(TargetSanity))]"#);
                sketch(grid, &["DsA"])
                    .with("A", "hp: 2, sanity: 9")
                    .with("D", "sanity: 3")
                    .subject(&format!(r#"hp: 5, ap: 2, abilities: ["bite"], {brain}"#))
            };
            for (how, sentence) in [
                ("score: [Flat(9)], prefer: [Lowest(TargetHp)]", "the Alienist, who has the least HP."),
                (
                    "score: [Flat(900), Per(TargetHp, -1), Per(TargetSanity, -50)]",
                    "the Detective, who has the least sanity.",
                ),
                ("score: [Flat(9), If(Kills, 20, 0)]", "the Alienist, because that is sure to be a killing blow."),
            ] {
                assert_eq!(told(&biter(how), "s"), format!("With Bite, it goes for {sentence}"));
            }
        });
    }

    #[test]
    fn a_move_is_told_by_its_approach_or_by_what_the_cell_offers() {
        on_both(|grid| {
            let walker = |mode: &str| sketch(grid, &["D.....s.~"]).subject(&format!("hp: 5, ap: 3, brain: [({mode})]"));
            assert_eq!(
                told(&walker("approach: Nearest"), "s"),
                "It closes on the nearest foe, having nobody within reach."
            );
            assert_eq!(told(&walker("stand: [If(InWater, 9, 0)]"), "s"), "It moves, because it is in water there.");
            assert!(told(&walker(""), "s").starts_with("It stays"));
        });
    }
}
