//! Where a unit could strike in its next turn, and how hard.

use std::ops::RangeInclusive;

use crate::content::{Ability, Ap, Effect, Hp, Round, Sanity, Targets};
use crate::grid::{Cell, CellMask, Flood};
use crate::rules::{Mover, Unit, View};

pub struct Threat {
    from: Cell,
    /// All the zones' cells.
    anywhere: CellMask,
    zones: Vec<Zone>,
}

/// The cells on which one ability can be used a certain number of times.
struct Zone {
    cells: CellMask,
    harm: Hp,
    dread: Sanity,
    /// A shot's odds at its best range.
    chance: Option<i32>,
    is_area: bool,
}

/// Where a unit could stand. Bits are far quicker, but hold only what is near.
enum Ground {
    /// By the AP that it takes.
    Near(Vec<CellMask>),
    Far(Flood),
}

impl Ground {
    fn of(mover: &Mover, ap: Ap) -> Self {
        mover.by_cost(ap).map(Self::Near).unwrap_or_else(|| {
            let mut reach = Flood::default();
            mover.reach(ap, &mut reach);
            Self::Far(reach)
        })
    }
}

impl Threat {
    pub fn of(view: &View, unit: &Unit) -> Self {
        let mut threat = Self { from: unit.at, anywhere: CellMask::empty(unit.at), zones: Vec::new() };
        let Some(cheapest) = attacks(view, unit).map(|(ability, _)| ability.ap).min() else { return threat };
        let (ap, mover) = (view.full_ap(unit), Mover::new(view, unit));
        let ground = Ground::of(&mover, ap - cheapest);
        for (ability, most) in attacks(view, unit) {
            let (harm, dread) = force(view, ability);
            let (mut cells, mut covered) = (CellMask::empty(unit.at), -1);
            let seen_from = |stands: &CellMask| view.board.sight_from_all(stands, extent(ability));
            for uses in (1..=most).rev() {
                let spare = ap.0 - uses * ability.ap.0;
                match &ground {
                    Ground::Near(by_cost) => cells = cells | seen_from(&united(by_cost, covered + 1..=spare, unit.at)),

                    Ground::Far(reach) => {
                        let nodes =
                            reach.nodes().iter().filter(|node| (covered + 1..=spare).contains(&node.total.cost));
                        for node in nodes.filter(|node| mover.can_stop(node.cell)) {
                            cells.merge(&view.board.sight(node.cell, extent(ability)));
                        }
                    }
                }
                covered = spare;
                let chance = ability.aim.map(|aim| aim.chance.min(100));
                let (harm, dread, is_area) = (Hp(harm.0 * uses), Sanity(dread.0 * uses), ability.radius.is_some());
                threat.zones.push(Zone { cells, harm, dread, chance, is_area });
            }
            threat.anywhere = threat.anywhere | cells;
        }
        threat
    }

    /// A unit's threat covers nothing farther from it than this, which is quick to find.
    pub fn span(view: &View, unit: &Unit) -> i32 {
        let (ap, leap) = (view.full_ap(unit), view.kind(unit).movement.leap);
        let each =
            attacks(view, unit).map(|(ability, _)| Mover::farthest_with(leap, ap - ability.ap) + extent(ability));
        each.max().unwrap_or(-1)
    }

    /// The most harm to a body or a mind that a unit can do in a turn, wherever it is.
    pub fn might(view: &View, unit: &Unit) -> i32 {
        let each = attacks(view, unit).map(|(ability, uses)| (force(view, ability), uses));
        each.map(|((harm, dread), uses)| (harm.0 + dread.0) * uses).max().unwrap_or(0)
    }

    #[inline]
    pub fn covers(&self, cell: Cell) -> bool {
        self.anywhere.contains(cell)
    }

    /// For each cell, adds the HP that someone on it could expect to lose, in tenths.
    pub fn add_harm(&self, view: &View, cells: &[Cell], sums: &mut [i32]) {
        if self.zones.iter().all(|zone| zone.harm == Hp::ZERO) {
            return;
        }
        let has_gun = self.zones.iter().any(|zone| zone.chance.is_some());
        for (sum, cell) in self.covered(cells, sums) {
            let cover = if has_gun { self.cover(view, cell) } else { 0 };
            *sum = sum.saturating_add(self.most_at(cell, |zone| zone.expected(cover)));
        }
    }

