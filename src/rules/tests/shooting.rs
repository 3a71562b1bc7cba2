use super::*;
use crate::dice::Seed;
use crate::game::Game;
use crate::journal::Setup;

fn odds(s: &TestBattle, shooter: &str, gun: &str, target: &str) -> Shot {
    match s.forecast(shooter, gun, target).unwrap().shots[..] {
        [shot] => shot,
        ref other => panic!("{other:?} is not one shot"),
    }
}

#[test]
fn odds_fall_with_range_until_the_gun_cannot_reach() {
    on_both(|grid| {
        let s = test_battle(grid, &["Dx.xx...xx"]);
        assert_eq!(["x", "x2", "x3", "x4"].map(|target| odds(&s, "D", "revolver", target).chance()), [90, 90, 83, 55]);
        assert_eq!(s.forecast("D", "revolver", "x5"), Err(Refusal::OutOfRange));
    });
}

#[test]
fn cover_counts_only_beside_the_target_and_across_the_shot() {
    on_both(|grid| {
        let chance = |row| odds(&test_battle(grid, &[row]), "D", "revolver", "x").chance();
        assert_eq!(["D.ox.", "Do.x.", "D..xo"].map(chance), [55, 90, 90]);
    });
}

#[test]
fn a_wall_stops_a_shot_at_a_monster_that_a_friend_sees() {
    on_both(|grid| assert_eq!(test_battle(grid, &["D#x.V"]).forecast("D", "revolver", "x"), Err(Refusal::OutOfSight)));
}

#[test]
fn a_miss_grazes_only_a_target_in_the_open() {
    let cases = [
        ("D..x", true, ShotResult::Hit, 17),
        ("D..x", false, ShotResult::Graze, 19),
        ("D.ox", true, ShotResult::Hit, 17),
        ("D.ox", false, ShotResult::Miss, 20),
    ];
    on_both(|grid| {
        for (row, hits, expected, hp) in cases {
            let mut s = test_battle(grid, &[row]);
            s.luck = Some(hits);
            let events = s.cast("D", "revolver", "x");
            assert!(events.iter().any(|event| matches!(event, Event::Shot { result, .. } if *result == expected)));
            assert_eq!(s.hp("x"), hp);
        }
    });
}

#[test]
fn a_gun_that_never_grazes_does_not_graze_the_scarred() {
    let mut s = sketch(Grid::Hex, &["H.x"])
        .hero(r#"hp: 9, sanity: 9, ap: 4, abilities: ["sling", "curse"]"#)
        .file("abilities/curse.ron", r#"(name: "", ap: 1, target: Foe, range: 2, effects: [Status("heedless", 1)])"#)
        .file(
            "abilities/sling.ron",
            r#"(name: "", ap: 1, target: Foe, range: 2, aim: (chance: 50, within: 2, falloff: 0), effects: [Harm(2)])"#,
        )
        .begin();
    s.cast("H", "curse", "x");
    let shot = odds(&s, "H", "sling", "x");
    assert_eq!((shot.hit, shot.graze), (Hp(3), Hp(0)));
}

#[test]
fn hide_turns_shots_from_afar_but_not_spells() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["ODD.e"]);
        let (far, near) = (odds(&s, "D", "revolver", "e"), odds(&s, "D2", "revolver", "e"));
        assert_eq!((far.hit, far.graze, far.blocked), (Hp(1), Hp(0), Hp(2)));
        assert_eq!((near.hit, near.graze, near.blocked), (Hp(3), Hp(1), Hp(0)));
        s.cast("O", "wither", "e");
        assert_eq!(s.hp("e"), 15);
    });
}

#[test]
fn an_empty_clip_must_be_reloaded_and_a_full_one_cannot_be() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D.x.V"]).with("D", "ammo: 1").begin();
        assert_eq!(s.try_cast("V", "reload", ()), Err(Refusal::ClipFull));
        s.cast("D", "revolver", "x");
        assert_eq!(s.try_cast("D", "revolver", "x"), Err(Refusal::NoAmmo));
        s.cast("D", "reload", ());
        assert_eq!((s.unit("D").readiness.ammo, s.ap("D")), (4, 1));
    });
}

#[test]
fn blows_and_spells_land_without_a_roll() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["xO.ox"]);
        s.cast("O", "wither", "x2");
        s.pass();
        s.cast("x", "knife", "O");
        assert_eq!((s.hp("x2"), s.hp("O")), (17, 6));
        assert!(s.battle().clone().units.iter().all(|unit| unit.rolls == Rolls::default()));
    });
}

#[test]
fn a_guard_takes_the_edge_off_blows_for_one_round() {
    on_both(|grid| {
        let mut s = test_battle(grid, &["VDx"]);
        s.cast("V", "guard", ());
        for hp in [9, 7] {
            s.pass();
            s.cast("x", "knife", "D");
            assert_eq!(s.hp("D"), hp);
            s.pass();
        }
    });
}

#[test]
fn hits_come_at_the_stated_rate() {
    for (row, chance) in [("D..x", 90), ("D.ox", 55), ("D......ox", 20)] {
        let setup = sketch(Grid::Hex, &[row]).setup();
        let hits = |&seed: &u64| {
            let mut s = TestBattle::from(Game::new(Setup { seed: Seed(seed), ..setup.clone() }));
            assert_eq!(odds(&s, "D", "revolver", "x").chance(), chance);
            s.cast("D", "revolver", "x");
            s.hp("x") == 17
        };
        // Three standard deviations are at most 67 in 2,000.
        let count = (0..2000).filter(hits).count() as i32;
        assert!((count - 20 * chance).abs() <= 67, "{count} of 2000 hit at {chance}%");
    }
}

#[test]
fn neither_a_spare_step_nor_a_friends_shot_rerolls_a_shot() {
    let results = |dawdle: bool| {
        let hit = |seed| {
            let mut s = sketch(Grid::Square, &[".D.ox.ox.A"]).seed(seed).begin();
            if dawdle {
                s.go("D", (0, 0));
                s.go("D", (1, 0));
                s.cast("A", "revolver", "x2");
            }
            s.cast("D", "revolver", "x");
            s.hp("x") < 20
        };
        (0..16).map(hit).collect::<Vec<_>>()
    };
    let plain = results(false);
    assert!(plain.contains(&true) && plain.contains(&false));
    assert_eq!(plain, results(true));
}
