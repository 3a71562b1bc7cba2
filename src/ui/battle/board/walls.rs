//! Paints the walls that `masonry` shapes: a cap, faces, a coping, and one ink line round each mass.

use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, Vec4, vec2};

use super::Painter;
use super::ground::scatter;
use super::masonry::{Doorway, Masonry, Rim, doorway, is_solid};
use crate::grid::{Cell, Door, Grid, Terrain};
use crate::ui::battle::layout::SQUASH;
use crate::ui::gfx::palette::INK;
use crate::ui::gfx::{Canvas, Corner, Paint};

/// What a face's picture spans, in cell widths.
pub(super) const FACE: Vec2 = vec2(4.0, 0.36);
/// A tile set with a `house_front` has taller faces.
const HOUSE_FRONT: Vec2 = vec2(4.0, 0.5);
const COPING: Vec2 = vec2(0.5, 0.09);
const MOONLIT: Vec4 = Vec4::new(1.08, 1.0, 0.9, 1.0);
/// What may hang on a face. The first shines by its own light.
const HANGINGS: [&str; 4] = ["wall_light", "wall_1", "wall_2", "wall_3"];
/// One face in this many has a hanging.
const HANGING_RARITY: usize = 4;

impl Painter<'_> {
    pub(super) fn draw_walls(&self, canvas: &mut Canvas) {
        let fronts = self.own_tile(canvas, "house_front");
        let span = if fronts.is_some() { HOUSE_FRONT } else { FACE };
        let masonry = Masonry::new(&self.view.board, &self.cells, span.y, COPING.y);
        let faces = || masonry.rims.iter().filter(|rim| rim.has_face());
        for rim in masonry.rims.iter().filter(|rim| self.light.is_known(rim.foot.across)) {
            self.draw_shadow(canvas, rim);
        }
        self.draw_caps(canvas, &masonry);
        let picture = fronts.clone().unwrap_or_else(|| self.tile(canvas, "wall_face"));
        for rim in faces() {
            self.draw_face(canvas, rim, &picture, span, |at| self.face_paint(rim, at));
        }
        for rim in faces().filter(|rim| self.view.board.at(rim.cell) == Terrain::Wall) {
            if fronts.is_none() {
                self.draw_hanging(canvas, rim);
            } else if self.light.is_seen(rim.foot.across) {
                self.draw_face(canvas, rim, &format!("{picture}_lights"), span, |_| Paint::PLAIN);
            }
        }
        self.draw_copings(canvas, &masonry);
        let thick = (self.layout.size * 0.035).max(1.8);
        for rim in &masonry.rims {
            let [top, foot] = [rim.top, [rim.foot.from, rim.foot.to]].map(|ends| ends.map(|at| self.layout.place(at)));
            canvas.line(&top, 0.7 * thick, INK);
            canvas.line(&foot, thick, INK);
        }
    }

    pub(super) fn draw_door(&self, canvas: &mut Canvas, cell: Cell, door: Door) {
        let state = match door {
            Door::Open => "open",
            Door::Closed => "closed",
            Door::Locked => "locked",
            Door::Smashed => "smashed",
        };
        let size = self.layout.size;
        let paint = stone_paint(self.light.over(cell)(self.layout.centre(cell))).dimmed(1.1 * self.outside_spotlight());
        if let Doorway::Between(behind, front) = doorway(&self.view.board, cell) {
            let along =
                Affine2::from_cols(Vec2::X, (front - behind) / SQUASH, self.layout.place(behind.midpoint(front)));
            let frame = self.layout.upright(Vec2::ZERO, 1.0, 0.6);
            return canvas.sprite_bent(&format!("props/side_door_{state}"), frame, along, paint);
        }
        let forward = if self.layout.grid == Grid::Hex { 0.31 } else { 0.49 };
        let frame = self.layout.upright(self.layout.centre(cell) + Vec2::Y * forward * size, 1.05, 140.0 / 160.0);
        if is_solid(&self.view.board, cell) && matches!(door, Door::Open | Door::Smashed) {
            // The floor shows through the arch, in place of the wall that carries on over it.
            let arch = [(32, 137), (32, 84), (42, 62), (64, 54), (86, 62), (96, 84), (96, 137)];
            let arch = arch.map(|(x, y)| frame.point() + frame.size() * vec2(x as f32 / 128.0, y as f32 / 160.0));
            self.draw_floor_within(canvas, cell, &arch);
        }
        canvas.sprite(&format!("props/door_{state}"), frame, paint);
    }

    fn draw_shadow(&self, canvas: &mut Canvas, rim: &Rim) {
        let [a, b] = [rim.foot.from, rim.foot.to].map(|at| self.layout.place(at));
        let way = if rim.has_face() { Vec2::Y * 0.22 } else { (a - b).normalize().perp() * 0.1 } * self.layout.size;
        let dark = Paint::from(INK).faded(0.55);
        canvas.shade([(a, dark), (b, dark), (b + way, dark.faded(0.0)), (a + way, dark.faded(0.0))].into_iter());
    }

    fn draw_caps(&self, canvas: &mut Canvas, masonry: &Masonry) {
        let span = vec2(1.0, SQUASH) * 2.0;
        let texture = canvas.texture(&self.tile(canvas, "wall_top"), span * self.layout.size);
        for (cell, points) in &masonry.blocks {
            let light = self.light.over(*cell);
            let corner = |&point: &Vec2| {
                let at = self.layout.place(point);
                Corner { at, uv: point / span, paint: stone_paint(light(at)) }
            };
            canvas.fan(&texture, &points.iter().map(corner).collect::<Vec<_>>());
        }
    }

    fn draw_copings(&self, canvas: &mut Canvas, masonry: &Masonry) {
        let texture = canvas.texture(&self.tile(canvas, "wall_coping"), COPING * self.layout.size * 2.0);
        for rim in &masonry.rims {
            let (light, length) = (self.light.over(rim.cell), rim.top[0].distance(rim.top[1]) / COPING.x);
            let corner = |point: Vec2, u: f32, v: f32| {
                let at = self.layout.place(point);
                Corner { at, uv: vec2(u, v), paint: stone_paint(light(at)) }
            };
            let (top, inner) = (rim.top, rim.inner);
            let ends = [(top[0], 0.0, 0.01), (top[1], length, 0.01), (inner[1], length, 0.99), (inner[0], 0.0, 0.99)];
            canvas.fan(&texture, &ends.map(|(point, u, v)| corner(point, u, v)));
        }
    }

    /// A face is lit from the ground before it, and one that turns to the right is in shade.
    fn face_paint(&self, rim: &Rim, at: Vec2) -> Paint {
        let slope = (rim.foot.to - rim.foot.from).normalize().y;
        self.light.over(rim.foot.across)(at).dimmed(1.0 - 0.3 * slope)
    }

    fn draw_face(&self, canvas: &mut Canvas, rim: &Rim, picture: &str, span: Vec2, paint: impl Fn(Vec2) -> Paint) {
        let texture = canvas.texture(picture, span * self.layout.size);
        // Each row starts farther along the picture, so that a street does not repeat the one behind it.
        let shift = f32::from(rim.cell.y) * 1.5;
        let corner = |point: Vec2, v: f32| {
            let at = self.layout.place(point);
            Corner { at, uv: vec2((point.x + shift) / span.x, v), paint: paint(at) }
        };
        let (top, foot) = (rim.top, rim.foot);
        canvas.fan(
            &texture,
            &[corner(top[0], 0.01), corner(top[1], 0.01), corner(foot.to, 0.99), corner(foot.from, 0.99)],
        );
    }

    fn draw_hanging(&self, canvas: &mut Canvas, rim: &Rim) {
        let choice = (scatter(rim.cell) ^ (scatter(rim.foot.across) >> 8)) as usize % (HANGINGS.len() * HANGING_RARITY);
        let (along, size) = (rim.top[0] - rim.top[1], self.layout.size);
        let is_due = along.x > 0.45 && self.light.is_known(rim.foot.across);
        if let Some(name) = HANGINGS.get(choice).filter(|_| is_due).and_then(|name| self.own_tile(canvas, name)) {
            let top = self.layout.place(rim.top[0].midpoint(rim.top[1]));
            let shines = choice == 0 && self.light.is_seen(rim.foot.across);
            let paint = if shines { Paint::PLAIN.dimmed(0.85) } else { self.face_paint(rim, top) };
            let frame = Rect::new(-0.18 * size, 0.0, 0.36 * size, 0.45 * size);
            canvas.sprite_bent(&name, frame, Affine2::from_cols(along / along.x, Vec2::Y, top), paint);
        }
    }
}

/// Moonlight falls full on the top of a wall, so it is brighter and less blue than the ground.
fn stone_paint(light: Paint) -> Paint {
    // Lamplight would burn so pale a stone out.
    let tint = (light.tint.to_vec() * MOONLIT).min(Vec4::new(1.05, 0.88, 0.85, light.gain) / light.gain);
    Paint { tint: Color::from_vec(tint), ..light }
}
