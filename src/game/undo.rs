//! Undo is free until a die is rolled, something reacts, or the squad sees what it had not seen this turn.

use crate::content::Side;
use crate::grid::{Board, Cell, CellMask, CellSet};
use crate::rules::{Battle, Event, Mission, Pace, Unit};

#[derive(Default)]
pub struct History {
    /// The state before each of the player's orders in this turn. All are kept, so that a recorded undo plays
    /// back whatever is allowed today.
    before: Vec<Battle>,
    /// How many of the last orders may be taken back.
    free: usize,
    /// Every cell that the squad has seen in this turn, once the player has given an order.
    glimpsed: Option<CellSet>,
}

impl History {
    pub fn is_free(&self) -> bool {
        self.free > 0
    }

    pub fn pop(&mut self) -> Option<Battle> {
        self.free = self.free.saturating_sub(1);
        self.before.pop()
    }

    /// Takes note of a step that has just been played. `before` is given for the player's own.
    pub fn note(&mut self, mission: &Mission, after: &Battle, before: Option<Battle>, events: &[Event]) {
        let is_same_turn = |before: &Battle| {
            before.turn.side == after.turn.side && before.hunt.as_ref().is_none_or(|hunt| hunt.pace == Pace::Fight)
        };
        let Some(before) = before.filter(is_same_turn) else {
            return *self = Self::default();
        };
        let open_ground =
            |board: &Board, unit: &Unit, at: Cell| board.without_walls(&board.sight(at, mission.kind(unit).sight));
        let glimpsed = self.glimpsed.get_or_insert_with(|| {
            let mut seen = before.board.empty_set();
            for unit in squad(&before.units) {
                seen.add(&open_ground(&before.board, unit, unit.at));
            }
            seen
        });
        let units = &after.units;
        let passed = events.iter().filter_map(|event| match event {
            Event::Moved { unit, to, .. } => {
                squad(&before.units).find(|mover| mover.id == *unit).map(|mover| (mover, *to))
            }
            _ => None,
        });
        let views = passed.chain(squad(units).map(|unit| (unit, unit.at)));
        let views: Vec<CellMask> = views.map(|(unit, at)| open_ground(&after.board, unit, at)).collect();
        // A door that has just been opened was in view before, though not as open ground.
        let is_new = |cell| !before.board.at(cell).blocks_sight();
        let saw_more = views.iter().any(|view| glimpsed.outside(view).cells().any(is_new));
        for view in &views {
            glimpsed.add(view);
        }

        let gives_away = |event: &Event| match event {
            Event::Rolled { .. }
            | Event::Startled { .. }
            | Event::Hunt(_)
            | Event::Reached(_)
            | Event::Ended(_)
            | Event::BargainOffered { .. } => true,
            Event::Triggered { unit, .. } => before.unit(*unit).is_none_or(|owner| owner.side() != Side::Squad),
            // Blind fire that finds something out in the dark.
            Event::HpChanged { .. } => !event.is_seen_by(Side::Squad, mission, &before),
            _ => false,
        };
        self.free = if saw_more || events.iter().any(gives_away) { 0 } else { self.free + 1 };
        self.before.push(before);
    }
}

fn squad(units: &[Unit]) -> impl Iterator<Item = &Unit> {
    units.iter().filter(|unit| unit.side() == Side::Squad && unit.stands())
}
