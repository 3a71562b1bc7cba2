//! The viewer, driven by keys with no window.

use macroquad::input::KeyCode::{self, End, Enter, Escape, Home, L, Left, M, N, Right, Space, T, Up, V};
use macroquad::math::{Rect, vec2};

use super::*;
use crate::content::Side;
use crate::game::Game;
use crate::grid::Grid;
use crate::journal::Recording;
use crate::replay::{Verdict, verify};
use crate::testing::{on_both, play_through, sketch, test_chronicle};

/// A gunman in sight and a cultist walled away, played for `steps`.
fn recording(grid: Grid, steps: usize) -> String {
    let clock = r#"clock: [(round: 6, text: "End", happens: [Defeat])]"#;
    let mut game = Game::recorded(sketch(grid, &["DV.....g#c."]).with("g", "hp: 40").scene(clock).setup());
    std::iter::from_fn(|| game.advance()).take(steps).for_each(drop);
    game.take_lines()
}

fn viewer(grid: Grid, steps: usize) -> ViewerScreen {
    ViewerScreen::of(recording(grid, steps)).unwrap()
}

impl ViewerScreen {
    fn press(&mut self, keys: &[KeyCode]) -> Option<Next> {
        keys.iter().map(|&code| self.handle(&Input::key(code), &mut Shell::default())).last()?
    }

    fn monsters_shown(&self) -> usize {
        self.transport.playback.as_ref().unwrap().view().foes(Side::Squad).count()
    }
}

#[test]
fn playing_reaches_the_recorded_end_and_sooner_when_faster() {
    on_both(|grid| {
        let frames_to_play = |keys: &[KeyCode]| {
            let mut viewer = viewer(grid, 1000);
            viewer.press(keys);
            let frames =
                (0..100_000).take_while(|_| (viewer.transport.advance(0.02), viewer.transport.is_playing()).1).count();
            let end = Game::resume(&Recording::parse(&viewer.text).unwrap()).unwrap();
            let view = viewer.transport.playback.as_ref().unwrap().view();
            assert!(viewer.transport.is_at_end());
            assert_eq!(view.turn, end.battle().turn);
            frames
        };
        assert!(frames_to_play(&[Space]) > 2 * frames_to_play(&[Up, Up, Space]));
    });
}

#[test]
fn stepping_goes_both_ways_and_stops_at_the_ends() {
    let mut viewer = viewer(Grid::Hex, 1000);
    viewer.press(&[Left, Right, Right]);
    assert_eq!(viewer.transport.place(), (0, 2));
    viewer.press(&[Left]);
    assert_eq!(viewer.transport.place(), (0, 1));
    viewer.press(&[End, Right]);
    assert!(viewer.transport.is_at_end());
    viewer.press(&[Home, Space, Space]);
    viewer.transport.advance(60.0);
    assert_eq!(viewer.transport.place(), (0, 0), "it is paused");
}

#[test]
fn the_timeline_follows_a_drag() {
    let mut viewer = viewer(Grid::Hex, 1000);
    viewer.places = Places::new(Rect::new(0.0, 0.0, 1280.0, 720.0), false, false);
    let (from, steps) = (viewer.places.timeline.center(), viewer.transport.part().steps());
    for (by, moment) in [(5000.0, steps), (-5000.0, 0), (1.0, steps.div_ceil(2))] {
        for input in [Input::Point(from), Input::Drag { from, by: vec2(by, 0.0) }] {
            viewer.handle(&input, &mut Shell::default());
        }
        assert_eq!(viewer.transport.place(), (0, moment));
    }
}

#[test]
fn what_the_squad_never_saw_is_shown_only_once_the_game_is_over() {
    on_both(|grid| {
        let deciders = |viewer: &mut ViewerScreen| {
            let next = || viewer.transport.jump_to_decision(Way::On, None).then(|| viewer.transport.decider().unwrap());
            std::iter::from_fn(next).collect::<std::collections::BTreeSet<_>>().len()
        };
        let mut unfinished = viewer(grid, 12);
        unfinished.press(&[V]);
        assert_eq!((unfinished.monsters_shown(), deciders(&mut unfinished)), (1, 1));
        assert!(unfinished.hint.contains("once the game is over"));

        let mut over = viewer(grid, 1000);
        assert_eq!((over.monsters_shown(), deciders(&mut over)), (2, 2));
        over.press(&[Home, V]);
        assert_eq!(over.monsters_shown(), 1);
    });
}

#[test]
fn a_decision_opens_on_the_scores_that_made_it() {
    on_both(|grid| {
        let mut viewer = viewer(grid, 1000);
        viewer.press(&[N]);
        viewer.transport.explain_step();
        let decision = viewer.transport.decision().unwrap();
        assert_eq!((&*decision.unit.identity.label, viewer.pane), ("g", Pane::Decision));
        assert!(decision.is_as_recorded && !decision.explanation.stands.is_empty());
        assert!(viewer.press(&[Escape]).is_none() && viewer.pane == Pane::Log);
        assert!(matches!(viewer.press(&[Escape]), Some(Next::Back)));
    });
}

