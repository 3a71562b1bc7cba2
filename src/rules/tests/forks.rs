use super::*;
use crate::testing::fork_sketch;

const BARE: (&str, &str) = (".............", "...........");

fn at_fork(grid: Grid, (top, bottom): (&str, &str)) -> TestBattle {
    let mut scenario = fork_sketch(grid, top, bottom, "Clue").begin();
    while scenario.view("D").open_fork().is_none() {
        scenario.follow();
    }
    scenario
}

#[test]
fn the_squad_stops_at_a_fork_and_either_branch_leads_on_for_the_dread_that_its_signs_gave() {
    on_both(|grid| {
        for (way, steps) in [(0, 19), (1, 11)] {
            let mut scenario = at_fork(grid, BARE);
            assert_eq!(scenario.at("D"), (3, 4));
            let signs = scenario.view("D").open_fork().unwrap().branches[way].clone();
            assert_eq!((signs.steps, signs.dread.0), (steps, steps));
            let events = scenario.give(Command::Travel(Goal::Branch(way))).unwrap();
            let visits =
                |cell: (i16, i16)| events.iter().any(|it| matches!(it, Event::Moved { to, .. } if *to == cell.into()));
            assert_eq!([visits((9, 0)), visits((9, 4)), visits((20, 4))], [way == 0, way == 1, true]);
            assert!(events.contains(&Event::Hunt(HuntEvent::Dread(crate::content::Dread(3 + steps + 6)))));
            assert_eq!(scenario.give(Command::Travel(Goal::Branch(0))), Err(Refusal::NoFork));
        }
    });
}

#[test]
fn following_the_trail_from_a_fork_takes_the_first_branch_and_a_click_on_the_other_changes_it() {
    on_both(|grid| {
        let mut scenario = at_fork(grid, ("......!......", BARE.1));
        assert_eq!(scenario.give(Command::Travel(Goal::Branch(2))), Err(Refusal::NoFork));
        scenario.follow();
        assert_eq!(scenario.hunt().taken, [BranchId { fork: 0, way: 0 }]);
        scenario.travel((6, 4));
        assert_eq!(scenario.hunt().taken, [BranchId { fork: 0, way: 1 }]);
        assert_eq!(scenario.view("D").leg(Goal::Trail).unwrap().path[0], Cell::new(7, 4));
    });
}

#[test]
fn signs_tell_what_lies_along_each_branch_and_name_it_only_for_one_who_has_a_clue() {
    on_both(|grid| {
        let mut scenario = at_fork(grid, ("......g...~..", "........!.."));
        let read = |scenario: &TestBattle| {
            let view = scenario.view("D");
            let signs = view.open_fork().unwrap().branches.iter();
            signs
                .map(|it| (it.has_pack, it.has_water, it.sites, it.monsters.len(), it.site_kinds.len()))
                .collect::<Vec<_>>()
        };
        assert_eq!(read(&scenario), [(true, true, 0, 0, 0), (false, false, 1, 0, 0)]);
        scenario.game.battle_mut().apply(&Event::Hunt(HuntEvent::Learnt { clue: 0 }));
        assert_eq!(read(&scenario), [(true, true, 0, 1, 0), (false, false, 1, 0, 1)]);
    });
}

fn before_passages(grid: Grid, outcomes: &[&str]) -> TestBattle {
    let mut scenario = fork_sketch(grid, BARE.0, BARE.1, "Clue").passages(outcomes).begin();
    scenario.follow();
    scenario
}

#[test]
fn each_branch_has_its_own_passage_which_befalls_halfway_as_its_signs_said() {
    on_both(|grid| {
        let spoils = [(0, (9, 0)), (1, (9, 4))].map(|(way, halfway)| {
            let mut scenario =
                before_passages(grid, &["Spoils(1)", "Spoils(2)", "Spoils(3)", "Spoils(4)", "Spoils(5)"]);
            let view = scenario.view("D");
            let foretold = &view.passage_along(&view.open_fork().unwrap().branches[way]).unwrap().name;
            scenario.give(Command::Travel(Goal::Branch(way))).unwrap();
            assert_eq!(scenario.at("D"), halfway);
            scenario.follow();
            assert_eq!(format!("Spoils({})", scenario.hunt().spoils), *foretold);
            scenario.hunt().spoils
        });
        assert_ne!(spoils[0], spoils[1]);
    });
}

#[test]
fn a_fork_gives_one_passage_however_often_the_squad_changes_its_mind() {
    on_both(|grid| {
        let mut scenario = before_passages(grid, &["Spoils(1)"]);
        scenario.give(Command::Travel(Goal::Branch(0))).unwrap();
        for to in [(3, 4), (6, 4), (11, 4), (6, 4), (11, 4)] {
            scenario.travel(to);
            assert_eq!(scenario.at("D"), to);
        }
        assert_eq!(scenario.hunt().spoils, 1);
    });
}

#[test]
fn a_passage_is_not_escaped_by_walking_the_branch_without_choosing_it() {
    on_both(|grid| {
        let mut scenario = before_passages(grid, &["Spoils(1)"]);
        scenario.travel((10, 4));
        assert_eq!(scenario.hunt().spoils, 1);
    });
}

#[test]
fn the_squad_keeps_to_its_branch_across_a_break_though_the_other_would_cost_less() {
    on_both(|grid| {
        let mut scenario = at_fork(grid, (".~~~~~~~~~~~.", BARE.1));
        let events = scenario.give(Command::Travel(Goal::Branch(0))).unwrap();
        let visits =
            |cell: (i16, i16)| events.iter().any(|it| matches!(it, Event::Moved { to, .. } if *to == cell.into()));
        assert_eq!([visits((9, 0)), visits((9, 4)), visits((20, 4))], [true, false, true]);
    });
}
