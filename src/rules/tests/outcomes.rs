use super::*;
use crate::testing::{Sketch, hunt_sketch};

/// The squad stands beside a point of interest, with the prey walled off.
fn spot(grid: Grid, outcomes: &str) -> Sketch {
    hunt_sketch(grid, &["!DA..............#x"], outcomes).with("D", "hp: 2, sanity: 2").with("A", "hp: 5, sanity: 5")
}

fn visited(grid: Grid, outcomes: &str) -> TestBattle {
    let mut scenario = spot(grid, outcomes).begin();
    scenario.visit();
    scenario
}

#[test]
fn travel_stops_at_the_sight_of_a_point_of_interest_which_is_visited_from_beside_it_and_once() {
    on_both(|grid| {
        let mut scenario = hunt_sketch(grid, &["D==============!===#x"], "Spoils(5)").begin();
        let visit = Command::Visit { site: 0, choice: 0 };
        assert_eq!((scenario.view("D").finds().count(), scenario.give(visit.clone())), (0, Err(Refusal::WrongTarget)));
        scenario.follow();
        assert_eq!((scenario.view("D").finds().count(), scenario.give(visit.clone())), (1, Err(Refusal::OutOfRange)));
        scenario.follow();
        assert_eq!(scenario.at("D"), (12, 0), "it pauses again before walking past");
        scenario.travel((15, 0));
        assert_eq!(
            (scenario.at("D"), scenario.give(Command::Visit { site: 0, choice: 1 })),
            ((14, 0), Err(Refusal::WrongTarget))
        );
        scenario.visit();
        assert_eq!((scenario.hunt().spoils, scenario.give(visit)), (5, Err(Refusal::WrongTarget)));
    });
}

#[test]
fn gifts_and_prices_touch_everyone_but_never_take_the_last_point() {
    on_both(|grid| {
        let state =
            |scenario: TestBattle| [scenario.hp("D"), scenario.hp("A"), scenario.sanity("D"), scenario.sanity("A")];
        assert_eq!(state(visited(grid, "Heal(2), Soothe(3)")), [4, 7, 5, 8]);
        assert_eq!(state(visited(grid, "Harm(3), Shock(3)")), [1, 2, 1, 2]);
    });
}

#[test]
fn a_boon_and_a_clue_outlast_a_fight() {
    on_both(|grid| {
        let mut scenario = visited(grid, r#"Boon("guarded"), Clue, Clue"#);
        scenario.give(Command::Engage).unwrap();
        scenario.next_round();
        let status = |name| scenario.game.mission().content.statuses.find(name).unwrap();
        assert!(
            scenario.is_travelling()
                && scenario.unit("A").has(status("guarded"))
                && scenario.unit("x").has(status("heedless"))
        );
        assert_eq!(scenario.hunt().clues, 1, "the prey has only one weakness");
    });
}

#[test]
fn restocking_gives_charges_back() {
    on_both(|grid| {
        let mut scenario = spot(grid, "Restock").begin();
        let mend = scenario.ability_use("mend", "D").ability;
        scenario.give(Command::Engage).unwrap();
        scenario.cast("A", "mend", "D");
        scenario.next_round();
        assert_eq!(scenario.unit("A").usage(mend).times, 1);
        scenario.visit();
        assert_eq!(scenario.unit("A").usage(mend).times, 0);
    });
}

#[test]
fn exhausting_an_ability_takes_every_charge_from_those_who_have_it() {
    on_both(|grid| {
        let scenario = visited(grid, r#"Exhaust("mend")"#);
        let mend = scenario.ability_use("mend", "D").ability;
        let charges = scenario.view("D").ability(mend).charges.unwrap();
        assert_eq!(["A", "D"].map(|name| scenario.unit(name).usage(mend).times), [charges, 0]);
    });
}

#[test]
fn what_strengthens_the_prey_is_a_price_and_no_gift() {
    on_both(|grid| {
        let mut scenario = spot(grid, r#"Strengthen("guarded")"#).begin();
        let view = scenario.view("D");
        let site = &view.content().sites[view.finds().next().unwrap().kind];
        assert_eq!(view.would_help(&site.choices[0].outcomes[0]), None);
        scenario.visit();
        assert_eq!(scenario.view("D").prey_statuses(), view.content().statuses.find("guarded").as_slice());
    });
}

#[test]
fn a_revelation_charts_more_of_the_trail_but_shows_no_monster() {
    on_both(|grid| {
        let mut scenario = hunt_sketch(grid, &["!D=+==========x"], "Reveal(30)").begin();
        assert_eq!(scenario.view("D").marks().count(), 1);
        scenario.visit();
        assert_eq!((scenario.view("D").marks().count(), scenario.view("D").units.len()), (11, 1));
    });
}

#[test]
fn an_ambush_acts_first_and_a_pursuit_second() {
    on_both(|grid| {
        let first = |outcome| {
            let scenario = visited(grid, outcome);
            let cultist = scenario.game.battle().units.last().cloned().unwrap();
            (scenario.is_travelling(), scenario.game.battle().turn.side, cultist.at.x, cultist.track == Track::Seen)
        };
        assert_eq!(first(r#"Ambush(["cultist"])"#), (false, Side::Monsters, 5, true));
        assert!(matches!(first(r#"Pursuit(["cultist"])"#), (false, Side::Squad, 9.., false)));
    });
}

#[test]
fn a_chance_comes_at_its_stated_rate() {
    let wins = |seed: &u64| {
        let mut scenario = spot(Grid::Hex, "Chance(30, Spoils(1))").seed(*seed).begin();
        scenario.visit();
        scenario.hunt().spoils == 1
    };
    assert!((42..=78).contains(&(0..200).filter(wins).count()));
}

#[test]
fn each_stage_of_dread_comes_once_and_the_last_loses_the_hunt() {
    on_both(|grid| {
        let after = |outcomes| {
            let scenario = visited(grid, outcomes);
            (scenario.hunt().dread.0, scenario.sanity("A"), scenario.game.battle().units.len(), scenario.ending())
        };
        assert_eq!(after("Alarm(99)"), (99, 5, 3, None));
        assert_eq!(after("Alarm(100), Calm(60), Alarm(60)"), (100, 4, 3, None));
        assert_eq!(after("Alarm(150)"), (150, 4, 4, None));
        assert_eq!(after("Alarm(500)"), (200, 4, 4, Some(Ending::TimeRanOut)));
    });
}
