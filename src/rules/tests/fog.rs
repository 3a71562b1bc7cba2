use super::*;

/// Where `watcher`'s side believes that `foe` is.
fn believed(s: &TestBattle, watcher: &str, foe: &str) -> Option<(i16, i16)> {
    s.view(watcher).unit(s.id(foe)).map(|unit| unit.at.into())
}

#[test]
fn the_squad_knows_only_what_it_sees_and_units_block_no_sight() {
    on_both(|grid| {
        let s = test_battle(grid, &["x#Dx.......xx.."]);
        assert_eq!(["x", "x2", "x3", "x4"].map(|foe| believed(&s, "D", foe).is_some()), [false, true, true, false]);
        assert_eq!(s.view("D").board.to_rows(), ["?#...........??"]);
    });
}

#[test]
fn monsters_start_out_knowing_where_the_squad_stands_but_not_where_it_goes() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["..D#x"]);
        s.go("D", (0, 0));
        assert_eq!(believed(&s, "x", "D"), Some((2, 0)));
    });
}

#[test]
fn a_foe_is_remembered_where_it_left_sight_until_that_cell_is_seen_empty() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D........x...."]);
        s.pass();
        s.go("x", (13, 0));
        s.pass();
        assert_eq!(believed(&s, "D", "x"), Some((10, 0)));
        s.go("D", (2, 0));
        assert_eq!((believed(&s, "D", "x"), s.at("D")), (None, (2, 0)));
    });
}

#[test]
fn harm_done_out_of_sight_is_not_known() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O/..x"]);
        s.cast("O", "balefire", (4, 0));
        s.cast("O", "close_door", (1, 0));
        s.next_round();
        assert_eq!((s.hp("x"), s.view("O").unit(s.id("x")).unwrap().body.hp), (17, Hp(20)));
    });
}

#[test]
fn a_door_opened_out_of_sight_stays_closed_on_the_chart() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["....D.......+x"]);
        s.go("D", (0, 0));
        s.pass();
        s.go("x", (12, 0));
        assert_eq!((s.terrain((12, 0)), s.view("D").board.at(Cell::new(12, 0)).mark()), ('/', '+'));
    });
}

#[test]
fn a_hazard_is_known_to_those_who_laid_it_or_see_it() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["x#O/...."]);
        s.cast("O", "balefire", (6, 0));
        s.cast("O", "close_door", (3, 0));
        assert_eq!((s.view("O").hazards.len(), s.view("x").hazards.len()), (3, 0));
    });
}

#[test]
fn sighting_a_monster_stops_a_walk_and_its_deed() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D.........x"]).with("D", "ammo: 0").begin();
        s.give(s.move_order("D", (3, 0), Some(s.ability_use("reload", ())))).unwrap();
        assert_eq!((s.at("D"), s.ap("D"), s.unit("D").readiness.ammo), ((1, 0), 3, 0));
    });
}

#[test]
fn gunfire_gives_the_shooter_away() {
    on_both(|grid| {
        let mut s = sketch(grid, &["...D...s"]).subject("hp: 20, ap: 1, sight: 1").begin();
        s.go("D", (2, 0));
        assert_eq!(believed(&s, "s", "D"), Some((3, 0)));
        s.cast("D", "revolver", "s");
        assert_eq!(believed(&s, "s", "D"), Some((2, 0)));
    });
}

#[test]
fn the_downed_see_nothing() {
    on_both(|grid| assert_eq!(believed(&sketch(grid, &["V#D.x"]).with("D", "hp: 0").begin(), "V", "x"), None));
}

#[test]
fn no_route_forecast_or_refusal_betrays_a_hidden_monster() {
    on_both(|grid| {
        // The monster has come unseen onto ground that the squad has charted.
        let ask = |lair: i16| {
            let mut s = test_battle(grid, &["O/.....+x"]);
            s.cast("O", "close_door", (1, 0));
            s.pass();
            s.go("x", (lair, 0));
            s.pass();
            let routes: Vec<_> = (0..9).map(|x| s.cost("O", (x, 0))).collect();
            (routes, s.forecast("O", "wither", "x"), s.view("O").units.clone())
        };
        assert_eq!(ask(5), ask(7));
        assert_eq!((ask(5).0[5], ask(5).1), (Some(6), Err(Refusal::WrongTarget)));
    });
}
