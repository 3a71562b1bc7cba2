use std::ops::RangeInclusive;

use super::{Checker, Key};
use crate::content::limits::{DISTANCE, LIST, RANGE};
use crate::content::{Generator, Layout, LevelRules, MonsterPacks, Scene, SetPiece, Span, Trails};
use crate::grid::{Board, Terrain};

const PERCENT: RangeInclusive<i32> = 0..=100;
const PIECE_SIDE: usize = 20;
/// Room for the largest lair with a plot beside it, and a harbour.
const LEAST_SIDE: i32 = 30;
const MOST_SIDE: i32 = 256;
const PACK: usize = 12;

impl Checker<'_> {
    pub fn trails(&mut self, trails: &Trails) {
        self.hard_range("grain", trails.grain, 1..=256);
        self.hard_range("rough", trails.rough, 100..=1_000);
        self.hard_range("beside_wall", trails.beside_wall, 100..=1_000);
        self.hard_range("water", trails.water, 10..=1_000);
        self.hard_range("stops", trails.stops, 1..=8);
        self.hard_range("jitter", trails.jitter, PERCENT);
        self.hard_span("length", trails.length, 100..=250);
        for (key, penalty) in [("overlap", trails.overlap), ("crowding", trails.crowding), ("worn", trails.worn)] {
            self.at(key, |checker| {
                checker.hard_range("within", penalty.within, 0..=32);
                checker.hard_range("percent", penalty.percent, 100..=100_000);
            });
        }
        self.hard_range("haste", trails.haste, 0..=1_000);
        self.hard_range("paths", trails.paths, 1..=100);
        self.hard_range("attempts", trails.attempts, 1..=200);
        self.hard_range("effort", trails.effort, 1..=100_000_000);
        self.hard_range("walks", trails.walks, 0..=1_000);
    }

    pub fn level_rules(&mut self, level_rules: &mut LevelRules) {
        self.hard_range("squad", level_rules.squad, 1..=12);
        self.hard_span("journey", level_rules.journey, 1..=100);
        self.hard_range("longest_journey", level_rules.longest_journey, 8..=DISTANCE);
        self.hard_range("lures", level_rules.lures, 0..=20);
        self.hard_span("lure_detour", level_rules.lure_detour, 100..=250);
        self.hard_range("sites", level_rules.sites, 0..=40);
        self.hard_range("prizes", level_rules.prizes, 0..=40);
        self.hard_span("prize_steps", level_rules.prize_steps, 4..=DISTANCE);
        self.hard_range("view", level_rules.view, 1..=RANGE);
        self.hard_range("site_spacing", level_rules.site_spacing, 1..=DISTANCE);
        self.hard_span("fights", level_rules.fights, 0..=20);
        self.hard_range("guarded", level_rules.guarded, 0..=20);
        self.hard_range("safe_steps", level_rules.safe_steps, 1..=DISTANCE);
        self.hard_range("pack_spacing", level_rules.pack_spacing, 1..=DISTANCE);
        self.hard_range("tries", level_rules.tries, 1..=10);
        self.at("monsters", |checker| checker.monsters(&mut level_rules.monsters));
    }

    pub fn generator(&mut self, generator: &mut Generator) {
        self.theme(generator.theme.as_deref());
        for (key, (columns, rows), allowed) in
            [("size", generator.size, LEAST_SIDE..=MOST_SIDE), ("plot", generator.plot, 7..=24)]
        {
            self.at(key, |checker| {
                checker.hard_range(0, columns, allowed.clone());
                checker.hard_range(1, rows, allowed);
            });
        }
        self.hard_range("loops", generator.loops, PERCENT);
        self.at("layout", |checker| checker.layout(generator.layout));
        for (key, patches) in [("water", generator.water), ("pits", generator.pits)] {
            self.at(key, |checker| {
                checker.hard_range("percent", patches.percent, 0..=60);
                checker.hard_range("grain", patches.grain, 1..=256);
            });
        }
        self.hard_range("cover", generator.cover, 0..=30);
        self.hard_range("lamp_spacing", generator.lamp_spacing, 3..=256);
        self.hard_require("lairs", !generator.lairs.is_empty(), "a generator needs at least one lair");
        for (key, pieces, lair) in
            [("lairs", &mut generator.lairs, true), ("set_pieces", &mut generator.set_pieces, false)]
        {
            self.each(key, pieces, |checker, piece| {
                if checker.link(piece).and_then(|id| checker.known.lairs[id.index()]) == Some(!lair) {
                    let cause = if lair { "marks no lair with `L`" } else { "marks a lair, so it belongs in `lairs`" };
                    checker.hard_report(&format!("`{}` {cause}", piece.name));
                }
            });
        }
        self.hard_range("set_piece_plots", generator.set_piece_plots, PERCENT);
        if let Some(monsters) = &mut generator.monsters {
            self.at("monsters", |checker| checker.monsters(monsters));
        }
    }

    pub fn set_piece(&mut self, piece: &mut SetPiece) {
        let width = piece.map.first().map_or(0, |row| row.chars().count());
        let cause = format!("the piece is {width} cells wide, but must be from 1 to {PIECE_SIDE}");
        self.hard_require("map", (1..=PIECE_SIDE).contains(&width), &cause);
        self.require("map", piece.lairs() <= 1, "a piece can mark only one lair");
        let own_marks = [SetPiece::KEEP, SetPiece::LAMP, SetPiece::LAIR, SetPiece::POI];
        self.each_of_at_most(PIECE_SIDE, "map", &mut piece.map, |checker, row| {
            let known = |mark: char| Terrain::from_mark(mark).is_some() || own_marks.contains(&mark);
            if let Some((column, mark)) = row.chars().enumerate().find(|&(_, mark)| !known(mark)) {
                let cause = format!("`{mark}` means nothing here; use a space or one of . # o ~ : + * / _ ! L P");
                checker.hard_require(Key::Letter(column), false, &cause);
            } else if row.len() != width {
                checker.hard_report(&format!("this row has {} cells, but the first has {width}", row.len()));
            }
        });
    }

    pub(super) fn hunt_marks(&mut self, board: Option<&Board>, scene: &mut Scene) {
        for (key, mark) in [("start", scene.start), ("lair", scene.lair)] {
            if let Some(cell) = mark {
                self.at(key, |checker| checker.hard_cell(board, cell, true));
            }
        }
        self.hard_require("lair", scene.lair.is_none() || scene.lair != scene.start, "the lair is on the start");
        let mut seen = Vec::new();
        self.each_of_at_most(LIST, "pois", &mut scene.pois, |checker, poi| {
            checker.hard_cell(board, *poi, true);
            if seen.contains(poi) {
                checker.report(&format!("{poi} is listed twice"));
            }
            seen.push(*poi);
        });
    }

    fn layout(&mut self, layout: Layout) {
        match layout {
            Layout::Caves { chamber, ragged, tunnel } => {
                self.hard_span("chamber", chamber, 20..=150);
                self.hard_range("ragged", ragged, PERCENT);
                self.hard_span("tunnel", tunnel, 1..=6);
            }
            Layout::Streets { houses, yards, locked, harbour } => {
                self.hard_range("houses", houses, PERCENT);
                self.hard_range("yards", yards, 0..=100 - houses.clamp(0, 100));
                self.hard_range("locked", locked, PERCENT);
                self.hard_range("harbour", harbour, 0..=4);
            }
            Layout::Cellars { doors, locked, pillars } => {
                self.hard_range("doors", doors, PERCENT);
                self.hard_range("locked", locked, PERCENT);
                self.hard_range("pillars", pillars, PERCENT);
            }
        }
    }

    fn monsters(&mut self, MonsterPacks { packs, guards, escorts }: &mut MonsterPacks) {
        for (key, rosters) in [("packs", packs), ("guards", guards), ("escorts", escorts)] {
            self.each(key, rosters, |checker, roster| {
                if !(1..=PACK).contains(&roster.len()) {
                    return checker.hard_report(&format!("a pack has from 1 to {PACK} monsters, not {}", roster.len()));
                }
                for (index, kind) in roster.iter_mut().enumerate() {
                    checker.at(index, |checker| checker.link_monster(kind));
                }
            });
        }
    }

    pub(super) fn hard_span(&mut self, key: &'static str, Span(low, high): Span, allowed: RangeInclusive<i32>) {
        self.at(key, |checker| {
            checker.hard_range(0, low, allowed.clone());
            checker.hard_range(1, high, low.clamp(*allowed.start(), *allowed.end())..=*allowed.end());
        });
    }
}
