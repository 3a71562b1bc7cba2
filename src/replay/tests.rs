//! Seeking in a recording, its marks, and its story.

use rand::RngExt;

use super::{Replay, ReplayPart};
use crate::game::Game;
use crate::game::tests::{next_step, resumed};
use crate::journal::{self, Journal};
use crate::testing::{on_both, play_through, sketch, skirmishes, test_chronicle};
use crate::transcript::story;

fn replay(text: &str) -> Replay {
    Replay::new(Journal::parse(text).unwrap()).unwrap()
}

fn prose(text: &str) -> Vec<String> {
    story(&replay(text)).into_iter().map(|passage| passage.text).collect()
}

#[test]
fn any_moment_is_the_state_that_play_had_and_that_its_line_resumes_to() {
    let (mut undone, mut longest) = (0, 0);
    for mut skirmish in skirmishes(16) {
        let mut game = Game::recorded(skirmish.sketch.setup());
        let mut states = vec![game.battle().clone()];
        while next_step(&mut game, &mut skirmish).is_some() {
            if skirmish.rng.random() && game.undo() {
                undone += 1;
            } else {
                states.push(game.battle().clone());
            }
        }
        let text = game.take_lines();
        let ReplayPart::Battle(battle_replay) = &replay(&text).parts[0] else { panic!("it is no battle") };
        assert_eq!((0..=battle_replay.steps()).map(|moment| battle_replay.at(moment)).collect::<Vec<_>>(), states);
        for moment in (0..=battle_replay.steps()).step_by(9) {
            assert_eq!(resumed(&journal::branch(&text, battle_replay.line(moment))).battle().clone(), states[moment]);
        }
        let decisions: Vec<_> =
            (0..battle_replay.steps()).filter_map(|moment| battle_replay.decision(moment, true)).collect();
        assert!(!decisions.is_empty() && decisions.iter().all(|decision| decision.is_as_recorded));
        longest = longest.max(battle_replay.steps());
    }
    assert!(undone > 3 && longest > 64, "{undone} undone, and at most {longest} steps");
}

#[test]
fn rounds_deaths_and_breaks_are_marked() {
    on_both(|grid| {
        let clock = r#"clock: [(round: 2, text: "A bell", happens: [Dread(2)])]"#;
        let mut s = sketch(grid, &["Vx..x.D"]).with("x", "hp: 1").with("D", "sanity: 1").scene(clock).record();
        s.cast("V", "shotgun", "x");
        s.monsters_play();
        let ReplayPart::Battle(battle_replay) = &replay(&s.game.take_lines()).parts[0] else {
            panic!("it is no battle")
        };
        let marks: Vec<_> = battle_replay.marks(false).map(|mark| mark.text.as_str()).collect();
        assert_eq!(marks, ["Dummy dies", "Round 2", "Detective breaks"]);
        let wounds = |moment| battle_replay.wounds(moment, false).map(|wound| wound.at).collect::<Vec<_>>();
        assert_eq!((wounds(0), wounds(1)), (vec![], vec![(1, 0).into()]));
        assert_eq!((battle_replay.remains(0, false), battle_replay.remains(1, false)), (vec![], vec![(1, 0).into()]));
    });
}

#[test]
fn a_story_runs_deeds_together_and_leaves_out_footwork_and_what_was_undone() {
    on_both(|grid| {
        let clock = r#"clock: [(round: 2, text: "A bell", happens: [Dread(1)])]"#;
        let mut s = sketch(grid, &["Dx.x", "O..."]).with("x", "hp: 1").scene(clock).record();
        s.go("O", (1, 1));
        assert!(s.game.undo());
        s.cast("O", "wither", "x");
        s.monsters_play();
        assert_eq!(
            prose(&s.game.take_lines()),
            [
                "It falls to the Detective and the Occultist.",
                "Round 1",
                "The Occultist's Wither kills the first Dummy. The Occultist pays the price (-1 sanity).",
                "Round 2",
                "A bell. The Detective and the Occultist are shaken (-1 sanity).",
                "There the story stands, unfinished.",
            ]
        );
    });
}

#[test]
fn a_chronicle_is_told_from_its_prologue_to_its_score() {
    let told = prose(&play_through(test_chronicle(None, 4), false));
    let place = |start: &str| told.iter().position(|text| text.starts_with(start)).expect(start);
    assert!(["It begins.", "Night 1 of 2", "Round 1", "Night 2 of 2", "Score: "].map(place).is_sorted(), "{told:#?}");
    assert!(told.iter().all(|text| !text.contains("something") && !text.contains('[')), "{told:#?}");
}
