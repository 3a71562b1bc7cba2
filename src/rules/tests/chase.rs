use super::*;
use crate::content::Dread;
use crate::testing::{Sketch, chase_sketch};

/// A hall that leads round a corner to the lair.
const HALL: [&str; 9] = [
    "O==x..................",
    "......................",
    "......................",
    "##################....",
    "......................",
    "......................",
    "......................",
    "....##################",
    "....................L.",
];

/// The prey is one Wither from bolting.
fn wounded(sketch: Sketch) -> TestBattle {
    let mut scenario = sketch.with("x", "hp: 40").record();
    let unit = scenario.id("x");
    scenario.game.battle_mut().apply(&Event::HpChanged { unit, hp: Hp(21), cause: Cause::Passive });
    assert_eq!(scenario.hunt().phase, Some(PreyPhase::Met));
    scenario.cast("O", "wither", "x");
    assert_eq!(scenario.hunt().phase, Some(PreyPhase::Bolting));
    scenario
}

fn with_flight(grid: Grid, manner: &str) -> TestBattle {
    let rules =
        include_str!("../../../tests/data/chase.ron").replace("mends_every: 5,", &format!("mends_every: 5, {manner}"));
    let mut scenario = wounded(chase_sketch(grid, &HALL, "").file("hunt.ron", &rules));
    scenario.next_round();
    scenario
}

#[test]
fn prey_is_glimpsed_and_gone_and_then_met_awake_at_its_haunt() {
    on_both(|grid| {
        let mut scenario = chase_sketch(grid, &["D=============x=================H.........L"], "").begin();
        let behind = scenario.view("D").steps_behind();
        scenario.follow();
        assert_eq!(
            (scenario.hunt().phase, scenario.at("x"), scenario.is_travelling()),
            (Some(PreyPhase::Glimpsed), (32, 0), true)
        );
        assert!(scenario.view("D").units.len() == 1 && scenario.view("D").steps_behind() < behind);
        scenario.follow();
        assert_eq!((scenario.hunt().phase, scenario.unit("x").readiness.unaware), (Some(PreyPhase::Met), false));
        assert_eq!(scenario.battle().decider(), Decider::Squad);
    });
}

#[test]
fn wounded_prey_lays_a_new_trail_from_where_it_stood_and_mends_until_it_turns_at_its_lair() {
    on_both(|grid| {
        let mut scenario = with_flight(grid, "");
        let (flight, hurt) = (scenario.hunt().flight.unwrap(), scenario.hp("x") - scenario.hunt().mended.0);
        assert_eq!((flight.cells[0], scenario.at("x"), scenario.is_travelling()), (Cell::new(3, 0), (20, 8), true));
        assert!(flight.cells.windows(2).all(|step| grid.distance(step[0], step[1]) == 1));
        let view = scenario.view("O");
        assert!(view.hunt.as_ref().unwrap().flight.is_none() && view.units.len() == 1);
        assert!(view.marks().all(|mark| mark.at.y < 8), "only what has been seen of it is known");

        scenario.follow();
        assert_eq!((scenario.hunt().phase, scenario.unit("x").statuses.len()), (Some(PreyPhase::AtLair), 1));
        assert_eq!(scenario.hp("x"), hurt + scenario.hunt().dread.0 / 5);
        let hp = scenario.hp("x");
        scenario.next_round();
        assert_eq!((scenario.hp("x"), scenario.hunt().phase), (hp, Some(PreyPhase::AtLair)));
    });
}

#[test]
fn each_manner_of_flight_leaves_its_mark() {
    on_both(|grid| {
        assert_eq!(with_flight(grid, "").hunt().flight.unwrap().trail.len(), 1);
        assert!(with_flight(grid, "skips: 2,").hunt().flight.unwrap().trail.len() > 4);
        assert_eq!([17, 18, 20].map(|x| with_flight(grid, "floods: 2,").terrain((x, 8))), ['.', '~', '~']);
        let brood = with_flight(grid, r#"leaves: ["wisp"], outcomes: [Alarm(30)],"#);
        assert!(brood.battle().units.len() == 3 && brood.battle().units[2].readiness.unaware);
        assert_eq!(brood.hunt().dread, Dread(40));
    });
}

#[test]
fn prey_that_is_hemmed_in_is_cut_off_and_the_squad_could_tell() {
    on_both(|grid| {
        let mut rows = HALL;
        rows[0] = "O==x..D...............";
        rows[1] = "#####.................";
        rows[2] = "#####.................";
        for (stand, is_cut_off) in [((5, 0), true), ((7, 0), false)] {
            let mut scenario = wounded(chase_sketch(grid, &rows, ""));
            scenario.go("D", stand);
            let view = scenario.view("O");
            assert_eq!(view.has_way_out(&view.mission, view.quarry(&view.mission).unwrap()), !is_cut_off);
            scenario.pass();
            let expected = if is_cut_off { (PreyPhase::CutOff, 7) } else { (PreyPhase::Fled, 0) };
            assert_eq!((scenario.hunt().phase.unwrap(), scenario.hunt().spoils), expected);
        }
    });
}

fn dodger(grid: Grid, rows: &[&str], status: &str) -> TestBattle {
    let dodge = "(tree: Dodge((within: 2, filters: [Below(HazardHere, 1)])))";
    let scene = sketch(grid, rows)
        .file("routines/dodge.ron", dodge)
        .file("statuses/own.ron", &format!(r#"(name: "Own", {status})"#));
    scene.subject(r#"hp: 50, ap: 1, reactions: ["dodge"], statuses: ["own"]"#).begin()
}

#[test]
fn a_dodge_can_be_shortened_and_fire_takes_more_from_what_fears_it() {
    on_both(|grid| {
        let burn = |status| {
            let mut scenario = dodger(grid, &["O....s..."], status);
            scenario.cast("O", "balefire", (5, 0));
            scenario.let_brains_play();
            scenario.pass();
            (scenario.at("s") != (5, 0), 50 - scenario.hp("s"))
        };
        let (dodged, plain) = burn("dodge: -1");
        assert!(!dodged && plain > 0);
        assert_eq!(
            [burn(r#"fears: [("fire", 6)]"#), burn(r#"dodge: -8, fears: [("fire", 6)]"#)],
            [(true, 0), (false, plain + 6)]
        );
    });
}

#[test]
fn a_dodge_draws_overwatch_where_it_lands() {
    on_both(|grid| {
        let mut scenario = dodger(grid, &["OD..s"], "");
        scenario.luck = Some(true);
        scenario.cast("D", "overwatch", ());
        scenario.cast("O", "balefire", (4, 0));
        scenario.let_brains_play();
        assert!(scenario.at("s") == (2, 0) && scenario.hp("s") < 50);
    });
}
