//! What a side remembers, and that its observation holds nothing more.

use super::*;
use crate::testing::{hunt_sketch, skirmishes};

const BLAZE: &str = r#"clock: [(round: 2, text: "", happens: [Hazard("fire", (6, 0), 4)])]"#;

#[test]
fn a_hazard_that_comes_into_view_on_the_way_stops_the_walk() {
    on_both(|grid| {
        let scene = sketch(grid, &["H........x"]).hero("hp: 9, sanity: 9, ap: 9, sight: 2").scene(BLAZE);

        let mut s = scene.begin();
        s.go("H", (2, 0));
        s.go("H", (4, 0));
        s.go("H", (0, 0));
        s.next_round();
        s.go("H", (7, 0));
        assert_eq!((s.at("H"), s.hp("H"), s.ap("H")), ((3, 0), 9, 6));
        // Once it is known, the choice is the player's.
        s.go("H", (5, 0));
        assert_eq!(s.hp("H"), 6);
    });
}

#[test]
fn one_who_is_passing_a_friend_turns_back_rather_than_step_into_it() {
    on_both(|grid| {
        // `D` is down, so it sees nothing of the fire beside it.
        let scene = sketch(grid, &["..H.D....#x"]).hero("hp: 9, sanity: 9, ap: 9, sight: 1").with("D", "hp: 0");
        let mut s = scene.scene(BLAZE).begin();
        for x in [3, 5, 2] {
            s.go("H", (x, 0));
        }
        s.next_round();
        s.go("H", (6, 0));
        assert_eq!((s.at("H"), s.hp("H")), ((3, 0), 9));
    });
}

#[test]
fn a_hazard_is_remembered_out_of_sight_until_its_time_is_up() {
    on_both(|grid| {
        let mut s = sketch(grid, &[".D/.....#x"]).scene(BLAZE).begin();
        s.next_round();
        s.cast("D", "close_door", (2, 0));
        for known in [3, 3, 3, 0] {
            s.next_round();
            assert_eq!(s.view("D").hazards.len(), known);
        }
    });
}

#[test]
fn a_foe_that_dies_unseen_is_remembered_until_its_cell_is_seen() {
    on_both(|grid| {
        let mut s = sketch(grid, &["O/.x.#x"]).with("x", "hp: 1").begin();
        let monster = s.id("x");
        s.cast("O", "balefire", (4, 0));
        s.cast("O", "close_door", (1, 0));
        let before = s.view("O").unit(monster).cloned();
        s.next_round();
        assert!(s.find("x").is_none() && before.is_some());
        assert_eq!(s.view("O").unit(monster).cloned(), before);
        s.cast("O", "open_door", (1, 0));
        assert_eq!(s.view("O").unit(monster), None);
    });
}

#[test]
fn monsters_do_not_go_on_hunting_an_investigator_who_died_out_of_their_sight() {
    on_both(|grid| {
        let mut s = sketch(grid, &["VO.#x"]).with("V", "hp: 1").begin();
        let veteran = s.id("V");
        assert!(s.view("x").unit(veteran).is_some());
        s.cast("O", "balefire", (0, 0));
        for _ in 0..6 {
            s.next_round();
        }
        assert!(s.find("V").is_none() && s.view("x").unit(veteran).is_none());
    });
}

#[test]
fn being_spotted_by_something_unseen_does_not_show() {
    on_both(|grid| {
        let view = |sight: i32| {
            let scene = sketch(grid, &["x#.H......s"]).hero("hp: 9, sanity: 9, ap: 4, sight: 2");
            let mut s = scene.subject(&format!("hp: 9, ap: 1, sight: {sight}")).begin();
            s.go("H", (5, 0));
            (s.unit("H").track, imagine(&s.view("H")))
        };
        let ((unnoticed, one), (spotted, other)) = (view(1), view(15));
        assert!(unnoticed != spotted && one == other);
    });
}

#[test]
fn an_observation_has_no_map_placements_or_unseen_trail() {
    on_both(|grid| {
        let s = hunt_sketch(grid, &["D===============!x"], "Clue").begin();
        let view = s.view("D");
        let (scene, layout) = (view.mission.scene(), view.mission.hunt().unwrap().0);
        assert!(scene.map.is_empty() && layout.trail.is_empty() && layout.sites.is_empty());
        assert_eq!((scene.units.len(), view.units.len(), view.mission.scene_id()), (1, 1, ""));
        assert_eq!((view.marks().count(), view.finds().count()), (10, 0));
        assert!(Side::BOTH.iter().all(|&side| view.knowledge(side).chart == view.board));
    });
}

#[test]
fn the_list_of_commands_holds_all_that_is_legal_and_nothing_else() {
    let (mut listed, mut tried) = (0, 0);
    for mut skirmish in skirmishes(8) {
        let mut game = crate::game::Game::new(skirmish.sketch.setup());
        for _ in 0..8 {
            let legal = game.view(game.battle().deciding_side()).legal_commands();
            let is_accepted = |command| {
                execute(game.mission(), &mut game.battle().clone(), command, &mut game.setup().dice()).is_ok()
            };
            assert!(legal.iter().step_by(7).all(is_accepted));
            let random_command = skirmish.random_command(&game);
            if game.battle().decider() == Decider::Squad {
                assert_eq!(legal.contains(&random_command), is_accepted(&random_command), "{random_command:?}");
                tried += 1;
            }
            listed += legal.len();
            let Some(step) = game.advance() else { break };
            assert!(
                legal.contains(&step.command)
                    || matches!(step.command, Command::Finish { .. } | Command::Perform { .. })
            );
        }
    }
    assert!(listed > 2000 && tried > 20, "{listed} commands, {tried} whims");
}