#[test]
fn taking_over_writes_a_marked_game_that_ends_at_that_step() {
    on_both(|grid| {
        let (folder, mut viewer) = (tempfile::tempdir().unwrap(), viewer(grid, 1000));
        for moment in [0, 1, 7] {
            viewer.transport.seek(moment);
            let text = read_text(&viewer.branch(folder.path()).unwrap()).unwrap();
            let mut game = Game::resume(&Recording::parse(&text).unwrap()).unwrap();
            assert_eq!(game.battle().clone(), viewer.transport.battle_replay().unwrap().at(moment));
            game.advance().unwrap();
            let journal = Journal::parse(&(text + &game.take_lines())).unwrap();
            assert_eq!(
                (journal.is_branched(), journal.steps(), verify(&journal)),
                (true, moment + 1, Verdict::Matches)
            );
        }
    });
}

#[test]
fn a_chronicle_plays_through_town_and_field_and_can_be_taken_over_in_either() {
    let (folder, text) = (tempfile::tempdir().unwrap(), play_through(test_chronicle(None, 4), true));
    let mut viewer = ViewerScreen::of(text).unwrap();
    for part in 0..viewer.transport.replay.parts.len() - 1 {
        assert_eq!((viewer.transport.place(), viewer.transport.battle_replay().is_some()), ((part, 0), part % 2 == 1));
        for moment in [0, usize::MAX] {
            viewer.transport.seek(moment);
            let journal = Journal::parse(&read_text(&viewer.branch(folder.path()).unwrap()).unwrap()).unwrap();
            assert_eq!((journal.is_branched(), verify(&journal)), (true, Verdict::Matches));
            assert_eq!(Replay::new(journal).unwrap().parts.last().unwrap().steps(), viewer.transport.place().1);
        }
        viewer.press(&[M]);
    }
    viewer.press(&[Space]);
    assert_eq!(viewer.transport.place(), (0, 0), "from the end it plays again");
    (0..20_000).for_each(|_| viewer.transport.advance(0.25));
    assert!(viewer.transport.is_at_end() && !viewer.transport.is_playing());
}

#[test]
fn keys_meant_for_the_question_never_reach_the_recording() {
    let mut viewer = viewer(Grid::Hex, 1000);
    viewer.press(&[T, End, L, V, Escape]);
    assert_eq!((viewer.transport.place(), viewer.pane, viewer.is_asking), ((0, 0), Pane::Log, false));
    assert!(viewer.press(&[End, T, Enter]).is_none(), "there is nothing to take over at the very end");
}

/// The hero could have killed the subject with one stab, ended the turn instead, and died.
fn thrown_away(grid: Grid) -> String {
    let brain = |id| format!(r#"abilities: ["{id}"], brain: [(actions: [(ability: "{id}", score: [Flat(9)])])]"#);
    let scene = sketch(grid, &["Hs"])
        .ability("stab", "target: Foe, effects: [Harm(5)]")
        .hero(&format!("hp: 2, sanity: 9, ap: 1, {}", brain("stab")))
        .subject(&format!("hp: 5, ap: 2, {}", brain("knife")));
    let mut game = Game::recorded(scene.setup());
    game.order(crate::rules::Command::EndTurn).unwrap();
    while game.advance().is_some() {}
    game.take_lines()
}

#[test]
fn a_review_opens_on_its_turning_point_and_hides_the_better_order_until_asked() {
    on_both(|grid| {
        let mut viewer = ViewerScreen::of(thrown_away(grid)).unwrap().on_last_mission(true);
        viewer.press(&[End]);
        while viewer.is_working() {
            viewer.poll_review();
            std::thread::yield_now();
        }
        let finding = viewer.review().unwrap().finding().unwrap();
        assert_eq!((viewer.transport.place(), finding.played.as_str()), ((0, 0), "End the turn"));
        assert!(!finding.is_shown && viewer.settle_review().order().is_none());
        viewer.press(&[End, KeyCode::I]);
        assert!(viewer.settle_review().order().unwrap().ability_use.is_some());
        viewer.press(&[End]);
        assert!(viewer.settle_review().order().is_none(), "it belongs to its own moment");

        viewer.act(Action::Review(ReviewAction::TryAgain));
        let folder = tempfile::tempdir().unwrap();
        let branch = Journal::parse(&read_text(&viewer.branch(folder.path()).unwrap()).unwrap()).unwrap();
        assert!(viewer.is_asking && branch.is_branched() && !branch.is_counselled() && branch.steps() == 0);
    });
}
