//! How each known cell is lit: by the night, by lamps and fires, or not at all if it is only remembered.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, Vec3, vec2};

use crate::content::{Hp, Side};
use crate::grid::{Cell, CellSet, Terrain};
use crate::rules::Observation;
use crate::ui::battle::layout::{Layout, SQUASH};
use crate::ui::gfx::Paint;
use crate::ui::gfx::palette::{FIRE, LAMPLIGHT, NIGHT};
use crate::ui::widgets::inset;

/// Paint can brighten a picture by up to this much.
const GAIN: f32 = 2.0;
const REMEMBERED: Paint = Paint { tint: Color::new(0.53, 0.46, 0.37, 1.0), gain: 1.0, grey: 1.0, flash: 0.0 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fog {
    On,
    Off,
}

pub struct Light<'a> {
    view: &'a Observation,
    layout: Layout,
    fog: Fog,
    seen: CellSet,
    sources: Vec<Source>,
}

struct Source {
    at: Cell,
    colour: Vec3,
    /// In cells.
    reach: f32,
}

impl<'a> Light<'a> {
    pub fn new(view: &'a Observation, layout: Layout, fog: Fog, area: Rect) -> Self {
        let squad = || view.units.iter().filter(|unit| unit.side() == Side::Squad);
        let mut seen = view.board.empty_set();
        for unit in squad() {
            seen.add(&view.sight(unit));
        }
        for unit in squad() {
            seen.set(unit.at, true);
        }
        let source = |colour: Color, strength: f32, reach| {
            move |at| Source { at, colour: colour.to_vec().truncate() * strength, reach }
        };
        let lamps = view
            .mission
            .scene()
            .lamps
            .iter()
            .copied()
            .filter(|&cell| !matches!(view.board.at(cell), Terrain::Uncharted | Terrain::Floor));
        let fires =
            view.hazards.iter().filter(|hazard| hazard.dread.0 == 0 && hazard.harm > Hp::ZERO).map(|fire| fire.at);
        let sources = (lamps.map(source(LAMPLIGHT, 1.0, 2.6)))
            .chain(fires.map(source(FIRE, 0.5, 2.2)))
            .chain(squad().map(|unit| unit.at).map(source(LAMPLIGHT, 0.2, 3.2)));
        let near = inset(area, -3.0 * layout.size);
        let sources = sources.filter(|source| near.contains(layout.centre(source.at))).collect();
        Self { view, layout, fog, seen, sources }
    }

    /// Each with the colour of the haze around it.
    pub fn sources(&self) -> impl Iterator<Item = (Cell, Color)> {
        let haze = |source: &Source| Color::from_vec((source.colour * Vec3::new(1.0, 0.8, 0.3)).extend(0.13));
        self.sources.iter().map(move |source| (source.at, haze(source)))
    }

    pub fn is_known(&self, cell: Cell) -> bool {
        self.view.board.contains(cell) && self.view.board.at(cell) != Terrain::Uncharted
    }

    /// A wall is lit if any ground beside it is.
    pub fn is_seen(&self, cell: Cell) -> bool {
        let board = &self.view.board;
        let open_and_seen = |next: Cell| !board.at(next).blocks_sight() && self.seen.contains(next);
        self.fog == Fog::Off
            || self.seen.contains(cell)
            || board.at(cell).blocks_sight() && board.grid().neighbours(cell).any(open_and_seen)
    }

    /// The paint for any point of one cell.
    pub fn over(&self, cell: Cell) -> impl Fn(Vec2) -> Paint {
        let board = &self.view.board;
        let reaches = |source: &&Source| {
            board.distance(source.at, cell) as f32 <= source.reach + 1.0 && board.clear_between(source.at, cell)
        };
        let near: Option<Vec<_>> = self.is_seen(cell).then(|| self.sources.iter().filter(reaches).collect());
        move |point| {
            let Some(near) = &near else { return REMEMBERED };
            let mut light = NIGHT.to_vec().truncate();
            for source in near {
                let gap = ((self.layout.centre(source.at) - point) / vec2(1.0, SQUASH)).length() / self.layout.size;
                let warm = source.colour * (1.0 - gap / source.reach).max(0.0).powf(1.6);
                // Warm light drowns the night's blue rather than adding to it.
                light += warm * Vec3::new(0.8, 0.4, -0.55);
            }
            let tint = light.clamp(Vec3::splat(0.28), Vec3::new(1.35, 1.02, GAIN)) / GAIN;
            Paint { tint: Color::from_vec(tint.extend(1.0)), gain: GAIN, ..Paint::PLAIN }
        }
    }

    /// Ground fades out where it meets the unknown.
    pub fn presence(&self, point: Vec2) -> f32 {
        let near =
            [vec2(-0.1, -0.1), vec2(0.1, -0.1), vec2(-0.1, 0.1), vec2(0.1, 0.1), vec2(0.0, -0.1), vec2(0.0, 0.1)];
        f32::from(near.into_iter().all(|offset| self.is_known(self.layout.cell_at(point + offset * self.layout.size))))
    }
}
