use super::*;
use crate::testing::{Sketch, chase};

/// The squad stands beside a point of interest, with the prey walled off.
fn spot(grid: Grid, outcomes: &str) -> Sketch {
    chase(grid, &["!DA..............#x"], outcomes).with("D", "hp: 2, sanity: 2").with("A", "hp: 5, sanity: 5")
}

fn visited(grid: Grid, outcomes: &str) -> TestBattle {
    let mut stage = spot(grid, outcomes).begin();
    stage.visit();
    stage
}

#[test]
fn travel_stops_at_the_sight_of_a_point_of_interest_which_is_visited_from_beside_it_and_once() {
    on_both(|grid| {
        let mut stage = chase(grid, &["D==============!===#x"], "Spoils(5)").begin();
        let visit = Command::Visit { site: 0, choice: 0 };
        assert_eq!((stage.view("D").finds().count(), stage.give(visit.clone())), (0, Err(Refusal::WrongTarget)));
        stage.follow();
        assert_eq!((stage.view("D").finds().count(), stage.give(visit.clone())), (1, Err(Refusal::OutOfRange)));
        stage.follow();
        assert_eq!(stage.at("D"), (12, 0), "it pauses again before walking past");
        stage.travel((15, 0));
        assert_eq!(
            (stage.at("D"), stage.give(Command::Visit { site: 0, choice: 1 })),
            ((14, 0), Err(Refusal::WrongTarget))
        );
        stage.visit();
        assert_eq!((stage.hunt().spoils, stage.give(visit)), (5, Err(Refusal::WrongTarget)));
    });
}

#[test]
fn gifts_and_prices_touch_everyone_but_never_take_the_last_point() {
    on_both(|grid| {
        let state = |stage: TestBattle| [stage.hp("D"), stage.hp("A"), stage.sanity("D"), stage.sanity("A")];
        assert_eq!(state(visited(grid, "Heal(2), Soothe(3)")), [4, 7, 5, 8]);
        assert_eq!(state(visited(grid, "Harm(3), Shock(3)")), [1, 2, 1, 2]);
    });
}

#[test]
fn a_boon_and_a_clue_outlast_a_fight() {
    on_both(|grid| {
        let mut stage = visited(grid, r#"Boon("guarded"), Clue, Clue"#);
        stage.give(Command::Engage).unwrap();
        stage.next_round();
        let status = |name| stage.game.mission().content.statuses.find(name).unwrap();
        assert!(
            stage.is_travelling() && stage.unit("A").has(status("guarded")) && stage.unit("x").has(status("heedless"))
        );
        assert_eq!(stage.hunt().clues, 1, "the prey has only one weakness");
    });
}

#[test]
fn restocking_gives_charges_back() {
    on_both(|grid| {
        let mut stage = spot(grid, "Restock").begin();
        let mend = stage.ability_use("mend", "D").ability;
        stage.give(Command::Engage).unwrap();
        stage.cast("A", "mend", "D");
        stage.next_round();
        assert_eq!(stage.unit("A").usage(mend).times, 1);
        stage.visit();
        assert_eq!(stage.unit("A").usage(mend).times, 0);
    });
}

#[test]
fn a_revelation_charts_more_of_the_trail_but_shows_no_monster() {
    on_both(|grid| {
        let mut stage = chase(grid, &["!D=+==========x"], "Reveal(30)").begin();
        assert_eq!(stage.view("D").marks().count(), 1);
        stage.visit();
        assert_eq!((stage.view("D").marks().count(), stage.view("D").units.len()), (11, 1));
    });
}

#[test]
fn an_ambush_acts_first_and_a_pursuit_second() {
    on_both(|grid| {
        let first = |outcome| {
            let stage = visited(grid, outcome);
            let cultist = stage.game.battle().units.last().cloned().unwrap();
            (stage.is_travelling(), stage.game.battle().turn.side, cultist.at.x, cultist.track == Track::Seen)
        };
        assert_eq!(first(r#"Ambush(["cultist"])"#), (false, Side::Monsters, 5, true));
        assert!(matches!(first(r#"Pursuit(["cultist"])"#), (false, Side::Squad, 9.., false)));
    });
}

#[test]
fn a_chance_comes_at_its_stated_rate() {
    let wins = |seed: &u64| {
        let mut stage = spot(Grid::Hex, "Chance(30, Spoils(1))").seed(*seed).begin();
        stage.visit();
        stage.hunt().spoils == 1
    };
    assert!((42..=78).contains(&(0..200).filter(wins).count()));
}

#[test]
fn each_stage_of_dread_comes_once_and_the_last_loses_the_hunt() {
    on_both(|grid| {
        let after = |outcomes| {
            let stage = visited(grid, outcomes);
            (stage.hunt().dread.0, stage.sanity("A"), stage.game.battle().units.len(), stage.ending())
        };
        assert_eq!(after("Alarm(99)"), (99, 5, 3, None));
        assert_eq!(after("Alarm(100), Calm(60), Alarm(60)"), (100, 4, 3, None));
        assert_eq!(after("Alarm(150)"), (150, 4, 4, None));
        assert_eq!(after("Alarm(500)"), (200, 4, 4, Some(Ending::TimeRanOut)));
    });
}
