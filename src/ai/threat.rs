//! Where a unit could strike in its next turn. How hard is asked of the forecast, for each victim.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::side_context::SideContext;
use crate::content::{Ability, Ap, Id, Round, Targets};
use crate::grid::{Board, Cell, CellMask, Flood};
use crate::rules::{Blow, Fighter, Mission, Mover, Observation, Unit};

pub struct Threat {
    /// All the zones' cells.
    anywhere: CellMask,
    /// Those of one ability are together, the most uses first.
    zones: Vec<Zone>,
    /// Where its owner stands, and how far it might walk before it strikes.
    walk: (Cell, i32),
}

/// The cells on which one ability can be used a certain number of times.
struct Zone {
    ability: Id<Ability>,
    uses: i32,
    cells: CellMask,
}

/// Blows that have been forecast already.
#[derive(Clone, Default)]
pub struct BlowCache(RefCell<BTreeMap<Pairing, Vec<Duel>>>);

/// The attacker's kind, the victim's, the ability, and whether there is cover between them, side by side in one number.
type Pairing = u64;
type Duel = ([Fighter; 2], Blow);

/// One pairing keeps this many duels, which differ in their fighters' statuses.
const MOST_DUELS: usize = 16;

impl BlowCache {
    /// With every attack ready.
    pub fn might(&self, mission: &Mission, unit: &Unit, victim: &Unit) -> i32 {
        let most = |id| {
            let ability = mission.ability(id);
            let uses = uses_in_a_turn(ability, mission.full_ap(unit));
            if ability.is_attack() { self.get(mission, unit, id, victim, false).most * uses } else { 0 }
        };
        mission.kind(unit).abilities.iter().map(|own| most(own.id)).max().unwrap_or(0)
    }

    fn get(&self, mission: &Mission, attacker: &Unit, ability: Id<Ability>, victim: &Unit, is_covered: bool) -> Blow {
        let parts = [attacker.identity.kind.index(), victim.identity.kind.index(), ability.index()];
        let pairing = parts.into_iter().fold(u64::from(is_covered), |all, part| all << 21 | part as u64);
        let mut all = self.0.borrow_mut();
        let duels = all.entry(pairing).or_default();
        if let Some((_, blow)) = duels.iter().find(|([one, other], _)| one.is(attacker) && other.is(victim)) {
            return *blow;
        }
        let fighters = [attacker, victim].map(Fighter::of);
        let blow = Blow::of(mission, &fighters[0], ability, &fighters[1], is_covered);
        duels.truncate(MOST_DUELS - 1);
        // The first to be met are the commonest, so they stay in front.
        duels.push((fighters, blow));
        blow
    }
}

impl Threat {
    pub fn of(view: &Observation, unit: &Unit) -> Self {
        let none = CellMask::empty(unit.at);
        let mut threat = Self { anywhere: none, zones: Vec::new(), walk: (unit.at, 0) };
        let Some(cheapest) = attacks(view, unit).map(|(id, _)| view.ability(id).ap).min() else { return threat };
        let (ap, mover) = (view.full_ap(unit), view.mover(unit));
        threat.walk.1 = mover.farthest(ap.saturating_sub(cheapest));
        let stops = stops_by_cost(&mover, unit.at, ap.saturating_sub(cheapest));
        for (id, most) in attacks(view, unit) {
            let (ability, mut cells, mut first_cost) = (view.ability(id), none, 0);
            for uses in (1..=most).rev() {
                let spare = (ap.0 - uses * ability.ap.0) as usize;
                let eyes = stops.iter().take(spare + 1).skip(first_cost).fold(none, |all, cells| all | *cells);
                cells = cells | view.board.sight_from_all(&eyes, extent(ability));
                first_cost = spare + 1;
                threat.zones.push(Zone { ability: id, uses, cells });
            }
            threat.anywhere = threat.anywhere | cells;
        }
        threat
    }

    /// A unit's threat covers nothing farther from it than this, which is quick to find.
    pub(super) fn span(view: &Observation, unit: &Unit) -> i32 {
        let (ap, leap) = (view.full_ap(unit), view.kind(unit).movement.leap);
        let span = |ability: &Ability| Mover::farthest_with(leap, ap.saturating_sub(ability.ap)) + extent(ability);
        attacks(view, unit).map(|(id, _)| span(view.ability(id))).max().unwrap_or(-1)
    }

    /// The most harm to a body and a mind that a unit can do to `victim` in a turn, wherever it is.
    pub(super) fn might(side: &SideContext, unit: &Unit, victim: &Unit) -> i32 {
        let most = |(id, uses)| side.blows.get(&side.view.mission, unit, id, victim, false).most * uses;
        attacks(side.view, unit).map(most).max().unwrap_or(0)
    }

