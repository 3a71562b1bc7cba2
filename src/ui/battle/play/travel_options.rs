//! The choice that a travelling squad stands before: a fork, or a sleeping pack across the trail.

use crate::narration::{branch_name, passage_in_words, signs_in_words};
use crate::rules::{Command, Goal, Leg, Observation, Signs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TravelOption {
    pub title: String,
    pub price: String,
    pub paragraphs: Vec<String>,
    pub command: Command,
}

/// Empty if the trail simply goes on.
pub fn travel_options(view: &Observation) -> Vec<TravelOption> {
    let Some((_, rules)) = view.mission.hunt().filter(|_| view.is_travelling()) else { return Vec::new() };
    if let Some(fork) = view.open_fork() {
        let branch = |(way, signs): (usize, &Signs)| TravelOption {
            title: format!("Take {}", branch_name(fork, way)),
            price: format!("{} steps, +{} dread", signs.steps, signs.dread),
            paragraphs: view
                .passage_along(signs)
                .map(|it| format!("{}: {}", it.name, passage_in_words(view, it)))
                .into_iter()
                .chain([signs_in_words(view.content(), signs)])
                .collect(),
            command: Command::Travel(Goal::Branch(way)),
        };
        return fork.branches.iter().enumerate().map(branch).collect();
    }
    let Some(stealth) = view.mission.stealth() else { return Vec::new() };
    if view.unaware_monsters().next().is_none() || !view.leg(Goal::Trail).as_ref().is_ok_and(Leg::is_halted) {
        return Vec::new();
    }
    let status = &view.content().statuses[stealth.ambushed.id];
    let round = view.leg(Goal::Round).ok();
    let ambush = TravelOption {
        title: "Ambush".to_owned(),
        price: format!("+{} dread a round", rules.dread.round),
        paragraphs: vec![format!("You act first, and each is {}: {}", status.name, status.text)],
        command: Command::Engage,
    };
    let round = round.map(|leg| TravelOption {
        title: "Go round".to_owned(),
        price: format!("{} steps, +{} dread", leg.path.len(), leg.dread),
        paragraphs: vec![if view.strays(&leg) {
            "They sleep on, but the way leads down the other branch, and may go through its passage.".to_owned()
        } else {
            "They sleep on, and the squad rejoins the trail beyond them.".to_owned()
        }],
        command: Command::Travel(Goal::Round),
    });
    [ambush].into_iter().chain(round).collect()
}
