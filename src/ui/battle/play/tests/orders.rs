//! Giving orders, and taking them back.

use super::*;

#[test]
fn a_click_moves_at_the_cost_shown_and_undo_takes_it_back() {
    on_both(|grid| {
        let mut controller = room(grid);
        let (start, log) = (controller.game.truth().battle().clone(), controller.playback.log().to_vec());
        assert_eq!(controller.pointing_at(3, 0).order().unwrap().cost.0, 3);
        controller.does(&[click(3, 0)]);
        assert_eq!((controller.unit("D").at, controller.unit("D").readiness.ap.0), (Cell::new(3, 0), 1));
        controller.does(&[Action::SelectNext, Action::Undo]);
        assert_eq!((controller.game.truth().battle().clone(), controller.playback.log()), (start.clone(), &log[..]));
        assert_eq!(controller.playback.view().units, start.units);
        assert_eq!(controller.controls.selected, Some(controller.unit("D").id));
    });
}

#[test]
fn a_click_on_a_monster_walks_no_farther_than_the_attack_needs() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["H...x"]).hero("hp: 8, sanity: 8, ap: 6, abilities: [\"knife\"]"));
        let before = controller.unit("x").body.hp;
        controller.does(&[click(4, 0)]);
        assert_eq!(controller.unit("H").at, Cell::new(3, 0));
        assert!(controller.unit("x").body.hp < before);
    });
}

#[test]
fn clicks_open_doors_and_select_friends() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["VD.+..x"]));
        controller.does(&[click(1, 0), click(3, 0)]);
        assert_eq!(
            (controller.unit("D").at, controller.game.truth().battle().board.at(Cell::new(3, 0)).mark()),
            (Cell::new(2, 0), '/')
        );
    });
}

#[test]
fn hovering_cancelling_and_refused_orders_leave_no_trace() {
    on_both(|grid| {
        let mut controller = room(grid);
        let before = controller.game.truth().battle().clone();
        for cell in before.board.cells() {
            controller.pointing_at(cell.x, cell.y);
        }
        controller.does(&[controller.slot("revolver"), click(2, 2)]);
        assert_eq!(controller.controls.refusal, Some(Refusal::WrongTarget));
        controller.does(&[Action::Back, click(6, 2)]);
        assert!(matches!(controller.controls.refusal, Some(Refusal::NeedsAp(_))));
        controller.does(&[controller.slot("reload"), Action::Confirm, Action::Back, Action::Undo]);
        assert_eq!((controller.game.take_lines(), controller.game.truth().battle().clone()), (String::new(), before));
    });
}

#[test]
fn ending_the_turn_asks_first_only_for_something_grave_or_something_useful_left_undone() {
    on_both(|grid| {
        let asks = |sketch: Sketch, orders: &[Action]| {
            let mut controller = sit(&sketch);
            controller.does(orders);
            controller.does(&[Action::Confirm]);
            assert_eq!(controller.round(), if controller.dialog().is_some() { 1 } else { 2 });
            controller.dialog() == Some(Dialog::EndTurn)
        };
        assert!(asks(sketch(grid, &["D....#x"]), &[]), "nobody has had an order");
        assert!(!asks(sketch(grid, &["D....#x"]), &[click(1, 0)]), "stray AP are nothing");
        assert!(asks(sketch(grid, &["D.....x"]), &[click(1, 0)]), "he could still shoot");
        assert!(!asks(sketch(grid, &["D.....c"]), &[click(4, 0)]), "a wound is not grave");
        assert!(asks(sketch(grid, &["D.....c"]).with("D", "hp: 1"), &[click(4, 0)]), "he would go down");
    });
}

#[test]
fn opening_and_closing_a_door_keep_their_own_keys() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D/..#x", "+####.", "......"]));
        let (open, close) = (controller.slot("open_door"), controller.slot("close_door"));
        controller.does(&[close, click(1, 0)]);
        assert_eq!(controller.slot("open_door"), open);
        controller.does(&[close]);
        assert_eq!(controller.controls.armed, None);
    });
}

#[test]
fn input_to_a_dialog_never_reaches_the_board() {
    on_both(|grid| {
        for dialog in [Dialog::Menu, Dialog::Log] {
            let mut controller = room(grid);
            controller.does(&[click(1, 0)]);
            controller.game.take_lines();
            let controls = controller.controls;
            controller.does(&[
                Action::Open(dialog),
                click(2, 0),
                controller.slot("overwatch"),
                Action::Undo,
                Action::SelectNext,
            ]);
            controller.does(&[Action::Confirm]);
            assert_eq!((controller.game.take_lines(), controller.controls), (String::new(), controls));
        }
    });
}

#[test]
fn a_resumed_battle_has_its_log_and_can_still_be_undone() {
    on_both(|grid| {
        let mut controller =
            BattleController::new(sketch(grid, &["D......", "V....c.", "O......"]).record().game.into(), None);
        controller.does(&[click(5, 1), Action::Confirm, Action::Confirm, click(1, 0), Action::Undo, click(1, 0)]);
        let recording = Recording::parse(&controller.game.take_lines()).unwrap();
        let mut resumed = BattleController::new(Game::resume(&recording).unwrap().into(), Some(&recording.into()));
        assert!(controller.playback.log().len() > 2);
        assert_eq!(resumed.playback.log(), controller.playback.log());
        resumed.does(&[Action::Undo]);
        assert_eq!(resumed.playback.view().unit(resumed.unit("D").id).unwrap().at, Cell::new(0, 0));
    });
}

#[test]
fn a_thrall_is_neither_selected_nor_shot_by_a_click() {
    on_both(|grid| {
        let hero = r#"hp: 8, sanity: 8, ap: 4, abilities: ["turn", "knife"]"#;
        let sketch = sketch(grid, &["Hc...x"]).hero(hero).ability("turn", "target: Foe, effects: [Enthral(2)]");
        let mut controller = sit(&sketch);
        controller.does(&[controller.slot("turn"), click(1, 0)]);
        let (hero, thrall) = (controller.unit("H").id, controller.unit("c"));
        assert_eq!(thrall.side(), Side::Squad);
        controller.game.take_lines();
        for action in [Action::Cell(thrall.at), Action::Select(thrall.id), Action::SelectNext] {
            controller.does(&[action]);
            assert_eq!((controller.controls.selected, controller.game.take_lines()), (Some(hero), String::new()));
        }
    });
}

#[test]
fn undo_takes_a_bargains_gift_off_the_board_too() {
    on_both(|grid| {
        let gift = r#"(name: "Blade", kit: (abilities: ["claw"]), bargain: (marks: 1, mark: "", epilogue: ""))"#;
        let scene = sketch(grid, &["Hx...."])
            .hero(r#"hp: 9, sanity: 2, ap: 6, abilities: ["wither"]"#)
            .file("bargains/blade.ron", gift)
            .scene(r#"bargain: (speaker: "It", text: "", gifts: ["bargains/blade"])"#);
        let mut controller = sit(&scene);
        controller.does(&[controller.slot("wither"), click(1, 0)]);
        assert_eq!(controller.dialog(), Some(Dialog::Bargain));
        let log = controller.playback.log().to_vec();
        controller.does(&[Action::Slot(0)]);
        assert_eq!(controller.unit("H").statuses.len(), 1);
        controller.does(&[Action::Undo]);
        assert_eq!((controller.dialog(), controller.playback.log()), (Some(Dialog::Bargain), &log[..]));
        assert_eq!(controller.playback.view().units, controller.game.view().units);
    });
}
