use super::*;
use crate::content::Side;
use crate::game::Game;
use crate::testing::{Sketch, on_both, sketch, skirmishes};
use crate::ui::battle::stage::{Comfort, Pose, Snapshot as Frame};

const EVERYTHING: Comfort = Comfort { motion: true, flashes: true };

/// The computer plays both sides to the end, and none of it has been shown yet.
fn queued(sketch: &Sketch) -> Playback {
    let mut game = Game::new(sketch.setup());
    let mut playback = Playback::new(EventFeed::new(game.mission(), game.battle().clone()));
    for step in std::iter::from_fn(|| game.advance()).take(400) {
        playback.push(step.into());
    }
    playback
}

fn watch(playback: &mut Playback, mut look: impl FnMut(&Playback, Frame)) {
    while playback.is_moving() {
        playback.advance(0.04);
        look(playback, playback.stage.snapshot(EVERYTHING));
    }
}

#[test]
fn a_battle_that_is_skipped_ends_with_the_same_figures_and_marks_as_one_that_is_watched() {
    let mut marks = 0;
    for skirmish in skirmishes(6) {
        let [mut watched, mut skipped] = [(); 2].map(|()| queued(&skirmish.sketch));
        watch(&mut watched, |playback, frame| {
            // No figure stands for a monster that the squad does not know of.
            let known = |unit| playback.view().unit(unit).is_some();
            assert!(frame.actors.iter().all(|actor| actor.leaving.is_some() || known(actor.figure.unit)));
        });
        skipped.skip();
        assert!(!skipped.is_moving());
        let [watched, skipped] = [watched, skipped].map(|playback| {
            let frame = playback.stage.snapshot(EVERYTHING);
            let figures: Vec<_> = frame.actors.iter().map(|actor| (actor.figure, actor.at, actor.pose)).collect();
            (figures, frame.decals.iter().map(|decal| decal.what).collect::<Vec<_>>())
        });
        assert_eq!(watched, skipped);
        marks += watched.1.len();
    }
    assert!(marks > 0);
}

#[test]
fn a_monster_winds_up_before_its_blow_and_its_victim_goes_down_in_the_spotlight() {
    on_both(|grid| {
        let mut playback = queued(&sketch(grid, &["Dc#V"]).with("D", "hp: 1").with("c", "hp: 99"));
        let victim = playback.view().unit_at(Cell::new(0, 0)).unwrap().id;
        let (mut has_wound_up, mut has_knelt) = (false, false);
        watch(&mut playback, |playback, frame| {
            let stands = playback.view().unit(victim).is_some_and(Unit::stands);
            has_wound_up |=
                stands && frame.actors.iter().any(|it| it.figure.side == Side::Monsters && it.pose.arm < -0.8);
            has_knelt |= frame.spotlight.is_some_and(|(spotlight, _)| spotlight.unit == victim)
                && frame.actors.iter().any(|it| it.figure.unit == victim && it.pose == Pose::DOWN);
        });
        assert!(has_wound_up && has_knelt, "{has_wound_up} {has_knelt}");
    });
}

#[test]
fn only_the_monster_to_be_slain_makes_an_entrance() {
    on_both(|grid| {
        let captions = [r#"objective: Slay("c")"#, "objective: DestroyAll"].map(|objective| {
            let mut playback = queued(&sketch(grid, &["D.+.c"]).scene(objective));
            let mut is_named = false;
            watch(&mut playback, |playback, _| {
                is_named |= playback.stage.caption().is_some_and(|it| it.0 == "Cultist");
            });
            is_named
        });
        assert_eq!(captions, [true, false]);
    });
}

#[test]
fn a_boss_that_was_heard_of_before_it_was_seen_still_makes_one_entrance() {
    on_both(|grid| {
        let mut s = sketch(grid, &["D.+.x"]).scene(r#"objective: Slay("x")"#).begin();
        let boss = s.game.battle_mut().units.last_mut().unwrap();
        boss.track = boss.last_glimpse();
        let mut playback = Playback::new(EventFeed::new(s.game.mission(), s.battle().clone()));
        let mut entrances = Vec::new();
        for _ in 0..2 {
            let track = |track| Event::Tracked { unit: s.id("x"), track };
            let events = vec![track(crate::rules::Track::Seen), track(s.unit("x").track)];
            let (by, command) = (crate::journal::Author::Computer, crate::rules::Command::EndTurn);
            playback.push(crate::journal::Step { by, command, events }.into());
            let mut is_named = false;
            watch(&mut playback, |playback, _| is_named |= playback.stage.caption().is_some());
            entrances.push(is_named);
        }
        assert_eq!(entrances, [true, false]);
    });
}

#[test]
fn what_the_classics_do_is_named_over_the_board() {
    on_both(|grid| {
        let scenes = [
            ("bloater", "D...s", "Burst!"),
            ("stargazer", "D....s", "Starfall"),
            ("mesmerist", "DV::.s", "Enthralled"),
        ];
        for (kind, row, expected) in scenes {
            let sketch = sketch(grid, &[row]).classic(kind);
            let sketch = if kind == "bloater" { sketch } else { sketch.subject(&format!("extends: {kind:?}, hp: 60")) };
            let (mut playback, mut is_named) = (queued(&sketch), false);
            watch(&mut playback, |_, frame| is_named |= frame.words.iter().any(|word| word.what.text == expected));
            assert!(is_named, "{kind}");
        }
    });
}

#[test]
fn a_rush_crosses_the_ground_and_a_teleport_does_not() {
    on_both(|grid| {
        for (fields, crosses) in
            [("target: Foe, effects: [Dash]", true), ("target: FreeCell, effects: [Teleport]", false)]
        {
            let hero = r#"hp: 8, sanity: 8, ap: 4, abilities: ["go"]"#;
            let mut s = sketch(grid, &["H....x"]).hero(hero).ability("go", &format!("range: 5, {fields}")).begin();
            let mut playback = Playback::new(EventFeed::new(s.game.mission(), s.battle().clone()));
            let ability_use = if crosses { s.ability_use("go", "x") } else { s.ability_use("go", (4, 0)) };
            let order = s.move_order("H", (0, 0), Some(ability_use));
            playback.push(s.game.order(order).unwrap().into());
            let mut was_between = false;
            watch(&mut playback, |_, frame| was_between |= frame.actors.iter().any(|it| (0.5..3.5).contains(&it.at.x)));
            assert_eq!((s.at("H"), was_between), ((4, 0), crosses));
        }
    });
}
