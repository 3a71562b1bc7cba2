//! Where a unit goes when it does not act.

use super::*;

fn goes_to(scene: Sketch, mode: &str) -> (i16, i16) {
    after_their_turn(&with_brain(scene, &format!("({mode})"))).at("s")
}

#[test]
fn each_approach_leads_to_its_own_cell() {
    // The subject starts on column 8 with four AP.
    let cases = [
        ("D.......s......V", "Stay", 8),
        ("D.......s......V", "Nearest", 12),
        ("D.......s.V", "Nearest", 9),
        ("D.......s......V", "Lowest(TargetHp)", 4),
        ("V.......s......D", "Highest(TargetHp)", 4),
        ("D.......s......V", "Highest(TargetDistance)", 4),
        ("x.......s......V", "Toward(Allies)", 4),
        ("x.......s......V", "Toward(Minions)", 8),
        ("........s.V", "Away(Foes)", 4),
        ("......x.s......#D", "Away(Allies)", 12),
        ("........s......V", "Keep(Foes, 5)", 10),
        ("........s.V", "Keep(Foes, 5)", 5),
        ("........s....V", "Keep(Foes, 5)", 8),
        ("DA......s....V", "Crowd(2)", 4),
        ("D.......s......V", "Objective", 12),
    ];
    on_both(|grid| {
        for (row, approach, x) in cases {
            assert_eq!(goes_to(sketch(grid, &[row]), &format!("approach: {approach}")), (x, 0), "{approach} in {row}");
        }
    });
}

#[test]
fn the_objective_is_the_known_quarry_or_else_the_landmark() {
    on_both(|grid| {
        for (fields, x) in [("landmark: (6, 0)", 6), (r#"landmark: (6, 0), objective: Slay("x")"#, 4)] {
            assert_eq!(goes_to(sketch(grid, &["x.......s..V"]).scene(fields), "approach: Objective"), (x, 0));
        }
    });
}

#[test]
fn nearness_is_by_walking_distance() {
    on_both(|grid| assert_eq!(goes_to(sketch(grid, &["V:s.......D"]), "approach: Nearest"), (6, 0)));
}

#[test]
fn a_unit_walks_away_from_its_goal_to_get_round_a_wall() {
    for (grid, end) in [(Grid::Square, (0, 0)), (Grid::Hex, (0, 1))] {
        assert_eq!(goes_to(sketch(grid, &["....s", ".####", "....D"]), "approach: Nearest"), end);
    }
}

#[test]
fn pace_weighs_the_steps_gained_against_the_cell() {
    on_both(|grid| {
        for (pace, x) in [(4, 0), (6, 4)] {
            let mode = format!("approach: Nearest, pace: {pace}, stand: [Per(NearestFoeDistance, 5)]");
            assert_eq!(goes_to(sketch(grid, &["s.......D"]), &mode), (x, 0));
        }
    });
}

#[test]
fn one_that_has_lost_its_goal_searches_unless_it_is_to_stay() {
    on_both(|grid| {
        for (approach, finds) in [("Nearest", true), ("Stay", false)] {
            let subject = format!("hp: 9, ap: 4, sight: 2, brain: [(approach: {approach})]");
            let mut s = sketch(grid, &["s.........D........"]).subject(&subject).begin();
            s.go("D", (14, 0));
            for _ in 0..5 {
                s.monsters_play();
            }
            assert_eq!(s.at("s"), (if finds { 13 } else { 0 }, 0));
        }
    });
}
