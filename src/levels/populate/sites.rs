//! Places for points of interest: lures that draw the trail aside, then sites along it and prizes off it.

use super::{Populator, TrailView};
use crate::content::Span;
use crate::grid::Cell;
use crate::levels::SitePlace;
use crate::levels::ground::Reach;
use crate::levels::random::RandomStream;
use crate::levels::trail::{Course, PASSING};

/// Ground that a chase has a use for.
pub(super) struct Reserved<'a> {
    /// Only the `prizes` lie along these, so that each fork keeps its trade.
    pub branches: &'a [Cell],
    pub prizes: &'a [Cell],
    pub prey: &'a [Cell],
}

impl Populator<'_> {
    /// Points well off the direct way, for a trail to be laid past.
    pub(super) fn lures(&self, from_start: &Reach, lair: Cell, random: &mut RandomStream) -> Vec<Cell> {
        let to_lair = Reach::from(&self.ground, &[lair]);
        let (direct, Span(least, most)) = (from_start.steps(lair), self.settings.lure_detour);
        let tempting = |&cell: &Cell| {
            let via = from_start.steps(cell) + to_lair.steps(cell);
            (direct * least / 100..=direct * most / 100).contains(&via) && self.is_floor(cell)
        };
        let mut cells = random.shuffled(from_start.cells().iter().copied().filter(tempting));
        cells.sort_by_key(|&cell| (!self.nooks.contains(&cell), !self.ground.is_open(cell)));
        let mut marks = vec![from_start.cells()[0], lair];
        self.space_out(cells, self.settings.lures as usize, &mut marks)
    }

    /// The map's own points if it has any. Else the lures that the trail passed, more beside it, and prizes.
    pub(super) fn sites(
        &self,
        course: &Course,
        trail: &[Cell],
        view: &TrailView,
        reserved: &Reserved,
        random: &mut RandomStream,
    ) -> Vec<SitePlace> {
        let off = |cell: Cell| view.off_trail.steps(cell);
        let mut cells = course.pois.clone();
        if self.marked_map.pois.is_empty() {
            let by_branch = Reach::from(&self.ground, reserved.branches);
            let is_free = |cell: Cell| by_branch.steps(cell) > PASSING && !reserved.prey.contains(&cell);
            cells.retain(|&lure| off(lure) <= PASSING && is_free(lure));
            let mut marks = [&[course.start, course.goal], cells.as_slice(), reserved.prizes].concat();
            let mut in_view = |Span(near, far): Span| {
                let fits = |&cell: &Cell| (near..=far).contains(&off(cell)) && view.seen.contains(cell);
                let mut cells = random.shuffled(view.off_trail.cells().iter().copied().filter(fits));
                cells.retain(|&cell| self.is_floor(cell) && is_free(cell));
                cells.sort_by_key(|cell| !self.nooks.contains(cell));
                cells
            };
            let (prizes, beside) = (in_view(self.settings.prize_steps), in_view(Span(1, PASSING - 1)));
            let more = (self.settings.sites as usize).saturating_sub(cells.len());
            // Prizes go first, since few cells suit them.
            cells.extend(self.space_out(prizes, self.settings.prizes as usize, &mut marks));
            cells.extend(self.space_out(beside, more, &mut marks));
        }
        cells.extend(reserved.prizes);
        let mut reach = Reach::new(&self.ground);
        let mut passed_at = |cell: Cell| {
            reach.spread(&self.ground, &[cell], PASSING);
            trail.iter().position(|&step| reach.contains(step)).unwrap_or(trail.len())
        };
        cells.sort_by_cached_key(|&cell| (passed_at(cell), cell));
        let site = |at| SitePlace {
            at,
            on_trail: off(at) <= PASSING,
            is_prize: off(at) > PASSING || reserved.prizes.contains(&at),
        };
        cells.into_iter().map(site).collect()
    }

    /// The first `count` of `cells` that keep their distance from `marks`, which they join.
    fn space_out(&self, cells: Vec<Cell>, count: usize, marks: &mut Vec<Cell>) -> Vec<Cell> {
        let apart = |&cell: &Cell| {
            let apart =
                marks.iter().all(|&mark| self.marked_map.board.distance(mark, cell) >= self.settings.site_spacing);
            marks.extend(apart.then_some(cell));
            apart
        };
        cells.into_iter().filter(apart).take(count).collect()
    }
}
