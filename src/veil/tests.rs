use super::{EventFeed, VeiledGame};
use crate::game::Game;
use crate::rules::{Command, Event};
use crate::testing::{on_both, reactive_skirmishes, sketch};

#[test]
fn a_feed_hands_out_the_same_whatever_goes_on_out_of_sight() {
    on_both(|grid| {
        let seen = |far_side: &str| {
            let mut game = VeiledGame::from(Game::new(sketch(grid, &[format!("D..c#{far_side}")]).setup()));
            let (mut feed, mut log) = (game.feed(), Vec::new());
            feed.push(game.order(Command::EndTurn).unwrap());
            while let Some(step) = game.advance() {
                feed.push(step);
            }
            let foretold: Vec<_> = feed.upcoming().cloned().collect();
            let seen: Vec<_> =
                std::iter::from_fn(|| feed.next_seen(&mut log)).map(|it| (it.event, it.before.units.clone())).collect();
            assert!(seen.iter().map(|(event, _)| event).eq(&foretold));
            assert!(foretold.iter().any(|event| matches!(event, Event::HpChanged { .. })));
            assert!(game.setup_once_over().is_none());
            (seen, log)
        };
        assert_eq!(seen("....c..c.c"), seen("x........."));
    });
}

#[test]
fn an_unveiled_feed_hands_out_every_event() {
    for skirmish in reactive_skirmishes(3) {
        let mut game = Game::new(skirmish.sketch.setup());
        let (mut feed, mut all) = (EventFeed::unveiled(game.mission(), game.battle().clone()), Vec::new());
        for step in std::iter::from_fn(|| game.advance()).take(40) {
            all.extend(step.events.clone());
            feed.push(step.into());
        }
        assert!(!all.is_empty() && std::iter::from_fn(|| feed.next_seen(&mut Vec::new())).map(|it| it.event).eq(all));
    }
}

#[test]
fn a_trigger_has_a_line_of_its_own_only_if_no_result_names_it() {
    on_both(|grid| {
        let bursts = |row: &str| {
            let mut s = sketch(grid, &[row]).classic("bloater").with("s", "hp: 1").begin();
            let (mut feed, mut log) = (EventFeed::new(s.game.mission(), s.battle().clone()), Vec::new());
            feed.queue.extend(s.cast("O", "wither", "s"));
            while feed.next_seen(&mut log).is_some() {}
            let lines = log.into_iter().map(|line| line.into_iter().map(|(_, text)| text).collect::<String>());
            lines.filter(|line| line.contains("Burst")).collect::<Vec<_>>()
        };
        assert_eq!(bursts("O..sx"), ["Subject's Burst hits Dummy: -4 HP."]);
        assert_eq!(bursts("O..s.x"), ["Subject's Burst is set off by the fall."]);
    });
}
