//! Floors, water, pits and walls. A wall's face is drawn inside its own cell, so it hides no floor.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Stage;
use super::layout::{Edge, SQUASH};
use crate::grid::{Cell, Terrain};
use crate::ui::gfx::palette::INK;
use crate::ui::gfx::{Canvas, Corner, Paint};

/// How many cells a texture spans.
const TILE: f32 = 3.0;
/// In cell widths.
const WALL_HEIGHT: f32 = 0.46;
const QUAY_HEIGHT: f32 = 0.18;
const DECALS: u32 = 4;
/// One floor cell in this many has a decal.
const DECAL_RARITY: u32 = 7;

impl Stage<'_> {
    pub(super) fn draw_ground(&self, canvas: &mut Canvas) {
        self.lay(canvas, "floor", |terrain| matches!(terrain, Terrain::Floor | Terrain::Cover | Terrain::Door(_)));
        self.lay(canvas, "water", |terrain| terrain == Terrain::Water);
        self.lay(canvas, "wall_top", |terrain| terrain == Terrain::Wall);
        for cell in self.cells_of(|terrain| terrain == Terrain::Pit) {
            canvas.fill(&self.layout.corners(cell), Color::from_hex(0x02_0204));
        }
        self.draw_faces(canvas);
        for &cell in &self.cells {
            self.draw_edges(canvas, cell);
        }
        for cell in self
            .cells_of(|terrain| terrain == Terrain::Floor)
            .filter(|&cell| scatter(cell).is_multiple_of(DECAL_RARITY))
        {
            let (centre, size) = (self.layout.centre(cell), self.layout.size * vec2(0.9, 0.9 * SQUASH));
            let name = self.tile(canvas, &format!("decal_{}", 1 + scatter(cell) / DECAL_RARITY % DECALS));
            canvas.sprite(
                &name,
                Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y),
                self.light.over(cell)(centre),
            );
        }
    }

    /// A picture from the scene's tile set.
    pub(super) fn tile(&self, canvas: &Canvas, name: &str) -> String {
        let theme = self.view.mission.scene().theme.as_deref().unwrap_or_default();
        canvas.or(format!("tiles/{theme}/{name}"), &format!("tiles/wharf/{name}"))
    }

    pub(super) fn cells_of(&self, wanted: impl Fn(Terrain) -> bool) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(move |&cell| wanted(self.view.board.at(cell)))
    }

    fn lay(&self, canvas: &mut Canvas, name: &str, wanted: impl Fn(Terrain) -> bool) {
        let span = vec2(1.0, SQUASH) * TILE * self.layout.size;
        let texture = canvas.texture(&self.tile(canvas, name), span);
        for cell in self.cells_of(wanted) {
            let (light, rim) = (self.light.over(cell), self.layout.corners(cell));
            let points = [self.layout.centre(cell)].into_iter().chain(rim.iter().chain(&rim[..1]).copied());
            let corner = |at| Corner {
                at,
                uv: (at - self.layout.origin) / span,
                paint: light(at).faded(self.light.presence(at)),
            };
            canvas.fan(&texture, &points.map(corner).collect::<Vec<_>>());
        }
    }

    /// The upright faces that look towards the viewer: of walls, of quays and of the far side of pits.
    fn draw_faces(&self, canvas: &mut Canvas) {
        let (board, size) = (&self.view.board, self.layout.size);
        let texture = canvas.texture(&self.tile(canvas, "wall_face"), vec2(2.0, WALL_HEIGHT) * size);
        for &cell in &self.cells {
            let terrain = board.at(cell);
            for Edge { from, to, across } in self.layout.edges(cell).filter(|edge| self.light.is_known(edge.across)) {
                let beyond = board.at(across);
                // Each face: how far its top is above the edge, its height, and how much light reaches its foot.
                let (rise, height, foot, lit_from) = match terrain {
                    Terrain::Wall if across.y > cell.y && beyond != Terrain::Wall => {
                        (WALL_HEIGHT, WALL_HEIGHT, 0.8, across)
                    }
                    Terrain::Water if across.y < cell.y && !matches!(beyond, Terrain::Water | Terrain::Wall) => {
                        (0.0, QUAY_HEIGHT, 0.5, cell)
                    }
                    Terrain::Pit if across.y < cell.y && beyond != Terrain::Pit => (0.0, WALL_HEIGHT, 0.0, cell),
                    _ => continue,
                };
                let (light, slant) = (self.light.over(lit_from), if to.y > from.y { 0.8 } else { 1.0 });
                let corner = |point: Vec2, down: f32| {
                    let paint = light(point);
                    Corner {
                        at: point + Vec2::Y * (down * height - rise) * size,
                        uv: vec2((point.x - self.layout.origin.x) / (2.0 * size), down * height / WALL_HEIGHT * 0.99),
                        paint: Paint { gain: paint.gain * slant * (1.0 + (foot - 1.0) * down), ..paint }
                            .faded(self.light.presence(point)),
                    }
                };
                canvas.fan(&texture, &[corner(from, 0.0), corner(to, 0.0), corner(to, 1.0), corner(from, 1.0)]);
            }
        }
    }

    /// Thin lines between cells, and ink where the terrain changes.
    fn draw_edges(&self, canvas: &mut Canvas, cell: Cell) {
        let level = |cell| match self.view.board.at(cell) {
            Terrain::Cover | Terrain::Door(_) => Terrain::Floor,
            other => other,
        };
        for Edge { from, to, across } in self.layout.edges(cell).filter(|edge| self.light.is_known(edge.across)) {
            if level(cell) != level(across) && cell < across {
                canvas.line(&[from, to], 2.2, INK);
            } else if level(cell) != Terrain::Wall && cell < across {
                canvas.line(&[from, to], 1.3, INK.with_alpha(0.55));
            }
            if level(cell) == Terrain::Wall && level(across) != Terrain::Wall && across.y > cell.y {
                canvas.line(&[from, to].map(|point| point - Vec2::Y * WALL_HEIGHT * self.layout.size), 1.5, INK);
            }
        }
    }
}

/// A number that looks random from cell to cell, for choosing among pictures.
pub(super) fn scatter(cell: Cell) -> u32 {
    xxhash_rust::xxh3::xxh3_64([cell.x.to_le_bytes(), cell.y.to_le_bytes()].as_flattened()) as u32
}
