//! Whole chronicles, over the short one in `tests/data/chronicle`.

use super::*;
use crate::chronicle::{Availability, Order};
use crate::replay::Verdict;
use crate::rules::UnitId;
use crate::testing::{play_through, test_chronicle};

fn resumed_chronicle(text: &str) -> (ChronicleSession, Option<Game>) {
    let Journal::Chronicle(chronicle_recording) = Journal::parse(text).unwrap() else { panic!("it is a battle") };
    ChronicleSession::resume(&chronicle_recording).unwrap()
}

#[test]
fn resuming_after_every_line_gives_the_same_chronicle_as_never_stopping() {
    on_both(|grid| {
        let whole = play_through(test_chronicle(grid, 3), false);
        assert_eq!((verdict(&whole), whole.matches("\nMission(").count()), (Verdict::Matches, 4));
        let lines: Vec<_> = whole.split_inclusive('\n').collect();
        let first = lines.iter().position(|line| line.starts_with("Begin(")).unwrap();
        // Every line in town and at a mission's edges, and a few of the steps between.
        let is_tried =
            |&kept: &usize| kept % 16 == 0 || lines[kept - 1..=kept].iter().any(|line| !line.starts_with("Step("));
        for kept in (first + 1..lines.len()).filter(is_tried) {
            let (mut session, current_game) = resumed_chronicle(&lines[..kept].concat());
            let next = match current_game {
                Some(mut game) if game.battle().turn.ending.is_none() => game.advance().map(|_| game.take_lines()),
                Some(mut game) => session.finish_mission(&mut game).map(|_| session.take_lines()),
                None if session.chronicle().open_case().is_some() => {
                    Some(session.start_mission().unwrap().take_lines())
                }
                None => session.advance().map(|_| session.take_lines()),
            };
            assert_eq!(next.as_deref(), Some(lines[kept]), "after line {kept}");
        }
    });
}

#[test]
fn a_changed_purse_or_score_or_monster_is_caught_and_named() {
    let text = play_through(test_chronicle(Grid::Hex, 3), true);
    assert_eq!(verdict(&text), Verdict::Matches);
    for (old, new, named) in
        [("funds:", "funds:1", "funds"), ("points:", "points:1", "score"), ("hp: ", "hp: 1", "scene has")]
    {
        let at = text.rfind(old).unwrap();
        let Verdict::Diverges { cause, .. } = verdict(&format!("{}{new}{}", &text[..at], &text[at + old.len()..]))
        else {
            panic!("{new} went unnoticed");
        };
        assert!(cause.contains(named), "{cause}");
    }
}

#[test]
fn a_refused_order_leaves_no_trace() {
    let mut session = ChronicleSession::recorded(test_chronicle(None, 3));
    let (before, _) = (session.chronicle().clone(), session.take_lines());
    assert!([Order::Embark(9), Order::Return].into_iter().all(|order| session.order(order).is_err()));
    assert_eq!((session.take_lines().as_str(), session.chronicle()), ("", &before));
}

#[test]
fn withdrawing_loses_the_case_and_whoever_is_down() {
    on_both(|grid| {
        let mut session = ChronicleSession::new(test_chronicle(grid, 3));
        session.order(Order::Embark(0)).unwrap();
        let mut game = session.start_mission().unwrap();
        assert_eq!(session.finish_mission(&mut game), None, "it is not over");
        let down = Event::HpChanged { unit: UnitId(1), hp: crate::content::Hp(0), cause: rules::Cause::Crash };
        game.battle_mut().apply(&down).unwrap();
        game.order(Command::Withdraw).unwrap();
        let after = session.finish_mission(&mut game).unwrap().after;
        let availabilities: Vec<_> = after.members.iter().map(|member| member.availability).collect();
        assert_eq!(availabilities, [Availability::Out, Availability::Dead, Availability::Out, Availability::Stranger]);
        assert_eq!((after.funds.0, after.awakening.0), (100, 3));
    });
}

#[test]
fn each_mission_has_dice_of_its_own() {
    let Journal::Chronicle(chronicle_recording) =
        Journal::parse(&play_through(test_chronicle(None, 3), false)).unwrap()
    else {
        panic!()
    };
    let missions = chronicle_recording.entries.iter().filter_map(|(_, entry)| match entry {
        journal::ChronicleEntry::Mission(recording) => Some(recording.setup.dice().mission),
        journal::ChronicleEntry::Town(..) => None,
    });
    assert_eq!(missions.collect::<Vec<_>>(), [1, 2, 3, 4]);
}

#[test]
fn a_campaign_with_bargains_dilemmas_and_tiers_is_saved_verified_and_retold() {
    let mut all = String::new();
    for (grid, seed) in crate::testing::GRIDS.into_iter().cycle().zip(0..4) {
        let text = play_through(crate::testing::test_campaign(grid, seed).at_tier(2).unwrap(), seed == 0);
        assert_eq!(verdict(&text), Verdict::Matches);
        let (session, _) = resumed_chronicle(&text);
        let (setup, end) = (session.setup(), session.chronicle());
        assert_eq!((setup.tier, crate::narration::ending::retelling(setup, end).len()), (2, end.chapter.0 + 1));
        all += &text;
    }
    assert!(all.contains("command:Bargain(") && all.contains("order:Decide("));
}
