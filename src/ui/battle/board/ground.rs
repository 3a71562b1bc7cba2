//! Floors, water and pits. With the walls they are drawn once, and kept until the light or the chart changes.

use std::hash::{Hash, Hasher};

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use xxhash_rust::xxh3::Xxh3;

use super::Painter;
use super::masonry::is_solid;
use super::walls::FACE;
use crate::grid::{Cell, Grid, Terrain};
use crate::ui::battle::layout::{Edge, SQUASH};
use crate::ui::gfx::palette::INK;
use crate::ui::gfx::{Canvas, Corner, Layer, Paint};
use crate::ui::widgets::centred;

/// How many cells a texture spans.
const TILE: f32 = 3.0;
const MIST: Vec2 = vec2(1280.0, 720.0);
/// In cell widths.
const PIT_DEPTH: f32 = 0.5;
const QUAY_HEIGHT: f32 = 0.14;
/// Water is this much darker than its picture, which sets it apart from floor in grey.
const WATER_LIGHT: f32 = 0.62;
const PIT_LIP: Color = Color::from_hex(0xd8_d0bc);
const DECALS: u32 = 4;
/// One floor cell in this many has a decal.
const DECAL_RARITY: u32 = 6;

impl Painter<'_> {
    pub(super) fn show_ground(&self, canvas: &mut Canvas, layer: &mut Layer) {
        let area = layer.area(canvas, self.layout.origin);
        let mut key = Xxh3::new();
        (self.layout.size.to_bits(), self.layout.grid == Grid::Hex, &self.view.mission.scene().theme).hash(&mut key);
        for &cell in &self.cells {
            (cell, self.view.board.at(cell).mark(), self.light.is_seen(cell)).hash(&mut key);
        }
        for (cell, _) in self.light.sources() {
            cell.hash(&mut key);
        }
        layer.show(canvas, self.layout.origin, key.finish(), |canvas| self.draw_ground(canvas, area));
    }

    fn draw_ground(&self, canvas: &mut Canvas, area: Rect) {
        let mist = canvas.texture("pictures/mist", MIST / 2.0 / canvas.scale());
        let corner = |part: Vec2| {
            let at = area.point() + area.size() * part;
            Corner { at, uv: (at - self.layout.origin) / MIST, paint: Paint::PLAIN }
        };
        canvas.fan(&mist, &[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));

        self.lay(canvas, "floor", 1.0, |terrain| matches!(terrain, Terrain::Floor | Terrain::Cover | Terrain::Door(_)));
        self.lay(canvas, "water", WATER_LIGHT, |terrain| terrain == Terrain::Water);
        for cell in self.cells_of(|terrain| terrain == Terrain::Pit) {
            canvas.fill(&self.layout.corners(cell), Color::from_hex(0x02_0204));
        }
        self.draw_banks(canvas);
        for cell in self.cells_of(|terrain| terrain != Terrain::Wall) {
            self.draw_edges(canvas, cell);
            self.draw_decal(canvas, cell);
        }
        self.draw_hatching(canvas);
        self.draw_pit_lips(canvas);
        self.draw_walls(canvas);
        for (cell, colour) in self.light.sources().filter(|&(cell, _)| self.light.is_seen(cell)) {
            canvas.shine(self.layout.centre(cell), vec2(1.0, SQUASH) * 1.5 * self.layout.size, colour);
        }
    }

    /// A picture from the scene's tile set, or if that lacks it from the wharf's.
    pub(super) fn tile(&self, canvas: &Canvas, name: &str) -> String {
        self.own_tile(canvas, name).unwrap_or_else(|| format!("tiles/wharf/{name}"))
    }

    pub(super) fn own_tile(&self, canvas: &Canvas, name: &str) -> Option<String> {
        let theme = self.view.mission.scene().theme.as_deref().unwrap_or("wharf");
        Some(canvas.picture_or(format!("tiles/{theme}/{name}"), "")).filter(|name| !name.is_empty())
    }

    pub(super) fn cells_of(&self, wanted: impl Fn(Terrain) -> bool) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(move |&cell| wanted(self.view.board.at(cell)))
    }

    /// A cell as a fan about its centre.
    fn floor_plan(&self, cell: Cell) -> Vec<Vec2> {
        let corners = self.layout.corners(cell);
        [&[self.layout.centre(cell)], &corners[..], &corners[..1]].concat()
    }

    fn lay(&self, canvas: &mut Canvas, name: &str, brightness: f32, wanted: impl Fn(Terrain) -> bool) {
        let span = vec2(1.0, SQUASH) * TILE * self.layout.size;
        let texture = canvas.texture(&self.tile(canvas, name), span);
        for cell in self.cells_of(wanted) {
            let light = self.light.over(cell);
            let corner = |at| Corner {
                at,
                uv: (at - self.layout.origin) / span,
                paint: light(at).dimmed(brightness).faded(self.light.presence(at)),
            };
            canvas.fan(&texture, &self.floor_plan(cell).into_iter().map(corner).collect::<Vec<_>>());
        }
    }

    /// A patch of one cell's floor.
    pub(super) fn draw_floor_within(&self, canvas: &mut Canvas, cell: Cell, points: &[Vec2]) {
        let (span, light) = (vec2(1.0, SQUASH) * TILE * self.layout.size, self.light.over(cell));
        let texture = canvas.texture(&self.tile(canvas, "floor"), span);
        let corner = |&at: &Vec2| Corner { at, uv: (at - self.layout.origin) / span, paint: light(at) };
        canvas.fan(&texture, &points.iter().map(corner).collect::<Vec<_>>());
    }

    /// Remembered ground is pencilled over, so that it differs from dark ground by more than its colour.
    fn draw_hatching(&self, canvas: &mut Canvas) {
        let span = Vec2::splat(0.6 * self.layout.size);
        let (texture, paint) = (canvas.texture("props/hatching", span), Paint::from(INK));
        for cell in self.cells_of(|terrain| terrain != Terrain::Wall).filter(|&cell| !self.light.is_seen(cell)) {
            let corner = |at| Corner {
                at,
                uv: (at - self.layout.origin) / span,
                paint: paint.faded(0.5 * self.light.presence(at)),
            };
            canvas.fan(&texture, &self.floor_plan(cell).into_iter().map(corner).collect::<Vec<_>>());
        }
    }

    /// The upright faces of quays, and of the far side of pits.
    fn draw_banks(&self, canvas: &mut Canvas) {
        let (board, span) = (&self.view.board, FACE * self.layout.size);
        let texture = canvas.texture(&self.tile(canvas, "wall_face"), span);
        for cell in self.cells_of(|terrain| matches!(terrain, Terrain::Water | Terrain::Pit)) {
            let is_behind = |edge: &Edge| edge.across.y < cell.y && self.light.is_known(edge.across);
            for Edge { from, to, across } in self.layout.edges(cell).filter(is_behind) {
                // Each with how much light reaches its foot.
                let (height, foot) = match (board.at(cell), board.at(across)) {
                    (Terrain::Water, Terrain::Water | Terrain::Wall | Terrain::Pit) | (Terrain::Pit, Terrain::Pit) => {
                        continue;
                    }
                    (Terrain::Water, _) => (QUAY_HEIGHT, 0.5),
                    _ => (PIT_DEPTH, 0.0),
                };
                let (light, slant) = (self.light.over(cell), if to.y > from.y { 1.0 } else { 1.3 });
                let corner = |point: Vec2, down: f32| {
                    let paint = light(point).faded(self.light.presence(point));
                    Corner {
                        at: point + Vec2::Y * down * height * self.layout.size,
                        uv: vec2(
                            (point.x - self.layout.origin.x) / span.x,
                            0.01 + 0.98 * down * (height / FACE.y).min(1.0),
                        ),
                        paint: paint.dimmed(slant * (1.0 + (foot - 1.0) * down)),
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
        let is_due = |edge: &Edge| cell < edge.across && self.is_open(edge.across) && self.is_open(cell);
        for Edge { from, to, across } in self.layout.edges(cell).filter(is_due) {
            let (width, alpha) = match level(cell) {
                own if own != level(across) => (2.4, 1.0),
                Terrain::Water => (1.2, 0.35),
                _ => (1.6, 0.55),
            };
            canvas.line(&[from, to], width, INK.with_alpha(alpha));
        }
    }

    fn draw_pit_lips(&self, canvas: &mut Canvas) {
        let is_brink = |edge: &Edge| self.is_open(edge.across) && self.view.board.at(edge.across) != Terrain::Pit;
        let edges = self.cells_of(|terrain| terrain == Terrain::Pit).flat_map(|cell| self.layout.edges(cell));
        for Edge { from, to, across } in edges.filter(is_brink) {
            let out = (from - to).normalize().perp() * self.layout.size;
            let crumble = |step: i16| (scatter(across.offset(step, 77)) % 8) as f32 / 160.0 * f32::from(step % 4 != 0);
            let lip = [0, 1, 2, 3, 4].map(|step| from.lerp(to, f32::from(step) / 4.0) + out * (0.02 - crumble(step)));
            let light = if self.light.is_seen(across) { 0.62 } else { 0.36 };
            let width = 0.045 * self.layout.size;
            canvas.line(&lip, width + 3.0, INK);
            canvas.line(&lip, width, Color::from_vec((PIT_LIP.to_vec() * light).with_w(1.0)));
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.light.is_known(cell) && !is_solid(&self.view.board, cell)
    }

    fn draw_decal(&self, canvas: &mut Canvas, cell: Cell) {
        if self.view.board.at(cell) == Terrain::Floor && scatter(cell).is_multiple_of(DECAL_RARITY) {
            let (centre, size) = (self.layout.centre(cell), self.layout.size * vec2(0.9, 0.9 * SQUASH));
            let name = self.tile(canvas, &format!("decal_{}", 1 + scatter(cell) / DECAL_RARITY % DECALS));
            canvas.sprite(&name, centred(centre, size), self.light.over(cell)(centre));
        }
    }
}

/// A number that looks random from cell to cell, for choosing among pictures.
pub(super) fn scatter(cell: Cell) -> u32 {
    xxhash_rust::xxh3::xxh3_64([cell.x.to_le_bytes(), cell.y.to_le_bytes()].as_flattened()) as u32
}
