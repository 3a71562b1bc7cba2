use super::*;

#[test]
fn walking_through_a_door_opens_it() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D+..#x"]);
        s.go("D", (1, 0));
        assert_eq!((s.terrain((1, 0)), s.at("D"), s.ap("D")), ('/', (1, 0), 2));
    });
}

#[test]
fn a_locked_door_is_unlocked_or_smashed_by_those_who_can() {
    on_both(|grid| {
        for (who, becomes, ap_left) in [("A", '/', 2), ("V", '_', 1), ("D", '*', 4)] {
            let mut s = test_battle(grid, &[&format!("{who}*.#x")]);
            assert_eq!(s.try_go(who, (1, 0)).is_ok(), who != "D");
            assert_eq!((s.terrain((1, 0)), s.ap(who)), (becomes, ap_left), "{who}");
        }
        assert_eq!(test_battle(grid, &["D*.x"]).try_cast("D", "open_door", (1, 0)), Err(Refusal::Locked));
        assert_eq!(test_battle(grid, &["w+.D"]).cost("w", (1, 0)), None, "some things cannot work a door");
    });
}

#[test]
fn a_door_cannot_be_closed_in_the_turn_it_was_opened() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D+V.x"]);
        s.cast("D", "open_door", (1, 0));
        assert_eq!(s.try_cast("V", "close_door", (1, 0)), Err(Refusal::JustOpened));
        s.next_round();
        s.cast("V", "close_door", (1, 0));
        assert_eq!(s.terrain((1, 0)), '+');
        s.go("V", (1, 0));
        s.go("V", (2, 0));
        assert_eq!(s.try_cast("D", "close_door", (1, 0)), Err(Refusal::JustOpened));
    });
}

#[test]
fn a_smashed_or_occupied_door_does_not_close() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["_D/Vx"]);
        assert_eq!(s.try_cast("D", "close_door", (0, 0)), Err(Refusal::NoEffect));
        s.go("V", (2, 0));
        assert_eq!(s.try_cast("D", "close_door", (2, 0)), Err(Refusal::Occupied));
    });
}

#[test]
fn a_monster_behind_a_door_stops_the_walk_at_the_threshold() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D+..x"]);
        s.go("D", (1, 0));
        assert_eq!((s.at("D"), s.ap("D"), s.unit("x").track), ((0, 0), 3, Track::Seen));
    });
}
