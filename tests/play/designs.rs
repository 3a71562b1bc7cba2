//! The utility language carries a designer's ideas: each monster here is only a file in `designs/`.

use crate::scene::scenes;

#[test]
fn a_healer_mends_the_boss_and_not_a_nearer_ally() {
    for scene in scenes(&["..........", ".uh..b...D", ".........."]) {
        let turn = scene.with("b", "hp: 20").with("u", "hp: 1").turn("h");
        assert_eq!((turn.ability_uses(), turn.hp("b"), turn.hp("u")), (vec!["knit b".to_owned()], 23, 1), "{turn}");
    }
}

#[test]
fn a_healer_goes_to_an_unhurt_boss_and_stays_behind_it() {
    for scene in scenes(&["..........", "h...b....D", ".........."]) {
        let turn = scene.turn("h");
        assert!(turn.gap("h", "b") == 1 && turn.gap("h", "D") > turn.gap("b", "D"), "{turn}");
        let next = scene.moved("h", turn.end()).turn("h");
        assert!(next.end() == turn.end() && next.ability_uses().is_empty(), "{next}");
    }
}

#[test]
fn a_pack_hunter_hangs_back_until_two_allies_are_near_its_quarry() {
    for scene in scenes(&["u..........", "......j.D..", ".........u."]) {
        let early = scene.turn("j");
        assert!(early.ability_uses().is_empty() && early.gap("j", "D") == 4, "{early}");
        let ready = scene.moved("j", early.end()).moved("u", (8, 0)).turn("j");
        assert!(ready.did("nip D"), "{ready}");
    }
}

#[test]
fn a_pack_hunter_passes_a_nearer_foe_for_the_one_that_is_beset() {
    for scene in scenes(&["......u.", "Vj...D..", "......u."]) {
        let turn = scene.turn("j");
        assert_eq!(turn.ability_uses(), ["nip D"], "{turn}");
    }
}

#[test]
fn a_coward_fights_until_it_is_hurt() {
    for scene in scenes(&["............", ".D.y........", "............"]) {
        let (whole, hurt) = (scene.turn("y"), scene.with("y", "hp: 4").turn("y"));
        assert!(whole.did("nip D"), "{whole}");
        assert!(hurt.ability_uses().is_empty() && hurt.gap("y", "D") == 6, "{hurt}");
    }
}

#[test]
fn a_coward_does_not_run_into_a_dead_end() {
    // The blind alley leads straight away from the detective. The way out begins at his side.
    let picture = [
        "D..y....######",
        "###.##########",
        "##..##########",
        "##..##########",
        "##............",
        "##............",
        "##............",
    ];
    for scene in scenes(&picture) {
        let turn = scene.with("y", "hp: 4").turn("y");
        assert!(turn.end().1 >= 3, "{turn}");
    }
}
