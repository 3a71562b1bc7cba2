use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, Key};
use crate::content::limits::{AMOUNT, ROUNDS, UNITS};
use crate::content::{Expectation, Happening, Objective, Placement, Round, Scene, Side, Sign, unknown};
use crate::grid::{Board, Cell, Terrain};

impl Checker<'_> {
    pub fn scene(&mut self, scene: &mut Scene) {
        let errors = self.errors();
        self.theme(scene.theme.as_deref());
        let board = self.map(&mut scene.map).then(|| Board::from_rows(scene.grid, &scene.map));
        let board = board.as_ref();
        let (mut ids, mut cells, mut monsters) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
        self.each_of_at_most(UNITS, "units", &mut scene.units, |checker, unit| {
            checker.hard_require(
                "id",
                ids.insert(unit.id.clone()),
                &format!("another unit already has the id `{}`", unit.id),
            );
            checker.at("at", |checker| checker.hard_cell(board, unit.at, true));
            checker.each("patrol", &mut unit.patrol, |checker, waypoint| checker.hard_cell(board, *waypoint, true));
            if let Some(other) = cells.insert(unit.at, unit.id.clone()) {
                checker.hard_require("at", false, &format!("`{other}` already stands on {}", unit.at));
            }
            if checker.placement(unit) != Some(Side::Squad) {
                monsters.push(unit.id.clone());
            }
        });
        self.at("objective", |checker| checker.objective(board, &mut scene.objective, &monsters));
        if let Some(landmark) = scene.landmark {
            self.at("landmark", |checker| checker.hard_cell(board, landmark, true));
        }
        self.each_of_at_most(UNITS, "lamps", &mut scene.lamps, |checker, lamp| checker.hard_cell(board, *lamp, false));
        self.hunt_marks(board, scene);
        if let Some(hunt_layout) = &mut scene.hunt {
            self.at("hunt", |checker| checker.hunt_layout(board, hunt_layout));
            self.require("clock", scene.clock.is_empty(), "a hunt's clock is its dread, so it can have no other");
        }
        self.each("lessons", &mut scene.lessons, |checker, lesson| {
            for (field, signs) in [("when", &mut lesson.when), ("until", &mut lesson.until)] {
                checker.each(field, signs, |checker, sign| match sign {
                    Sign::Reached(cell) | Sign::Left(cell) => checker.hard_cell(board, *cell, true),
                    Sign::Sees(id) | Sign::Gone(id) if !ids.contains(id) => {
                        checker.hard_report(&unknown("unit with the id", id, ids.iter().map(String::as_str)));
                    }
                    _ => {}
                });
            }
            if let Some(at) = lesson.at {
                checker.at("at", |checker| checker.hard_cell(board, at, false));
            }
        });
        self.each("expect", &mut scene.expect, |checker, expectation| checker.expectation(board, expectation, &ids));
        if let Some(offer) = &mut scene.bargain {
            self.at("bargain", |checker| checker.bargain_offer(offer));
        }
        let mut last = Round(1);
        self.each("clock", &mut scene.clock, |checker, tick| {
            checker.hard_range("round", tick.round, last.0 + 1..=ROUNDS);
            last = tick.round.clamp(last, Round(ROUNDS - 1));
            checker.each("happens", &mut tick.happens, |checker, happening| checker.happening(board, happening));
        });

        if let Some(board) = board.filter(|_| self.errors() == errors) {
            self.at("variety", |checker| checker.variety(board, scene));
        }
    }

    fn expectation(&mut self, board: Option<&Board>, expectation: &mut Expectation, ids: &BTreeSet<String>) {
        for (field, id) in [("unit", Some(&expectation.unit)), ("target", expectation.target.as_ref())] {
            if let Some(id) = id.filter(|id| !ids.contains(*id)) {
                self.require(field, false, &unknown("unit with the id", id, ids.iter().map(String::as_str)));
            }
        }
        if let Some(ability) = &mut expectation.ability {
            self.link_at("ability", ability);
        }
        for (field, cell) in [("from", expectation.from), ("target_cell", expectation.target_cell)] {
            if let Some(cell) = cell {
                self.at(field, |checker| checker.hard_cell(board, cell, false));
            }
        }
        let is_sound = expectation.acts != Some(false) || !expectation.needs_action();
        self.require("acts", is_sound, "a unit that does not act has no ability or target");
        if !expectation.needs_action() && expectation.from.is_none() && expectation.acts.is_none() {
            self.warn("unit", "this expects nothing, so it cannot fail; give an `ability`, a `target` or `from`");
        }
    }

    fn objective(&mut self, board: Option<&Board>, objective: &mut Objective, monsters: &[String]) {
        match objective {
            Objective::Slay(id) | Objective::Bind { monster: id, .. } if !monsters.contains(id) => {
                self.hard_report(&unknown("monster with the id", id, monsters.iter().map(String::as_str)));
            }
            Objective::DestroyAll | Objective::Slay(_) => {}
            Objective::Ritual(sigils) => {
                self.require(0, !sigils.is_empty(), "a ritual needs at least one sigil");
                self.each(0, sigils, |checker, sigil| checker.hard_cell(board, *sigil, true));
            }
            Objective::Bind { sigils, .. } => {
                self.require("sigils", !sigils.is_empty(), "this needs at least one sigil; with none, use `Slay`");
                self.each("sigils", sigils, |checker, sigil| checker.hard_cell(board, *sigil, true));
            }
            Objective::Rescue { kind, at, exit } => {
                self.at("kind", |checker| checker.link_investigator(kind));
                self.at("at", |checker| checker.hard_cell(board, *at, true));
                self.at("exit", |checker| checker.hard_cell(board, *exit, true));
            }
            Objective::Escape(exit) => self.at(0, |checker| checker.hard_cell(board, *exit, true)),
        }
    }

    /// Whether the rows make a board.
    fn map(&mut self, rows: &mut [String]) -> bool {
        let width = rows.first().map_or(0, |row| row.chars().count());
        if !(1..=Board::MAX_SIDE).contains(&width) {
            self.hard_require(
                "map",
                false,
                &format!("the map is {width} cells wide, but must be from 1 to {}", Board::MAX_SIDE),
            );
            return false;
        }
        let mut sound = rows.len() <= Board::MAX_SIDE;
        self.each_of_at_most(Board::MAX_SIDE, "map", rows, |checker, row| {
            let stranger = row.chars().enumerate().find(|&(_, mark)| Terrain::from_mark(mark).is_none());
            let length = row.chars().count();
            if let Some((column, mark)) = stranger {
                checker.hard_require(
                    Key::Letter(column),
                    false,
                    &format!("`{mark}` is not a terrain; use one of . # o ~ : + * / _"),
                );
            } else if length != width {
                checker.hard_report(&format!("this row has {length} cells, but the first has {width}"));
            }
            sound &= stranger.is_none() && length == width;
        });
        sound
    }

    fn placement(&mut self, unit: &mut Placement) -> Option<Side> {
        self.link_all("statuses", &mut unit.statuses);
        let (side, clip) = self.known.bodies[self.link_at("kind", &mut unit.kind)?.index()]?;
        if let Some(hp) = unit.hp {
            // An investigator may start out down.
            self.hard_range("hp", hp, i32::from(side == Side::Monsters)..=AMOUNT);
        }
        if let Some(sanity) = unit.sanity {
            self.hard_require("sanity", side == Side::Squad, "only investigators have sanity");
            self.hard_range("sanity", sanity, 0..=AMOUNT);
        }
        if let Some(ammo) = unit.ammo {
            self.hard_range("ammo", ammo, 0..=clip);
        }
        self.hard_range("marks", unit.marks, 0..=AMOUNT);
        self.hard_require("turned", side == Side::Squad || !unit.turned, "only an investigator can be `turned`");
        self.hard_require(
            "hp",
            !unit.turned || unit.hp.is_none_or(|hp| hp.0 > 0),
            "one who is `turned` cannot start out down",
        );
        Some(if unit.turned { Side::Monsters } else { side })
    }

    fn happening(&mut self, board: Option<&Board>, happening: &mut Happening) {
        match happening {
            Happening::Arrive(kind, cell) => {
                self.at(0, |checker| checker.link_monster(kind));
                self.at(1, |checker| checker.hard_cell(board, *cell, true));
            }
            Happening::Hazard(hazard, cell, rounds) => {
                self.link_at(0, hazard);
                self.at(1, |checker| checker.hard_cell(board, *cell, false));
                self.hard_range(2, *rounds, 1..=ROUNDS);
            }
            Happening::Dread(sanity) => self.hard_range(0, *sanity, 1..=AMOUNT),
            Happening::Flood | Happening::Defeat => {}
        }
    }

    pub(super) fn hard_cell(&mut self, board: Option<&Board>, cell: Cell, must_be_walkable: bool) {
        let Some(board) = board else { return };
        if !board.contains(cell) {
            let last = Cell::new(board.width() - 1, board.height() - 1);
            self.hard_report(&format!("{cell} is off the map, which runs from (0, 0) to {last}"));
        } else if must_be_walkable && !board.at(cell).is_walkable() {
            self.hard_report(&format!("{cell} is {}, where nobody can stand", board.at(cell).name()));
        }
    }
}
