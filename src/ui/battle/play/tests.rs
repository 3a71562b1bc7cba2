use super::*;
use crate::game::Game;
use crate::grid::{Cell, Grid};
use crate::journal::Recording;
use crate::rules::Refusal;
use crate::testing::{Sketch, chase_sketch, fork_sketch, hunt_sketch, on_both, sketch};
use crate::ui::sound::Sound;

fn sit(sketch: &Sketch) -> BattleController {
    let mut controller = BattleController::new(sketch.record().game.into(), None);
    controller.game.take_lines();
    controller
}

fn room(grid: Grid) -> BattleController {
    sit(&sketch(grid, &["D......", "V....x.", "O......"]))
}

fn click(x: i16, y: i16) -> Action {
    Action::Cell(Cell::new(x, y))
}

impl BattleController {
    /// Does each thing once the last has been seen.
    fn does(&mut self, actions: &[Action]) {
        for &action in actions {
            self.act(action);
            self.playback.skip();
        }
    }

    fn unit(&self, label: &str) -> crate::rules::Unit {
        self.game.truth().battle().units.iter().find(|unit| *unit.identity.label == *label).unwrap().clone()
    }

    fn round(&self) -> i32 {
        self.game.truth().battle().turn.round.0
    }

    fn pointing_at(&mut self, x: i16, y: i16) -> &Preview {
        self.look(Focus::Cell(Cell::new(x, y)));
        self.preview()
    }

    fn slot(&self, ability: &str) -> Action {
        let view = self.game.view();
        let abilities = Orders::of(&view, self.controls.actor(&view).unwrap()).abilities();
        Action::Slot(abilities.iter().find(|(_, id)| view.content().abilities.name(*id) == ability).unwrap().0)
    }
}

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
fn the_stages_of_a_trail_open_only_once_the_hunt_is_over() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["D====...x"], ""));
        let stages = Action::Open(Dialog::TrailPhases);
        controller.does(&[stages]);
        assert_eq!(controller.dialog(), None);
        controller.does(&[Action::Open(Dialog::Log), stages]);
        assert_eq!(controller.dialog(), Some(Dialog::Log));
        controller.game.play_to_the_end();
        controller.does(&[stages]);
        assert_eq!(controller.dialog(), Some(Dialog::TrailPhases));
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
fn after_the_last_kill_of_a_hunts_fight_play_goes_on_by_itself() {
    on_both(|grid| {
        for (row, goes_on) in [("O.c===.#x", true), ("O.c.c=.#x", false)] {
            let mut controller = sit(&hunt_sketch(grid, &[row], "").with("c", "hp: 1"));
            controller.does(&[Action::Engage, click(2, 0)]);
            assert_eq!((controller.game.view().is_travelling(), controller.dialog()), (goes_on, None), "{row}");
        }
    });
}