    /// Whether it matters who stands on a cell.
    pub(super) fn depends_on(&self, board: &Board, cell: Cell) -> bool {
        board.distance(self.walk.0, cell) <= self.walk.1
    }

    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.anywhere.contains(cell)
    }

    /// For each cell, adds the most that one of `foe`'s attacks could take from `victim` there, by some measure.
    pub(super) fn add_losses(
        &self,
        side: &SideContext,
        (foe, victim): (&Unit, &Unit),
        (cells, sums): (&[Cell], &mut [i32]),
        loss: impl Fn(Blow, i32) -> i32,
    ) {
        if !cells.iter().any(|&cell| self.covers(cell)) {
            return;
        }
        let mut worst = smallvec::SmallVec::<[i32; 128]>::new();
        for zones in self.attacks() {
            let (view, ability) = (side.view, zones[0].ability);
            let blow = |is_covered| side.blows.get(&view.mission, foe, ability, victim, is_covered);
            let (in_the_open, mut in_cover) = (blow(false), None);
            if loss(in_the_open, 1) == 0 {
                continue;
            }
            worst.resize(cells.len(), 0);
            let is_shot = view.ability(ability).aim.is_some();
            for (worst, &cell) in worst.iter_mut().zip(cells) {
                if let Some(zone) = self.covers(cell).then(|| zones.iter().find(|it| it.cells.contains(cell))).flatten()
                {
                    let is_covered = is_shot && view.board.shields(cell, foe.at);
                    let blow = if is_covered { *in_cover.get_or_insert_with(|| blow(true)) } else { in_the_open };
                    *worst = loss(blow, zone.uses).max(*worst);
                }
            }
        }
        for (sum, worst) in sums.iter_mut().zip(&worst) {
            *sum = sum.saturating_add(*worst);
        }
    }

    /// The most HP and sanity together, in tenths, that one of `foe`'s attacks could take from these where they stand.
    /// An area counts everyone that it could reach.
    pub(super) fn worst<'u>(
        &self,
        side: &SideContext,
        foe: &Unit,
        victims: &(impl Iterator<Item = &'u Unit> + Clone),
    ) -> i32 {
        let view = side.view;
        let total = |zone: &Zone| {
            let ability = view.ability(zone.ability);
            let loss = |victim: &Unit| {
                let is_covered = ability.aim.is_some() && view.board.shields(victim.at, foe.at);
                let blow = side.blows.get(&view.mission, foe, zone.ability, victim, is_covered);
                blow.tenths(zone.uses).saturating_add(blow.dread.saturating_mul(10 * zone.uses))
            };
            let losses = victims.clone().filter(|victim| zone.cells.contains(victim.at)).map(loss);
            losses.fold(0, if ability.has_area() { i32::saturating_add } else { i32::max })
        };
        self.zones.iter().map(total).max().unwrap_or(0)
    }

    fn attacks(&self) -> impl Iterator<Item = &[Zone]> {
        self.zones.chunk_by(|one, other| one.ability == other.ability)
    }
}

/// Where a unit could stop, by the AP that it takes, as far as a mask reaches.
fn stops_by_cost(mover: &Mover, at: Cell, ap: Ap) -> Vec<CellMask> {
    mover.by_cost(ap).unwrap_or_else(|| {
        let (mut reach, mut stops) = (Flood::default(), vec![CellMask::empty(at); ap.0 as usize + 1]);
        mover.reach(ap, &mut reach);
        for node in reach.nodes().iter().filter(|node| mover.can_stop(node.cell)) {
            stops[node.total.cost as usize].insert(node.cell);
        }
        stops
    })
}

/// The attacks that a unit could land in its next turn, each with how often.
fn attacks<'a>(view: &'a Observation, unit: &'a Unit) -> impl Iterator<Item = (Id<Ability>, i32)> {
    let next_round = view.turn.round + Round(i32::from((unit.side() as i32) < view.turn.side as i32));
    let ap = if unit.bond.is_some() { Ap::ZERO } else { view.full_ap(unit) };
    view.kind(unit).abilities.iter().filter_map(move |own| {
        let ability = Some(view.ability(own.id)).filter(|it| it.delay == Round::ZERO && it.is_attack())?;
        let usage = unit.usage(own.id);
        // An empty gun is taken to be reloaded, and fired once.
        let shots = if ability.ammo > 0 { (unit.readiness.ammo / ability.ammo).max(1) } else { i32::MAX };
        let charges = ability.charges.map_or(i32::MAX, |charges| charges - usage.times);
        let uses = uses_in_a_turn(ability, ap).min(shots).min(charges);
        (uses > 0 && usage.ready <= next_round).then_some((own.id, uses))
    })
}

/// With ammunition and charges to spare.
fn uses_in_a_turn(ability: &Ability, ap: Ap) -> i32 {
    let is_once = ability.ends_turn || ability.cooldown > Round::ZERO;
    (ap.0 / ability.ap.0).min(if is_once { 1 } else { i32::MAX })
}

/// How far from its user an ability can be felt.
fn extent(ability: &Ability) -> i32 {
    ability.radius.unwrap_or(0) + if ability.target == Targets::User { 0 } else { ability.range }
}
