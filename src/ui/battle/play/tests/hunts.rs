//! Travel, points of interest, and the end of a fight in a hunt.

use super::*;

#[test]
fn the_phases_of_a_trail_open_only_once_the_hunt_is_over() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["D====...x"], ""));
        let phases = Action::Open(Dialog::TrailPhases);
        controller.does(&[phases]);
        assert_eq!(controller.dialog(), None);
        controller.does(&[Action::Open(Dialog::Log), phases]);
        assert_eq!(controller.dialog(), Some(Dialog::Log));
        controller.game.play_to_the_end();
        controller.does(&[phases]);
        assert_eq!(controller.dialog(), Some(Dialog::TrailPhases));
    });
}

#[test]
fn after_the_last_kill_of_a_hunts_fight_play_goes_on_by_itself() {
    on_both(|grid| {
        for (row, goes_on) in [("O.c===.#x", true), ("O.c.c=.#x", false)] {
            let mut controller = sit(&hunt_sketch(grid, &[row], "").with("c", "hp: 1"));
            controller.does(&[Action::Engage, click(2, 0)]);
            assert_eq!((controller.game.view().is_travelling(), controller.dialog()), (goes_on, None), "{row}");
        }
    });
}

#[test]
fn the_key_that_follows_the_trail_makes_no_choice_at_a_fork_or_before_a_sleeping_pack() {
    on_both(|grid| {
        let fork = fork_sketch(grid, ".............", "...........", "");
        for (scene, titles) in [
            (fork, ["Take the longer way", "Take the shorter way"]),
            (
                chase_sketch(grid, &["..........##", "..........##", "..........##", "D====c====#x"], ""),
                ["Ambush", "Go round"],
            ),
        ] {
            let mut controller = sit(&scene);
            controller.does(&[Action::FollowTrail]);
            let halt = controller.unit("D").at;
            controller.does(&[Action::FollowTrail, Action::Confirm]);
            assert_eq!((controller.unit("D").at, controller.controls.refusal), (halt, Some(Refusal::Undecided)));
            controller.look(Focus::Slot(1));
            assert_eq!(
                controller.preview().travel_options.iter().map(|it| it.title.as_str()).collect::<Vec<_>>(),
                titles
            );
            assert!(controller.preview().journey.is_some());
            controller.does(&[Action::Slot(1)]);
            assert!(controller.unit("D").at.x > halt.x + 4);
        }
    });
}

#[test]
fn one_click_walks_to_a_point_of_interest_and_offers_its_choices() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["D===!.#x"], "Spoils(7)"));
        assert_eq!(controller.pointing_at(4, 0).journey.as_ref().unwrap().dread.0, 3);
        controller.does(&[click(4, 0)]);
        assert_eq!(controller.dialog(), Some(Dialog::Site(0)));
        controller.does(&[Action::Confirm, Action::FollowTrail, Action::Slot(0)]);
        assert_eq!((controller.dialog(), controller.playback.news().len()), (Some(Dialog::SiteResult), 2));
        controller.does(&[Action::Confirm]);
        assert_eq!((controller.dialog(), controller.unit("D").at), (None, Cell::new(3, 0)));
    });
}

#[test]
fn an_ambush_shuts_the_dialog_and_is_played_out() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["!D......#x"], r#"Ambush(["cultist"])"#));
        let before = controller.unit("D").body.hp;
        controller.does(&[click(0, 0), Action::Slot(0)]);
        assert!(
            controller.dialog().is_none() && controller.unit("D").body.hp < before && controller.unit("D").can_act()
        );
    });
}
