//! Ragged chambers and winding tunnels: no doors, no straight lines, and little to see far along.

use super::draft::MapDraft;
use super::plots::{Plots, WayState};
use super::rect::{Rect, ring};
use crate::content::Span;
use crate::grid::{Cell, Terrain};
use crate::levels::layer::Layer;
use crate::levels::random::RandomStream;

const RAGGED_GRAIN: i32 = 3;

pub fn dig(draft: &mut MapDraft, plots: &Plots, chamber: Span, ragged: i32, tunnel: Span, random: &mut RandomStream) {
    let noise = Layer::noise(&draft.board, RAGGED_GRAIN, random);
    let mut centres = Vec::new();
    for plot in &plots.plots {
        let mut scaled = |side: i16| (i32::from(side) * random.within(chamber) / 100).max(3) as i16;
        let size = (scaled(plot.rect.width()), scaled(plot.rect.height()));
        let shift = |slack: i16, random: &mut RandomStream| random.between(slack.min(0), slack.max(0));
        let (dx, dy) = (shift(plot.rect.width() - size.0, random), shift(plot.rect.height() - size.1, random));
        let free = Rect::at(Cell::new(plot.rect.left + dx, plot.rect.top + dy), size);
        let bounds = if plot.piece.is_some() { plot.rect } else { free };
        for cell in bounds.inset(-1).cells() {
            if draft.is_free(cell)
                && squared_distance_percent(bounds, cell) <= 100 + ragged * (i32::from(noise[cell]) - 128) / 64
            {
                draft.paint(cell, Terrain::Floor);
            }
        }
        centres.push(bounds.centre());
    }
    for way in plots.ways.iter().filter(|way| way.state != WayState::Shut) {
        let (from, to) = (centres[way.from], centres[way.to]);
        let bend =
            Cell::new(from.x.midpoint(to.x) + random.between(-3, 3), from.y.midpoint(to.y) + random.between(-3, 3));
        let width = random.within(tunnel) as i16;
        burrow(draft, from, bend, width, random);
        burrow(draft, bend, to, width, random);
    }
    erode(draft);
    for plot in &plots.plots {
        if let Some(piece) = plot.piece {
            draft.stamp(piece, plot.rect, random);
        }
    }
}

/// The square of the distance from the middle of `bounds`, where the ellipse inside it is 100.
fn squared_distance_percent(bounds: Rect, cell: Cell) -> i32 {
    let part = |offset: i16, side: i16| (i32::from(offset) * 100 / i32::from(side)).pow(2);
    let across = part(2 * cell.x - bounds.left - bounds.right, bounds.width());
    (across + part(2 * cell.y - bounds.top - bounds.bottom, bounds.height())) / 100
}

fn burrow(draft: &mut MapDraft, mut at: Cell, to: Cell, width: i16, random: &mut RandomStream) {
    while at != to {
        let (dx, dy) = (to.x - at.x, to.y - at.y);
        let across = random.between(1, dx.abs() + dy.abs()) <= dx.abs();
        at = if across { at.offset(dx.signum(), 0) } else { at.offset(0, dy.signum()) };
        draft.fill(Rect::at(at.offset(-width / 2, -width / 2), (width, width)), Terrain::Floor);
    }
}

/// Wears away spurs of rock and silts up cracks.
fn erode(draft: &mut MapDraft) {
    let open = Layer::of(&draft.board, |cell| ring(cell).iter().filter(|&&near| draft.is_passable(near)).count());
    for cell in draft.inside().cells() {
        match open[cell] {
            0..=2 => draft.paint(cell, Terrain::Wall),
            6.. => draft.paint(cell, Terrain::Floor),
            _ => {}
        }
    }
}
