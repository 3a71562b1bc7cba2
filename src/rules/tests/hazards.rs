use super::*;

#[test]
fn balefire_covers_radius_one_but_not_walls() {
    for (grid, cells) in [(Grid::Hex, 6), (Grid::Square, 8)] {
        let mut s = test_battle(grid, &["......", "O...#x", "......"]);
        s.cast("O", "balefire", (3, 1));
        assert_eq!(s.game.battle().hazards.len(), cells);
    }
}

#[test]
fn fire_hurts_whoever_starts_a_turn_in_it_for_two_rounds() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O..x."]);
        s.cast("O", "balefire", (3, 0));
        assert_eq!(s.hp("x"), 20);
        for hp in [17, 14, 14] {
            s.next_round();
            assert_eq!(s.hp("x"), hp);
        }
        assert_eq!(s.game.battle().hazards, []);
    });
}

#[test]
fn each_burning_cell_entered_hurts_friend_or_foe() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["OV....x"]);
        s.cast("O", "balefire", (3, 0));
        s.go("V", (5, 0));
        assert_eq!(s.hp("V"), 13 - 3 * 3);
    });
}

#[test]
fn a_leap_passes_over_fire() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O.:.r"]);
        s.cast("O", "balefire", (3, 0));
        s.pass();
        let hp = s.hp("r");
        s.go("r", (1, 0));
        assert_eq!((s.at("r"), s.hp("r")), ((1, 0), hp));
    });
}

#[test]
fn of_two_equal_routes_the_one_that_does_not_burn_is_taken() {
    let mut s = test_battle(Grid::Square, &["O.....", "......", "V....x", "......"]);
    s.cast("O", "balefire", (2, 1));
    s.go("V", (4, 2));
    assert_eq!((s.at("V"), s.hp("V")), ((4, 2), 13));
}

#[test]
fn miasma_hurts_body_and_mind() {
    on_both(|grid| {
        let clock = r#"clock: [(round: 2, text: "", happens: [Hazard("miasma", (0, 0), 1)])]"#;
        let mut s = sketch(grid, &["DD.D.x"]).scene(clock).begin();
        s.next_round();
        s.next_round();
        assert_eq!(["D", "D2", "D3"].map(|id| (s.hp(id), s.sanity(id))), [(9, 9), (9, 9), (10, 10)]);
    });
}
