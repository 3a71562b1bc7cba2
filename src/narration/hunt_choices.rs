//! What a hunt's choices offer, in words.

use super::listed;
use crate::content::{Archetype, Content, Id, Outcome, Passage, Ref};
use crate::rules::{Observation, OpenFork, Signs};

/// A gift that would be wasted is left out.
pub fn outcomes_in_words(view: &Observation, outcomes: &[Outcome]) -> String {
    let felt = outcomes.iter().filter(|outcome| view.would_help(outcome) != Some(false));
    let words: Vec<_> = felt.map(|outcome| outcome_in_words(view, outcome)).collect();
    if words.is_empty() { "Nothing that is needed.".to_owned() } else { words.join(" ") }
}

/// Rest and supplies are told even to a squad that needs none, since it may by the time that it gets there.
pub fn passage_in_words(view: &Observation, passage: &Passage) -> String {
    let is_had = |outcome: &Outcome| {
        matches!(outcome, Outcome::Boon(_) | Outcome::Snare(_) | Outcome::Clue)
            && view.would_help(outcome) == Some(false)
    };
    let words = passage.outcomes.iter().filter(|outcome| !is_had(outcome)).map(|outcome| match outcome {
        Outcome::Calm(dread) => format!("Up to −{dread} dread."),
        other => outcome_in_words(view, other),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn outcome_in_words(view: &Observation, outcome: &Outcome) -> String {
    let content = view.content();
    let monsters = |kinds: &[Ref<Archetype>]| names(content, kinds.iter().map(|kind| kind.id));
    match outcome {
        Outcome::Heal(hp) => format!("+{hp} HP each."),
        Outcome::Harm(hp) => format!("−{hp} HP each."),
        Outcome::Soothe(sanity) => format!("+{sanity} sanity each."),
        Outcome::Shock(sanity) => format!("−{sanity} sanity each."),
        Outcome::Restock => format!("All spent charges come back ({}).", view.charges_spent()),
        Outcome::Boon(status) => {
            format!("All are {}: {}", content.statuses[status.id].name, content.statuses[status.id].text)
        }
        Outcome::Exhaust(ability) => {
            let left: i32 = view.column().map(|unit| view.mission.charges_left(unit, ability.id)).sum();
            format!("{} is all lost ({left} left).", view.ability(ability.id).name)
        }
        Outcome::Strengthen(status) if view.prey_statuses().contains(&status.id) => {
            format!("The prey is {} already.", content.statuses[status.id].name)
        }
        Outcome::Snare(status) | Outcome::Strengthen(status) => {
            format!("The prey is {}: {}", content.statuses[status.id].name, content.statuses[status.id].text)
        }
        Outcome::Wound(hp) => format!("The prey loses {hp} HP."),
        Outcome::Clue => {
            let next = view.mission.prey().zip(view.hunt.as_ref()).and_then(|(prey, hunt)| prey.clues.get(hunt.clues));
            format!("A clue to the prey: {}", next.map_or("", |clue| &content.statuses[clue.status.id].text))
        }
        Outcome::Reveal(steps) => format!("Shows {steps} more steps of the trail."),
        Outcome::Spoils(dollars) => format!("${dollars}."),
        Outcome::Alarm(dread) => format!("+{dread} dread."),
        Outcome::Calm(dread) => format!("−{} dread.", view.hunt.as_ref().map_or(*dread, |hunt| hunt.dread.min(*dread))),
        Outcome::Ambush(kinds) => format!("An ambush by {}.", monsters(kinds)),
        Outcome::Pursuit(kinds) => format!("{} will come.", monsters(kinds)),
        Outcome::Chance(percent, inner) => format!("{percent}% chance: {}", outcome_in_words(view, inner)),
        Outcome::Defeat => "The hunt is lost.".to_owned(),
    }
}

/// "2 Cultists and Gunman" would need plurals, so a kind that comes twice is "Cultist ×2".
pub(super) fn names(content: &Content, kinds: impl Iterator<Item = Id<Archetype>>) -> String {
    let mut names: Vec<_> = kinds.map(|kind| content.archetypes[kind].name.as_str()).collect();
    names.sort_unstable();
    let counted =
        |same: &[&str]| if same.len() > 1 { format!("{} ×{}", same[0], same.len()) } else { same[0].to_owned() };
    listed(&names.chunk_by(|a, b| a == b).map(counted).collect::<Vec<_>>())
}

pub fn branch_name(fork: &OpenFork, way: usize) -> &'static str {
    length_in_words(fork.branches.iter().map(|signs| signs.steps as usize), way)
}

pub(super) fn length_in_words(lengths: impl Iterator<Item = usize>, way: usize) -> &'static str {
    let shortest = lengths.enumerate().min_by_key(|&(_, steps)| steps).map(|(way, _)| way);
    if shortest == Some(way) { "the shorter way" } else { "the longer way" }
}

pub fn signs_in_words(content: &Content, signs: &Signs) -> String {
    let mut words = Vec::new();
    if signs.has_pack && signs.monsters.is_empty() {
        words.push("Tracks of a pack.".to_owned());
    } else if signs.has_pack {
        words.push(format!("Tracks of {}.", names(content, signs.monsters.iter().copied())));
    }
    words.extend(signs.site_kinds.iter().map(|&kind| format!("To be found: {}.", content.sites[kind].name)));
    match signs.sites - signs.site_kinds.len() {
        0 => {}
        1 => words.push("Something worth finding.".to_owned()),
        many => words.push(format!("{many} things worth finding.")),
    }
    if signs.has_water {
        words.push("Deep water.".to_owned());
    }
    if words.is_empty() && signs.passage.is_none() { "Nothing but prints.".to_owned() } else { words.join(" ") }
}
