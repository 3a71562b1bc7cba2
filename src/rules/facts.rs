//! The facts that can be read straight off a battle. Triggers have only these; the planner adds its own.

use super::{Aimed, Battle, Mission, Target, Unit};
use crate::content::{Condition, Fact, FactScope, Who};
use crate::grid::{Cell, Terrain};

/// Stands for a distance to nobody, and for the rounds left when there is no deadline.
pub const FAR: i32 = 99;

/// The data's checks see to it that each fact is asked for only where it has a value.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub mission: &'a Mission,
    pub battle: &'a Battle,
    pub actor: &'a Unit,
}

impl<'a> Facts<'a> {
    /// Whether a condition holds where the actor stands. With no target, facts about one are 0.
    pub(super) fn holds(&self, condition: &Condition, target: Option<&Aimed>) -> bool {
        let value = |fact| self.value(fact, target);
        match condition {
            Condition::Above(fact, bound) => value(fact) > *bound,
            Condition::Below(fact, bound) => value(fact) < *bound,
            Condition::Is(fact) => value(fact) != 0,
            Condition::Exceeds(one, other) => value(one) > value(other),
            Condition::Any(options) => options.iter().any(|option| self.holds(option, target)),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, target)),
            Condition::Not(inner) => !self.holds(inner, target),
        }
    }

    fn value(&self, fact: &Fact, target: Option<&Aimed>) -> i32 {
        match fact.scope() {
            FactScope::Actor => self.of_actor(fact, |inner, foe| self.value(inner, Some(foe))),
            FactScope::Cell => {
                let mut value = [0];
                self.add_for_cells(fact, &[self.actor.at], 0, &mut value);
                value[0]
            }
            FactScope::Target => target.map_or(0, |aimed| self.of_target(fact, aimed)),
            FactScope::CellAndTarget => target.map_or(0, |aimed| self.target_distance(self.actor.at, aimed)),
            FactScope::Forecast => unreachable!("{fact:?} needs a forecast"),
        }
    }

    /// `of_foe` gives the value of a fact about a target.
    pub fn of_actor(&self, fact: &Fact, of_foe: impl Fn(&Fact, &Aimed) -> i32) -> i32 {
        let Self { mission, battle, actor } = *self;
        let over_foes = |fact| self.foes().map(|foe| of_foe(fact, &Aimed::at_unit(foe))).collect::<Vec<_>>();
        match fact {
            Fact::Round => battle.turn.round.0,
            Fact::RoundsLeft => {
                mission.scene().deadline().map_or(FAR, |tick| tick.round.saturating_sub(battle.turn.round).0)
            }
            Fact::Errands => mission.objective_cells(&battle.turn).len() as i32,
            Fact::Hp => actor.body.hp.0,
            Fact::HpPercent => percent(actor.body.hp.0, actor.body.max.0),
            Fact::Sanity => actor.sanity().0,
            Fact::SanityPercent => actor.mind.map_or(0, |mind| percent(mind.sanity.0, mind.max.0)),
            Fact::Ammo => actor.readiness.ammo,
            Fact::AmmoPercent => percent(actor.readiness.ammo, mission.kind(actor).clip),
            Fact::Ap => actor.readiness.ap.0,
            Fact::Cooldown(ability) => actor.usage(ability.id).ready.saturating_sub(battle.turn.round).0,
            Fact::IsCaptive => actor.bond.is_some().into(),
            Fact::Holding => battle.captive_of(actor.id).is_some().into(),
            Fact::Has(status) => actor.has(status.id).into(),
            Fact::Known(who) => self.places(who).count() as i32,
            Fact::Most(fact) => over_foes(fact).into_iter().max().unwrap_or(0),
            Fact::Least(fact) => over_foes(fact).into_iter().min().unwrap_or(FAR),
            _ => unreachable!("{fact:?} is not about the actor"),
        }
    }

    /// `out` starts as zeros, and no cell is more than `span` from the actor. Units are the outer loop, so that each is
    /// looked at once.
    pub fn add_for_cells(&self, fact: &Fact, cells: &[Cell], span: i32, out: &mut [i32]) {
        let Self { mission, battle, actor } = *self;
        let (board, grid) = (&*battle.board, battle.board.grid());
        let comes_within = |radius: i32, cell| grid.distance(actor.at, cell) <= span + radius;
        let watchers = || self.foes().filter(|foe| comes_within(mission.kind(foe).sight, foe.at));
        match *fact {
            Fact::InCover => add(out, cells, |cell| {
                let nearest = || self.foes().min_by_key(|foe| grid.distance(cell, foe.at));
                board.is_by_cover(cell) && nearest().is_some_and(|foe| board.shields(cell, foe.at))
            }),
            Fact::InWater => add(out, cells, |cell| board.at(cell) == Terrain::Water),
            Fact::InDoorway => add(out, cells, |cell| matches!(board.at(cell), Terrain::Door(_)) || board.is_gap(cell)),
            Fact::NearestFoeDistance => self.fill_distances(&Who::Foes, cells, span, out),
            Fact::Distance(ref who) => self.fill_distances(who, cells, span, out),
            Fact::Count(ref who, radius) => {
                for place in self.places(who).filter(|&place| comes_within(radius, place)) {
                    add(out, cells, |cell| grid.distance(cell, place) <= radius);
                }
            }
            Fact::InSight(ref who, radius) => {
                for place in self.places(who).filter(|&place| comes_within(radius, place)) {
                    let sight = board.sight(place, radius);
                    add(out, cells, |cell| sight.contains(cell));
                }
            }
            Fact::Watchers => {
                for foe in watchers() {
                    let sight = mission.sight(board, foe);
                    add(out, cells, |cell| sight.contains(cell));
                }
            }
            Fact::Flankers => {
                for foe in watchers() {
                    let sight = mission.sight(board, foe);
                    add(out, cells, |cell| sight.contains(cell) && !board.shields(cell, foe.at));
                }
            }
            Fact::Openness(radius) => {
                add(out, cells, |cell| board.without_walls(&board.sight(cell, radius)).len() as i32);
            }
            Fact::HazardHere => add(out, cells, |cell| self.hazard_cost(cell)),
            _ => unreachable!("{fact:?} cannot be read off a cell"),
        }
    }

    /// Facts about the unit aimed at are 0 for an empty cell.
    pub fn of_target(&self, fact: &Fact, aimed: &Aimed) -> i32 {
        let (battle, actor) = (self.battle, self.actor);
        let peers = |of: &Unit| battle.foes(of.side().other());
        match (fact, aimed.unit) {
            (Fact::CountNearTarget(who, radius), _) => {
                let mut count = [0];
                self.count_near(who, *radius, std::slice::from_ref(aimed), &mut count);
                count[0]
            }
            (Fact::TargetHazard, unit) => battle.hazard_at(aimed.cell).map_or(0, |hazard| match unit {
                Some(unit) => self.mission.hazard_cost(unit, hazard),
                None => hazard.harm.0 + hazard.dread.0,
            }),
            (Fact::TargetIs(who), unit) => {
                // A trigger may ask about someone who has just died.
                let is_member = |unit: &Unit| {
                    is(self.mission, battle, actor, unit, who)
                        || battle.unit(unit.id).is_none() && fits(self.mission, battle, actor, unit, who)
                };
                (self.post(who) == Some(aimed.cell) || unit.is_some_and(is_member)).into()
            }
            (_, None) => 0,
            (Fact::TargetHp, Some(unit)) => unit.body.hp.0,
            (Fact::TargetHpPercent, Some(unit)) => percent(unit.body.hp.0, unit.body.max.0),
            (Fact::TargetHpRank, Some(unit)) => peers(unit).filter(|peer| peer.body.hp < unit.body.hp).count() as i32,
            (Fact::TargetBleeding, Some(unit)) => unit.body.bleeding.0,
            (Fact::TargetSanity, Some(unit)) => unit.sanity().0,
            (Fact::TargetSanityPercent, Some(unit)) => unit.mind.map_or(0, |mind| percent(mind.sanity.0, mind.max.0)),
            (Fact::TargetSanityRank, Some(unit)) => peers(unit).filter(|it| it.sanity() < unit.sanity()).count() as i32,
            (Fact::TargetHas(status), Some(unit)) => unit.has(status.id).into(),
            _ => unreachable!("{fact:?} cannot be read off a target"),
        }
    }

    /// Adds to each target's count the others who are near it.
    pub fn count_near(&self, who: &Who, radius: i32, aims: &[Aimed], counts: &mut [i32]) {
        let grid = self.battle.board.grid();
        let members = self.members(who).map(|unit| (unit.at, Some(Target::Unit(unit.id))));
        for (at, member) in members.chain(self.post(who).map(|post| (post, None))) {
            for (count, aimed) in counts.iter_mut().zip(aims) {
                if i32::from(aimed.cell.y.abs_diff(at.y)) <= radius {
                    *count += i32::from(grid.distance(aimed.cell, at) <= radius && Some(aimed.target) != member);
                }
            }
        }
    }

    pub fn target_distance(&self, from: Cell, aimed: &Aimed) -> i32 {
        if aimed.target == Target::Unit(self.actor.id) { 0 } else { self.battle.board.distance(from, aimed.cell) }
    }

    /// The HP and sanity that a cell's hazard would take from the actor.
    pub fn hazard_cost(&self, cell: Cell) -> i32 {
        self.battle.hazard_at(cell).map_or(0, |hazard| self.mission.hazard_cost(self.actor, hazard))
    }

    pub fn foes(&self) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        self.battle.foes(self.actor.side())
    }

    pub fn members(&self, who: &Who) -> impl Iterator<Item = &'a Unit> {
        let Self { mission, battle, actor } = *self;
        // Most battles have no captive, and each captor takes a search to find.
        let has_any = *who != Who::Captors || battle.units.iter().any(|unit| unit.bond.is_some());
        let units = if has_any { battle.units.as_slice() } else { &[] };
        units.iter().filter(move |unit| is(mission, battle, actor, unit, who))
    }

    /// The cells of the members, or the one cell that `who` names.
    pub fn places(&self, who: &Who) -> impl Iterator<Item = Cell> {
        self.members(who).map(|unit| unit.at).chain(self.post(who))
    }

    fn post(&self, who: &Who) -> Option<Cell> {
        match who {
            Who::Home => self.actor.home,
            Who::Waypoint => self.actor.patrol.first().copied().or(self.actor.home),
            _ => None,
        }
    }

    fn fill_distances(&self, who: &Who, cells: &[Cell], span: i32, out: &mut [i32]) {
        let (grid, at) = (self.battle.board.grid(), self.actor.at);
        let Some(nearest) = self.places(who).map(|place| grid.distance(at, place)).min() else { return out.fill(FAR) };
        out.fill(i32::MAX);
        for place in self.places(who).filter(|&place| grid.distance(at, place) <= nearest + 2 * span) {
            for (least, &cell) in out.iter_mut().zip(cells) {
                *least = grid.distance(cell, place).min(*least);
            }
        }
    }
}

