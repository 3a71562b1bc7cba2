//! Whole chronicles, over the short one in `tests/data/chronicle`.

use super::*;
use crate::chronicle::{Order, Standing};
use crate::testing::{play_through, saga};

fn resumed_chronicle(text: &str) -> (Campaign, Option<Game>) {
    let Journal::Chronicle(annals) = Journal::parse(text).unwrap() else { panic!("it is a battle") };
    Campaign::resume(&annals).unwrap()
}

#[test]
fn resuming_after_every_line_gives_the_same_chronicle_as_never_stopping() {
    on_both(|grid| {
        let whole = play_through(saga(grid, 3), false);
        assert_eq!((verdict(&whole), whole.matches("\nMission(").count()), (Verdict::Matches, 4));
        let lines: Vec<_> = whole.split_inclusive('\n').collect();
        let first = lines.iter().position(|line| line.starts_with("Begin(")).unwrap();
        // Every line in town and at a mission's edges, and a few of the steps between.
        let is_tried =
            |&kept: &usize| kept % 16 == 0 || lines[kept - 1..=kept].iter().any(|line| !line.starts_with("Step("));
        for kept in (first + 1..lines.len()).filter(is_tried) {
            let (mut campaign, afield) = resumed_chronicle(&lines[..kept].concat());
            let next = match afield {
                Some(mut game) if game.battle().turn.ending.is_none() => game.advance().map(|_| game.take_lines()),
                Some(mut game) => campaign.come_home(&mut game).map(|_| campaign.take_lines()),
                None if campaign.chronicle().deal().is_some() => Some(campaign.sortie().unwrap().take_lines()),
                None => campaign.advance().map(|_| campaign.take_lines()),
            };
            assert_eq!(next.as_deref(), Some(lines[kept]), "after line {kept}");
        }
    });
}

#[test]
fn a_changed_purse_or_score_or_monster_is_caught_and_named() {
    let text = play_through(saga(Grid::Hex, 3), true);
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
    let mut campaign = Campaign::recorded(saga(None, 3));
    let (before, _) = (campaign.chronicle().clone(), campaign.take_lines());
    assert!([Order::Embark(9), Order::Return].into_iter().all(|order| campaign.order(order).is_err()));
    assert_eq!((campaign.take_lines().as_str(), campaign.chronicle()), ("", &before));
}

#[test]
fn withdrawing_loses_the_case_and_whoever_is_down() {
    on_both(|grid| {
        let mut campaign = Campaign::new(saga(grid, 3));
        campaign.order(Order::Embark(0)).unwrap();
        let mut game = campaign.sortie().unwrap();
        assert_eq!(campaign.come_home(&mut game), None, "it is not over");
        let down = Event::HpChanged { unit: UnitId(1), hp: crate::content::Hp(0), cause: rules::Cause::Crash };
        game.battle_mut().apply(&down).unwrap();
        game.order(Command::Withdraw).unwrap();
        let after = campaign.come_home(&mut game).unwrap().after;
        let standings: Vec<_> = after.members.iter().map(|member| member.standing).collect();
        assert_eq!(standings, [Standing::Out, Standing::Dead, Standing::Out, Standing::Stranger]);
        assert_eq!((after.funds.0, after.awakening.0), (100, 3));
    });
}

#[test]
fn each_mission_has_dice_of_its_own() {
    let Journal::Chronicle(annals) = Journal::parse(&play_through(saga(None, 3), false)).unwrap() else { panic!() };
    let missions = annals.leaves.iter().filter_map(|(_, leaf)| match leaf {
        journal::Leaf::Mission(recording) => Some(recording.setup.dice().mission),
        journal::Leaf::Town(..) => None,
    });
    assert_eq!(missions.collect::<Vec<_>>(), [1, 2, 3, 4]);
}
