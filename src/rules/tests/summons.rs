use super::*;

#[test]
fn she_calls_several_kinds_up_to_a_cap() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D#..p.."]);
        for cell in [(3, 0), (5, 0)] {
            s.pass();
            s.cast("p", "summon", cell);
            assert!(matches!(s.try_cast("p", "summon", (6, 0)), Err(Refusal::Recharging(_))));
            s.pass();
        }
        assert_eq!((s.at("drowned-2"), s.at("wisp-3")), ((3, 0), (5, 0)));
        s.pass();
        assert_eq!(s.try_cast("p", "summon", (6, 0)), Err(Refusal::AtCap));
    });
}

#[test]
fn a_summons_needs_a_free_cell() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D:px"]);
        s.pass();
        assert_eq!(s.try_cast("p", "summon", (3, 0)), Err(Refusal::Occupied));
        assert_eq!(s.try_cast("p", "summon", (1, 0)), Err(Refusal::WrongTarget));
    });
}

#[test]
fn a_summons_to_a_cell_that_the_same_ability_has_filled_takes_the_nearest_free_one() {
    let call = r#"(name: "", ap: 1, target: FreeCell, range: 2, radius: 1,
        effects: [Push(1), Summon(kinds: ["wisp"], cap: 2)])"#;
    let mut s = sketch(Grid::Hex, &["pD.."]).file("abilities/summon.ron", call).begin();
    s.pass();
    s.cast("p", "summon", (2, 0));
    assert_eq!((s.at("D"), s.at("wisp-2")), ((2, 0), (1, 0)));
}

#[test]
fn her_creatures_act_from_the_next_round() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D.p"]);
        s.pass();
        s.cast("p", "summon", (1, 0));
        s.give(Command::Finish { unit: s.id("p"), hiding: true }).unwrap();
        assert_eq!(s.game.battle().decider(), Decider::Clock);
        s.pass();
        s.pass();
        s.cast("drowned-2", "grasp", "D");
        s.pass();
        assert_eq!((s.hp("D"), s.ap("D")), (9, 3));
    });
}

#[test]
fn her_creatures_die_with_her() {
    on_both(|grid| {
        let mut s = sketch(grid, &["O.p.x"]).with("p", "hp: 3").begin();
        s.pass();
        s.cast("p", "summon", (3, 0));
        s.pass();
        assert_eq!(exits(&s.cast("O", "wither", "p")), [Exit::Killed, Exit::Unravelled]);
        assert_eq!((s.hp("x"), s.ending()), (20, None));
    });
}

#[test]
fn summoning_betrays_her_cell_but_not_where_she_goes_next() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["D#.p.."]);
        assert_eq!(s.view("D").units.len(), 1);
        s.pass();
        s.cast("p", "summon", (2, 0));
        s.go("p", (5, 0));
        let known: Vec<_> = s.view("D").foes(Side::Squad).map(|foe| (foe.id, foe.at)).collect();
        assert_eq!(known, [(s.id("p"), Cell::new(3, 0))]);
    });
}

#[test]
fn one_ability_summons_twice_if_there_is_room() {
    let call = r#"(name: "", ap: 1, target: FreeCell, effects: [Summon(kinds: ["wisp"], cap: 2), Summon(kinds: ["wisp"], cap: 2)])"#;
    on_both(|grid| {
        for (row, cells) in [("p.D", [0, 2, 1].as_slice()), ("p..D", &[0, 3, 1, 2])] {
            let mut s = sketch(grid, &[row]).file("abilities/summon.ron", call).begin();
            s.pass();
            s.cast("p", "summon", (1, 0));
            assert_eq!(s.battle().units.iter().map(|unit| unit.at.x).collect::<Vec<_>>(), cells);
        }
    });
}
