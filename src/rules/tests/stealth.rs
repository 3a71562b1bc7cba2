use super::*;
use crate::testing::chase_sketch;

const YARD: [&str; 5] = [
    "......................###",
    "......................###",
    "......................###",
    "......................###",
    "D===========c=========##x",
];

fn halted(grid: Grid, rows: &[&str]) -> TestBattle {
    let mut scenario = chase_sketch(grid, rows, "").begin();
    assert!(scenario.follow().contains(&Event::Hunt(HuntEvent::Halted)));
    scenario
}

#[test]
fn travel_goes_on_past_a_sighting_and_halts_at_the_ground_that_would_wake_it() {
    on_both(|grid| {
        let scenario = halted(grid, &YARD);
        assert_eq!(
            (scenario.at("D"), scenario.is_travelling(), scenario.unit("c").readiness.unaware),
            ((9, 4), true, true)
        );
        let ground = scenario.view("D").waking_ground();
        assert_eq!([9, 10, 14, 15].map(|x| ground.contains(Cell::new(x, 4))), [false, true, true, false]);
    });
}

#[test]
fn going_round_wakes_nothing_and_costs_what_was_shown() {
    on_both(|grid| {
        let mut scenario = halted(grid, &YARD);
        let (before, leg) = (scenario.hunt().dread, scenario.view("D").leg(Goal::Round).unwrap());
        scenario.give(Command::Travel(Goal::Round)).unwrap();
        assert_eq!((scenario.at("D"), scenario.hunt().dread), ((15, 4), before + leg.dread));
        assert!(scenario.is_travelling() && scenario.unit("c").readiness.unaware);
        assert_eq!(scenario.give(Command::Travel(Goal::Round)), Err(Refusal::NothingAsleep));
        assert_eq!(halted(grid, &YARD[4..]).give(Command::Travel(Goal::Round)), Err(Refusal::NoWay));
    });
}

#[test]
fn an_ambush_slows_the_pack_and_walking_into_it_gives_it_the_first_turn() {
    on_both(|grid| {
        let mut ambush = halted(grid, &YARD);
        let full = ambush.game.mission().full_ap(&ambush.unit("c")).0;
        ambush.give(Command::Engage).unwrap();
        ambush.go("D", (10, 4));
        ambush.pass();
        assert_eq!(ambush.ap("c"), full - 1);

        let mut blunder = halted(grid, &YARD);
        blunder.follow();
        assert_eq!((blunder.battle().turn.side, blunder.ap("c")), (Side::Monsters, full));
    });
}

#[test]
fn gunfire_does_not_bring_a_second_pack_and_a_pursuit_waits_until_the_fight_is_over() {
    on_both(|grid| {
        let mut scenario = chase_sketch(grid, &["..........D=.c....g##x"], "").with("c", "hp: 50").begin();
        scenario.give(Command::Engage).unwrap();
        scenario.cast("D", "revolver", "c");
        assert!(scenario.unit("g").readiness.unaware);
        scenario.game.battle_mut().apply(&Event::Hunt(HuntEvent::Dread(crate::content::Dread(95))));
        scenario.next_round();
        assert_eq!(
            (scenario.hunt().dread.0, scenario.hunt().thresholds_reached, scenario.battle().units.len()),
            (105, 0, 4)
        );
    });
}

#[test]
fn a_choice_whose_gifts_would_all_be_wasted_is_not_offered() {
    on_both(|grid| {
        let choices =
            r#"[(label: "A", outcomes: [Heal(3), Alarm(5)]), (label: "B", outcomes: [Wound(4), Snare("slowed")])]"#;
        let site = format!(r#"(name: "Spot", text: "", lies: OnTrail, choices: {choices})"#);
        let begin = |hp| {
            chase_sketch(grid, &["!D==#x"], "").file("sites/spot.ron", &site).with("D", hp).with("x", "hp: 9").begin()
        };
        let offers = |scenario: &TestBattle| scenario.view("D").offers(scenario.view("D").finds().next().unwrap().kind);
        let mut whole = begin("ammo: 1");
        assert_eq!((offers(&whole), offers(&begin("hp: 1"))), (vec![1], vec![0, 1]));
        whole.give(Command::Visit { site: 0, choice: 1 }).unwrap();
        assert_eq!((whole.hp("x"), whole.view("D").prey_statuses().len()), (5, 1));
    });
}

#[test]
fn the_squad_cannot_tell_when_a_monster_last_noticed_it() {
    on_both(|grid| {
        let seen_after = |round: i32| {
            let mut scenario = halted(grid, &YARD);
            scenario.game.battle_mut().apply(&Event::Hunt(HuntEvent::Noticed(crate::content::Round(round))));
            scenario.view("D").hunt.clone()
        };
        assert_eq!(seen_after(0), seen_after(1));
    });
}
