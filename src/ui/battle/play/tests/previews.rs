//! What is shown for the cell or unit under the pointer.

use super::*;

#[test]
fn a_pointed_move_has_its_cost_beside_the_cost_now_and_one_key_gives_the_same_for_every_cell() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["....D.c"]));
        let lost = |foresight: &crate::analysis::Foresight| foresight.cost.losses[0].hurt;
        let preview = controller.pointing_at(0, 0);
        assert!(lost(&preview.now).hp.least > 0 && lost(preview.on_board()).is_nothing());

        controller.does(&[Action::ToggleFooting]);
        controller.look(Focus::Nothing);
        while controller.is_surveying() {
            controller.look(Focus::Nothing);
        }
        let footings = controller.preview().footings.clone();
        assert!(footings.keys().map(|cell| cell.x).eq([0, 1, 2, 3, 5]));
        assert!(footings[&Cell::new(0, 0)].for_squad.is_lt());
        for (cell, footing) in footings {
            assert_eq!(footing.hurt, lost(controller.pointing_at(cell.x, 0).on_board()), "{cell}");
        }
    });
}

#[test]
fn pointing_at_a_monster_shows_its_intent_now_until_an_attack_is_chosen() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["O..r"]).with("r", "hp: 1"));
        let preview = controller.pointing_at(3, 0);
        assert!(!preview.on_board().omens[0].dies && preview.latest().omens[0].dies);
        controller.does(&[controller.slot("wither")]);
        assert!(controller.pointing_at(3, 0).on_board().omens[0].dies);
    });
}

#[test]
fn hit_odds_come_with_the_harm_that_gets_through_a_hide() {
    on_both(|grid| {
        let harm = |row| sit(&sketch(grid, &[row])).pointing_at(0, 0).odds[0].harm;
        assert!(harm("D....e") < harm("De....") && harm("De....") == harm("D....c"));
    });
}

#[test]
fn a_pinned_monster_gives_its_reason_and_an_investigator_can_be_pinned_too() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D.A..r"]).with("D", "hp: 2"));
        controller.does(&[Action::Inspect(Cell::new(5, 0))]);
        controller.look(Focus::Nothing);
        let sentence = &controller.preview().reason.as_ref().unwrap().sentence;
        assert!(sentence.starts_with("With Bite, it goes for the Detective"), "{sentence}");
        controller.does(&[Action::Inspect(Cell::new(2, 0))]);
        let alienist = controller.unit("A").id;
        assert_eq!(controller.pointing_at(2, 0).inspected, Some(alienist));
    });
}

#[test]
fn the_ghost_of_a_dodger_stands_where_it_then_dodges_to() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["O...x..."]).shipped().kind("x", "hound"));
        controller.does(&[controller.slot("balefire")]);
        let dodge = controller.pointing_at(4, 0).dodges[0];
        controller.does(&[click(4, 0)]);
        assert!(dodge.is_certain && dodge.to != Cell::new(4, 0) && dodge.to == controller.unit("x").at);
    });
}

#[test]
fn nothing_shown_gives_away_an_unseen_monster() {
    on_both(|grid| {
        let mut with = sit(&sketch(grid, &["D..c.+..", ".....#..", ".....#.r"]));
        let mut without = sit(&sketch(grid, &["D..c.+..", ".....#..", ".....#.."]));
        with.does(&[Action::ToggleThreats]);
        without.does(&[Action::ToggleThreats]);
        for Cell { x, y } in with.game.truth().battle().board.cells() {
            assert_eq!(with.pointing_at(x, y), without.pointing_at(x, y), "at {x}, {y}");
        }
        assert_eq!(with.preview().on_board().omens.len(), 1);
    });
}

#[test]
fn omens_follow_the_move_under_the_pointer() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D.V....c"]));
        let (detective, veteran) = (controller.unit("D").id, controller.unit("V").id);
        assert_eq!(controller.pointing_at(1, 0).on_board().omens[0].targets, [veteran]);
        assert_eq!(controller.pointing_at(4, 0).on_board().omens[0].targets, [detective]);
    });
}

#[test]
fn a_move_is_warned_of_only_if_it_ends_on_marked_ground() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["....DV....s"]).classic("stargazer"));
        controller.does(&[Action::Confirm, Action::Confirm, Action::Select(controller.unit("D").id)]);
        let view = controller.game.view();
        let mut warnings = Vec::new();
        for x in 0..4 {
            let is_warned = !controller.pointing_at(x, 0).order().unwrap().marks_at_end(&view).is_empty();
            assert_eq!(is_warned, view.delayed[0].cells.contains(&Cell::new(x, 0)));
            warnings.push(is_warned);
        }
        controller.does(&[Action::Select(controller.unit("V").id)]);
        for x in 6..9 {
            let is_warned = !controller.pointing_at(x, 0).order().unwrap().marks_at_end(&view).is_empty();
            assert_eq!(is_warned, view.delayed[0].cells.contains(&Cell::new(x, 0)));
            warnings.push(is_warned);
        }
        assert!(warnings.contains(&true) && warnings.contains(&false));
    });
}

#[test]
fn an_omen_shows_the_cells_of_a_line_and_those_on_them_are_the_ones_hit() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D.V.O:s"]).classic("spitter"));
        controller.look(Focus::Nothing);
        let areas = controller.preview().on_board().omens[0].areas(&controller.game.view());
        controller.does(&[Action::Confirm, Action::Confirm]);
        for (label, is_hit) in [("D", false), ("V", true), ("O", true)] {
            let unit = controller.unit(label);
            assert_eq!((areas[0].1.contains(&unit.at), unit.body.hp < unit.body.max), (is_hit, is_hit), "{label}");
        }
    });
}

#[test]
fn the_cells_of_a_death_burst_show_only_before_a_blow_that_could_kill() {
    on_both(|grid| {
        for (hp, cells) in [("hp: 3", 3), ("hp: 4", 0)] {
            let mut controller = sit(&sketch(grid, &["O..s.x"]).classic("bloater").with("s", hp));
            controller.does(&[controller.slot("wither")]);
            assert!(controller.pointing_at(3, 0).order().is_some());
            assert_eq!(controller.preview().backlash.len(), cells);
        }
    });
}
