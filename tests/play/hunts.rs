//! Whole hunts, computer against computer.

use super::{GRIDS, ichor};

#[test]
#[ignore = "plays 400 hunts"]
fn every_hunt_ends_and_the_squad_wins_25_to_60_percent() {
    for grid in GRIDS {
        let report = ichor(&["sim", "hunt", "--seeds", "0..200", "--grid", grid]);
        let [wins, late, rounds] =
            ["squad_wins", "out_of_time", "median_rounds"].map(|key| report[key].as_u64().unwrap());
        println!("hunts on {grid}: {wins} of 200 won, {late} lost to dread, a median of {rounds} rounds");
        assert_eq!(report["unfinished"], 0);
        assert!((50..=120).contains(&wins), "{wins} of 200 on {grid}");
        let count = |key: &str, of: &str| report[key][of].as_u64().unwrap();
        assert!(count("forks", "times") >= 400 && count("flights", "battles") >= 140, "{grid}");
        assert!(count("dodges", "battles") >= 140 && count("burns", "battles") >= 100, "{grid}");
    }
}

#[test]
fn a_recorded_hunt_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let report = ichor(&["sim", "hunt", "--seed", "3", "--record", folder.path().to_str().unwrap()]);
    assert_eq!((&report["runs"], &report["unfinished"]), (&1.into(), &0.into()));
    assert_eq!(ichor(&["verify", folder.path().join("3.ichor").to_str().unwrap()])["result"], "matches");
}
