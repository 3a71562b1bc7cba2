//! A battle as one side knows it. The planner and the window read nothing else, so neither can cheat.

use std::sync::Arc;

use super::{Battle, Hazard, Hunt, Lookout, Mission, Readiness, Rolls, Track, Turn, Unit, UnitId};
use crate::content::{Ability, Ap, Archetype, Content, Id, Side, Status};
use crate::grid::{Board, Cell, Window};

pub struct View<'a> {
    pub mission: &'a Mission,
    pub board: Arc<Board>,
    pub turn: Turn,
    /// In id order. A remembered foe stands where, and as, it was last seen.
    units: Arc<Vec<Unit>>,
    /// In cell order.
    hazards: Vec<Hazard>,
    pub lookouts: Vec<Lookout>,
    pub hunt: Option<Hunt>,
    maybe_occupied: Sieve,
    maybe_hazard: Sieve,
}

/// Rules out most cells at once, at a cost that does not grow with the board.
#[derive(Default)]
struct Sieve([u32; 32]);

impl Sieve {
    fn of(cells: impl Iterator<Item = Cell>) -> Self {
        let mut sieve = Self::default();
        cells.for_each(|cell| sieve.0[cell.y as usize % 32] |= 1 << (cell.x & 31));
        sieve
    }

    fn passes(&self, cell: Cell) -> bool {
        self.0[cell.y as usize % 32] >> (cell.x & 31) & 1 == 1
    }
}

impl<'a> View<'a> {
    pub fn of(mission: &'a Mission, battle: &Battle, side: Side) -> Self {
        let mut units = battle.roster().clone();
        let mut hazards = battle.hazards();
        hazards.retain(|hazard| {
            let sees = |unit: &Unit| unit.side() == side && sees(mission, battle.board(), unit, hazard.at);
            hazard.owner == Some(side) || units.iter().any(sees)
        });
        if units.iter().any(|unit| unit.side() != side && unit.track != Track::Seen) {
            let mut known = Vec::with_capacity(units.len());
            known.extend(units.iter().filter(|unit| unit.side() == side || unit.track != Track::Unknown).cloned());
            known.iter_mut().filter(|unit| unit.side() != side).for_each(|foe| recall(mission, foe));
            units = Arc::new(known);
        }
        let knowledge = battle.knowledge(side);
        Self::new(mission, battle, knowledge.chart.clone(), units, hazards, knowledge.lookouts.clone())
    }

    /// Everything, as if it were all in sight. It is for the lab, and never for a brain.
    pub fn unveiled(mission: &'a Mission, battle: &Battle) -> Self {
        let mut view = Self::whole(mission, battle);
        for unit in Arc::make_mut(&mut view.units) {
            unit.track = Track::Seen;
        }
        view
    }

    /// The truth, by which the rules resolve a command.
    pub(super) fn whole(mission: &'a Mission, battle: &Battle) -> Self {
        Self::new(mission, battle, battle.board().clone(), battle.roster().clone(), battle.hazards(), Vec::new())
    }

    fn new(
        mission: &'a Mission,
        battle: &Battle,
        board: Arc<Board>,
        units: Arc<Vec<Unit>>,
        hazards: Vec<Hazard>,
        lookouts: Vec<Lookout>,
    ) -> Self {
        let maybe_occupied = Sieve::of(units.iter().map(|unit| unit.at));
        let maybe_hazard = Sieve::of(hazards.iter().map(|hazard| hazard.at));
        let (turn, hunt) = (battle.turn().clone(), battle.hunt().cloned());
        Self { mission, board, turn, units, hazards, lookouts, hunt, maybe_occupied, maybe_hazard }
    }

    pub fn content(&self) -> &'a Content {
        &self.mission.content
    }

    pub fn kind(&self, unit: &Unit) -> &'a Archetype {
        self.mission.kind(unit)
    }

    pub fn ability(&self, id: Id<Ability>) -> &'a Ability {
        &self.mission.content.abilities[id]
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.binary_search_by_key(&id, |unit| unit.id).ok().map(|index| &self.units[index])
    }

    #[inline]
    pub fn unit_at(&self, cell: Cell) -> Option<&Unit> {
        self.maybe_occupied.passes(cell).then(|| self.units.iter().find(|unit| unit.at == cell))?
    }

    /// The standing units of the other side: the downed are nobody's quarry.
    pub fn foes(&self, side: Side) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.side() != side && unit.stands())
    }

    pub fn captive_of(&self, captor: UnitId) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.is_held_by(captor))
    }

    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }

    #[inline]
    pub fn hazard_at(&self, cell: Cell) -> Option<&Hazard> {
        let found =
            self.maybe_hazard.passes(cell).then(|| self.hazards.binary_search_by_key(&cell, |hazard| hazard.at))?;
        found.ok().map(|index| &self.hazards[index])
    }

    pub fn sight(&self, unit: &Unit) -> Window {
        sight(self.mission, &self.board, unit)
    }

    pub fn sees(&self, unit: &Unit, cell: Cell) -> bool {
        sees(self.mission, &self.board, unit, cell)
    }

    /// The sum of one number over a unit's statuses.
    pub fn modifier(&self, unit: &Unit, number: impl Fn(&Status) -> i32) -> i32 {
        unit.statuses.iter().map(|lasting| number(&self.content().statuses[lasting.status])).sum()
    }

    /// The AP that a unit's turn starts with.
    pub fn full_ap(&self, unit: &Unit) -> Ap {
        Ap((self.kind(unit).ap.0 + self.modifier(unit, |status| status.ap.0)).clamp(0, crate::content::limits::AP))
    }
}

/// What a unit sees on `board`. The downed and the unaware see nothing.
pub(super) fn sight(mission: &Mission, board: &Board, unit: &Unit) -> Window {
    if unit.keeps_watch() { board.sight(unit.at, mission.kind(unit).sight) } else { Window::empty(unit.at) }
}

fn sees(mission: &Mission, board: &Board, unit: &Unit, cell: Cell) -> bool {
    unit.keeps_watch()
        && board.distance(unit.at, cell) <= mission.kind(unit).sight
        && board.clear_between(unit.at, cell)
}

/// Cuts a foe down to what is known of it.
fn recall(mission: &Mission, foe: &mut Unit) {
    if let Track::Remembered { at, hp, sanity } = foe.track {
        (foe.at, foe.body.hp, foe.bond, foe.rolls) = (at, hp, None, Rolls::default());
        if let Some(mind) = &mut foe.mind {
            (mind.sanity, mind.has_broken, mind.afflicted) = (sanity, false, None);
        }
        foe.readiness = Readiness { ammo: mission.kind(foe).clip, ..Readiness::default() };
        foe.statuses.clear();
    }
}
