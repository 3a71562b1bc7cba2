//! Whole chronicles, computer against computer, and the scenes that they are made of.

use std::fs;

use serde_json::Value;

use crate::{GRIDS, ichor};

const NIGHTS: usize = 7;

struct Figures(Value);

impl Figures {
    fn of(seeds: &str, options: &[&str]) -> Self {
        let figures = Self(ichor(&[&["sim", "chronicle", "--seeds", seeds], options].concat()));
        println!("chronicle {}: wins {:.1}%", options.join(" "), figures.wins());
        assert_eq!(figures.0["unfinished"], 0, "{options:?}");
        figures
    }

    fn percent(&self, count: &Value) -> f64 {
        100.0 * count.as_f64().unwrap() / self.0["runs"].as_f64().unwrap()
    }

    fn wins(&self) -> f64 {
        self.percent(&self.0["squad_wins"])
    }
}

/// The id and text of each file in a folder of the shipped data.
fn shipped(folder: &str) -> Vec<(String, String)> {
    let files = fs::read_dir(format!("{}/data/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut all: Vec<_> = files
        .map(|file| file.unwrap().path())
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
        .collect();
    all.sort();
    all
}

#[test]
#[ignore = "plays 750 chronicles; scripts/chronicle_balance.py measures the rest"]
fn the_chronicle_meets_its_targets() {
    let normal = Figures::of("0..500", &[]);
    let losses: Vec<_> = normal.0["losses"].as_array().unwrap().iter().map(|lost| normal.percent(lost)).collect();
    let [touched, broken] = ["mostly_touched", "with_a_break"].map(|key| normal.percent(&normal.0[key]));
    println!("lost, by chapter: {losses:.1?}");
    println!("someone is Touched in most missions: {touched:.1}%; someone breaks: {broken:.1}%");
    println!("never used: {}", normal.0["never_used"]);
    let [story, hard] = ["story", "hard"].map(|difficulty| Figures::of("0..100", &["--difficulty", difficulty]).wins());
    let naive = Figures::of("0..50", &["--squad", "naive"]).wins();
    let rate = |part: &Value, whole: &Value| 100.0 * part.as_f64().unwrap() / whole.as_f64().unwrap();
    let sleepers: Vec<_> =
        normal.0["sleepers"].as_object().unwrap().values().map(|it| rate(&it["won"], &it["played"])).collect();
    let objectives = &normal.0["objective_wins"];
    let by_killing = rate(&objectives["by_killing_all"], &objectives["won"]);
    println!("by Sleeper: {sleepers:.1?}; objectives won by killing all: {by_killing:.1}%");

    let wins = normal.wins();
    assert!((15.0..=40.0).contains(&wins) && naive <= 5.0);
    assert!(story >= 70.0 && hard <= wins - 10.0);
    assert!(losses[0] < 5.0 && losses[3..].iter().all(|&lost| lost > 0.0));
    let [later, finale] = [&losses[3..NIGHTS], &losses[NIGHTS..]].map(|part| part.iter().sum::<f64>());
    assert!(later >= 10.0 && finale >= 10.0, "{later:.1}% on the later nights, {finale:.1}% in the finale");
    assert!(touched > 50.0 && broken > 50.0);
    assert!(sleepers.len() == 3 && sleepers.iter().all(|one| sleepers.iter().all(|other| one - other <= 15.0)));
    assert!(by_killing <= 25.0);
    // What happens in one Sleeper's fight in a hundred or fewer may not come up here, so those fights are also played alone.
    let mut unused = normal.0["never_used"].as_array().unwrap().clone();
    for (id, _) in shipped("sleepers") {
        let alone = ichor(&["sim", &id, "--seeds", "0..1000"]);
        unused.retain(|ability| alone["landed"][ability.as_str().unwrap()]["times"].as_u64().unwrap_or(0) == 0);
    }
    assert!(unused.is_empty(), "never used: {unused:?}");
}

#[test]
fn every_shipped_scene_and_generator_plays_to_an_end_on_both_grids() {
    let maps = [shipped("scenes"), shipped("generators")].concat();
    assert!(maps.len() >= 17);
    for (id, _) in maps {
        for grid in GRIDS {
            let report = ichor(&["sim", &id, "--seed", "0", "--grid", grid]);
            assert_eq!((&report["runs"], &report["unfinished"]), (&1.into(), &0.into()), "{id} on {grid}");
        }
    }
}

#[test]
#[ignore = "plays 3,600 battles"]
fn each_scene_of_a_case_can_be_won_and_lost_on_its_own() {
    let scenes = shipped("cases").into_iter().filter_map(|(_, text)| {
        let (id, _) = text.split_once("mission: Scene(\"")?.1.split_once('"')?;
        (!crate::SCENES.contains(&id)).then(|| id.to_owned())
    });
    for id in scenes {
        for grid in GRIDS {
            let report = ichor(&["sim", &id, "--seeds", "0..200", "--grid", grid]);
            let wins = report["squad_wins"].as_u64().unwrap();
            println!("{id} on {grid}: {wins} of 200 won, a median of {} rounds", report["median_rounds"]);
            assert!((50..=190).contains(&wins), "{id} on {grid}");
        }
    }
}
