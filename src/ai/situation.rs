//! What one decision works from. Whatever is costly is worked out on first use, and once.

use std::cell::{OnceCell, RefCell};

use super::Threat;
use super::approach::Guidance;
use super::routines::Visit;
use crate::content::{Approach, Fact, Side, Who};
use crate::grid::{Cell, Flood, Window};
use crate::rules::{Mover, Unit, View};

/// What is the same for every unit of a side.
pub struct Survey<'a> {
    pub view: &'a View<'a>,
    side: Side,
    threats: OnceCell<Vec<Threat>>,
    foe_sights: OnceCell<Vec<(Cell, Window)>>,
    /// The nodes of routines, as they are run. It is kept only for an explanation.
    pub trace: Option<RefCell<Vec<Visit>>>,
}

impl<'a> Survey<'a> {
    pub fn new(view: &'a View<'a>, side: Side) -> Self {
        Self { view, side, threats: OnceCell::new(), foe_sights: OnceCell::new(), trace: None }
    }

    pub fn tracing(view: &'a View<'a>, side: Side) -> Self {
        Self { trace: Some(RefCell::default()), ..Self::new(view, side) }
    }

    pub fn take_trace(&self) -> Vec<Visit> {
        self.trace.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub fn threats(&self) -> &[Threat] {
        self.threats.get_or_init(|| self.view.foes(self.side).map(|foe| Threat::of(self.view, foe)).collect())
    }

    /// Where each known foe stands, and what it sees.
    pub fn foe_sights(&self) -> &[(Cell, Window)] {
        self.foe_sights.get_or_init(|| self.view.foes(self.side).map(|foe| (foe.at, self.view.sight(foe))).collect())
    }
}

/// A place in [`Situation::reach`]. The actor's own cell is 0.
pub type Spot = usize;

/// One cell fact's values by spot, as far as they have been asked for.
pub type CellColumn = (Fact, Vec<Option<i32>>);

pub struct Situation<'a> {
    pub survey: &'a Survey<'a>,
    pub view: &'a View<'a>,
    pub actor: &'a Unit,
    pub mover: Mover<'a>,
    pub reach: Flood,
    /// Set once the mode is chosen.
    pub approach: Approach,
    guidance: OnceCell<Guidance>,
    pub cell_facts: RefCell<Vec<CellColumn>>,
}

impl<'a> Situation<'a> {
    pub fn new(survey: &'a Survey<'a>, actor: &'a Unit) -> Self {
        let (view, mut reach) = (survey.view, Flood::default());
        let mover = Mover::new(view, actor);
        mover.reach(actor.readiness.ap, &mut reach);
        let (approach, guidance, cell_facts) = (Approach::Stay, OnceCell::new(), RefCell::default());
        Self { survey, view, actor, mover, reach, approach, guidance, cell_facts }
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.reach.nodes()[spot].cell
    }

    pub fn move_ap(&self, spot: Spot) -> i32 {
        self.reach.nodes()[spot].toll.cost
    }

    /// The spots where the actor can stop, alive, with `spare` AP left.
    pub fn stops(&self, spare: i32) -> impl Iterator<Item = Spot> {
        let budget = self.actor.readiness.ap.0 - spare;
        (0..self.reach.nodes().len()).filter(move |&spot| {
            self.move_ap(spot) <= budget && self.mover.can_stop(self.cell(spot)) && self.survives_walk(spot)
        })
    }

    fn survives_walk(&self, spot: Spot) -> bool {
        let harm = |cell| self.view.hazard_at(cell).map_or(0, |hazard| hazard.harm.0);
        let is_clear = spot == 0 || self.view.hazards().is_empty();
        is_clear || self.reach.route_back(spot).map(harm).sum::<i32>() < self.actor.body.hp.0
    }

    pub fn guidance(&self) -> &Guidance {
        self.guidance.get_or_init(|| Guidance::of(self))
    }

    pub fn foes(&self) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        self.view.foes(self.actor.side())
    }

    pub fn members(&self, who: &Who) -> impl Iterator<Item = &'a Unit> {
        self.view.units().iter().filter(move |unit| self.is(unit, who))
    }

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
