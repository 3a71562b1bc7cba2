//! What one decision works from. Whatever is costly is worked out on first use, and once.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Deref;

use super::approach::Guidance;
use super::facts::CellFacts;
use super::side_context::{Foe, SideContext};
use crate::content::{Ap, Mode};
use crate::grid::Cell;
use crate::rules::{Choices, Facts, Unit};

/// A place in [`Choices::reach`]. The actor's own cell is 0.
pub type Spot = usize;

pub struct UnitContext<'s, 'a> {
    pub side: &'s SideContext<'a>,
    choices: Choices<'s>,
    pub facts: Facts<'s>,
    /// By spot.
    cells: Vec<Cell>,
    /// Where the actor can stop, alive, and the AP that it takes to get there.
    stops: Vec<(Spot, i32)>,
    /// The distance to the farthest spot.
    pub span: i32,
    /// Until it is chosen, the unit has no approach.
    pub mode: OnceCell<Cow<'a, Mode>>,
    guidance: OnceCell<Guidance>,
    pub cell_facts: RefCell<CellFacts>,
}

impl<'s> Deref for UnitContext<'s, '_> {
    type Target = Choices<'s>;

    fn deref(&self) -> &Choices<'s> {
        &self.choices
    }
}

impl<'s, 'a> UnitContext<'s, 'a> {
    pub fn new(side: &'s SideContext<'a>, actor: &'s Unit) -> Self {
        Self::with(side, Choices::of(side.view, actor))
    }

    pub fn with(side: &'s SideContext<'a>, choices: Choices<'s>) -> Self {
        let Choices { view, actor, ref reach, .. } = choices;
        let cells: Vec<_> = reach.nodes().iter().map(|node| node.cell).collect();
        let span = cells.iter().map(|&cell| view.board.distance(actor.at, cell)).max().unwrap_or(0);
        let on_the_way = |spot| reach.route_back(spot).filter_map(|cell| view.hazard_at(cell));
        // Tracing every route back is costly, and needless unless all the hazards in reach would be fatal together.
        let in_reach = view.hazards.iter().filter(|hazard| reach.index_of(hazard.at).is_some());
        let is_at_risk = view.mission.is_fatal_walk(actor, in_reach);
        let survives = |&spot: &Spot| !is_at_risk || !view.mission.is_fatal_walk(actor, on_the_way(spot));
        let mut stops = Vec::with_capacity(cells.len());
        stops.extend(choices.stops(Ap::ZERO).filter(survives).map(|spot| (spot, reach.nodes()[spot].total.cost)));
        Self {
            side,
            choices,
            facts: Facts { mission: &view.mission, battle: view, actor },
            cells,
            stops,
            span,
            mode: OnceCell::new(),
            guidance: OnceCell::new(),
            cell_facts: RefCell::default(),
        }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot]
    }

    pub fn move_ap(&self, spot: Spot) -> i32 {
        self.reach.nodes()[spot].total.cost
    }

    /// The spots where the actor can stop, alive, with `spare` AP left.
    pub fn safe_stops(&self, spare: i32) -> impl Iterator<Item = Spot> {
        let budget = self.actor.readiness.ap.0 - spare;
        self.stops.iter().filter(move |&&(_, ap)| ap <= budget).map(|&(spot, _)| spot)
    }

    /// The foes whose threats might cover a spot.
    pub fn threatening_foes(&self) -> impl Iterator<Item = &'s Foe<'a>> {
        let is_near =
            |foe: &&Foe| self.view.board.distance(self.actor.at, foe.unit.at) <= self.span + foe.span(self.view);
        self.side.foes.iter().filter(is_near)
    }

    pub fn guidance(&self) -> &Guidance {
        self.guidance.get_or_init(|| Guidance::of(self))
    }

    pub fn foes(&self) -> impl Iterator<Item = &'s Unit> + Clone + use<'s, 'a> {
        self.side.foes.iter().map(|foe| foe.unit)
    }
}