#[test]
fn the_key_that_follows_the_trail_makes_no_choice_at_a_fork_or_before_sleepers() {
    on_both(|grid| {
        let fork = fork_sketch(grid, ".............", "...........", "");
        for (scene, titles) in [
            (fork, ["Take the longer way", "Take the shorter way"]),
            (
                chase_sketch(grid, &["..........##", "..........##", "..........##", "D====c====#x"], ""),
                ["Ambush", "Go round"],
            ),
        ] {
            let mut controller = sit(&scene);
            controller.does(&[Action::FollowTrail]);
            let halt = controller.unit("D").at;
            controller.does(&[Action::FollowTrail, Action::Confirm]);
            assert_eq!((controller.unit("D").at, controller.controls.refusal), (halt, Some(Refusal::Undecided)));
            controller.look(Focus::Slot(1));
            assert_eq!(controller.preview().wagers.iter().map(|it| it.title.as_str()).collect::<Vec<_>>(), titles);
            assert!(controller.preview().journey.is_some());
            controller.does(&[Action::Slot(1)]);
            assert!(controller.unit("D").at.x > halt.x + 4);
        }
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
fn a_boss_makes_its_entrance_at_the_start_only_if_it_is_in_sight() {
    on_both(|grid| {
        for (row, enters) in [("D..e", true), ("D.#e", false)] {
            assert_eq!(sit(&sketch(grid, &[row]).scene(r#"objective: Slay("e")"#)).playback.is_busy(), enters);
        }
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
fn a_key_pressed_in_the_monsters_turn_only_hurries_it() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D.......c"]));
        for action in [Action::Confirm, Action::Confirm, click(1, 0)] {
            controller.act(action);
        }
        assert_eq!(
            (controller.round(), controller.unit("D").at, controller.playback.is_busy()),
            (2, Cell::new(0, 0), false)
        );
    });
}

#[test]
fn a_click_during_ones_own_move_is_not_lost() {
    on_both(|grid| {
        let mut controller = room(grid);
        controller.act(click(1, 0));
        assert!(controller.playback.is_busy());
        controller.act(click(2, 0));
        assert_eq!(controller.unit("D").at, Cell::new(2, 0));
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
        assert_eq!(controller.pointing_at(1, 0).on_board().omens[0].quarries, [veteran]);
        assert_eq!(controller.pointing_at(4, 0).on_board().omens[0].quarries, [detective]);
    });
}

#[test]
fn what_the_squad_cannot_see_takes_no_time_and_leaves_no_line_and_makes_no_sound() {
    on_both(|grid| {
        let frames_and_log = |far_side: &str| {
            let mut controller = sit(&sketch(grid, &[format!("D.#{far_side}")]));
            controller.act(Action::Confirm);
            controller.act(Action::Confirm);
            let frames =
                std::iter::from_fn(|| controller.playback.is_busy().then(|| controller.playback.advance(0.02))).count();
            (frames, controller.playback.log().to_vec(), controller.playback.take_noises())
        };
        assert_eq!(frames_and_log("....c..c.c"), frames_and_log("x........."));
    });
}

#[test]
fn a_monster_in_sight_is_heard_in_its_own_voice_even_at_instant_speed() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["D..c"]));
        controller.does(&[Action::Confirm]);
        controller.act(Action::Confirm);
        controller.playback.rush(0.0);
        assert!(!controller.playback.is_busy());
        let noises = controller.playback.take_noises();
        assert!(
            noises.iter().any(|(sound, _)| matches!(sound, Sound::Voice { id, .. } if id == "cultist")),
            "{noises:?}"
        );
        assert_eq!(controller.playback.take_noises(), []);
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
fn the_result_waits_for_the_last_blow_and_offers_another_go() {
    on_both(|grid| {
        let mut controller = sit(&sketch(grid, &["O..x"]).with("x", "hp: 1"));
        assert_eq!(controller.act(Action::Leave(Leave::SameSeed)), None);
        controller.act(click(3, 0));
        assert_eq!(controller.dialog(), None);
        controller.does(&[Action::Confirm]);
        assert_eq!(controller.dialog(), Some(Dialog::Result));
        assert_eq!(controller.act(Action::Leave(Leave::SameSeed)), Some(Leave::SameSeed));
    });
}

#[test]
fn one_click_walks_to_a_point_of_interest_and_offers_its_choices() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["D===!.#x"], "Spoils(7)"));
        assert_eq!(controller.pointing_at(4, 0).journey.as_ref().unwrap().dread.0, 3);
        controller.does(&[click(4, 0)]);
        assert_eq!(controller.dialog(), Some(Dialog::Site(0)));
        controller.does(&[Action::Confirm, Action::FollowTrail, Action::Slot(0)]);
        assert_eq!((controller.dialog(), controller.playback.news().len()), (Some(Dialog::SiteResult), 2));
        controller.does(&[Action::Confirm]);
        assert_eq!((controller.dialog(), controller.unit("D").at), (None, Cell::new(3, 0)));
    });
}

#[test]
fn an_ambush_shuts_the_dialog_and_is_played_out() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["!D......#x"], r#"Ambush(["cultist"])"#));
        let before = controller.unit("D").body.hp;
        controller.does(&[click(0, 0), Action::Slot(0)]);
        assert!(
            controller.dialog().is_none() && controller.unit("D").body.hp < before && controller.unit("D").can_act()
        );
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

impl BattleController {
    /// Does these things, and gives what the expert then advises.
    fn counselled(&mut self, actions: &[Action]) -> Command {
        self.does(actions);
        while matches!(self.counsel(), Some(Counsel::Thinking(_))) && !self.poll_counsel() {
            std::thread::yield_now();
        }
        let Some(Counsel::Given(advice)) = self.counsel() else { panic!("there is no advice") };
        advice.command.clone()
    }
}

