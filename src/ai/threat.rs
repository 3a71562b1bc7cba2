//! Where a unit could strike in its next turn, and how hard.

use crate::content::{Ability, Ap, Effect, Hp, Round, Sanity, Targets};
use crate::grid::{Cell, Flood, Window};
use crate::rules::{Mover, Unit, View};

pub struct Threat {
    from: Cell,
    zones: Vec<Zone>,
}

/// The cells on which one ability can be used a certain number of times.
struct Zone {
    cells: Window,
    harm: Hp,
    dread: Sanity,
    /// A shot's odds at its best range.
    chance: Option<i32>,
    is_area: bool,
}

impl Threat {
    pub fn of(view: &View, unit: &Unit) -> Self {
        let mut threat = Self { from: unit.at, zones: Vec::new() };
        let Some(cheapest) = attacks(view, unit).map(|(ability, _)| ability.ap).min() else { return threat };
        let (ap, mut reach) = (view.full_ap(unit), Flood::default());
        let mover = Mover::new(view, unit);
        mover.reach(ap - cheapest, &mut reach);
        for (ability, most) in attacks(view, unit) {
            let extent = ability.radius.unwrap_or(0) + if ability.target == Targets::User { 0 } else { ability.range };
            let (harm, dread) = force(view, ability);
            let (mut cells, mut covered) = (Window::empty(unit.at), -1);
            for uses in (1..=most).rev() {
                let spare = ap.0 - uses * ability.ap.0;
                for node in reach.nodes().iter().filter(|node| (covered + 1..=spare).contains(&node.toll.cost)) {
                    if mover.can_stop(node.cell) {
                        cells.merge(&view.board.sight(node.cell, extent));
                    }
                }
                covered = spare;
                let chance = ability.aim.map(|aim| aim.chance.min(100));
                let (harm, dread, is_area) = (Hp(harm.0 * uses), Sanity(dread.0 * uses), ability.radius.is_some());
                threat.zones.push(Zone { cells, harm, dread, chance, is_area });
            }
        }
        threat
    }

    /// The most harm to a body or a mind that a unit can do in a turn, wherever it is.
    pub fn might(view: &View, unit: &Unit) -> i32 {
        let each = attacks(view, unit).map(|(ability, uses)| (force(view, ability), uses));
        each.map(|((harm, dread), uses)| (harm.0 + dread.0) * uses).max().unwrap_or(0)
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.zones.iter().any(|zone| zone.cells.contains(cell))
    }

    /// The HP that someone on `cell` could expect to lose, in tenths.
    pub fn harm(&self, view: &View, cell: Cell) -> i32 {
        let zones = self.zones.iter().filter(|zone| zone.cells.contains(cell));
        zones.map(|zone| self.expected(view, zone, cell)).max().unwrap_or(0)
    }

    pub fn dread(&self, cell: Cell) -> Sanity {
        self.zones.iter().filter(|zone| zone.cells.contains(cell)).map(|zone| zone.dread).max().unwrap_or_default()
    }

    /// The most HP and sanity together, in tenths, that one attack could take from those on `cells`. An area counts
    /// everyone that it could reach.
    pub fn worst(&self, view: &View, cells: &(impl Iterator<Item = Cell> + Clone)) -> i32 {
        let toll = |zone: &Zone| {
            let reached = cells.clone().filter(|&cell| zone.cells.contains(cell));
            let losses = reached.map(|cell| self.expected(view, zone, cell) + 10 * zone.dread.0);
            losses.fold(0, if zone.is_area { i32::saturating_add } else { i32::max })
        };
        self.zones.iter().map(toll).max().unwrap_or(0)
    }

    fn expected(&self, view: &View, zone: &Zone, cell: Cell) -> i32 {
        let cover = || if view.board.shields(cell, self.from) { view.content().tuning.cover } else { 0 };
        zone.harm.0 * zone.chance.map_or(100, |chance| (chance - cover()).max(0)) / 10
    }
}

/// The attacks that a unit will have in its next turn, each with how often it could use it.
fn attacks<'a>(view: &'a View, unit: &'a Unit) -> impl Iterator<Item = (&'a Ability, i32)> {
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

/// What one use does to one victim, as written.
fn force(view: &View, ability: &Ability) -> (Hp, Sanity) {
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
