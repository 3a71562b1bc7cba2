use std::collections::BTreeSet;

use super::*;
use crate::ai;
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::Setup;
use crate::sim::jittered;

#[test]
fn modes_are_counted_and_only_the_terms_that_never_decide_are_named() {
    let brain = r#"hp: 900, ap: 3, abilities: ["knife"], brain: [
        (name: "never", when: [Above(Round, 900)], stand: [Flat(1)]),
        (name: "first", when: [Below(Round, 2)]),
        (actions: [(ability: "knife", score: [Flat(50), Per(TargetHp, -1), If(InWater, 9, 0)], times: [Flat(100)])]),
    ]"#;
    on_both(|grid| {
        let setup = sketch(grid, &["HsH"]).hero("hp: 9, sanity: 9, ap: 1").with("H2", "hp: 5").subject(brain).setup();
        let study = |jobs| {
            study_brains(|seed| Ok(Setup { seed, ..setup.clone() }), &setup.mission.content, 0..=2, jobs).unwrap()
        };
        let uses = study(1);
        let modes: Vec<_> = uses.iter().map(|it| (it.mode.as_str(), it.turns.min(4))).collect();
        assert_eq!(modes, [("never", 0), ("first", 3), ("mode 3", 4)]);
        let idle: Vec<_> = uses.iter().flat_map(|it| &it.idle_terms).map(|(_, words)| words).collect();
        assert_eq!(idle, ["knife: If InWater then 9 else 0", "knife, times: Flat 100"]);
        assert_eq!(uses, study(2));
    });
}

#[test]
fn jitter_moves_units_a_little_and_never_through_a_wall() {
    on_both(|grid| {
        let mission = sketch(grid, &["..DV.#..", ".....#c.", "~~~~~#.."]).setup().mission;
        let mut arrangements = BTreeSet::new();
        for seed in (0..30).map(Seed) {
            let cells: Vec<_> = jittered(&mission, 2, seed).scene().units.iter().map(|unit| unit.at).collect();
            assert!(cells[..2].iter().all(|cell| cell.x < 5 && cell.y < 2) && cells[2].x > 5 && cells[0] != cells[1]);
            assert!(cells.iter().zip(&mission.scene().units).all(|(&cell, unit)| grid.distance(cell, unit.at) <= 2));
            arrangements.insert(cells);
        }
        assert!(arrangements.len() > 20);
    });
}

#[test]
fn every_number_that_is_offered_is_where_its_path_says() {
    let content = Content::load(crate::content::Sources::built_in()).unwrap();
    let mut count = 0;
    for (id, _) in content.archetypes.iter() {
        let numbers = Numbers::of(&content, id, None);
        let parts: Vec<_> = (0..numbers.mode_count()).flat_map(|mode| numbers.mode(mode)).collect();
        for number in parts.iter().flat_map(BrainPart::weights).chain(&numbers.stats()) {
            let by_default = number.path.rsplit('.').next() == Some("pace");
            assert_eq!(
                content.sources.number(&number.path).or(by_default.then_some(10)),
                Some(number.value),
                "{number:?}"
            );
            count += 1;
        }
    }
    assert!(count > 300);
}

#[test]
fn an_ability_with_no_option_says_why() {
    on_both(|grid| {
        let reason = |row: &str, ability: &str| {
            let brain = format!(
                "hp: 9, ap: 2, clip: 1, abilities: [{ability:?}], brain: [(actions: [(ability: {ability:?})])]"
            );
            let setup = sketch(grid, &[row]).subject(&brain).setup();
            let battle = Game::new(setup.clone()).battle().clone();
            let explanation: ai::Explanation = crate::analysis::explain_turn(&setup, battle, "s").unwrap().explanation;
            explanation.abilities[0].1.map(|why| why.to_string()).unwrap_or_default()
        };
        assert_eq!(reason("sD", "knife"), "");
        assert!(reason("s......D", "knife").contains("no target near enough"));
        assert!(reason("s:D", "knife").contains("target"));
        assert_eq!(reason("sD", "reload"), "The clip is full");
    });
}

#[test]
fn the_objective_and_not_a_tag_says_who_the_prey_is() {
    let brain = r#"hp: 9, sanity: 9, ap: 2, abilities: ["knife"], brain: [(actions: [(ability: "knife", score: [If(TargetIs(Prey), 9, 1)])])]"#;
    on_both(|grid| {
        for prey in ["c", "c2"] {
            let fields = format!(r#"objective: Slay({prey:?}), expect: [(unit: "H", target: {prey:?})]"#);
            let content = sketch(grid, &["cHc"]).hero(brain).scene(&fields).setup().mission.content;
            assert_eq!(Example::all(&content, None)[0].check(&content, Conditions::default()).instead, None);
        }
    });
}
