mod counsel;
mod hunts;
mod orders;
mod pacing;
mod previews;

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
