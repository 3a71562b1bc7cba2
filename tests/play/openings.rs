//! The monsters' first turn varies with the seed, but only among good options.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::tricks::idle_squad;
use crate::{SCENES, ichor, turns};

#[test]
fn the_monsters_vary_their_opening_even_against_a_squad_that_does_not() {
    let squad = idle_squad();
    for scene in SCENES {
        let opening = |seed| {
            let turns = turns(&[scene, "--data", squad.path().to_str().unwrap()], seed);
            assert_eq!(turns[0].len(), 1, "the squad only ends its turn");
            turns[1].iter().map(|step| step.split("events:").next().unwrap().to_owned()).collect::<String>()
        };
        let openings: BTreeSet<_> = (0..20).map(opening).collect();
        assert!(openings.len() >= 4, "{scene} has {} openings", openings.len());
    }
}

#[test]
fn a_random_pick_is_never_far_below_the_best() {
    for scene in SCENES {
        for (unit, seed) in ["gunman", "priestess"].into_iter().flat_map(|unit| (0..20).map(move |seed| (unit, seed))) {
            let answer = ichor(&["explain", scene, "--unit", unit, "--seed", &seed.to_string()]);
            let (candidates, played) = (answer["candidates"].as_array().unwrap(), &answer["turn"][0]);
            let is_played =
                |option: &&Value| ["ability", "from", "target"].iter().all(|key| option[key] == played[key]);
            let picked = candidates.iter().find(is_played).unwrap_or_else(|| panic!("{unit} in {scene}: {played}"));
            let [best, total] = [&candidates[0], picked].map(|option| option["total"].as_i64().unwrap());
            assert!(picked["score"].as_i64() > Some(0) && best - total <= 10, "{unit} in {scene}: {picked}");
        }
    }
}
