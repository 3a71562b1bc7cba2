//! Terms, conditions, modes and picks.

use std::collections::BTreeSet;

use super::*;
use crate::content::Difficulty;

/// A knife's candidate against a target with this much HP, if no veto removes it.
fn knife(grid: Grid, hp: i32, fields: &str) -> Option<Explained> {
    let scene = sketch(grid, &["sD"]).with("D", &format!("hp: {hp}"));
    candidates(&their_turn(&with_brain(scene, &format!(r#"(actions: [(ability: "knife", {fields})])"#))), "s").pop()
}

#[test]
fn each_term_gives_its_points() {
    let curve = "Curve(TargetHp, [(2, 10), (5, 20), (8, -20)])";
    let cases = [
        ("", 7, 0),
        ("Flat(-4)", 7, -4),
        ("Per(TargetHp, 3)", 7, 21),
        ("If(TargetHp, 5, -2)", 7, 5),
        ("If(MoveAp, 5, -2)", 7, -2),
        ("Flat(100), Per(TargetHp, -3), Flat(1)", 7, 80),
        // Flat past both ends, exact at each point, and rounded towards zero between them.
        (curve, 1, 10),
        (curve, 2, 10),
        (curve, 4, 16),
        (curve, 5, 20),
        (curve, 6, 6),
        (curve, 7, -6),
        (curve, 9, -20),
        ("Curve(TargetHp, [(3, 42)])", 9, 42),
        ("Scaled(Per(TargetHp, 3), Flat(50))", 7, 10),
        ("Scaled(Flat(-9), Scaled(Per(TargetHp, 10), Flat(200)))", 7, -12),
        ("Per(TargetHp, 1000000)", 9999, 9_999_000_000),
    ];
    on_both(|grid| {
        for (terms, hp, score) in cases {
            assert_eq!(knife(grid, hp, &format!("score: [{terms}]")).unwrap().score, score, "{terms} at {hp}");
        }
    });
}

#[test]
fn times_scales_a_positive_sum_in_turn_and_shows_what_it_changed() {
    let cases = [
        ("score: [Flat(7)], times: [Flat(50), Flat(300)]", vec![7, -4, 6]),
        ("score: [Flat(7)], times: [Flat(300), Flat(50)]", vec![7, 14, -11]),
        ("score: [Flat(50)], times: [Per(TargetHp, 10)]", vec![50, -15]),
        ("score: [Flat(50)], times: [If(MoveAp, 100, 0)]", vec![50, -50]),
        ("score: [Flat(50)], times: [Curve(TargetHp, [(6, 100), (8, 200)])]", vec![50, 25]),
        ("score: [Flat(-8)], times: [Flat(-50)]", vec![-8, 0]),
    ];
    on_both(|grid| {
        for (fields, points) in &cases {
            let candidate = knife(grid, 7, fields).unwrap();
            assert_eq!(candidate.terms.iter().map(|term| term.points).collect::<Vec<_>>(), *points, "{fields}");
            assert_eq!(candidate.score, points.iter().sum::<Score>());
        }
    });
}

#[test]
fn the_largest_weights_keep_their_sign() {
    let huge = ["Per(TargetHp, 1000000)"; 100].join(",");
    assert!(knife(Grid::Hex, 9999, &format!("score: [{huge}], times: [{huge}]")).unwrap().total > 1 << 50);
}

#[test]
fn each_condition_vetoes_exactly_when_it_holds() {
    let cases = [
        ("Above(TargetHp, 6)", true),
        ("Above(TargetHp, 7)", false),
        ("Below(TargetHp, 8)", true),
        ("Below(TargetHp, 7)", false),
        ("Not(Above(TargetHp, 7))", true),
        ("Not(Above(TargetHp, 6))", false),
        ("Any([])", false),
        ("Any([Above(Round, 1), Above(MoveAp, 0), Above(TargetHp, 7), Above(Damage, 20)])", false),
        ("Any([Above(MoveAp, 0), Above(TargetHp, 6)])", true),
        ("Any([Below(Round, 2), Above(TargetHp, 7)])", true),
        ("Above(Round, 1), Below(MoveAp, 1)", true),
        ("Above(Damage, 19)", true),
        ("Below(TargetDistance, 2)", true),
    ];
    on_both(|grid| {
        for (veto, removed) in cases {
            assert_eq!(knife(grid, 7, &format!("veto: [{veto}]")).is_none(), removed, "{veto}");
        }
    });
}

#[test]
fn the_first_mode_whose_conditions_all_hold_is_used() {
    let modes = r#"(name: "cornered", when: [Below(Hp, 5), Below(NearestFoeDistance, 2)]),
        (name: "hurt", when: [Below(Hp, 5)]), (name: "whole", when: [Above(Hp, 9)])"#;
    on_both(|grid| {
        for (row, hp, mode) in [("sD", 4, "cornered"), ("s.D", 4, "hurt"), ("sD", 10, "whole"), ("sD", 5, "")] {
            let s = their_turn(&with_brain(sketch(grid, &[row]).with("s", &format!("hp: {hp}")), modes));
            assert_eq!(explain(&s.view("s"), &s.unit("s")).mode, mode);
        }
    });
}

#[test]
fn an_action_must_score_above_zero() {
    on_both(|grid| {
        for (score, hp) in [(0, 10), (1, 6)] {
            let mode = format!(r#"(actions: [(ability: "knife", score: [Flat({score})])])"#);
            assert_eq!(after_their_turn(&with_brain(sketch(grid, &["sD"]), &mode)).hp("D"), hp);
        }
    });
}

#[test]
fn a_total_counts_the_best_cell_left_in_reach_and_must_match_only_moving() {
    on_both(|grid| {
        // Striking leaves two AP, for a cell worth 30; four AP reach one worth 50.
        for (score, hp, x) in [(19, 10, 5), (21, 8, 1)] {
            let mode = format!(
                r#"(actions: [(ability: "knife", score: [Flat({score})])], stand: [Per(NearestFoeDistance, 10)])"#
            );
            let mut s = their_turn(&with_brain(sketch(grid, &["Ds......"]), &mode));
            assert_eq!(candidates(&s, "s")[0].total, score + 30);
            s.game.advance();
            assert_eq!((s.hp("D"), s.at("s").0), (hp, x));
        }
    });
}

#[test]
fn a_summoner_does_not_count_on_the_cell_that_its_creature_fills() {
    let subject = r#"hp: 5, ap: 4, abilities: ["summon"],
        brain: [(actions: [(ability: "summon", score: [Flat(1)])], stand: [Per(NearestFoeDistance, 10)])]"#;
    on_both(|grid| {
        let s = their_turn(&sketch(grid, &["Ds.."]).subject(subject));
        let in_place = candidates(&s, "s").into_iter().filter(|candidate| candidate.from == (1, 0).into());
        let totals: Vec<_> = in_place.map(|candidate| (candidate.ability_use.target, candidate.total)).collect();
        assert_eq!(totals, [(Target::Cell((2, 0).into()), 31), (Target::Cell((3, 0).into()), 21)]);
    });
}

/// Knives that score 90, 80 and 30, the last of them from several cells.
fn three_victims(grid: Grid, pick: &str) -> Sketch {
    let scene = sketch(grid, &[".V..", "Ds.O", "...."]).with("D", "hp: 9").with("V", "hp: 8").with("O", "hp: 3");
    with_brain(scene, &format!(r#"(actions: [(ability: "knife", score: [Per(TargetHp, 10)])], pick: {pick})"#))
}

#[test]
fn each_pick_lists_every_good_enough_target_once() {
    let cases = [
        ("Best", 1),
        ("Within(9)", 1),
        ("Within(10)", 2),
        ("Within(60)", 3),
        ("AtLeast(91)", 1),
        ("AtLeast(81)", 1),
        ("AtLeast(80)", 2),
        ("AtLeast(-5)", 3),
    ];
    on_both(|grid| {
        for (pick, count) in cases {
            let s = their_turn(&three_victims(grid, pick));
            assert_eq!(uses(&s, &options(&s, "s")), ["knife D", "knife V", "knife O"][..count], "{pick}");
        }
    });
}

#[test]
fn the_seed_draws_each_listed_option_and_no_other() {
    on_both(|grid| {
        let drawn = (0..12).flat_map(|seed| {
            let mut s = their_turn(&three_victims(grid, "AtLeast(65)").seed(seed));
            let command = s.game.advance().unwrap().command;
            uses(&s, &[command])
        });
        assert_eq!(Vec::from_iter(drawn.collect::<BTreeSet<_>>()), ["knife D", "knife V"]);
    });
}

#[test]
fn monsters_pick_more_loosely_on_story() {
    let count = |difficulty| options(&their_turn(&three_victims(Grid::Hex, "Best").difficulty(difficulty)), "s").len();
    assert_eq!([Difficulty::Story, Difficulty::Normal, Difficulty::Hard].map(count), [2, 1, 1]);
}

#[test]
fn shared_and_conditional_terms_add_up_and_are_opened() {
    on_both(|grid| {
        let list = "Terms([Flat(7), When(All([Is(TargetHp), Exceeds(Hp, TargetHp)]), [Flat(20), Per(TargetHp, -1)])])";
        let scene = sketch(grid, &["DsV"]).with("D", "hp: 6").file("terms/greed.ron", list);
        let s = their_turn(&with_brain(scene, r#"(actions: [(ability: "knife", score: [Use("greed"), Flat(1)])])"#));
        let opened = |candidate: &Explained| {
            TermValue::opened(&candidate.terms).iter().map(|(depth, term)| (*depth, term.points)).collect::<Vec<_>>()
        };
        let all: Vec<_> = candidates(&s, "s").iter().map(|candidate| (candidate.score, opened(candidate))).collect();
        assert_eq!(all[0], (22, vec![(0, 21), (1, 7), (1, 14), (2, 20), (2, -6), (0, 1)]));
        assert_eq!(all[1], (8, vec![(0, 7), (1, 7), (1, 0), (0, 1)]));
    });
}

#[test]
fn a_preference_outranks_any_score_but_needs_one_above_zero() {
    on_both(|grid| {
        for (score, victim) in [("Per(TargetHp, 100)", "knife O"), ("Per(TargetHp, 1), Flat(-8)", "knife D")] {
            let action = format!(r#"(ability: "knife", score: [{score}], prefer: [Lowest(TargetHp)])"#);
            let s = their_turn(&with_brain(sketch(grid, &[".OD", "Vs."]), &format!("(actions: [{action}])")));
            assert_eq!(uses(&s, &options(&s, "s")), [victim]);
        }
    });
}

#[test]
fn the_cell_that_an_ability_takes_its_user_to_is_the_one_that_is_scored() {
    on_both(|grid| {
        let scene = sketch(grid, &["D.:.:s:~:."]).ability("knife", "target: FreeCell, range: 4, effects: [Teleport]");
        let brain = r#"(actions: [(ability: "knife", score: [Flat(1)])], stand: [If(InWater, 50, 0)])"#;
        assert_eq!(after_their_turn(&with_brain(scene, brain)).at("s"), (7, 0));
    });
}

#[test]
fn a_unit_with_too_many_options_weighs_those_from_the_nearest_cells() {
    let mut rows = vec![".".repeat(64); 64];
    rows[32].replace_range(30..34, "s..D");
    let scene = sketch(Grid::Square, &rows).ability("blast", "target: Cell, range: 15, radius: 15, effects: [Harm(1)]");
    let brain = r#"brain: [(actions: [(ability: "blast", score: [Per(Damage, 1)])])]"#;
    let body =
        format!(r#"hp: 9, ap: 24, sight: 15, movement: (leap: (ap: 1, range: 8)), abilities: ["blast"], {brain}"#);
    let s = their_turn(&scene.subject(&body));
    let explanation = explain(&s.view("s"), &s.unit("s"));
    assert!(explanation.is_cut_short && explanation.candidates.len() < 2 * crate::content::limits::OPTIONS);
    assert_eq!((explanation.candidates[0].from, explanation.candidates[0].score), ((30, 32).into(), 10));
}

#[test]
fn a_squad_larger_than_the_computer_weighs_at_once_all_has_its_turn() {
    on_both(|grid| {
        let mut s = sketch(grid, &["HHHHHHHHHHO.x"]).hero("hp: 9, sanity: 9, ap: 4").begin();
        while s.battle().turn.side == Side::Squad {
            s.game.advance();
        }
        assert!(s.hp("x") < 20);
    });
}
