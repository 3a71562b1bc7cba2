use super::*;

fn watching(grid: Grid, row: &str) -> TestBattle {
    let mut s = test_battle(grid, &[row]);
    s.luck = Some(true);
    s.cast("D", "overwatch", ());
    assert_eq!(s.ap("D"), 0, "it ends the turn");
    s.pass();
    s
}

#[test]
fn it_is_one_shot_at_the_first_step_in_range_and_stops_the_walk() {
    on_both(|grid| {
        let mut s = watching(grid, "D......xx");
        assert_eq!(shots(&s.go("x", (3, 0))), 1);
        assert_eq!((s.at("x"), s.hp("x"), s.unit("D").readiness.ammo), ((5, 0), 17, 3));
        assert_eq!(shots(&s.go("x", (3, 0))) + shots(&s.go("x2", (4, 0))), 0);
    });
}

#[test]
fn it_fires_at_a_leap() {
    on_both(|grid| {
        let mut s = watching(grid, "D...::r");
        assert_eq!(shots(&s.go("r", (3, 0))), 1);
        assert_eq!(s.hp("r"), 4);
    });
}

#[test]
fn it_holds_fire_at_what_it_cannot_see_and_at_what_does_not_move() {
    on_both(|grid| {
        let mut s = watching(grid, "xD#.x");
        assert_eq!(shots(&s.cast("x", "knife", "D")) + shots(&s.go("x2", (3, 0))), 0);
        assert!(s.unit("D").readiness.watch.is_some());
    });
}

#[test]
fn it_lapses_with_the_next_turn() {
    on_both(|grid| {
        let mut s = watching(grid, "D...x");
        s.pass();
        s.pass();
        assert_eq!(shots(&s.go("x", (1, 0))), 0);
    });
}

#[test]
fn it_needs_a_round_in_the_gun() {
    let mut s = sketch(Grid::Hex, &["D.x"]).with("D", "ammo: 0").begin();
    assert_eq!(s.try_cast("D", "overwatch", ()), Err(Refusal::NoAmmo));
}

#[test]
fn a_gun_emptied_after_the_watch_was_set_does_not_fire() {
    let mut s = sketch(Grid::Hex, &["D..x"])
        .with("D", "ammo: 1")
        .file("abilities/overwatch.ron", r#"(name: "", ap: 1, target: User, effects: [Overwatch(5)])"#)
        .begin();
    s.cast("D", "overwatch", ());
    s.cast("D", "revolver", "x");
    s.pass();
    assert_eq!(shots(&s.go("x", (2, 0))), 0);
}

#[test]
fn a_watcher_who_is_seized_or_downed_does_not_fire() {
    on_both(|grid| {
        let mut s = watching(grid, "Dm..x");
        s.cast("m", "chain", "D");
        assert_eq!(shots(&s.go("x", (3, 0))), 0);

        let mut s = sketch(grid, &["VDx."]).with("D", "hp: 1").begin();
        s.cast("D", "overwatch", ());
        s.pass();
        s.cast("x", "knife", "D");
        assert_eq!(shots(&s.go("x", (3, 0))), 0);
    });
}

#[test]
fn a_second_watcher_saves_the_shot_if_the_first_kills() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["DD..w#x"]);
        s.luck = Some(true);
        s.cast("D", "overwatch", ());
        s.cast("D2", "overwatch", ());
        s.pass();
        assert_eq!(exits(&s.go("w", (2, 0))), [Exit::Killed]);
        assert_eq!(["D", "D2"].map(|id| s.unit(id).readiness.ammo), [3, 4]);
    });
}

#[test]
fn it_waits_until_the_walker_is_past_its_ally() {
    on_both(|grid| {
        let mut s = watching(grid, "D....xx");
        let events = s.go("x2", (2, 0));
        assert!(
            events.iter().any(|event| matches!(event, Event::Shot { chance: 83, .. })),
            "a shot at four cells, not five"
        );
        assert_eq!([(s.at("x"), s.hp("x")), (s.at("x2"), s.hp("x2"))], [((5, 0), 20), ((4, 0), 17)]);
    });
}

#[test]
fn its_shot_uses_up_the_guns_charges() {
    let dart = r#"(name: "", ap: 1, charges: 1, target: Foe, range: 5, aim: (chance: 100, within: 5, falloff: 0), effects: [Harm(1)])"#;
    let mut s = sketch(Grid::Hex, &["D..x"]).file("abilities/revolver.ron", dart).begin();
    s.cast("D", "overwatch", ());
    s.pass();
    assert_eq!(shots(&s.go("x", (2, 0))), 1);
    s.pass();
    assert_eq!(s.try_cast("D", "overwatch", ()), Err(Refusal::NoCharges));
}
