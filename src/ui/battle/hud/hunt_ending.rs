//! How a hunt went: the whole map, the squad's way beside the prey's, and what each episode cost.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use super::minimap::shade_of;
use crate::content::Fork;
use crate::grid::{Board, Cell, Grid, Terrain};
use crate::narration::HuntAccount;
use crate::rules::{Observation, SiteState};
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, INK, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};

const ROW: f32 = 20.0;
/// A larger level is drawn from every second cell, or third.
const MOST_ACROSS: i16 = 96;

/// Where cells lie in the picture.
struct Projection {
    corner: Vec2,
    scale: f32,
    grid: Grid,
}

impl Projection {
    fn place(&self, cell: Cell) -> Vec2 {
        let stagger = if self.grid == Grid::Hex { 0.5 * f32::from(cell.y & 1) } else { 0.0 };
        self.corner + vec2(f32::from(cell.x) + stagger + 0.5, f32::from(cell.y) + 0.5) * self.scale
    }

    fn line(&self, cells: impl IntoIterator<Item = Cell>, aside: f32) -> Vec<Vec2> {
        cells.into_iter().map(|cell| self.place(cell) + aside).collect()
    }
}

impl Panels<'_> {
    pub(super) fn draw_hunt_ending(&mut self, room: Rect) {
        let Some((account, whole)) = self.controller.playback.feed().account_once_over() else { return };
        let map = Rect { w: room.w * 0.42, h: room.h - ROW, ..room };
        let projection = draw_ground(self.canvas, map, &whole.board);
        draw_ways(self.canvas, &projection, account, &whole);
        let mut at = vec2(map.x + 4.0, room.bottom() - ROW / 2.0);
        for (label, colour, is_dashed) in
            [("The squad", GOLD, false), ("The prey", ICHOR, false), ("Its flight", HURT, true)]
        {
            stroke(self.canvas, &[at, at + Vec2::X * 24.0], colour, is_dashed);
            at.x += 46.0 + self.canvas.text(label, at + Vec2::X * 30.0, Anchor::Left, Face::Sans.at(14.0, MUTED));
        }

        let list = Rect { x: map.right() + 14.0, w: room.w - map.w - 14.0, ..room };
        let skipped = account.episodes.len().saturating_sub((list.h / ROW) as usize);
        for (index, episode) in account.episodes.iter().enumerate().skip(skipped) {
            let (canvas, y) = (&mut *self.canvas, list.y + ROW * ((index - skipped) as f32 + 0.5));
            number(canvas, projection.place(episode.at), index);
            number(canvas, vec2(list.x + 9.0, y), index);
            let colour = if episode.hp < 0 { HURT } else { SANITY };
            let cost = canvas.text(&episode.cost(), vec2(list.right(), y), Anchor::Right, Face::Sans.at(14.0, colour));
            canvas.text_within(
                &episode.text,
                vec2(list.x + 24.0, y),
                Anchor::Left,
                Face::Sans.at(14.0, TEXT),
                list.w - cost - 32.0,
            );
        }
    }
}

fn draw_ground(canvas: &mut Canvas, room: Rect, board: &Board) -> Projection {
    let cells = vec2(f32::from(board.width()) + 0.5, board.height().into());
    let scale = (room.size() / cells).min_element();
    let projection = Projection { corner: room.center() - cells * scale / 2.0, scale, grid: board.grid() };
    let stride = 1 + board.width().max(board.height()) / MOST_ACROSS;
    canvas.rect(
        Rect::new(projection.corner.x, projection.corner.y, cells.x * scale, cells.y * scale),
        shade_of(Terrain::Wall),
    );
    for cell in board.cells().filter(|cell| cell.x % stride == 0 && cell.y % stride == 0) {
        let (corner, side) = (projection.place(cell) - scale / 2.0, scale * f32::from(stride));
        canvas.rect(Rect::new(corner.x, corner.y, side, side), shade_of(board.at(cell)));
    }
    projection
}

fn draw_ways(canvas: &mut Canvas, projection: &Projection, account: &HuntAccount, whole: &Observation) {
    let Some(((layout, _), hunt)) = whole.mission.hunt().zip(whole.hunt.as_ref()) else { return };
    let mut draw_trail = |stretches: &[Vec<Cell>], forks: &[Fork], colour, is_dashed| {
        for way in unbroken(stretches, forks) {
            stroke(canvas, &projection.line(way, -1.5), colour, is_dashed);
        }
    };
    draw_trail(&layout.trail, &layout.forks, ICHOR, false);
    if let Some(flight) = &hunt.flight {
        draw_trail(&flight.trail, &flight.forks, HURT, true);
    }
    stroke(canvas, &projection.line(account.way.iter().copied(), 1.5), GOLD, false);
    for (&(_, at), state) in layout.sites.iter().zip(&hunt.sites) {
        canvas.diamond(projection.place(at), 4.0, *state == SiteState::Spent);
    }
}

/// A trail as lines with no gaps: one up to each fork, and one for each branch.
fn unbroken(stretches: &[Vec<Cell>], forks: &[Fork]) -> Vec<Vec<Cell>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for (index, stretch) in stretches.iter().enumerate() {
        if let Some(fork) = forks.iter().find(|fork| fork.after == index) {
            for branch in &fork.branches {
                lines.push(line.last().into_iter().chain(&branch.cells).chain(stretch.first()).copied().collect());
            }
            lines.push(std::mem::take(&mut line));
        }
        line.extend(stretch);
    }
    lines.push(line);
    lines
}

fn stroke(canvas: &mut Canvas, points: &[Vec2], colour: Color, is_dashed: bool) {
    canvas.line(points, 4.0, INK.with_alpha(0.7));
    if is_dashed {
        canvas.dashed(points, 4.0, 2.0, colour);
    } else {
        canvas.line(points, 2.0, colour);
    }
}

fn number(canvas: &mut Canvas, at: Vec2, index: usize) {
    canvas.disc(at, 9.0, INK, GOLD, 1.0);
    canvas.text(&(index + 1).to_string(), at, Anchor::Centre, Face::SansBold.at(14.0, TEXT));
}
