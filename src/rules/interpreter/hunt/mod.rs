//! A hunt's own rules: travel, who is aware, dread, and points of interest. In a set battle none of them does anything.

mod alarm;
mod outcomes;
mod travel;

use super::Interpreter;
use crate::content::{HuntLayout, HuntRules};
use crate::rules::{Event, Hunt, HuntEvent};

impl<'a> Interpreter<'a> {
    fn note(&mut self, event: HuntEvent) {
        self.emit(Event::Hunt(event));
    }

    fn hunt(&self) -> Option<(Hunt, &'a HuntLayout, &'a HuntRules)> {
        let (layout, rules) = self.mission.hunt()?;
        Some((self.battle.hunt.as_ref()?.clone(), layout, rules))
    }
}
