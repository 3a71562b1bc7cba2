//! Chooses where each attempt calls on its way, so that searches are spent only on routes of a promising length.

use super::judge::{LEAST_POIS, MOST_STRETCH_PERCENT};
use super::{Course, PASSING};
use crate::content::{Span, Trails};
use crate::grid::Cell;
use crate::levels::ground::{Ground, Reach};
use crate::levels::random::RandomStream;

/// Each point of interest weighed costs one flood of the board.
const MOST_WEIGHED: usize = 12;
const STRAYS: usize = 16;
const DRAWS: usize = 30;

struct Stop {
    /// Calling at any of these will do.
    cells: Vec<Cell>,
    from_start: i32,
    to_goal: i32,
    /// Steps to each point of interest.
    to_pois: Vec<i32>,
}

pub struct Itineraries<'a> {
    course: &'a Course,
    settings: &'a Trails,
    direct: i32,
    /// The points of interest within range, then some strays: out-of-the-way cells that lengthen a trail which
    /// the points alone would leave too short.
    stops: Vec<Stop>,
    pois: usize,
}

impl<'a> Itineraries<'a> {
    pub fn new(
        ground: &Ground,
        course: &'a Course,
        from_start: &Reach,
        settings: &'a Trails,
        random: &mut RandomStream,
    ) -> Self {
        let to_goal = Reach::from(ground, &[course.goal]);
        let direct = from_start.steps(course.goal);
        let longest = direct * MOST_STRETCH_PERCENT / 100;
        let via = |cell| from_start.steps(cell) + to_goal.steps(cell);
        let mut cells = random.shuffled(course.pois.iter().copied().filter(|&poi| via(poi) <= longest + 2 * PASSING));
        cells.truncate(MOST_WEIGHED);
        let pois = cells.len();
        let detours =
            from_start.cells().iter().copied().filter(|&cell| steps_outside(settings.length, direct, via(cell)) == 0);
        let (open, cramped): (Vec<_>, Vec<_>) = detours.partition(|&cell| ground.is_open(cell));
        cells.extend((0..STRAYS).filter_map(|_| random.pick(if open.is_empty() { &cramped } else { &open })));

        let stop = |&cell: &Cell| Stop {
            cells: vec![cell],
            from_start: from_start.steps(cell),
            to_goal: to_goal.steps(cell),
            to_pois: Vec::new(),
        };
        let mut stops: Vec<_> = cells.iter().map(stop).collect();
        let mut reach = Reach::new(ground);
        for poi in 0..pois {
            reach.spread(ground, &cells[poi..=poi], longest.max(PASSING));
            for (stop, &cell) in stops.iter_mut().zip(&cells) {
                stop.to_pois.push(reach.steps(cell));
            }
            stops[poi].cells = passing_places(ground, &reach);
        }
        Self { course, settings, direct, stops, pois }
    }

    /// Cells to call at in turn, from the start to the goal. A `desperate` draw takes a stray at once.
    pub fn draw(&self, desperate: bool, random: &mut RandomStream) -> Vec<Cell> {
        let mut best = (i32::MAX, Vec::new());
        for draw in 0..DRAWS {
            let fewest = if draw < DRAWS * 2 / 3 { LEAST_POIS } else { 1 };
            let with_stray = if draw < DRAWS / 3 { desperate } else { draw % 2 == 0 };
            let order = self.order(fewest, with_stray, random);
            let miss = steps_outside(self.settings.length, self.direct, self.length(&order));
            if miss < best.0 {
                best = (miss, order);
            }
            if miss == 0 {
                break;
            }
        }
        let calls = best.1.iter().filter_map(|&stop| random.pick(&self.stops[stop].cells).copied());
        [self.course.start].into_iter().chain(calls).chain([self.course.goal]).collect()
    }

    /// Some stops, by their jittered progress towards the goal.
    fn order(&self, fewest: usize, with_stray: bool, random: &mut RandomStream) -> Vec<usize> {
        let Trails { stops: most, jitter, .. } = *self.settings;
        let mut chosen = random.shuffled(0..self.pois);
        chosen.truncate(random.within(Span(most.min(fewest as i32), most)) as usize);
        if with_stray && self.stops.len() > self.pois {
            chosen.push(self.pois + random.below(self.stops.len() - self.pois));
        }
        let progress = |stop: &Stop| stop.from_start * 100 / (stop.from_start + stop.to_goal).max(1);
        let mut keyed: Vec<_> = chosen
            .into_iter()
            .map(|stop| (progress(&self.stops[stop]) + random.within(Span(-jitter, jitter)), stop))
            .collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, stop)| stop).collect()
    }

    fn length(&self, order: &[usize]) -> i32 {
        let (Some(&first), Some(&last)) = (order.first(), order.last()) else { return self.direct };
        // Strays come last in `stops`, and no two are taken together.
        let legs = order.windows(2).map(|leg| self.stops[leg[0].max(leg[1])].to_pois[leg[0].min(leg[1])]);
        self.stops[first].from_start + legs.sum::<i32>() + self.stops[last].to_goal
    }
}

/// By how many steps a route lies outside the wanted percentages of `direct`.
fn steps_outside(Span(low, high): Span, direct: i32, steps: i32) -> i32 {
    (direct * low / 100 - steps).max(steps - direct * high / 100).max(0)
}

/// Where to pass the source of `reach`: in the open and close by if possible, so that a point in a corner does not
/// put a kink in the trail.
fn passing_places(ground: &Ground, reach: &Reach) -> Vec<Cell> {
    let within = |steps| reach.cells().iter().copied().take_while(move |&cell| reach.steps(cell) <= steps);
    (PASSING - 1..=PASSING)
        .map(|steps| within(steps).filter(|&cell| ground.is_open(cell)).collect::<Vec<_>>())
        .find(|cells| !cells.is_empty())
        .unwrap_or_else(|| within(PASSING).collect())
}
