//! Walls, as square blocks on both grids, so that a row of them is straight. One with no known ground behind it stands
//! at its full height. Any other is cut down to fit inside its own cell, so that it hides no floor.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, Vec4, vec2};

use super::Painter;
use super::ground::scatter;
use crate::grid::{Cell, Terrain};
use crate::ui::battle::layout::SQUASH;
use crate::ui::gfx::palette::{INK, LAMPLIGHT};
use crate::ui::gfx::{Canvas, Corner, Paint};
use crate::ui::widgets::corners;

/// What a face's picture spans, in cell widths. Its height is a tall wall's.
pub(super) const FACE: Vec2 = vec2(2.0, 1.25);
const LOW: f32 = 0.44;
const COPING: f32 = 0.1;
const STONE: Color = Color::from_hex(0xe0_d4c0);
/// What may hang on a tall wall. The first shines by its own light.
const HANGINGS: [&str; 4] = ["wall_light", "wall_1", "wall_2", "wall_3"];

/// The left or right half of a block. On hexes each has its own cell in front and its own behind.
#[derive(Clone, Copy)]
struct Half {
    rect: Rect,
    /// -1 or 1.
    side: f32,
    cell: Cell,
    front: Cell,
    behind: Cell,
    beside: Cell,
}

impl Painter<'_> {
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.light.is_known(cell) && self.view.board.at(cell) != Terrain::Wall
    }

    pub(super) fn draw_walls(&self, canvas: &mut Canvas) {
        let walls: Vec<_> = self.cells_of(|terrain| terrain == Terrain::Wall).collect();
        let halves = || walls.iter().flat_map(|&cell| self.halves(cell));
        halves().for_each(|half| self.draw_shadows(canvas, half));
        let span = vec2(1.0, SQUASH) * 3.0 * self.layout.size;
        let texture = canvas.texture(&self.tile(canvas, "wall_top"), span);
        for &cell in &walls {
            let ([left, right], light) = (self.halves(cell).map(|half| corners(half.rect)), self.light.over(cell));
            let points = [self.layout.centre(cell), left[0], left[1], right[1], right[2], right[3], left[3], left[0]];
            let paint = |at| light(at).dimmed(0.5).faded(self.light.presence(at));
            canvas
                .fan(&texture, &points.map(|at| Corner { at, uv: (at - self.layout.origin) / span, paint: paint(at) }));
        }
        halves().for_each(|half| self.draw_rim(canvas, half));
        let faced = || halves().filter(|half| self.is_open(half.front));
        faced().for_each(|half| self.draw_face(canvas, half));
        faced().for_each(|half| self.draw_trim(canvas, half));
        for &cell in &walls {
            self.draw_hanging(canvas, cell);
        }
    }

    fn halves(&self, cell: Cell) -> [Half; 2] {
        let (centre, size) = (self.layout.centre(cell), vec2(0.5, self.layout.row()) * self.layout.size);
        [-1.0, 1.0].map(|side| {
            let middle = centre + Vec2::X * side * size.x / 2.0;
            let [front, behind] = [1.0, -1.0].map(|way| self.layout.cell_at(middle + Vec2::Y * way * size.y));
            let rect = Rect::new(middle.x - size.x / 2.0, middle.y - size.y / 2.0, size.x, size.y);
            Half { rect, side, cell, front, behind, beside: cell.offset(side as i16, 0) }
        })
    }

    /// In cell widths, or 0 for a half that shows no face.
    fn height(&self, half: Half) -> f32 {
        let has_face = |half: Half| self.view.board.at(half.cell) == Terrain::Wall && self.is_open(half.front);
        let has_room = |half: Half| has_face(half) && !self.is_open(half.behind);
        // The end of a thin wall, or one half on its own, would stand up like a post.
        let is_thin = [-1, 1].into_iter().all(|dx| self.is_open(half.behind.offset(dx, 0)));
        match () {
            () if !has_face(half) => 0.0,
            () if has_room(half) && !is_thin && self.neighbours(half).into_iter().any(has_room) => FACE.y,
            () => LOW,
        }
    }

    /// The halves to its left and its right.
    fn neighbours(&self, half: Half) -> [Half; 2] {
        let (own, next) = (self.halves(half.cell), self.halves(half.beside));
        if half.side < 0.0 { [next[1], own[1]] } else { [own[0], next[0]] }
    }

    fn face(&self, half: Half) -> Rect {
        let height = self.height(half) * self.layout.size;
        Rect { y: half.rect.bottom() - height, h: height, ..half.rect }
    }

    fn draw_shadows(&self, canvas: &mut Canvas, half: Half) {
        let [top_left, top_right, bottom_right, bottom_left] = corners(half.rect);
        let flank = if half.side < 0.0 { [top_left, bottom_left] } else { [top_right, bottom_right] };
        let casts = [
            (half.front, [bottom_left, bottom_right], Vec2::Y * 0.36),
            (half.beside, flank, Vec2::X * half.side * 0.22),
        ];
        for (_, [a, b], way) in casts.into_iter().filter(|(onto, ..)| self.is_open(*onto)) {
            let (dark, way) = (Paint::from(INK).faded(0.7), way * self.layout.size);
            canvas.shade([(a, dark), (b, dark), (b + way, dark.faded(0.0)), (a + way, dark.faded(0.0))].into_iter());
        }
    }

    /// The coping along its back and its side.
    fn draw_rim(&self, canvas: &mut Canvas, half: Half) {
        let (rect, width) = (half.rect, COPING * self.layout.size);
        if self.is_open(half.behind) {
            self.draw_coping(canvas, Rect { h: width, ..rect }, half.behind);
        }
        if self.is_open(half.beside) {
            let x = if half.side < 0.0 { rect.x } else { rect.right() - width };
            self.draw_coping(canvas, Rect { x, w: width, ..rect }, half.beside);
        }
    }

    fn draw_coping(&self, canvas: &mut Canvas, rect: Rect, lit_from: Cell) {
        let (light, points) = (self.light.over(lit_from), corners(rect));
        let stone = |at| {
            let paint: Paint = light(at);
            // Lamplight would burn so pale a stone out.
            let tint = (paint.tint.to_vec() * STONE.to_vec()).min(Vec4::new(0.36, 0.3, 0.3, 1.0));
            (at, Paint { tint: Color::from_vec(tint), ..paint }.dimmed(0.9))
        };
        canvas.shade(points.into_iter().map(stone));
        canvas.outline(&points, 1.6, INK);
    }

    fn draw_face(&self, canvas: &mut Canvas, half: Half) {
        let (face, span, light) = (self.face(half), FACE * self.layout.size, self.light.over(half.front));
        let texture = canvas.texture(&self.tile(canvas, "wall_face"), span);
        let corner = |at: Vec2| {
            let up = (face.bottom() - at.y) / span.y;
            let uv = vec2((at.x - self.layout.origin.x) / span.x, 0.995 - 0.99 * up);
            Corner { at, uv, paint: light(vec2(at.x, face.bottom())).dimmed(1.25 - 0.45 * up) }
        };
        canvas.fan(&texture, &corners(face).map(corner));
    }

    /// The coping over a face, and ink along its foot and down its end.
    fn draw_trim(&self, canvas: &mut Canvas, half: Half) {
        let (face, width) = (self.face(half), COPING * self.layout.size);
        self.draw_coping(canvas, Rect { y: face.y - width, h: width, ..face }, half.front);
        canvas.line(&[face.x, face.right()].map(|x| vec2(x, face.bottom())), 2.4, INK);
        for (x, neighbour) in [face.x, face.right()].into_iter().zip(self.neighbours(half)) {
            if self.height(neighbour) < self.height(half) {
                canvas.line(&[vec2(x, face.y - width), vec2(x, face.bottom())], 2.2, INK);
            }
        }
    }

    fn draw_hanging(&self, canvas: &mut Canvas, cell: Cell) {
        let halves = self.halves(cell);
        let is_due = cell.x % 2 == 0 && halves.iter().all(|&half| self.height(half) > LOW);
        let choice = scatter(cell) as usize % (HANGINGS.len() + 1) % HANGINGS.len();
        if is_due {
            let frame = self.face(halves[0]).combine_with(self.face(halves[1]));
            let shines = choice == 0 && self.light.is_seen(halves[0].front);
            let lit = self.light.over(halves[0].front)(vec2(frame.center().x, frame.bottom())).dimmed(1.25);
            canvas.sprite(
                &self.tile(canvas, HANGINGS[choice]),
                frame,
                if shines { Paint::PLAIN.dimmed(0.9) } else { lit },
            );
            if shines {
                canvas.shine(frame.center(), frame.size() * 0.8, LAMPLIGHT.with_alpha(0.14));
            }
        }
    }
}