/// The hero can kill the subject with one stab, and is hurt by it otherwise.
fn duel(grid: Grid) -> Sketch {
    let brain = |id| format!(r#"abilities: ["{id}"], brain: [(actions: [(ability: "{id}", score: [Flat(9)])])]"#);
    sketch(grid, &["..Hs"])
        .ability("stab", "target: Foe, effects: [Harm(5)]")
        .hero(&format!("hp: 9, sanity: 9, ap: 2, {}", brain("stab")))
        .subject(&format!("hp: 5, ap: 2, {}", brain("knife")))
        .with_expert_rules()
}

#[test]
fn counsel_shows_the_experts_order_and_what_it_saves_and_a_second_press_gives_it() {
    on_both(|grid| {
        let mut controller = sit(&duel(grid));
        let advised = controller.counselled(&[Action::Counsel]);
        let Some(Counsel::Given(advice)) = controller.counsel() else { unreachable!() };
        let [now, after] = advice.costs.clone().unwrap();
        assert!(advice.words.contains("stab") && now.total.hp.most > 0 && after.total.is_nothing());
        controller.look(Focus::Nothing);
        assert_eq!(controller.preview().order().unwrap().command(), advised);
        assert_eq!(controller.pointing_at(1, 0).order().unwrap().end, Cell::new(1, 0), "another can be compared");
        controller.does(&[Action::Back]);
        assert!(controller.counsel().is_none() && controller.dialog().is_none());
        controller.counselled(&[Action::Counsel]);
        controller.does(&[Action::Counsel]);
        assert_eq!(controller.game.view().turn.ending.map(crate::rules::Ending::winner), Some(Side::Squad));
    });
}

#[test]
fn counsel_marks_the_file_once_and_no_undo_or_branch_takes_that_back() {
    use crate::journal::{Journal, branch};
    use crate::replay::{Verdict, verify};
    let mut controller = BattleController::new(duel(Grid::Hex).record().game.into(), None);
    controller.does(&[Action::Skip]);
    let opening = controller.game.take_lines();
    controller.counselled(&[Action::Counsel]);
    controller.counselled(&[click(1, 0), Action::Counsel]);
    controller.does(&[Action::Undo]);
    assert!(controller.counsel().is_none(), "advice does not outlast its position");
    let text = opening.clone() + &controller.game.take_lines();
    assert_eq!((text.matches("\nCounselled\n").count(), text.matches("\nUndo(").count()), (1, 1));
    for text in [&text, &branch(&text, opening.lines().count())] {
        let journal = Journal::parse(text).unwrap();
        assert_eq!((journal.is_counselled(), verify(&journal)), (true, Verdict::Matches));
        let mut resumed = Game::resume(&Recording::parse(text).unwrap()).unwrap();
        resumed.mark_counselled();
        assert_eq!(resumed.take_lines(), "");
    }
}

#[test]
fn counsel_that_would_cost_a_place_on_the_ladder_is_asked_about_once() {
    let mut controller = sit(&duel(Grid::Hex));
    controller.is_for_ladder = true;
    controller.does(&[Action::Counsel, Action::Counsel]);
    assert_eq!(controller.dialog(), Some(Dialog::Counsel));
    controller.does(&[Action::Back]);
    assert!(controller.counsel().is_none() && controller.game.take_lines().is_empty());
    controller.counselled(&[Action::Counsel, Action::Confirm]);
    controller.counselled(&[Action::Back, Action::Counsel]);
    assert_eq!(controller.game.take_lines(), "Counselled\n");
}

#[test]
fn counsel_in_travel_shows_the_way_and_follows_it() {
    on_both(|grid| {
        let mut controller = sit(&hunt_sketch(grid, &["D=====.#x"], ""));
        let start = controller.unit("D").at;
        assert!(matches!(controller.counselled(&[Action::Skip, Action::Counsel]), Command::Travel(_)));
        controller.look(Focus::Nothing);
        assert!(controller.preview().journey.is_some());
        controller.does(&[Action::Counsel]);
        assert_ne!(controller.unit("D").at, start);
    });
}