#[inline]
fn is(mission: &Mission, battle: &Battle, actor: &Unit, unit: &Unit, who: &Who) -> bool {
    unit.id != actor.id && unit.stands() != matches!(who, Who::Downed) && fits(mission, battle, actor, unit, who)
}

/// Whether or not it stands.
#[inline]
fn fits(mission: &Mission, battle: &Battle, actor: &Unit, unit: &Unit, who: &Who) -> bool {
    let friendly = unit.side() == actor.side();
    match who {
        Who::Foes => !friendly,
        Who::FreeFoes => !friendly && unit.bond.is_none(),
        Who::Captives => unit.bond.is_some(),
        Who::Captors => battle.captive_of(unit.id).is_some(),
        Who::Allies | Who::Downed => friendly,
        Who::ReadyAllies => friendly && unit.can_act() && unit.bond.is_none(),
        Who::Minions => unit.identity.master == Some(actor.id),
        Who::Master => actor.identity.master == Some(unit.id),
        Who::Prey => mission.scene().objective.is_to_slay(&unit.identity.label),
        Who::Tagged(tag) => mission.kind(unit).tags.contains(tag),
        Who::Home | Who::Waypoint => false,
    }
}

/// Adds each cell's value to its sum.
pub fn add<T: Into<i32>>(sums: &mut [i32], cells: &[Cell], value: impl Fn(Cell) -> T) {
    for (sum, &cell) in sums.iter_mut().zip(cells) {
        *sum += value(cell).into();
    }
}

fn percent(part: i32, whole: i32) -> i32 {
    if whole > 0 { part * 100 / whole } else { 0 }
}
