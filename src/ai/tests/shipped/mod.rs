//! The game's own monsters, finales and builds, each on a small scene.

mod builds;
mod finales;
mod kits;
mod monsters;

use super::*;

/// `s` is a monster of this kind.
fn with_monster(grid: Grid, rows: &[&str], kind: &str) -> Sketch {
    sketch(grid, rows).shipped().subject(&format!("extends: {kind:?}"))
}

/// `s` is a monster that does nothing.
fn with_targets(grid: Grid, rows: &[&str], hp: i32) -> Sketch {
    sketch(grid, rows).shipped().subject(&format!("hp: {hp}, ap: 0"))
}

/// Every shot hits.
fn lucky(scene: &Sketch) -> TestBattle {
    let mut s = scene.begin();
    s.luck = Some(true);
    s
}

fn has(s: &TestBattle, id: &str, status: &str) -> bool {
    s.unit(id).has(s.game.mission().content.statuses.find(status).unwrap())
}

fn count(s: &TestBattle, kind: &str) -> usize {
    let kind = s.game.mission().content.archetypes.find(kind).unwrap();
    s.battle().units.iter().filter(|unit| unit.identity.kind == kind).count()
}

fn wounds(s: &TestBattle, id: &str) -> i32 {
    s.unit(id).body.max.0 - s.hp(id)
}

fn first_choice(s: &TestBattle, id: &str) -> String {
    s.game.mission().content.abilities.name(candidates(s, id)[0].ability_use.ability).to_owned()
}
