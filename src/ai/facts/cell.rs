use super::FAR;
use crate::ai::scoring::Values;
use crate::ai::table::the_same;
use crate::ai::unit_context::UnitContext;
use crate::content::{Fact, Who};
use crate::grid::{Cell, Terrain};

/// The facts about cells that have been asked for so far.
#[derive(Default)]
pub struct CellFacts {
    known: Vec<(Fact, Column)>,
    /// Column after column, each by spot.
    values: Vec<i32>,
}

#[derive(Clone, Copy)]
enum Column {
    Same(i32),
    From(usize),
}

/// Room for as many columns as most brains read.
const USUAL_FACTS: usize = 16;

impl UnitContext<'_> {
    /// Lends a fact's value at every spot.
    pub fn with_cell_fact<R>(&self, fact: &Fact, read: impl FnOnce(Values) -> R) -> R {
        let is_harmless = matches!(fact, Fact::HazardHere | Fact::HazardOnPath) && self.view.hazards.is_empty();
        if is_harmless {
            return read(Values::Same(0));
        }
        let (CellFacts { known, values }, spots) = (&mut *self.cell_facts.borrow_mut(), self.cells().len());
        let column = known.iter().find_map(|(known, column)| (known == fact).then_some(*column)).unwrap_or_else(|| {
            if known.is_empty() {
                (*known, *values) = (Vec::with_capacity(USUAL_FACTS), Vec::with_capacity(USUAL_FACTS / 2 * spots));
            }
            let start = values.len();
            values.resize(start + spots, 0);
            self.fill(fact, &mut values[start..]);
            let column = the_same(&values[start..]).inspect(|_| values.truncate(start));
            let column = column.map_or(Column::From(start), Column::Same);
            known.push((fact.clone(), column));
            column
        });
        read(match column {
            Column::Same(value) => Values::Same(value),
            Column::From(start) => Values::Each(&values[start..start + spots]),
        })
    }

    /// `out` starts as zeros. Units are the outer loop, so that each is looked at once.
    fn fill(&self, fact: &Fact, out: &mut [i32]) {
        let (view, board, cells) = (self.view, &*self.view.board, self.cells());
        let grid = board.grid();
        let hazard = |cell| view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0 + hazard.dread.0);
        match fact {
            Fact::MoveAp => out.iter_mut().zip(self.reach.nodes()).for_each(|(ap, node)| *ap = node.total.cost),
            Fact::Progress => {
                let guidance = self.guidance();
                out.iter_mut().enumerate().for_each(|(spot, steps)| *steps = guidance.tenths_gained(spot) / 10);
            }
            Fact::InCover => add(out, cells, |cell| {
                let nearest = || self.foes().min_by_key(|foe| grid.distance(cell, foe.at));
                board.is_by_cover(cell) && nearest().is_some_and(|foe| board.shields(cell, foe.at))
            }),
            Fact::InWater => add(out, cells, |cell| board.at(cell) == Terrain::Water),
            Fact::InDoorway => add(out, cells, |cell| matches!(board.at(cell), Terrain::Door(_)) || board.is_gap(cell)),
            Fact::NearestFoeDistance => self.fill_distances(&Who::Foes, out),
            Fact::Distance(who) => self.fill_distances(who, out),
            Fact::Count(who, radius) => {
                for unit in self.members(who).filter(|unit| self.comes_within(*radius, unit.at)) {
                    add(out, cells, |cell| grid.distance(cell, unit.at) <= *radius);
                }
            }
            Fact::InSight(who, radius) => {
                for unit in self.members(who).filter(|unit| self.comes_within(*radius, unit.at)) {
                    let sight = board.sight(unit.at, *radius);
                    add(out, cells, |cell| sight.contains(cell));
                }
            }
            Fact::Watchers => self.watchers().for_each(|(_, sees)| add(out, cells, |cell| sees.contains(cell))),
            Fact::Flankers => {
                for (foe, sees) in self.watchers() {
                    add(out, cells, |cell| sees.contains(cell) && !board.shields(cell, foe.at));
                }
            }
            Fact::Danger => self.threats().for_each(|threat| threat.add_harm(view, cells, out)),
            Fact::MindDanger => self.threats().for_each(|threat| threat.add_dread(cells, out)),
            Fact::Openness(radius) => {
                add(out, cells, |cell| board.without_walls(&board.sight(cell, *radius)).len() as i32);
            }
            Fact::HazardHere => add(out, cells, hazard),
            Fact::HazardOnPath => {
                out.iter_mut().enumerate().for_each(|(spot, sum)| *sum = self.reach.route_back(spot).map(hazard).sum());
            }
            Fact::OverwatchOnPath => {
                for (foe, watch) in self.foes().filter_map(|foe| Some((foe, foe.readiness.watch?))) {
                    let covered = board.sight(foe.at, watch.range);
                    for (spot, count) in out.iter_mut().enumerate() {
                        *count += i32::from(self.reach.route_back(spot).any(|step| covered.contains(step)));
                    }
                }
            }
            _ => unreachable!("{fact:?} is not about a cell"),
        }
    }

    fn fill_distances(&self, who: &Who, out: &mut [i32]) {
        let grid = self.view.board.grid();
        let mut members = self.members(who).peekable();
        out.fill(if members.peek().is_some() { i32::MAX } else { FAR });
        for unit in members {
            for (least, &cell) in out.iter_mut().zip(self.cells()) {
                *least = grid.distance(cell, unit.at).min(*least);
            }
        }
    }
}

fn add<T: Into<i32>>(out: &mut [i32], cells: &[Cell], value: impl Fn(Cell) -> T) {
    out.iter_mut().zip(cells).for_each(|(sum, &cell)| *sum += value(cell).into());
}
