//! The squad's chart in small, under the tools.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{BANNER_HEIGHT, MARGIN, Panels};
use crate::content::Side;
use crate::grid::{Cell, Terrain};
use crate::ui::gfx::palette::{GOLD, ICHOR, INK, MONSTER, TEXT};
use crate::ui::widgets::{Look, corners, inset};

pub(super) const SIZE: Vec2 = vec2(176.0, 132.0);
/// A level with more cells across than this is shown in part, around the squad.
const MOST_CELLS: Vec2 = vec2(64.0, 48.0);

#[derive(Clone, Copy)]
pub struct Minimap {
    frame: Rect,
    /// The top left cell that it shows.
    first: Vec2,
    scale: f32,
}

impl Minimap {
    /// With its frame.
    pub fn height(&self) -> f32 {
        self.frame.h + 7.0
    }

    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        let place = self.first + (point - self.frame.point()) / self.scale;
        self.frame.contains(point).then(|| Cell::new(place.x as i16, place.y as i16))
    }

    fn place(&self, cell: Cell) -> Rect {
        let corner = self.frame.point() + (vec2(cell.x.into(), cell.y.into()) - self.first) * self.scale;
        Rect::new(corner.x, corner.y, self.scale, self.scale)
    }
}

pub fn shade_of(terrain: Terrain) -> Color {
    Color::from_hex(match terrain {
        Terrain::Floor => 0x5a_6878,
        Terrain::Wall => 0x26_222a,
        Terrain::Cover => 0x40_4852,
        Terrain::Water => 0x1c_4a60,
        Terrain::Door(_) => 0xb0_7438,
        Terrain::Pit | Terrain::Uncharted => 0x06_070b,
    })
}

impl Panels<'_> {
    /// `window` is the first and last cell that the camera shows.
    pub(super) fn draw_minimap(&mut self, window: (Cell, Cell)) -> Option<Minimap> {
        let (view, board) = (self.view, &self.view.board);
        let leader = view.column().next().filter(|_| view.hunt.is_some())?.at;
        let whole = vec2(board.width().into(), board.height().into());
        let cells = whole.min(MOST_CELLS);
        let scale = (SIZE / cells).min_element();
        let first = (vec2(leader.x.into(), leader.y.into()) - cells / 2.0).floor().clamp(Vec2::ZERO, whole - cells);
        let size = cells * scale;
        let frame = Rect::new(self.bounds.w - MARGIN - 7.0 - size.x, BANNER_HEIGHT + 2.0 * MARGIN, size.x, size.y);
        let map = Minimap { frame, first, scale };
        self.hotspots.block(inset(frame, -7.0));
        self.canvas.panel(inset(frame, -7.0), Look::Disabled);

        let corner = Cell::new(first.x as i16, first.y as i16);
        for cell in (0..cells.y as i16).flat_map(|dy| (0..cells.x as i16).map(move |dx| corner.offset(dx, dy))) {
            if board.at(cell) != Terrain::Uncharted {
                self.canvas.rect(map.place(cell), shade_of(board.at(cell)));
            }
        }
        let spot = |cell| Some(map.place(cell).center()).filter(|&point| frame.contains(point));
        for point in view.marks().filter_map(|mark| spot(mark.at)) {
            self.canvas.disc(point, 1.3, ICHOR, ICHOR, 1.0);
        }
        for point in view.finds().filter(|find| !find.is_spent).filter_map(|find| spot(find.at)) {
            self.canvas.diamond(point, 4.0, true);
        }
        for (point, side) in view.units.iter().filter_map(|unit| Some((spot(unit.at)?, unit.side()))) {
            match side {
                Side::Squad => self.canvas.disc(point, 2.6, TEXT, INK, 1.0),
                Side::Monsters => {
                    self.canvas.fill(&[vec2(0.0, -4.0), vec2(3.5, 3.0), vec2(-3.5, 3.0)].map(|it| point + it), MONSTER);
                }
            }
        }
        if let Some(seen) = map.place(window.0).combine_with(map.place(window.1)).intersect(frame) {
            self.canvas.outline(&corners(seen), 1.0, GOLD.with_alpha(0.5));
        }
        Some(map)
    }
}
