//! Whether an ability can be paid for, and whether it can be aimed there.

use crate::content::{Ability, Effect, Id, Targets};
use crate::grid::{Cell, Terrain};
use crate::rules::{AbilityUse, Refusal, Target, Track, Unit, View};

impl View<'_> {
    /// Whether `actor` could use the ability now, given a good cell and target.
    pub fn ready(&self, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        self.ready_but_for_ap(actor, id)?;
        let ap = self.ability(id).ap;
        if actor.readiness.ap < ap { Err(Refusal::NeedsAp(ap)) } else { Ok(()) }
    }

    /// A shot on overwatch has every price but its AP.
    pub(in crate::rules) fn ready_but_for_ap(&self, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        let (ability, usage) = (self.ability(id), actor.usage(id));
        let struggles = || ability.effects.iter().any(|effect| matches!(effect, Effect::Struggle));
        let refusal = if !self.mission.abilities(actor).iter().any(|own| own.id == id) {
            Refusal::NotTheirs
        } else if actor.bond.is_some() && !struggles() {
            Refusal::Captive
        } else if ability.charges.is_some_and(|charges| usage.times >= charges) {
            Refusal::NoCharges
        } else if usage.ready > self.turn.round {
            Refusal::Recharging(usage.ready)
        } else if actor.readiness.ammo < ability.ammo {
            Refusal::NoAmmo
        } else if actor.mind.is_some_and(|mind| mind.sanity < ability.sanity) {
            Refusal::NeedsSanity(ability.sanity)
        } else {
            return Ok(());
        };
        Err(refusal)
    }

    /// Whether `target` is the sort of thing that the ability is aimed at, from wherever.
    pub fn suits(&self, actor: &Unit, ability: &Ability, target: Target) -> bool {
        match target {
            Target::User => ability.target == Targets::User,
            Target::Unit(id) => self.unit(id).is_some_and(|unit| Self::suits_unit(actor, ability, unit)),
            Target::Cell(cell) => Self::suits_terrain(ability.target, self.board.at(cell)),
        }
    }

    #[inline]
    pub fn suits_unit(actor: &Unit, ability: &Ability, unit: &Unit) -> bool {
        let (friendly, other) = (unit.side() == actor.side(), unit.id != actor.id);
        match ability.target {
            Targets::Foe => unit.stands() && !friendly,
            Targets::Ally => unit.stands() && friendly && other,
            Targets::Friend => unit.stands() && friendly,
            Targets::Anyone => unit.stands() && other,
            Targets::DownedAlly => !unit.stands() && friendly,
            _ => false,
        }
    }

    #[inline]
    pub fn suits_terrain(targets: Targets, terrain: Terrain) -> bool {
        match targets {
            Targets::Cell | Targets::FreeCell => terrain.is_walkable(),
            Targets::Door => matches!(terrain, Terrain::Door(_)),
            _ => false,
        }
    }

    /// The cell that the deed lands on.
    pub(super) fn aim(&self, actor: &Unit, from: Cell, ability_use: AbilityUse) -> Result<Cell, Refusal> {
        let ability = self.ability(ability_use.ability);
        if !self.suits(actor, ability, ability_use.target) {
            return Err(Refusal::WrongTarget);
        }
        let (centre, unit) = match ability_use.target {
            Target::Cell(cell) => (cell, None),
            Target::Unit(id) if id != actor.id => {
                self.unit(id).map(|unit| (unit.at, Some(unit))).ok_or(Refusal::WrongTarget)?
            }
            _ => return Ok(from),
        };
        self.can_aim(actor, ability, from, centre, unit).map(|()| centre)
    }

    /// Whether a cell, or the `unit` on it, that [suits](View::suits) the ability can be reached from `from`.
    #[inline]
    pub fn can_aim(
        &self,
        actor: &Unit,
        ability: &Ability,
        from: Cell,
        centre: Cell,
        unit: Option<&Unit>,
    ) -> Result<(), Refusal> {
        let spotted = unit.is_some_and(|unit| unit.side() == actor.side() || unit.track == Track::Seen);
        let range = if spotted { ability.range } else { ability.range.min(self.kind(actor).sight) };
        if self.board.distance(from, centre) > range {
            Err(Refusal::OutOfRange)
        } else if !self.board.clear_between(from, centre) {
            Err(Refusal::OutOfSight)
        } else if ability.target == Targets::FreeCell && self.occupant(actor, from, centre).is_some() {
            Err(Refusal::Occupied)
        } else {
            Ok(())
        }
    }

    /// Who would be on `cell` once `actor` has moved to `from`.
    pub(super) fn occupant<'u>(&'u self, actor: &'u Unit, from: Cell, cell: Cell) -> Option<&'u Unit> {
        if cell == from { Some(actor) } else { self.unit_at(cell).filter(|unit| unit.id != actor.id) }
    }
}
