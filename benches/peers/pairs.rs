//! Ours and a peer's, side by side on the same positions. Each pair is first checked to give the same answers.

use ichor::internals::{Actor, Scratch, Tile};
use pathfinding::prelude::dijkstra_reach;

use crate::{LONG_ENOUGH, Limit, Ratio, each, race};

const AP: i32 = 6;

fn compare(name: &'static str, floor: f64, count: usize, [ours, peer]: [f64; 2]) -> Ratio {
    let [ours, peer] = [ours, peer].map(|seconds| seconds * 1e9 / count as f64);
    println!("{name:10}{count:10}{ours:12.1}{peer:12.1}");
    Ratio { name, value: peer / ours, limit: Limit::AtLeast(floor) }
}

/// The ground around an actor in one flat array, so that a peer's look-ups cost as little as they can.
struct Patch {
    centre: (i16, i16),
    is_hex: bool,
    tiles: Vec<Tile>,
}

impl Patch {
    /// The peer looks round the first cell that is past the budget, too.
    const REACH: i16 = AP as i16 + 2;

    fn around(actor: &Actor) -> Self {
        let ((x, y), tile, span) = (actor.at(), actor.tiles(), -Self::REACH..=Self::REACH);
        let offsets = span.clone().flat_map(|dy| span.clone().map(move |dx| (dx, dy)));
        Self {
            centre: (x, y),
            is_hex: actor.is_on_hexes(),
            tiles: offsets.map(|(dx, dy)| tile(x + dx, y + dy)).collect(),
        }
    }

    fn at(&self, (x, y): (i16, i16)) -> &Tile {
        &self.tiles
            [((y - self.centre.1 + Self::REACH) * (2 * Self::REACH + 1) + x - self.centre.0 + Self::REACH) as usize]
    }

    fn steps(&self, (x, y): (i16, i16)) -> impl Iterator<Item = ((i16, i16), i32)> {
        let offsets: &[(i16, i16)] = match (self.is_hex, y & 1) {
            (false, _) => &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)],
            (true, 0) => &[(1, 0), (-1, 0), (0, 1), (-1, 1), (0, -1), (-1, -1)],
            (true, _) => &[(1, 0), (-1, 0), (1, 1), (0, 1), (1, -1), (0, -1)],
        };
        offsets.iter().filter_map(move |&(dx, dy)| {
            let is_straight = self.is_hex || dx == 0 || dy == 0;
            let rounds_corner = || self.at((x + dx, y)).is_walkable && self.at((x, y + dy)).is_walkable;
            let to = (x + dx, y + dy);
            self.at(to).price.filter(|_| is_straight || rounds_corner()).map(|price| (to, price))
        })
    }

    fn reach(&self) -> impl Iterator<Item = ((i16, i16), i32)> {
        let all = dijkstra_reach(&self.centre, |&from| self.steps(from));
        all.map(|item| (item.node, item.total_cost)).take_while(|&(_, cost)| cost <= AP)
    }
}

/// `reach` finds the cost of each cell, as threats need. `routes` finds the way there too, as a move needs.
pub fn reach(actors: &[Actor]) -> [Ratio; 2] {
    let (patches, mut scratch) = (actors.iter().map(Patch::around).collect::<Vec<_>>(), Scratch::default());
    for (actor, patch) in actors.iter().zip(&patches) {
        let stops = |ap| patch.reach().filter(|&(cell, cost)| cost == ap && patch.at(cell).can_stop).count();
        assert_eq!(actor.reach(AP, true), (0..=AP).map(stops).collect::<Vec<_>>());
        assert_eq!(actor.routes(AP, &mut scratch), patch.reach().count());
    }
    let mut peer = each(&patches, 1, |patch| patch.reach().count());
    let mut reach = each(actors, 1, |actor| actor.reach(AP, false));
    let mut routes = each(actors, 1, |actor| actor.routes(AP, &mut scratch));
    let [reach, routes, peer] = race(LONG_ENOUGH, 1, [&mut reach, &mut routes, &mut peer]);
    let reach = compare("reach", 5.0, actors.len(), [reach, peer]);
    let routes = compare("routes", 0.0, actors.len(), [routes, peer]);
    [reach, Ratio { limit: Limit::None, ..routes }]
}
