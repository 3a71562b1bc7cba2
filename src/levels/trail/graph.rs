//! The second phase's graph: the discovered paths merged, without any branch that would close a cycle.

use pathfinding::directed::bfs::bfs_reach;

use super::judge::is_sharp;
use crate::grid::{Board, Cell, Grid};
use crate::levels::layer::Layer;
use crate::levels::random::RandomStream;

struct Node {
    cell: Cell,
    /// Never falls along an edge, so most branches are seen to be safe without a search.
    tier: usize,
    next: Vec<usize>,
}

/// The start is the first node, and the goal is the only one with no way on.
pub struct Graph {
    grid: Grid,
    nodes: Vec<Node>,
    places: Layer<Option<u32>>,
}

impl Graph {
    /// The first path is kept whole. All share their ends, and none enters a cell twice.
    pub fn merge<'a>(board: &Board, mut paths: impl Iterator<Item = &'a [Cell]>) -> Self {
        let mut graph = Self { grid: board.grid(), nodes: Vec::new(), places: Layer::filled(board, None) };
        for (tier, &cell) in paths.next().unwrap_or_default().iter().enumerate() {
            graph.add_node(tier.checked_sub(1), cell, tier);
        }
        for path in paths {
            let mut fork = (0, 0);
            for (at, &cell) in path.iter().enumerate().skip(1) {
                if let Some(join) = graph.places[cell] {
                    graph.add_branch(fork.1, &path[fork.0 + 1..at], join as usize);
                    fork = (at, join as usize);
                }
            }
        }
        graph
    }

    pub fn edges(&self) -> Vec<(Cell, Cell)> {
        self.nodes.iter().flat_map(|node| node.next.iter().map(|&next| (node.cell, self.nodes[next].cell))).collect()
    }

    /// From the start to the goal, choosing at random at each junction, and turning sharply only where it must.
    pub fn walk(&self, random: &mut RandomStream) -> Vec<Cell> {
        let mut before = None;
        let step = |node: &&Node| {
            let came_from = before.replace(node.cell);
            if let [only] = node.next[..] {
                return Some(&self.nodes[only]);
            }
            let gentle = |&next: &usize| {
                came_from.is_none_or(|from| !is_sharp(self.grid, [from, node.cell, self.nodes[next].cell]))
            };
            let choices: Vec<_> = node.next.iter().copied().filter(gentle).collect();
            random.pick(if choices.is_empty() { &node.next } else { &choices }).map(|&next| &self.nodes[next])
        };
        std::iter::successors(self.nodes.first(), step).map(|node| node.cell).collect()
    }

    fn add_branch(&mut self, fork: usize, between: &[Cell], join: usize) {
        if between.is_empty() && self.nodes[fork].next.contains(&join) {
            return;
        }
        let tier = self.nodes[fork].tier;
        if self.nodes[join].tier <= tier {
            let onward = |&node: &usize| self.nodes[node].next.iter().copied().filter(|&n| self.nodes[n].tier <= tier);
            let downstream: Vec<_> = bfs_reach(join, onward).collect();
            if downstream.contains(&fork) {
                return;
            }
            for node in downstream {
                self.nodes[node].tier = tier;
            }
        }
        let end = between.iter().fold(fork, |last, &cell| self.add_node(Some(last), cell, tier));
        self.nodes[end].next.push(join);
    }

    fn add_node(&mut self, after: Option<usize>, cell: Cell, tier: usize) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { cell, tier, next: Vec::new() });
        self.places[cell] = Some(node as u32);
        if let Some(after) = after {
            self.nodes[after].next.push(node);
        }
        node
    }
}
