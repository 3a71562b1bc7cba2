use super::*;

#[test]
fn moves_and_spells_are_taken_back_one_at_a_time() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O...x"]);
        let start = s.battle().clone();
        s.go("O", (1, 0));
        let between = s.battle().clone();
        s.cast("O", "balefire", (4, 0));
        assert!(s.game.undo());
        assert_eq!(s.battle().clone(), between);
        assert!(s.game.undo());
        assert_eq!(s.battle().clone(), start);
        assert!(!s.game.undo());
    });
}

#[test]
fn a_change_to_the_terrain_is_taken_back_too() {
    on_both(|grid| {
        for (row, door) in [("V+.D.x", '+'), ("V*.D.x", '*')] {
            let mut s = test_battle(grid, &[row]);
            let start = s.battle().clone();
            s.go("V", (1, 0));
            assert!(s.terrain((1, 0)) != door && s.game.undo());
            assert_eq!(s.battle().clone(), start);
        }
    });
}

#[test]
fn a_roll_ends_it_for_all_that_came_before() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D....x"]);
        s.go("D", (1, 0));
        s.cast("D", "revolver", "x");
        s.go("D", (0, 0));
        assert_eq!([s.game.undo(), s.game.undo()], [true, false]);
    });
}

#[test]
fn a_reaction_ends_it() {
    on_both(|grid| {
        let mut s =
            sketch(grid, &["D...s"]).subject(r#"hp: 5, ap: 2, clip: 1, abilities: ["rifle", "overwatch"]"#).begin();
        s.pass();
        s.cast("s", "overwatch", ());
        s.pass();
        s.go("D", (1, 0));
        assert!(s.hp("D") < 10 && !s.game.undo());
    });
}

#[test]
fn seeing_a_new_cell_ends_it_but_seeing_one_again_does_not() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D...........#x"]);
        s.go("D", (1, 0));
        assert!(!s.game.can_undo());
        s.go("D", (0, 0));
        s.go("D", (1, 0));
        assert!(s.game.can_undo());

        let mut s = test_battle(grid, &["D+.#x"]);
        s.cast("D", "open_door", (1, 0));
        assert!(!s.game.can_undo());
    });
}

#[test]
fn a_cell_seen_only_in_an_earlier_turn_counts_as_new() {
    on_both(|grid| {
        let mut s = test_battle(grid, &[".D..........#x"]);
        s.go("D", (0, 0));
        s.next_round();
        s.go("D", (1, 0));
        assert!(!s.game.can_undo());
    });
}

#[test]
fn the_end_of_a_turn_is_final() {
    let mut s = test_battle(Grid::Hex, &["D..x"]);
    s.go("D", (1, 0));
    s.pass();
    assert!(!s.game.undo());
}
