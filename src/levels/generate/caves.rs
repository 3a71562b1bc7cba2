//! Ragged chambers and winding tunnels: no doors, no straight lines, and little to see far along.

use super::canvas::Canvas;
use super::plots::{Passage, Plots};
use super::rect::{Rect, ring};
use crate::content::Span;
use crate::grid::{Cell, Terrain};
use crate::levels::chance::Chance;
use crate::levels::layer::Layer;

const RAGGED_GRAIN: i32 = 3;

pub fn dig(canvas: &mut Canvas, plots: &Plots, chamber: Span, ragged: i32, tunnel: Span, chance: &mut Chance) {
    let noise = Layer::noise(&canvas.board, RAGGED_GRAIN, chance);
    let mut centres = Vec::new();
    for plot in &plots.plots {
        let mut scaled = |side: i16| (i32::from(side) * chance.within(chamber) / 100).max(3) as i16;
        let size = (scaled(plot.rect.width()), scaled(plot.rect.height()));
        let drift = |slack: i16, chance: &mut Chance| chance.between(slack.min(0), slack.max(0));
        let (dx, dy) = (drift(plot.rect.width() - size.0, chance), drift(plot.rect.height() - size.1, chance));
        let free = Rect::at(Cell::new(plot.rect.left + dx, plot.rect.top + dy), size);
        let bounds = if plot.piece.is_some() { plot.rect } else { free };
        for cell in bounds.inset(-1).cells() {
            if canvas.is_free(cell) && radius(bounds, cell) <= 100 + ragged * (i32::from(noise[cell]) - 128) / 64 {
                canvas.paint(cell, Terrain::Floor);
            }
        }
        centres.push(bounds.centre());
    }
    for way in plots.ways.iter().filter(|way| way.state != Passage::Shut) {
        let (from, to) = (centres[way.from], centres[way.to]);
        let bend =
            Cell::new(from.x.midpoint(to.x) + chance.between(-3, 3), from.y.midpoint(to.y) + chance.between(-3, 3));
        let width = chance.within(tunnel) as i16;
        burrow(canvas, from, bend, width, chance);
        burrow(canvas, bend, to, width, chance);
    }
    erode(canvas);
    for plot in &plots.plots {
        if let Some(piece) = plot.piece {
            canvas.stamp(piece, plot.rect, chance);
        }
    }
}

/// The square of the distance from the middle of `bounds`, where the ellipse inside it is 100.
fn radius(bounds: Rect, cell: Cell) -> i32 {
    let part = |offset: i16, side: i16| (i32::from(offset) * 100 / i32::from(side)).pow(2);
    let across = part(2 * cell.x - bounds.left - bounds.right, bounds.width());
    (across + part(2 * cell.y - bounds.top - bounds.bottom, bounds.height())) / 100
}

fn burrow(canvas: &mut Canvas, mut at: Cell, to: Cell, width: i16, chance: &mut Chance) {
    while at != to {
        let (dx, dy) = (to.x - at.x, to.y - at.y);
        let across = chance.between(1, dx.abs() + dy.abs()) <= dx.abs();
        at = if across { at.offset(dx.signum(), 0) } else { at.offset(0, dy.signum()) };
        canvas.fill(Rect::at(at.offset(-width / 2, -width / 2), (width, width)), Terrain::Floor);
    }
}

/// Wears away spurs of rock and silts up cracks.
fn erode(canvas: &mut Canvas) {
    let open = Layer::of(&canvas.board, |cell| ring(cell).iter().filter(|&&near| canvas.is_passable(near)).count());
    for cell in canvas.inside().cells() {
        match open[cell] {
            0..=2 => canvas.paint(cell, Terrain::Wall),
            6.. => canvas.paint(cell, Terrain::Floor),
            _ => {}
        }
    }
}