    /// For each cell, adds the sanity that someone on it could lose.
    pub fn add_dread(&self, cells: &[Cell], sums: &mut [i32]) {
        if self.zones.iter().all(|zone| zone.dread == Sanity::ZERO) {
            return;
        }
        for (sum, cell) in self.covered(cells, sums) {
            *sum = sum.saturating_add(self.most_at(cell, |zone| zone.dread.0));
        }
    }

    fn covered<'s>(&self, cells: &[Cell], sums: &'s mut [i32]) -> impl Iterator<Item = (&'s mut i32, Cell)> {
        sums.iter_mut().zip(cells.iter().copied()).filter(|&(_, cell)| self.covers(cell))
    }

    fn most_at(&self, cell: Cell, loss: impl Fn(&Zone) -> i32) -> i32 {
        self.zones.iter().filter(|zone| zone.cells.contains(cell)).map(loss).fold(0, i32::max)
    }

    /// The most HP and sanity together, in tenths, that one attack could take from those on `cells`. An area counts
    /// everyone that it could reach.
    pub fn worst(&self, view: &View, cells: &(impl Iterator<Item = Cell> + Clone)) -> i32 {
        let toll = |zone: &Zone| {
            let reached = cells.clone().filter(|&cell| zone.cells.contains(cell));
            let cover = |cell| zone.chance.map_or(0, |_| self.cover(view, cell));
            let losses = reached.map(|cell| zone.expected(cover(cell)) + 10 * zone.dread.0);
            losses.fold(0, if zone.is_area { i32::saturating_add } else { i32::max })
        };
        self.zones.iter().map(toll).max().unwrap_or(0)
    }

    /// What cover takes off the chance of a shot at `cell`.
    fn cover(&self, view: &View, cell: Cell) -> i32 {
        if view.board.shields(cell, self.from) { view.content().tuning.cover } else { 0 }
    }
}

impl Zone {
    /// The HP that it would take, in tenths.
    fn expected(&self, cover: i32) -> i32 {
        self.harm.0 * self.chance.map_or(100, |chance| (chance - cover).max(0)) / 10
    }
}

fn united(by_cost: &[CellMask], costs: RangeInclusive<i32>, centre: Cell) -> CellMask {
    let by_cost = by_cost.iter().take(*costs.end() as usize + 1).skip(*costs.start() as usize);
    by_cost.fold(CellMask::empty(centre), |all, cells| all | *cells)
}

/// The attacks that a unit will have in its next turn, each with how often it could use it.
pub(super) fn attacks<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Ability, i32)> {
    let next_round = view.turn.round + Round(i32::from((unit.side() as i32) < view.turn.side as i32));
    let ap = if unit.bond.is_some() { Ap::ZERO } else { view.full_ap(unit) };
    view.kind(unit).abilities.iter().filter_map(move |own| {
        let (ability, usage) = (view.ability(own.id), unit.usage(own.id));
        let once = ability.ends_turn || ability.cooldown > Round::ZERO;
        // An empty gun is taken to be reloaded, and fired once.
        let shots = if ability.ammo > 0 { (unit.readiness.ammo / ability.ammo).max(1) } else { i32::MAX };
        let charges = ability.charges.map_or(i32::MAX, |charges| charges - usage.times);
        let uses = (ap.0 / ability.ap.0).min(if once { 1 } else { shots }).min(charges);
        (ability.is_attack() && uses > 0 && usage.ready <= next_round).then_some((ability, uses))
    })
}

/// How far from its user an ability can be felt.
pub(super) fn extent(ability: &Ability) -> i32 {
    ability.radius.unwrap_or(0) + if ability.target == Targets::User { 0 } else { ability.range }
}

/// What one use does to one victim, as written.
pub(super) fn force(view: &View, ability: &Ability) -> (Hp, Sanity) {
    ability.effects.iter().fold((Hp::ZERO, Sanity::ZERO), |(harm, dread), effect| match effect {
        Effect::Harm(more) => (harm + *more, dread),
        Effect::Dread(more) => (harm, dread + *more),
        // A captive suffers once for each struggle that it takes to get free.
        Effect::Hold { dread: more, grip, .. } => (harm, dread + Sanity(more.0 * grip)),
        Effect::Hazard(kind, _) => {
            let hazard = &view.content().hazards[kind.id];
            (harm + hazard.harm, dread + hazard.dread)
        }
        _ => (harm, dread),
    })
}
