use std::collections::BTreeSet;

use super::*;

/// The monsters' turn, after a roar has broken `D`.
fn broken(grid: Grid, affliction: &str) -> TestBattle {
    let mut s = sketch(grid, &["......AD.e"]).with("D", "sanity: 1").affliction(affliction).begin();
    s.pass();
    s.cast("e", "roar", ());
    assert_eq!(s.unit("D").mind.unwrap().state(), MindState::Broken);
    s
}

#[test]
fn a_mind_is_steady_above_half_and_touched_at_half() {
    let state = |left, max| Mind { sanity: Sanity(left), max: Sanity(max), has_broken: false, afflicted: None }.state();
    assert_eq!([state(6, 10), state(5, 9)], [MindState::Steady; 2]);
    assert_eq!([state(5, 10), state(4, 9), state(1, 9)], [MindState::Touched; 3]);
}

#[test]
fn a_roar_reaches_two_cells_but_not_through_a_wall_and_costs_the_touched_one_more() {
    on_both(|grid| {
        let mut s = sketch(grid, &["V#eDDD"]).with("D", "sanity: 6").with("D2", "sanity: 5").begin();
        s.pass();
        s.cast("e", "roar", ());
        assert_eq!(["V", "D", "D2", "D3"].map(|id| s.sanity(id)), [9, 4, 2, 10]);
    });
}

#[test]
fn a_ward_softens_an_assault() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["O.e"]);
        s.cast("O", "ward", ());
        s.pass();
        s.cast("e", "roar", ());
        assert_eq!(s.sanity("O"), 13);
    });
}

#[test]
fn the_touched_cast_stronger_spells_at_the_same_price() {
    on_both(|grid| {
        for (sanity, harm) in [(8, 3), (7, 4)] {
            let cast = || sketch(grid, &["O..x"]).with("O", &format!("sanity: {sanity}")).begin();
            let mut s = cast();
            s.cast("O", "wither", "x");
            assert_eq!((s.hp("x"), s.sanity("O")), (20 - harm, sanity - 1));
            let mut s = cast();
            s.cast("O", "balefire", (3, 0));
            s.pass();
            assert_eq!((s.hp("x"), s.sanity("O")), (20 - harm, sanity - 2));
        }
    });
}

#[test]
fn a_spell_needs_its_full_price_and_lands_even_if_that_breaks_the_caster() {
    on_both(|grid| {
        let mut s = sketch(grid, &["O..x"]).with("O", "sanity: 1").begin();
        assert_eq!(s.try_cast("O", "balefire", (3, 0)), Err(Refusal::NeedsSanity(Sanity(2))));
        s.cast("O", "wither", "x");
        assert_eq!((s.hp("x"), s.sanity("O"), s.ap("O")), (16, 0, 0));
    });
}

#[test]
fn the_broken_lose_one_turn_to_an_affliction_then_return_at_a_third_with_a_scar() {
    on_both(|grid| {
        for (affliction, x, friend_hp, scar) in
            [("freeze", 7, 9, "stupor"), ("flight", 3, 9, "tremor"), ("frenzy", 7, 7, "heedless")]
        {
            let mut s = broken(grid, affliction);
            s.pass();
            assert_eq!(s.game.battle().decider(), Decider::Brain(s.id("D")));
            assert_eq!(s.game.order(Command::EndTurn), Err(Refusal::OutOfTurn));
            s.let_brains_play();
            assert_eq!((s.at("D"), s.hp("A"), s.sanity("D")), ((x, 0), friend_hp, 3), "{affliction}");
            assert_eq!(s.try_cast("D", "revolver", "e"), Err(Refusal::OutOfTurn));
            for _ in 0..5 {
                s.next_round();
            }
            assert_eq!(s.game.battle().decider(), Decider::Squad);
            assert!(s.unit("D").has(s.game.mission().content.statuses.find(scar).unwrap()));
        }
    });
}

#[test]
fn scars_change_the_numbers() {
    let scarred = |affliction| {
        let mut s = broken(Grid::Hex, affliction);
        s.pass();
        s.next_round();
        s
    };
    assert_eq!(scarred("freeze").ap("D"), 3);
    let aimed = scarred("flight").forecast("D", "revolver", "e").unwrap();
    assert_eq!(aimed.hit_chance(), Some(75));
    let mut s = scarred("frenzy");
    s.pass();
    s.go("e", (8, 0));
    s.cast("e", "claw", "D");
    assert_eq!(s.hp("D"), 6);
}

#[test]
fn breaking_twice_is_madness() {
    on_both(|grid| {
        let mut s = broken(grid, "freeze");
        s.pass();
        s.pass();
        assert_eq!(exits(&s.cast("e", "roar", ())), [Exit::Maddened]);
    });
}

#[test]
fn a_mind_that_is_still_broken_is_past_both_harm_and_comfort() {
    on_both(|grid| {
        let mut s = sketch(grid, &["A.O.e"]).with("O", "sanity: 1").begin();
        s.cast("O", "wither", "e");
        assert_eq!(s.try_cast("A", "soothe", "O"), Err(Refusal::NoEffect));
        s.pass();
        assert_eq!(exits(&s.cast("e", "roar", ())), []);
    });
}

#[test]
fn soothing_stops_at_a_whole_mind() {
    let mut s = sketch(Grid::Hex, &["DAV.x"]).with("D", "sanity: 9").with("V", "sanity: 2").begin();
    s.cast("A", "soothe", "D");
    s.cast("A", "soothe", "V");
    assert_eq!((s.sanity("D"), s.sanity("V")), (10, 6));
}

#[test]
fn the_seed_draws_every_affliction() {
    let drawn = |seed| sketch(Grid::Hex, &["D.x"]).with("D", "sanity: 0").seed(seed).begin().unit("D").possessed_by();
    assert_eq!((0..16).map(|seed| drawn(seed).unwrap().index()).collect::<BTreeSet<_>>().len(), 3);
}
