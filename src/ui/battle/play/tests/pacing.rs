//! What is shown and heard, and when input waits for it.

use super::*;

#[test]
fn a_boss_makes_its_entrance_at_the_start_only_if_it_is_in_sight() {
    on_both(|grid| {
        for (row, enters) in [("D..e", true), ("D.#e", false)] {
            assert_eq!(sit(&sketch(grid, &[row]).scene(r#"objective: Slay("e")"#)).playback.is_busy(), enters);
        }
    });
}

#[test]
fn a_key_pressed_in_the_monsters_turn_only_hurries_it() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D.......c"]));
        for action in [Action::Confirm, Action::Confirm, click(1, 0)] {
            controller.act(action);
        }
        assert_eq!(
            (controller.round(), controller.unit("D").at, controller.playback.is_busy()),
            (2, Cell::new(0, 0), false)
        );
    });
}

#[test]
fn a_click_during_ones_own_move_is_not_lost() {
    on_both(|grid| {
        let mut controller = room(grid);
        controller.act(click(1, 0));
        assert!(controller.playback.is_busy());
        controller.act(click(2, 0));
        assert_eq!(controller.unit("D").at, Cell::new(2, 0));
    });
}

#[test]
fn what_the_squad_cannot_see_takes_no_time_and_leaves_no_line_and_makes_no_sound() {
    on_both(|grid| {
        let frames_and_log = |far_side: &str| {
            let mut controller = sit(&sketch(grid, &[format!("D.#{far_side}")]));
            controller.act(Action::Confirm);
            controller.act(Action::Confirm);
            let frames =
                std::iter::from_fn(|| controller.playback.is_busy().then(|| controller.playback.advance(0.02))).count();
            (frames, controller.playback.log().to_vec(), controller.playback.take_noises())
        };
        assert_eq!(frames_and_log("....c..c.c"), frames_and_log("x........."));
    });
}

#[test]
fn a_monster_in_sight_is_heard_in_its_own_voice_even_at_instant_speed() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D..c"]));
        controller.does(&[Action::Confirm]);
        controller.act(Action::Confirm);
        controller.playback.rush(0.0);
        assert!(!controller.playback.is_busy());
        let noises = controller.playback.take_noises();
        assert!(
            noises.iter().any(|(sound, _)| matches!(sound, Sound::Voice { id, .. } if id == "cultist")),
            "{noises:?}"
        );
        assert_eq!(controller.playback.take_noises(), []);
    });
}

#[test]
fn the_result_waits_for_the_last_blow_and_offers_another_go() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["O..x"]).with("x", "hp: 1"));
        assert_eq!(controller.act(Action::Leave(Leave::SameSeed)), None);
        controller.act(click(3, 0));
        assert_eq!(controller.dialog(), None);
        controller.does(&[Action::Confirm]);
        assert_eq!(controller.dialog(), Some(Dialog::Result));
        assert_eq!(controller.act(Action::Leave(Leave::SameSeed)), Some(Leave::SameSeed));
    });
}
