//! A hunt's own rules: travel, who is aware, dread, and points of interest. In a set battle none of them does anything.

mod alarm;
mod fortune;
mod travel;

use super::Resolver;
use crate::content::{Chase, Hunting};
use crate::rules::{Event, Hunt, HuntEvent};

impl<'a> Resolver<'a> {
    fn note(&mut self, event: HuntEvent) {
        self.emit(Event::Hunt(event));
    }

    fn hunt(&self) -> Option<(Hunt, &'a Chase, &'a Hunting)> {
        let (chase, rules) = self.mission.chase()?;
        Some((self.battle.hunt()?.clone(), chase, rules))
    }
}
