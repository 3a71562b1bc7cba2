//! Whether an ability can be paid for, and whether it can be aimed there.

use super::{AbilityUse, Aimed, Battle, Mission, Refusal, Target, Track, Unit};
use crate::content::{Ability, Id, Round, Targets};
use crate::grid::{Board, Cell, Terrain};

/// More lines of sight than this are quicker found all at once.
const FEW_LINES: usize = 8;

impl Mission {
    /// Whether `actor` could use the ability in this round, given a good cell and target.
    pub fn ready(&self, round: Round, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        self.ready_but_for_ap(round, actor, id)?;
        let ap = self.ability(id).ap;
        if actor.readiness.ap < ap { Err(Refusal::NeedsAp(ap)) } else { Ok(()) }
    }

    /// A shot on overwatch has every price but its AP.
    pub(super) fn ready_but_for_ap(&self, round: Round, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        let ability = self.ability(id);
        if !self.abilities(actor).iter().any(|own| own.id == id) {
            return Err(Refusal::NotTheirs);
        }
        if actor.bond.is_some() && !ability.is_struggle() {
            return Err(Refusal::Captive);
        }
        self.recharged(round, actor, id)?;
        if actor.readiness.ammo < ability.ammo {
            Err(Refusal::NoAmmo)
        } else if actor.mind.is_some_and(|mind| mind.sanity < ability.sanity) {
            Err(Refusal::NeedsSanity(ability.sanity))
        } else {
            Ok(())
        }
    }

    /// Even a triggered ability has its charges and its cooldown.
    pub(super) fn recharged(&self, round: Round, actor: &Unit, id: Id<Ability>) -> Result<(), Refusal> {
        let usage = actor.usage(id);
        if self.ability(id).charges.is_some_and(|charges| usage.times >= charges) {
            Err(Refusal::NoCharges)
        } else if usage.ready > round {
            Err(Refusal::Recharging(usage.ready))
        } else {
            Ok(())
        }
    }

    /// What an ability used from `from` would be aimed at, if it can be.
    pub(super) fn aim<'b>(
        &self,
        battle: &'b Battle,
        actor: &'b Unit,
        from: Cell,
        AbilityUse { ability, target }: AbilityUse,
    ) -> Result<Aimed<'b>, Refusal> {
        let ability = self.ability(ability);
        let aimed = match target {
            Target::User => Some(Aimed { target, ..Aimed::at_unit(actor) }).filter(|_| ability.target == Targets::User),
            Target::Unit(id) => battle.unit(id).filter(|unit| suits_unit(actor, ability, unit)).map(Aimed::at_unit),
            Target::Cell(cell) => {
                suits_terrain(ability.target, battle.board.at(cell)).then(|| Aimed::at_cell(battle, cell))
            }
        };
        let aimed = aimed.ok_or(Refusal::WrongTarget)?;
        self.can_aim(battle, actor, ability, from, &aimed)?;
        Ok(aimed)
    }

    /// Whether a target of the right sort can be reached from `from`.
    pub fn can_aim(
        &self,
        battle: &Battle,
        actor: &Unit,
        ability: &Ability,
        from: Cell,
        aimed: &Aimed,
    ) -> Result<(), Refusal> {
        Aiming::new(self, battle, actor, ability).check(from, aimed, |centre| battle.board.clear_between(from, centre))
    }
}

/// One unit about to use one ability, from whichever cell.
pub struct Aiming<'a> {
    board: &'a Board,
    actor: &'a Unit,
    ability: &'a Ability,
    sight: i32,
}

impl<'a> Aiming<'a> {
    pub fn new(mission: &Mission, battle: &'a Battle, actor: &'a Unit, ability: &'a Ability) -> Self {
        Self { board: &battle.board, actor, ability, sight: mission.kind(actor).sight }
    }

    /// Visits the place of each of `aims` that can be reached from `from`.
    #[inline]
    pub fn each_aim(&self, from: Cell, aims: &[Aimed], mut visit: impl FnMut(usize)) {
        let sight = (aims.len() > FEW_LINES).then(|| self.board.sight(from, self.ability.range));
        let is_clear =
            |centre| sight.as_ref().map_or_else(|| self.board.clear_between(from, centre), |it| it.contains(centre));
        for (place, aimed) in aims.iter().enumerate() {
            if self.check(from, aimed, is_clear).is_ok() {
                visit(place);
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is asked for every pair of a cell and an aim")]
    fn check(&self, from: Cell, aimed: &Aimed, is_clear: impl Fn(Cell) -> bool) -> Result<(), Refusal> {
        let Self { board, actor, ability, sight } = *self;
        let centre = aimed.centre(actor.id, from);
        let distance = board.distance(from, centre);
        let is_spotted = || {
            let is_known = |unit: &Unit| unit.side() == actor.side() || unit.track == Track::Seen;
            matches!(aimed.target, Target::Unit(_)) && aimed.unit.is_some_and(is_known)
        };
        let is_taken = || centre == from || aimed.unit.is_some_and(|unit| unit.id != actor.id);
        if distance > ability.range || distance > sight && !is_spotted() {
            Err(Refusal::OutOfRange)
        } else if distance == 0 && ability.shape.is_some() {
            Err(Refusal::WrongTarget)
        } else if distance > 0 && !is_clear(centre) {
            Err(Refusal::OutOfSight)
        } else if ability.target == Targets::FreeCell && is_taken() {
            Err(Refusal::Occupied)
        } else {
            Ok(())
        }
    }
}

#[inline]
pub(super) fn suits_unit(actor: &Unit, ability: &Ability, unit: &Unit) -> bool {
    let (friendly, other) = (unit.side() == actor.side(), unit.id != actor.id);
    match ability.target {
        Targets::Foe => unit.stands() && !friendly,
        Targets::Ally => unit.stands() && friendly && other,
        Targets::Friend => unit.stands() && friendly,
        Targets::Anyone => unit.stands() && other,
        Targets::DownedAlly => !unit.stands() && friendly,
        Targets::User | Targets::Cell | Targets::FreeCell | Targets::Door => false,
    }
}

#[inline]
pub(super) fn suits_terrain(targets: Targets, terrain: Terrain) -> bool {
    match targets {
        Targets::Cell | Targets::FreeCell => terrain.is_walkable(),
        Targets::Door => matches!(terrain, Terrain::Door(_)),
        Targets::User | Targets::Foe | Targets::Ally | Targets::Friend | Targets::Anyone | Targets::DownedAlly => false,
    }
}
