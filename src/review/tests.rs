use super::*;
use crate::content::Side;
use crate::grid::Grid;
use crate::journal::Journal;
use crate::replay::Replay;
use crate::rules::{Command, Event, ShotResult, observe};
use crate::testing::{Sketch, TestBattle, on_both, sketch};

/// The hero can kill the subject with one stab, and is killed by it otherwise.
fn duel(grid: Grid, stab: &str) -> Sketch {
    let brain = |ability| {
        format!(
            r#"abilities: ["{ability}"], brain: [(actions: [(ability: "{ability}", score: [Flat(9)])], approach: Nearest)]"#
        )
    };
    sketch(grid, &["Hs"])
        .ability("stab", &format!("target: Foe, {stab} effects: [Harm(5)]"))
        .hero(&format!("hp: 2, sanity: 9, ap: 1, {}", brain("stab")))
        .subject(&format!("hp: 5, ap: 2, {}", brain("knife")))
        .with_expert_rules()
}

fn finished(mut battle: TestBattle) -> Replay {
    while battle.game.advance().is_some() {}
    Replay::new(Journal::parse(&battle.game.take_lines()).unwrap()).unwrap()
}

fn reviewed(replay: &Replay) -> Review {
    let progress = Progress::default();
    let review = review(replay.mission(1).unwrap(), replay.has_secrets(), &progress).unwrap();
    assert_eq!(progress.percent(), 100);
    review
}

#[test]
fn a_won_position_that_is_thrown_away_is_a_turning_point() {
    on_both(|grid| {
        let mut battle = duel(grid, "").record();
        battle.game.order(Command::EndTurn).unwrap();
        let replay = finished(battle);
        let Review { turns, turning_points } = reviewed(&replay);
        assert_eq!(turns, [TurnChance { moment: 0, round: Round(1), percent: 100 }]);
        let [point] = &turning_points[..] else { panic!("{turning_points:?}") };
        assert_eq!((point.moment, point.loss_percent), (0, 100));
        let mission = replay.mission(1).unwrap();
        let view = observe(mission.mission(), mission.start(), Side::Squad);
        let words = [&point.played, &point.better].map(|order| order_in_words(&view, order));
        assert_eq!(words, ["End the turn", "Hero uses stab on Subject at (1, 0)"]);
    });
}

#[test]
fn the_right_order_is_not_blamed_for_a_miss_and_the_chance_is_that_of_the_shot() {
    let is_miss = |event: &Event| matches!(event, Event::Shot { result: ShotResult::Miss, .. });
    on_both(|grid| {
        let scene = duel(grid, "aim: (chance: 50, within: 1, falloff: 0, graze: 0),");
        let scene = scene
            .file("expert.ron", &include_str!("../../tests/data/expert.ron").replace("playouts: 12", "playouts: 400"));
        let missed = (0..).find_map(|seed| {
            let mut battle = scene.clone().seed(seed).record();
            battle.cast("H", "stab", "s").iter().any(is_miss).then_some(battle)
        });
        let review = reviewed(&finished(missed.unwrap()));
        assert!((42..=58).contains(&review.turns[0].percent) && review.turning_points.is_empty(), "{review:?}");
    });
}

#[test]
fn walking_into_what_could_not_be_known_is_no_turning_point_and_an_unfinished_game_does_not_give_it_away() {
    let lurker = r#"hp: 50, ap: 6, abilities: ["knife"], brain: [(actions: [(ability: "knife", score: [Flat(9)])])]"#;
    on_both(|grid| {
        let scene = |row| {
            let scene = sketch(grid, &[row]).hero("hp: 2, sanity: 9, ap: 4, sight: 1, brain: [()]").subject(lurker);
            let mut battle =
                scene.scene(r#"clock: [(round: 4, text: "", happens: [Defeat])]"#).with_expert_rules().record();
            battle.go("H", (1, 0));
            battle
        };
        assert_eq!(reviewed(&finished(scene("H....s....."))).turning_points, []);
        let [near, far] = ["H....s.....", "H.........s"]
            .map(|row| reviewed(&Replay::new(Journal::parse(&scene(row).game.take_lines()).unwrap()).unwrap()));
        assert_eq!(near, far);
    });
}

#[test]
fn a_review_can_be_called_off() {
    let (replay, progress) = (finished(duel(Grid::Hex, "").record()), Progress::default());
    progress.cancel();
    assert_eq!(review(replay.mission(1).unwrap(), false, &progress), None);
}
