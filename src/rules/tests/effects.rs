//! Effects in order, shapes, delays, and the effects that move or turn a unit.

use super::*;
use crate::testing::Sketch;

/// `H` has the ability `it`.
fn hero_with(grid: Grid, rows: &[&str], it: &str) -> Sketch {
    sketch(grid, rows).ability("it", it).hero(r#"hp: 10, sanity: 10, ap: 6, sight: 12, abilities: ["it", "balefire"]"#)
}

#[test]
fn each_effect_meets_the_state_that_the_last_one_left() {
    on_both(|grid| {
        for (effects, hp) in [
            (r#"Status("heedless", 1), Harm(3)"#, 16),
            (r#"Harm(3), Status("heedless", 1)"#, 17),
            ("Harm(3), Heal(9)", 20),
            ("Push(1), Push(1)", 18),
        ] {
            let mut s = hero_with(grid, &["Hx.#"], &format!("target: Foe, effects: [{effects}]")).begin();
            s.cast("H", "it", "x");
            assert_eq!(s.hp("x"), hp, "{effects}");
        }
    });
}

#[test]
fn the_slain_are_not_healed_or_moved_by_the_rest_of_the_blow() {
    on_both(|grid| {
        let mut s = hero_with(grid, &["Hx..x"], "target: Foe, effects: [Harm(99), Heal(5), Push(1)]").begin();
        let events = s.cast("H", "it", "x");
        assert!(s.find("x").is_none() && !events.iter().any(|event| matches!(event, Event::Moved { .. })));
    });
}

#[test]
fn what_follows_a_hit_does_not_follow_a_graze() {
    let it = "target: Foe, range: 3, aim: (chance: 50, within: 3, falloff: 0, graze: 1),
        effects: [Harm(3), OnHit([Push(1), OnUser([Heal(2)])])]";
    on_both(|grid| {
        for (hits, expected) in [(true, (17, (2, 0), 7)), (false, (19, (1, 0), 5))] {
            let mut s = hero_with(grid, &["Hx.."], it).with("H", "hp: 5").begin();
            s.luck = Some(hits);
            s.cast("H", "it", "x");
            assert_eq!((s.hp("x"), s.at("x"), s.hp("H")), expected);
        }
    });
}

#[test]
fn an_effect_on_the_user_comes_once_however_many_are_caught() {
    on_both(|grid| {
        let it = "target: User, radius: 1, effects: [Harm(1), OnUser([Heal(2), Ap(1)])]";
        let mut s = hero_with(grid, &["xHx"], it).with("H", "hp: 1").begin();
        s.cast("H", "it", ());
        assert_eq!((s.hp("H"), s.ap("H")), (3, 6));
    });
}

#[test]
fn the_later_of_two_ends_stands() {
    on_both(|grid| {
        let mut s =
            hero_with(grid, &["Hx"], r#"target: Foe, effects: [Status("slowed", 3), Status("slowed", 1)]"#).begin();
        s.cast("H", "it", "x");
        s.next_round();
        s.next_round();
        assert_eq!(s.unit("x").statuses.len(), 1);
        s.next_round();
        assert_eq!(s.unit("x").statuses, []);
    });
}

#[test]
fn a_line_runs_past_its_target_to_its_range_and_stops_at_a_wall() {
    on_both(|grid| {
        let it = "target: Foe, range: 5, shape: Line, effects: [Harm(3)]";
        let mut s = hero_with(grid, &["HxD:oxx"], it).begin();
        s.cast("H", "it", "x");
        assert_eq!(["x", "D", "x2", "x3"].map(|id| s.hp(id)), [17, 10, 17, 20]);
        let mut s = hero_with(grid, &["Hx#x"], it).begin();
        s.cast("H", "it", "x");
        assert_eq!(s.hp("x2"), 20);
    });
}

#[test]
fn a_line_passes_through_whatever_it_is_aimed_at() {
    on_both(|grid| {
        let (board, from) = (crate::grid::Board::from_rows(grid, &["............."; 13]), Cell::new(6, 6));
        for aim in board.cells().filter(|&aim| (1..=5).contains(&board.distance(from, aim))) {
            let line = board.line_through(from, aim, 5);
            assert_eq!(line.iter().map(|&cell| board.distance(from, cell)).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
            assert!(line.contains(&aim) && board.cone_towards(from, aim, 5).contains(&aim), "{aim}");
        }
    });
}

#[test]
fn a_cone_is_a_quarter_of_the_squares_and_a_sixth_of_the_hexes() {
    for (grid, count) in [(Grid::Square, 3 + 5 + 7), (Grid::Hex, 1 + 3 + 3)] {
        let board = crate::grid::Board::from_rows(grid, &["........."; 9]);
        assert_eq!(board.cone_towards(Cell::new(4, 4), Cell::new(5, 4), 3).len(), count);
    }
}

#[test]
fn a_delayed_attack_lands_on_whoever_is_there_as_its_side_next_begins() {
    on_both(|grid| {
        let it = "target: Foe, range: 5, radius: 0, delay: 2, affects: Everyone, effects: [Harm(4)]";
        let mut s = hero_with(grid, &["H.x.x"], it).begin();
        assert_eq!(s.forecast("H", "it", "x").unwrap().range(s.id("x"), |change| change.hp_lost.0), (4, 4));
        s.cast("H", "it", "x");
        assert_eq!(s.view("x").delayed[0].cells, [Cell::new(2, 0)]);
        s.pass();
        s.go("x", (1, 0));
        s.go("x2", (2, 0));
        s.pass();
        assert_eq!(s.hp("x2"), 20);
        s.next_round();
        assert_eq!((s.hp("x"), s.hp("x2"), s.battle().delayed.len()), (20, 16, 0));
    });
}

#[test]
fn a_delayed_attack_dies_with_its_user() {
    on_both(|grid| {
        let scene = sketch(grid, &["O.s..x"]).ability("it", "target: Foe, range: 5, delay: 1, effects: [Harm(4)]");
        let mut s = scene.subject(r#"hp: 1, ap: 1, abilities: ["it"]"#).begin();
        s.pass();
        s.cast("s", "it", "O");
        s.pass();
        s.cast("O", "wither", "s");
        s.pass();
        assert_eq!((s.hp("O"), s.battle().delayed.len()), (8, 0));
    });
}

#[test]
fn a_dash_needs_a_clear_run_and_burns_on_the_way() {
    on_both(|grid| {
        let it = "target: Foe, range: 5, effects: [Dash, Harm(3)]";
        for (row, expected) in
            [("H...x", Ok((3, 0))), ("Hx", Ok((0, 0))), ("H.:.x", Err(Refusal::NoWay)), ("H.D.x", Err(Refusal::NoWay))]
        {
            let mut s = hero_with(grid, &[row], it).begin();
            assert_eq!(s.try_cast("H", "it", "x").map(|_| s.at("H")), expected, "{row}");
        }
        let mut s = hero_with(grid, &["H....x"], it).begin();
        s.cast("H", "balefire", (2, 0));
        s.cast("H", "it", "x");
        assert_eq!((s.hp("H"), s.hp("x")), (1, 17));
    });
}

#[test]
fn a_teleport_crosses_a_pit_and_draws_overwatch() {
    on_both(|grid| {
        let scene = sketch(grid, &["D..::::.s"]).ability("it", "target: FreeCell, range: 7, effects: [Teleport]");
        let mut s = scene.subject(r#"hp: 9, ap: 1, abilities: ["it"]"#).begin();
        s.cast("D", "overwatch", ());
        s.pass();
        assert_eq!(s.forecast("s", "it", (2, 0)).unwrap().range(s.id("s"), |change| change.hp_lost.0), (1, 3));
        assert_eq!((shots(&s.cast("s", "it", (2, 0))), s.at("s")), (1, (2, 0)));
    });
}

#[test]
fn a_swap_changes_places_and_breaks_a_hold() {
    on_both(|grid| {
        let mut s = hero_with(grid, &["Dm.:H"], "target: Anyone, range: 5, effects: [Swap]").begin();
        s.pass();
        s.cast("m", "chain", "D");
        s.pass();
        s.cast("H", "it", "D");
        assert_eq!((s.at("H"), s.at("D"), s.unit("D").bond), ((0, 0), (4, 0), None));
    });
}

#[test]
fn a_thrall_has_its_turns_on_the_other_side_and_then_goes_back() {
    on_both(|grid| {
        let mut s = hero_with(grid, &["H.....cx"], "target: Foe, range: 6, effects: [Enthral(1)]").begin();
        s.cast("H", "it", "c");
        s.monsters_play();
        assert_eq!((s.hp("x"), s.hp("H"), s.unit("c").side()), (16, 10, Side::Squad));
        s.monsters_play();
        assert_eq!((s.hp("x"), s.unit("c").side()), (16, Side::Monsters));
        assert!(s.at("c").0 < 6);
    });
}

#[test]
fn enthralling_the_last_of_a_side_wins_nothing() {
    on_both(|grid| {
        let mut s = hero_with(grid, &["Hc"], "target: Foe, effects: [Enthral(1)]").begin();
        s.cast("H", "it", "c");
        s.monsters_play();
        assert_eq!(s.ending(), None);
    });
}

#[test]
fn a_summons_at_a_taken_cell_uses_the_nearest_free_one_and_may_outlive_its_summoner() {
    on_both(|grid| {
        for (bound, left) in [(true, 2), (false, 3)] {
            let it = format!(r#"target: User, effects: [Summon(kinds: ["wisp"], cap: 1, bound: {bound})]"#);
            let scene = sketch(grid, &["O.:sx."]).ability("it", &it);
            let mut s = scene.subject(r#"hp: 1, ap: 1, abilities: ["it"]"#).begin();
            s.pass();
            s.cast("s", "it", ());
            assert_eq!(s.at("wisp-3"), (5, 0));
            s.pass();
            s.cast("O", "wither", "s");
            assert_eq!(s.battle().units.len(), left);
        }
    });
}

#[test]
fn a_forecast_gives_each_outcome_its_odds() {
    on_both(|grid| {
        let it = "target: Foe, aim: (chance: 50, within: 3, falloff: 0), effects: [Harm(1), Harm(1)]";
        let s = hero_with(grid, &["Hx"], it).with("x", "hp: 2").begin();
        let forecast = s.forecast("H", "it", "x").unwrap();
        assert_eq!((forecast.outcomes.len(), forecast.odds_that(s.id("x"), UnitChange::is_lethal).percent()), (4, 25));
    });
}

#[test]
fn a_forecast_of_very_many_shots_is_a_sample_that_keeps_each_ones_odds() {
    on_both(|grid| {
        let it = "target: User, radius: 9, aim: (chance: 65, within: 9, falloff: 0), effects: [Harm(1)]";
        let s = hero_with(grid, &["Hxxxxxxxxx"], it).begin();
        let forecast = s.forecast("H", "it", ()).unwrap();
        let odds = |&unit| forecast.odds_that(unit, |change| change.hp_lost.0 == 1).percent();
        assert_eq!((forecast.is_exact, forecast.changed().iter().map(odds).collect()), (false, vec![65; 9]));
    });
}
