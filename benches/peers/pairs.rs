//! Ours and a peer's, side by side on the same positions. Each pair is first checked to give the same answers, but
//! for sight, where the two draw their lines differently.

use std::hint::black_box;

use emergent::prelude::{ClosureConsideration, Consideration, EvaluatorSum};
use hexx::algorithms::range_fov;
use hexx::{Hex, HexOrientation, OffsetHexMode};
use ichor::internals::{Actor, Candidates, Position, Scratch, Terms, Tile};
use pathfinding::prelude::dijkstra_reach;

use crate::{LONG_ENOUGH, Limit, Ratio, each, race};

const RADIUS: i16 = 8;
const AP: i32 = 6;

type Facts = [f32; 6];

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
    const REACH: i16 = RADIUS + 1;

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

pub fn decision(positions: &[Position]) -> Ratio {
    for position in positions {
        assert_eq!(position.decide(), position.decide_plainly());
    }
    // A round of the plain planner takes a second, and few whole seconds go undisturbed.
    let parts = 100;
    let (mut ours, mut peer) =
        (each(positions, parts, Position::decide), each(positions, parts, Position::decide_plainly));
    compare("decision", 15.0, positions.len(), race(10.0 * LONG_ENOUGH, parts, [&mut ours, &mut peer]))
}

/// Only on hexes, since hexx has no squares.
pub fn sight(actors: &[Actor]) -> Ratio {
    let (mode, orientation) = (OffsetHexMode::Odd, HexOrientation::Pointy);
    let eyes: Vec<_> =
        actors.iter().filter(|actor| actor.is_on_hexes()).map(|actor| (actor, Patch::around(actor))).collect();
    let mut ours = each(&eyes, 1, |(actor, patch)| actor.look(patch.centre, RADIUS.into()));
    let mut peer = each(&eyes, 1, |(_, patch)| {
        let eye = Hex::from_offset_coordinates([patch.centre.0.into(), patch.centre.1.into()], mode, orientation);
        range_fov(eye, RADIUS as u32, |hex| {
            let [x, y] = hex.to_offset_coordinates(mode, orientation);
            patch.at((x as i16, y as i16)).blocks_sight
        })
    });
    compare("sight", 30.0, eyes.len(), race(LONG_ENOUGH, 1, [&mut ours, &mut peer]))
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

/// Both are given each fact's value, so only the evaluators are timed. Ours takes one decision's candidates at a
/// time, as the game does.
pub fn scoring(actors: &[Actor]) -> Ratio {
    let terms = "[Per(MoveAp, -5), Per(Progress, 15), Curve(Danger, [(0, 0), (120, -60)]), If(InCover, 8, 0),
        Per(Watchers, -4), Curve(NearestFoeDistance, [(1, -24), (7, 0)])]";
    let terms = Terms::parse(terms).expect("six terms");
    let sum = EvaluatorSum::<Facts>::default()
        .consideration(ClosureConsideration::new(|facts: &Facts| -5.0 * facts[0]))
        .consideration(ClosureConsideration::new(|facts: &Facts| 15.0 * facts[1]))
        .consideration(ClosureConsideration::new(|facts: &Facts| -0.5 * facts[2].clamp(0.0, 120.0)))
        .consideration(ClosureConsideration::new(|facts: &Facts| if facts[3] == 0.0 { 0.0 } else { 8.0 }))
        .consideration(ClosureConsideration::new(|facts: &Facts| -4.0 * facts[4]))
        .consideration(ClosureConsideration::new(|facts: &Facts| 4.0 * (facts[5].clamp(1.0, 7.0) - 7.0)));

    let sheets: Vec<_> = actors.iter().map(|actor| actor.candidates(&terms)).collect();
    score(&sheets, &terms, &sum)
}

fn score(sheets: &[Candidates], terms: &Terms, sum: &EvaluatorSum<Facts>) -> Ratio {
    let as_facts = |values: Vec<i32>| std::array::from_fn(|term| values[term] as f32);
    let rows: Vec<Vec<Facts>> = sheets.iter().map(|sheet| sheet.values().into_iter().map(as_facts).collect()).collect();
    let (mut scores, mut theirs) = (Vec::new(), Vec::new());
    for (sheet, rows) in sheets.iter().zip(&rows) {
        sheet.score(terms, &mut scores);
        assert!(
            scores.len() == rows.len()
                && scores.iter().zip(rows).all(|(&ours, row)| (ours as f32 - sum.score(row)).abs() < 1.0)
        );
    }
    let mut ours = each(sheets, 1, |sheet| sheet.score(terms, black_box(&mut scores)));
    let mut peer = each(&rows, 1, |rows| {
        theirs.clear();
        black_box(&mut theirs).extend(rows.iter().map(|row| sum.score(row)));
    });
    compare("scoring", 5.0, rows.iter().map(Vec::len).sum(), race(LONG_ENOUGH, 1, [&mut ours, &mut peer]))
}
