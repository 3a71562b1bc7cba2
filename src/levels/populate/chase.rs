//! Where along the trail the prey is glimpsed and met, where it has circled, and what lies along each branch.

use super::Populator;
use crate::content::{ChaseRules, Feature, HuntRules, Span};
use crate::grid::{Cell, CellSet};
use crate::levels::Chase;
use crate::levels::ground::Reach;
use crate::levels::random::RandomStream;
use crate::levels::trail::{PASSING, Trail, find_junctions};

/// A haunt is better for each step from the lair, up to this many, so that the flight is a journey.
const LONG_FLIGHT: i32 = 22;
const ELBOW_ROOM: i32 = 2;
/// No branch comes this near to the haunt or the lair.
const MARGIN: i32 = 6;

/// Something that is to lie along one branch of a fork.
pub(super) struct Placing {
    pub feature: Feature,
    /// Those of the branch's cells that suit it, the farthest from the other branch first.
    pub cells: Vec<Cell>,
    /// The ground from which it would be felt on the other branch too.
    pub barred: CellSet,
}

impl Populator<'_> {
    /// `None` if the trail is too short to be met on.
    pub(super) fn chase(&self, trail: &mut Trail, rules: &ChaseRules) -> Option<Chase> {
        let (board, lair) = (&self.marked_map.board, *trail.cells.last()?);
        let haunt = self.haunt(&trail.cells, rules.haunt)?;
        let ends = [trail.cells[haunt], lair];
        let is_barred =
            |cell| ends.iter().any(|&end| board.distance(cell, end) < MARGIN && board.clear_between(cell, end));
        let junctions =
            find_junctions(&self.ground, trail, haunt, &rules.forks, rules.forks.count.1 as usize, &is_barred);
        let is_shared = |place: &usize| junctions.iter().all(|it| !it.bypassed().contains(place));
        let is_hidden = |cell| board.distance(trail.cells[0], cell) > self.settings.safe_steps;
        let mut places = (0..haunt.saturating_sub(self.settings.safe_steps as usize)).filter(is_shared);
        let perch = places.find(|&place| self.is_vacant(trail.cells[place]) && is_hidden(trail.cells[place]));
        Some(Chase { perch: perch.unwrap_or(haunt), haunt, junctions })
    }

    /// A roomy place, far from the lair and from monsters, that does not show from far back along the trail.
    fn haunt(&self, trail: &[Cell], Span(least, most): Span) -> Option<usize> {
        let (board, view) = (&self.marked_map.board, self.settings.view);
        let to_lair = Reach::from(&self.ground, &trail[trail.len() - 1..]);
        let places = trail.len() * least as usize / 100..=(trail.len() - 1) * most as usize / 100;
        let is_far = |cell| board.distance(trail[0], cell) > view && to_lair.steps(cell) > view;
        places.filter(|&place| self.is_vacant(trail[place]) && is_far(trail[place])).max_by_key(|&place| {
            let (cell, sight) = (trail[place], board.sight(trail[place], view));
            let shows_early = trail[..place.saturating_sub(view as usize * 2)].iter().any(|&it| sight.contains(it));
            let monsters = self.marked_map.units.iter().map(|unit| board.distance(unit.at, cell));
            let room = board.walkable(&board.sight(cell, ELBOW_ROOM)).len() as i32;
            let peace = monsters.fold(self.settings.pack_spacing, i32::min);
            (!shows_early, 3 * to_lair.steps(cell).min(LONG_FLIGHT) + 3 * peace + room / 2 + place as i32)
        })
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        self.is_floor(cell)
            && !self.marked_map.pois.contains(&cell)
            && self.marked_map.units.iter().all(|it| it.at != cell)
    }

    /// For each fork, the least used of the trades that its branches have room for.
    pub(super) fn placings(
        &self,
        chase: &Chase,
        trail: &[Cell],
        rules: &HuntRules,
        random: &mut RandomStream,
    ) -> Vec<Placing> {
        let mut trades = random.shuffled(rules.chase.iter().flat_map(|chase| &chase.forks.trades));
        let mut placings = Vec::new();
        for junction in &chase.junctions {
            let mut ways = [&trail[junction.bypassed()], &junction.cells];
            ways.sort_by_key(|way| way.len());
            let ends = [trail[junction.from], trail[junction.to]];
            let place = |feature, way: usize| {
                let radius = if feature == Feature::Pack { rules.senses.notice } else { PASSING };
                self.placing(feature, ways[way], &[ways[1 - way], &ends].concat(), radius)
            };
            let fitting = trades.iter().enumerate().find_map(|(index, trade)| {
                let features = trade.shorter.iter().map(|&it| (it, 0)).chain(trade.longer.iter().map(|&it| (it, 1)));
                Some((index, features.map(|(feature, way)| place(feature, way)).collect::<Option<Vec<_>>>()?))
            });
            if let Some((index, found)) = fitting {
                trades[index..].rotate_left(1);
                placings.extend(found);
            }
        }
        placings
    }

    /// `None` if all of `way` is within `radius` of the `other`, and in its sight.
    fn placing(&self, feature: Feature, way: &[Cell], other: &[Cell], radius: i32) -> Option<Placing> {
        let board = &self.marked_map.board;
        let mut barred = board.empty_set();
        for &cell in other {
            barred.add(&board.sight(cell, radius));
        }
        let from_other = Reach::from(&self.ground, other);
        let mut cells: Vec<_> =
            way.iter().copied().filter(|&cell| !barred.contains(cell) && from_other.steps(cell) > radius).collect();
        cells.sort_by_key(|&cell| -from_other.steps(cell));
        (!cells.is_empty()).then_some(Placing { feature, cells, barred })
    }

    /// A cell beside the branch for each prize.
    pub(super) fn branch_prizes(&self, placings: &[Placing], ways: &[Cell]) -> Vec<Cell> {
        let mut prizes: Vec<Cell> = Vec::new();
        for placing in placings.iter().filter(|placing| placing.feature == Feature::Prize) {
            let mut beside = placing.cells.iter().flat_map(|&cell| self.ground.exits(cell));
            prizes.extend(beside.find(|cell| {
                self.is_vacant(*cell)
                    && !placing.barred.contains(*cell)
                    && !ways.contains(cell)
                    && !prizes.contains(cell)
            }));
        }
        prizes
    }
}
