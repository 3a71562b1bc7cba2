//! What one decision works from. Whatever is costly is worked out on first use, and once.

use std::cell::{OnceCell, RefCell};

use super::Threat;
use super::approach::Guidance;
use super::facts::CellFacts;
use super::side_context::SideContext;
use crate::content::{Approach, Who};
use crate::grid::{Cell, CellMask, Flood};
use crate::rules::{Mover, Unit, View};

/// A place in [`UnitContext::reach`]. The actor's own cell is 0.
pub type Spot = usize;

pub struct UnitContext<'a> {
    pub side: &'a SideContext<'a>,
    pub view: &'a View<'a>,
    pub actor: &'a Unit,
    pub mover: Mover<'a>,
    pub reach: Flood,
    /// By spot.
    cells: Vec<Cell>,

    /// Where the actor can stop, alive, and the AP that it takes to get there.
    stops: Vec<(Spot, i32)>,
    /// The distance to the farthest spot.
    span: i32,
    /// Set once the mode is chosen.
    pub approach: Approach,
    guidance: OnceCell<Guidance>,
    pub cell_facts: RefCell<CellFacts>,
}

impl<'a> UnitContext<'a> {
    pub fn new(side: &'a SideContext<'a>, actor: &'a Unit) -> Self {
        Self::reaching(side, actor, |mover, reach| mover.reach(actor.readiness.ap, reach))
    }

    /// With the spots that `spread` finds.
    pub fn reaching(side: &'a SideContext<'a>, actor: &'a Unit, spread: impl FnOnce(&Mover, &mut Flood)) -> Self {
        let (view, mut reach) = (side.view, Flood::default());
        let mover = Mover::new(view, actor);
        spread(&mover, &mut reach);
        let cells: Vec<_> = reach.nodes().iter().map(|node| node.cell).collect();
        let span = cells.iter().map(|&cell| view.board.distance(actor.at, cell)).max().unwrap_or(0);
        let harm = |cell| view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0);
        let survives = |spot| {
            spot == 0 || view.hazards.is_empty() || reach.route_back(spot).map(harm).sum::<i32>() < actor.body.hp.0
        };
        let mut stops = Vec::with_capacity(cells.len());
        let each = reach.nodes().iter().enumerate().filter(|&(spot, node)| mover.can_stop(node.cell) && survives(spot));
        each.for_each(|(spot, node)| stops.push((spot, node.total.cost)));
        let (approach, guidance, cell_facts) = (Approach::Stay, OnceCell::new(), RefCell::default());
        Self { side, view, actor, mover, reach, cells, stops, span, approach, guidance, cell_facts }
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
    pub fn stops(&self, spare: i32) -> impl Iterator<Item = Spot> {
        let budget = self.actor.readiness.ap.0 - spare;
        self.stops.iter().filter(move |&&(_, ap)| ap <= budget).map(|&(spot, _)| spot)
    }

    /// Whether any spot might be within `radius` of `cell`.
    pub fn comes_within(&self, radius: i32, cell: Cell) -> bool {
        self.view.board.distance(self.actor.at, cell) <= self.span + radius
    }

    /// The threats that might cover a spot.
    pub fn threats(&self) -> impl Iterator<Item = &'a Threat> {
        let near = self.side.foes.iter().filter(|foe| self.comes_within(foe.span(self.view), foe.unit.at));
        near.map(|foe| foe.threat(self.view))
    }

    /// The foes that might see a spot, and what each sees.
    pub fn watchers(&self) -> impl Iterator<Item = (&'a Unit, CellMask)> {
        let near = self.foes().filter(|foe| self.comes_within(self.view.kind(foe).sight, foe.at));
        near.map(|foe| (foe, self.view.sight(foe)))
    }

    pub fn guidance(&self) -> &Guidance {
        self.guidance.get_or_init(|| Guidance::of(self))
    }

    pub fn foes(&self) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        self.side.foes.iter().map(|foe| foe.unit)
    }

    pub fn members(&self, who: &Who) -> impl Iterator<Item = &'a Unit> {
        self.view.units.iter().filter(move |unit| self.is(unit, who))
    }

    #[inline]
    pub fn is(&self, unit: &Unit, who: &Who) -> bool {
        let friendly = unit.side() == self.actor.side();
        unit.id != self.actor.id
            && unit.stands() == (*who != Who::Downed)
            && match who {
                Who::Foes => !friendly,
                Who::FreeFoes => !friendly && unit.bond.is_none(),
                Who::Captives => unit.bond.is_some(),
                Who::Captors => self.view.captive_of(unit.id).is_some(),
                Who::Allies | Who::Downed => friendly,
                Who::ReadyAllies => friendly && unit.can_act() && unit.bond.is_none(),
                Who::Minions => unit.identity.master == Some(self.actor.id),
                Who::Master => self.actor.identity.master == Some(unit.id),
                Who::Tagged(tag) => self.view.kind(unit).tags.contains(tag),
            }
    }
}
