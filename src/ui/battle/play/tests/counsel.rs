//! Asking the expert.

use super::*;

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
