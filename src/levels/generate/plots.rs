//! The skeleton that all layouts share: uneven columns and rows of plots, and the ways between them.

use pathfinding::undirected::kruskal::kruskal_indices;

use super::rect::Rect;
use crate::content::{Content, Generator, SetPiece};
use crate::grid::Cell;
use crate::levels::random::RandomStream;

/// The cells that a plot needs around its set piece, both sides together.
const MARGIN: i16 = 2;
const LEAST_SIDE: i16 = 6;

pub struct Plot<'a> {
    pub rect: Rect,
    pub piece: Option<&'a SetPiece>,
}

/// Between two plots that share an edge, of which `to` is to the right or below.
pub struct Way {
    pub from: usize,
    pub to: usize,
    pub state: WayState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WayState {
    /// These alone join all the plots.
    Needed,
    /// Open, and so part of a loop.
    Spare,
    Shut,
}

pub struct Plots<'a> {
    pub plots: Vec<Plot<'a>>,
    pub ways: Vec<Way>,
}

impl<'a> Plots<'a> {
    pub fn divide(area: Rect, content: &'a Content, generator: &Generator, random: &mut RandomStream) -> Self {
        let lair = random.pick(&generator.lairs).map(|piece| &content.set_pieces[piece.id]);
        let (lair_width, lair_height) = lair.map_or((0, 0), SetPiece::size);
        let mut widths = share_out(area.width(), generator.plot.0, lair_width + MARGIN, random);
        let mut heights = share_out(area.height(), generator.plot.1, lair_height + MARGIN, random);
        // The lair is in the first or the last column, so that there is a journey to it.
        let lair_column = if random.percent(50) { 0 } else { widths.len() - 1 };
        let lair_row = random.below(heights.len());
        widths.swap(0, lair_column);
        heights.swap(0, lair_row);

        let mut plots = Vec::new();
        let mut corner = Cell::new(area.left, area.top);
        for &height in &heights {
            for &width in &widths {
                plots.push(Plot { rect: Rect::at(corner, (width, height)), piece: None });
                corner.x += width;
            }
            corner = Cell::new(area.left, corner.y + height);
        }
        let lair_plot = lair_row * widths.len() + lair_column;
        plots[lair_plot].piece = lair;
        deal_pieces(&mut plots, content, generator, random);
        Self { ways: join(widths.len(), plots.len(), lair_plot, generator.loops, random), plots }
    }
}

/// Uneven lengths of about `usual` that add up to `total`. The first is at least `first`.
fn share_out(total: i16, usual: i16, first: i16, random: &mut RandomStream) -> Vec<i16> {
    let rest = total - first.max(usual.min(total / 2));
    let count = ((rest + usual / 2) / usual).min(rest / LEAST_SIDE).max(1);
    let mut lengths: Vec<_> = (0..count).map(|index| (rest + index) / count).collect();
    for _ in 0..count {
        let (giver, taker) = (random.below(lengths.len()), random.below(lengths.len()));
        if lengths[giver] > (usual - 1).max(LEAST_SIDE) {
            lengths[giver] -= 1;
            lengths[taker] += 1;
        }
    }
    random.shuffle(&mut lengths);
    lengths.insert(0, total - rest);
    lengths
}

/// No piece is used again until all have had their turn.
fn deal_pieces<'a>(plots: &mut [Plot<'a>], content: &'a Content, generator: &Generator, random: &mut RandomStream) {
    let pieces = random.shuffled(generator.set_pieces.iter().map(|piece| &content.set_pieces[piece.id]));
    let count = (plots.len() * generator.set_piece_plots as usize).div_ceil(100);
    let order = random.shuffled(0..plots.len());
    for &piece in pieces.iter().cycle().take(count) {
        let (width, height) = piece.size();
        let fits = |plot: &Plot| plot.rect.width() >= width + MARGIN && plot.rect.height() >= height + MARGIN;
        if let Some(&vacant) = order.iter().find(|&&index| plots[index].piece.is_none() && fits(&plots[index])) {
            plots[vacant].piece = Some(piece);
        }
    }
}

/// A random spanning tree and some of the rest. Every way into the lair is needed, so that it can be flanked.
fn join(columns: usize, count: usize, lair: usize, loops: i32, random: &mut RandomStream) -> Vec<Way> {
    let across = (0..count).filter(|plot| (plot + 1) % columns != 0).map(|plot| (plot, plot + 1));
    let pairs = random.shuffled(across.chain((columns..count).map(|plot| (plot - columns, plot))));
    let edges: Vec<_> = pairs.iter().enumerate().map(|(order, &(from, to))| (from, to, order)).collect();
    let mut needed: Vec<_> = pairs.iter().map(|&(from, to)| from == lair || to == lair).collect();
    for (_, _, order) in kruskal_indices(count, &edges) {
        needed[order] = true;
    }
    let way = |((from, to), needed)| {
        let spare = if random.percent(loops) { WayState::Spare } else { WayState::Shut };
        Way { from, to, state: if needed { WayState::Needed } else { spare } }
    };
    pairs.into_iter().zip(needed).map(way).collect()
}
