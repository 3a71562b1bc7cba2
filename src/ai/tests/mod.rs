//! The planner, judged on small scenes. `testing::sketch` has the legend, and `tests/data/base` the numbers.

mod approaches;
mod classics;
mod equality;
mod examples;
mod facts;
mod faults;
mod habits;
mod language;
mod naive;
mod plain;
mod routines;
mod shipped;
mod ways;

use super::explain::Explained;
use super::*;
use crate::content::Side;
use crate::grid::Grid;
use crate::rules::{Command, Event, Target};
use crate::testing::{Sketch, TestBattle, on_both, sketch};

/// Gives the monster `s` four AP, a knife, and these modes.
fn with_brain(scene: Sketch, modes: &str) -> Sketch {
    scene.subject(&format!(r#"hp: 10, ap: 4, sight: 15, abilities: ["knife"], brain: [{modes}]"#))
}

/// The monsters' first turn.
fn their_turn(scene: &Sketch) -> TestBattle {
    let mut s = scene.begin();
    s.pass();
    s
}

/// The squad's second turn.
fn after_their_turn(scene: &Sketch) -> TestBattle {
    let mut s = scene.begin();
    s.monsters_play();
    s
}

fn candidates(s: &TestBattle, id: &str) -> Vec<Explained> {
    explain(&s.view(id), &s.unit(id)).candidates
}

fn options(s: &TestBattle, id: &str) -> Vec<Command> {
    decision(s, id, Skill::Skilled).options
}

fn decision(s: &TestBattle, id: &str, skill: Skill) -> Decision {
    Planner::new(skill).decide_for(&s.view(id), s.id(id)).unwrap()
}

/// The ability and the target's id of each order that uses one.
fn uses(s: &TestBattle, commands: &[Command]) -> Vec<String> {
    let name = |command: &Command| {
        let Command::Act { ability_use: Some(ability_use), .. } = command else { return None };
        let ability = s.game.mission().content.abilities.name(ability_use.ability);
        Some(match ability_use.target {
            Target::Unit(id) => format!("{ability} {}", s.game.battle().unit(id)?.identity.label),
            _ => ability.to_owned(),
        })
    };
    commands.iter().filter_map(name).collect()
}

/// The abilities used in these events.
fn used(s: &TestBattle, events: &[Event]) -> Vec<String> {
    let name = |event: &Event| match event {
        Event::Used { ability, .. } => Some(s.game.mission().content.abilities.name(*ability).to_owned()),
        _ => None,
    };
    events.iter().filter_map(name).collect()
}
