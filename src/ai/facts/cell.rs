use crate::ai::scoring::Values;
use crate::ai::table::the_same;
use crate::ai::unit_context::UnitContext;
use crate::content::Fact;
use crate::dice::Odds;
use crate::grid::Cell;
use crate::rules::{Blow, add};

/// The facts about cells that have been asked for so far.
pub struct CellFacts {
    known: Vec<(Fact, Stored)>,
}

impl Default for CellFacts {
    fn default() -> Self {
        Self { known: Vec::with_capacity(16) }
    }
}

enum Stored {
    Same(i32),
    BySpot(Vec<i32>),
}

impl UnitContext<'_, '_> {
    /// Lends a fact's value at every spot.
    pub fn with_cell_fact<R>(&self, fact: &Fact, read: impl FnOnce(Values) -> R) -> R {
        let is_nowhere = match fact {
            Fact::HazardHere | Fact::HazardOnPath => self.view.hazards.is_empty(),
            Fact::Incoming => self.view.delayed.is_empty(),
            _ => false,
        };
        if is_nowhere {
            return read(Values::Same(0));
        }
        let found = self.cell_facts.borrow().known.iter().position(|(known, _)| known == fact);
        let index = found.unwrap_or_else(|| {
            let mut values = vec![0; self.cells().len()];
            // Working one out may ask for others.
            self.fill(fact, &mut values);
            let known = &mut self.cell_facts.borrow_mut().known;
            known.push((fact.clone(), the_same(&values).map_or(Stored::BySpot(values), Stored::Same)));
            known.len() - 1
        });
        read(match &self.cell_facts.borrow().known[index].1 {
            Stored::Same(value) => Values::Same(*value),
            Stored::BySpot(values) => Values::Each(values),
        })
    }

    /// `out` starts as zeros.
    fn fill(&self, fact: &Fact, out: &mut [i32]) {
        match fact {
            Fact::MoveAp => by_spot(out, |spot| self.move_ap(spot)),
            Fact::Progress => by_spot(out, |spot| self.guidance().tenths_gained(spot) / 10),
            Fact::Danger => self.add_threats(out, Blow::tenths),
            Fact::MindDanger => self.add_threats(out, |blow, uses| blow.dread.saturating_mul(uses)),
            Fact::Incoming => add(out, self.cells(), |cell| self.incoming(cell)),
            Fact::HazardOnPath => {
                by_spot(out, |spot| self.reach.route_back(spot).map(|it| self.facts.hazard_cost(it)).sum());
            }
            Fact::OverwatchOnPath => {
                for (foe, watch) in self.foes().filter_map(|foe| Some((foe, foe.readiness.watch?))) {
                    let covered = self.view.board.sight(foe.at, watch.range);
                    by_spot(out, |spot| self.reach.route_back(spot).any(|step| covered.contains(step)).into());
                }
            }
            _ => self.facts.add_for_cells(fact, self.cells(), self.span, out),
        }
    }

    fn add_threats(&self, out: &mut [i32], loss: impl Fn(Blow, i32) -> i32) {
        for foe in self.threatening_foes() {
            foe.threat(self.side).add_losses(self.side, (foe.unit, self.actor), (self.cells(), out), &loss);
        }
    }

    /// In tenths of HP, with overkill left out.
    fn incoming(&self, cell: Cell) -> i32 {
        let mut expected = 0;
        for attack in self.view.delayed.iter().filter(|attack| attack.cells.contains(&cell)) {
            self.side.forecaster().run_landing(attack, self.actor, cell, |run| {
                let own = run.changes.iter().filter(|change| change.unit == self.actor.id);
                expected += own.map(|change| run.odds.0 * i64::from(change.harm().0)).sum::<i64>();
            });
        }
        (expected / (Odds::CERTAIN.0 / 10)) as i32
    }
}

fn by_spot(sums: &mut [i32], value: impl Fn(usize) -> i32) {
    for (spot, sum) in sums.iter_mut().enumerate() {
        *sum += value(spot);
    }
}
