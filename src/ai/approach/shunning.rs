//! What a brain makes of the hazards on its way. Its `stand` terms say what it would give to keep out of one, and its
//! `pace` turns that into steps, so the way that it plans is one that it will really take.

use std::collections::BTreeMap;

use super::fields::Distances;
use crate::ai::Score;
use crate::ai::unit_context::UnitContext;
use crate::content::Fact;
use crate::grid::Cell;

/// No hazard counts for more steps than this.
const HEAVIEST: Score = 1_000;

/// In cell order: how many steps each hazard is worth going round, or `None` if it is not to be entered at all.
#[derive(Default)]
pub(super) struct Shunned(Vec<(Cell, Option<i32>)>);

impl Shunned {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn weight(&self, cell: Cell) -> Option<i32> {
        self.0.binary_search_by_key(&cell, |&(at, _)| at).map_or(Some(0), |index| self.0[index].1)
    }

    pub fn weights(&self) -> impl Iterator<Item = (Cell, Option<i32>)> {
        self.0.iter().copied()
    }

    fn forbidding_all(&self) -> Self {
        Self(self.0.iter().map(|&(cell, _)| (cell, None)).collect())
    }
}

impl UnitContext<'_, '_> {
    /// The best way with hazards weighed, if the unit would take it; or else the best way round them all; or else the
    /// way that it will have once they have gone, so that it waits at their edge.
    pub(super) fn way_past_hazards(&self, way: impl Fn(&Shunned) -> Option<Distances>) -> Option<Distances> {
        let shunned = self.shunned_hazards();
        if shunned.is_empty() {
            return way(&shunned);
        }
        let weighed = way(&shunned).filter(|field| self.would_take(field, &shunned));
        weighed.or_else(|| way(&shunned.forbidding_all())).or_else(|| way(&Shunned::default()))
    }

    pub(super) fn shunned_hazards(&self) -> Shunned {
        let Some(mode) = self.mode.get().filter(|_| !self.view.hazards.is_empty()) else { return Shunned::default() };
        let (mission, mut table, mut points) = (&self.view.mission, self.table([0]), BTreeMap::new());
        let is_hazard = |fact: &Fact| matches!(fact, Fact::HazardHere | Fact::HazardOnPath);
        let minding: Vec<_> = mode.stand.iter().filter(|term| term.reads(self.view.content(), is_hazard)).collect();
        let mut points_at = |cost: i32| {
            *points.entry(cost).or_insert_with(|| {
                table.supposed_hazard = Some(cost);
                minding.iter().map(|&term| table.score(std::slice::from_ref(term), &[])[0]).sum::<Score>()
            })
        };
        let (pace, mut shunned) = (Score::from(mode.pace).max(1), Vec::new());
        for hazard in &self.view.hazards {
            let cost = mission.hazard_cost(self.actor, hazard);
            if cost > 0 {
                let steps = ((points_at(0) - points_at(cost)).max(0) + pace - 1) / pace;
                let is_lethal = mission.is_fatal_walk(self.actor, [hazard]);
                shunned.push((hazard.at, (!is_lethal).then_some(steps.min(HEAVIEST) as i32)));
            }
        }
        Shunned(shunned)
    }

    /// Whether it would live through the hazards on this way, and lose less by them than by waiting for them to go.
    fn would_take(&self, field: &Distances, shunned: &Shunned) -> bool {
        let way = field.way_from(self.view.board.grid(), self.actor.at);
        let hazards = way.iter().filter_map(|&cell| self.view.hazard_at(cell));
        let (mut weight, mut rounds) = (0, 0);
        for hazard in hazards.clone() {
            weight += shunned.weight(hazard.at).unwrap_or(0);
            rounds = rounds.max(self.view.turn.moment().rounds_until(hazard.until).0);
        }
        !self.view.mission.is_fatal_walk(self.actor, hazards) && weight <= rounds * self.view.full_ap(self.actor).0
    }
}
