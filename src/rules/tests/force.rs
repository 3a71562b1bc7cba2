use super::*;

#[test]
fn a_shove_moves_two_cells_and_hurts_if_it_is_stopped() {
    let cases = [
        ("Vx...", 3, 20),
        ("Vx~~.", 3, 20),
        ("Vx.#", 2, 18),
        ("Vx", 1, 18),
        ("Vxo", 1, 18),
        ("Vx+", 1, 18),
        ("Vxc", 1, 18),
    ];
    on_both(|grid| {
        for (row, x, hp) in cases {
            let mut s = test_battle(grid, &[row]);
            s.cast("V", "shove", "x");
            assert_eq!((s.at("x"), s.hp("x")), ((x, 0), hp), "{row}");
        }
    });
}

#[test]
fn a_shove_keeps_its_line_on_a_slant() {
    for (grid, end) in [(Grid::Square, (4, 4)), (Grid::Hex, (3, 4))] {
        let mut s = test_battle(grid, &[".....", ".V...", "..x..", ".....", "....."]);
        s.cast("V", "shove", "x");
        assert_eq!(s.at("x"), end);
    }
}

#[test]
fn a_pit_kills_small_monsters_and_hurts_the_rest() {
    on_both(|grid| {
        let mut s = test_battle(grid, &[":.cVVx.:"]);
        assert_eq!(exits(&s.cast("V", "shove", "c")), [Exit::Fell]);
        s.cast("V2", "shove", "x");
        assert_eq!((s.at("x"), s.hp("x")), ((6, 0), 16));
    });
}

#[test]
fn a_shove_into_fire_burns() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["OVx...."]);
        s.cast("O", "balefire", (5, 0));
        s.cast("V", "shove", "x");
        assert_eq!((s.at("x"), s.hp("x")), ((4, 0), 17));
    });
}

#[test]
fn a_blast_that_shoves_several_does_what_it_forecast() {
    on_both(|grid| {
        let mut s = sketch(grid, &["#.xxH"])
            .hero(r#"hp: 9, sanity: 9, ap: 4, abilities: ["gust"]"#)
            .file("abilities/gust.ron", r#"(name: "", ap: 1, target: User, radius: 2, effects: [Push(2)])"#)
            .begin();
        s.cast("H", "gust", ());
        assert_eq!([(s.at("x"), s.hp("x")), (s.at("x2"), s.hp("x2"))], [((1, 0), 18), ((2, 0), 18)]);
    });
}

#[test]
fn a_pull_brings_its_victim_next_to_the_puller_but_never_across_a_pit() {
    let cases = [
        ("m..D", Ok((1, 0))),
        ("m.oD", Ok((1, 0))),
        ("m.:D", Err(Refusal::NoPull)),
        ("mx.D", Err(Refusal::NoPull)),
        ("mo.D", Err(Refusal::NoPull)),
        ("m.#D", Err(Refusal::OutOfSight)),
        ("m...D", Err(Refusal::OutOfRange)),
    ];
    on_both(|grid| {
        for (row, expected) in cases {
            let mut s = test_battle(grid, &[row]);
            s.pass();
            assert_eq!(s.try_cast("m", "chain", "D").map(|_| s.at("D")), expected, "{row}");
        }
    });
}
