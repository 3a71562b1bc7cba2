use super::*;
use crate::testing::hunt_sketch;

fn road(grid: Grid, rows: &[&str]) -> TestBattle {
    hunt_sketch(grid, rows, "").begin()
}

#[test]
fn one_order_follows_the_trail_in_marching_order_until_a_monster_is_seen() {
    on_both(|grid| {
        let mut scenario = road(grid, &["DVO===========================x"]);
        assert!(scenario.is_travelling());
        scenario.follow();
        let sight = scenario.game.mission().kind(&scenario.unit("D")).sight as i16;
        let lead = 30 - sight;
        assert_eq!([scenario.at("D"), scenario.at("V"), scenario.at("O")], [(lead, 0), (lead - 1, 0), (lead - 2, 0)]);
        assert_eq!(
            (scenario.is_travelling(), scenario.game.battle().decider(), scenario.ap("D")),
            (false, Decider::Squad, 4)
        );
        assert!(scenario.unit("x").readiness.unaware);
    });
}

#[test]
fn a_step_on_the_trail_raises_a_quarter_of_the_dread() {
    on_both(|grid| {
        let mut scenario = road(grid, &["....D====#x"]);
        assert_eq!(scenario.view("D").leg(Goal::Cell(Cell::new(8, 0))).unwrap().dread.0, 4);
        scenario.travel((8, 0));
        assert_eq!(scenario.hunt().dread.0, 4);
        scenario.travel((0, 0));
        assert_eq!(scenario.hunt().dread.0, 4 + 3 + 5 * 4);
    });
}

#[test]
fn the_trail_shows_only_where_it_has_been_seen_and_points_onwards() {
    on_both(|grid| {
        let scenario = road(grid, &["D===+====x"]);
        let marks: Vec<_> = scenario.view("D").marks().collect();
        assert_eq!(marks.iter().map(|mark| mark.at.x).collect::<Vec<_>>(), [1, 2, 3]);
        assert!(marks.iter().all(|mark| mark.heading.0.x < mark.heading.1.x));
    });
}

#[test]
fn a_short_break_is_crossed_and_a_long_one_stops_the_squad_until_it_is_told_to_search() {
    on_both(|grid| {
        let mut short = road(grid, &["D===+..=========#x"]);
        short.follow();
        assert_eq!((short.at("D"), short.terrain((4, 0))), ((15, 0), '/'));

        let mut long = road(grid, &["D===~~~~~~~~~~~~~~~~====#x"]);
        assert!(long.follow().contains(&Event::Hunt(HuntEvent::TrailLost)));
        assert_eq!(long.at("D"), (3, 0));
        long.follow();
        assert_eq!(long.at("D"), (23, 0));
    });
}

#[test]
fn a_locked_door_needs_someone_who_can_force_it() {
    on_both(|grid| {
        let through = Command::Travel(Goal::Cell(Cell::new(3, 0)));
        assert_eq!(road(grid, &["OD.*.#x"]).give(through.clone()), Err(Refusal::NoWay));
        let mut scenario = road(grid, &["VD.*.#x"]);
        scenario.give(through).unwrap();
        assert_eq!((scenario.terrain((3, 0)), scenario.unit("x").readiness.unaware), ('_', false));
    });
}

#[test]
fn travel_and_turns_take_only_their_own_orders() {
    on_both(|grid| {
        let mut scenario = road(grid, &["D===#x"]);
        assert_eq!(scenario.try_go("D", (1, 0)), Err(Refusal::Travelling));
        assert_eq!(scenario.give(Command::EndTurn), Err(Refusal::Travelling));
        scenario.give(Command::Engage).unwrap();
        assert_eq!(scenario.give(Command::Travel(Goal::Trail)), Err(Refusal::Fighting));
        scenario.go("D", (1, 0));
        scenario.next_round();
        assert_eq!((scenario.is_travelling(), scenario.hunt().dread.0), (true, 10), "a round by choice has its price");
        assert_eq!(super::test_battle(grid, &["D..x"]).give(Command::Engage), Err(Refusal::OutOfTurn));
    });
}

#[test]
fn an_unaware_monster_does_nothing_until_someone_comes_near_and_then_rouses_its_pack() {
    on_both(|grid| {
        let mut scenario = road(grid, &["D......cc...c#x"]);
        scenario.monsters_play();
        assert_eq!((scenario.at("c"), scenario.is_travelling(), scenario.hunt().dread.0), ((7, 0), true, 0));
        scenario.travel((3, 0));
        let unaware = ["c", "c2", "c3"].map(|id| scenario.unit(id).readiness.unaware);
        assert_eq!(
            (scenario.at("D"), unaware, scenario.game.battle().decider()),
            ((2, 0), [false, false, true], Decider::Squad)
        );
    });
}

#[test]
fn gunfire_carries_and_those_who_hear_it_come_to_look() {
    on_both(|grid| {
        let rows = ["c.....+D......x", "###############", "###############", "##########c####"];
        let mut quiet = hunt_sketch(grid, &rows.map(|row| row.replace('D', "O")), "").begin();
        quiet.go("O", (8, 0));
        quiet.cast("O", "wither", "x");
        assert_eq!(["x", "c2"].map(|id| quiet.unit(id).readiness.unaware), [false, true]);

        let mut loud = road(grid, &["c.c...+D......x"]);
        loud.cast("D", "revolver", "x");
        assert!(!loud.unit("c2").readiness.unaware);
        loud.monsters_play();
        assert!(loud.at("c2").0 > 2);
    });
}

#[test]
fn a_fight_ends_with_its_round_and_the_squad_is_put_in_order() {
    on_both(|grid| {
        let mut scenario = hunt_sketch(grid, &["D.c....V.O#x"], "").with("c", "hp: 1").with("V", "hp: 0").begin();
        scenario.luck = Some(true);
        scenario.cast("D", "revolver", "c");
        scenario.cast("O", "balefire", (4, 0));
        assert!(!scenario.is_travelling());
        scenario.next_round();
        assert_eq!((scenario.is_travelling(), scenario.hunt().dread.0, scenario.hp("V")), (true, 10, 3));
        assert_eq!(scenario.unit("D").readiness.ammo, scenario.game.mission().kind(&scenario.unit("D")).clip);
        assert_eq!((scenario.at("V"), scenario.at("O"), scenario.game.battle().hazards.len()), ((1, 0), (2, 0), 0));
    });
}

#[test]
fn a_fight_goes_on_while_a_monster_is_in_sight_and_ends_once_the_search_is_given_up() {
    on_both(|grid| {
        let mut scenario = road(grid, &["D./.x"]);
        for _ in 0..4 {
            scenario.next_round();
            assert!(!scenario.is_travelling());
        }
        scenario.go("D", (1, 0));
        scenario.cast("D", "close_door", (2, 0));
        let rounds = (1..9).find(|_| {
            scenario.next_round();
            scenario.is_travelling()
        });
        assert_eq!((rounds, scenario.unit("x").readiness.unaware), (Some(2), true));
    });
}

#[test]
fn killing_the_prey_wins_and_pays() {
    on_both(|grid| {
        let mut scenario = hunt_sketch(grid, &["O..x#c"], "").with("x", "hp: 1").begin();
        scenario.cast("O", "wither", "x");
        assert_eq!((scenario.ending(), scenario.hunt().spoils), (Some(Ending::Slain), 100));
    });
}
