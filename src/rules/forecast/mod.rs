//! What an ability would do, or why it cannot be used. Execution, tooltips, omens and the planner all ask here.

mod effects;
mod force;
mod legality;
mod wounds;

pub use wounds::Shot;

use super::{AbilityUse, ActiveStatus, Bond, Cause, Gait, Hazard, Refusal, Target, Unit, UnitId, View, Watch};
use crate::content::{Ability, Affects, Archetype, Hp, Id, Sanity};
use crate::grid::{Cell, Door};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// The cell aimed at.
    pub centre: Cell,
    /// Everyone that it lands on, whether or not it changes anything for them.
    pub affected: Vec<UnitId>,
    /// In the order that they happen.
    pub consequences: Vec<Consequence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    Harm {
        unit: UnitId,
        hp: Hp,
        cause: Cause,
    },
    Shot {
        unit: UnitId,
        shot: Shot,
    },
    Dread {
        unit: UnitId,
        sanity: Sanity,
    },
    Heal {
        unit: UnitId,
        hp: Hp,
    },
    Soothe {
        unit: UnitId,
        sanity: Sanity,
    },
    Displace {
        unit: UnitId,
        to: Cell,
        gait: Gait,
    },
    /// Dies in a pit.
    Fall {
        unit: UnitId,
        into: Cell,
    },
    /// What a hazard will do to a unit that is moved into it or left standing in it. The hazard does this itself.
    Burn {
        unit: UnitId,
        hp: Hp,
        sanity: Sanity,
    },
    Hold {
        unit: UnitId,
        bond: Bond,
    },
    Release {
        unit: UnitId,
    },
    Status {
        unit: UnitId,
        active: ActiveStatus,
    },
    Summon {
        kind: Id<Archetype>,
        at: Cell,
    },
    Hazard(Hazard),
    Reload,
    Watch(Watch),
    Door {
        at: Cell,
        door: Door,
    },
}

/// One use of an ability, from a cell where the actor need not yet stand.
#[derive(Clone, Copy)]
struct Cast<'a> {
    view: &'a View<'a>,
    actor: &'a Unit,
    from: Cell,
    ability: &'a Ability,
    centre: Cell,
}

impl View<'_> {
    pub fn forecast(&self, actor: &Unit, from: Cell, ability_use: AbilityUse) -> Result<Forecast, Refusal> {
        self.ready(actor, ability_use.ability)?;
        let mut forecast = Forecast::default();
        self.forecast_into(actor, from, ability_use, &mut forecast)?;
        Ok(forecast)
    }

    /// A forecast for an actor already known to be [ready](View::ready), reusing `out`'s memory.
    pub fn forecast_into(
        &self,
        actor: &Unit,
        from: Cell,
        ability_use: AbilityUse,
        out: &mut Forecast,
    ) -> Result<(), Refusal> {
        self.forecast_at(actor, from, ability_use, self.aim(actor, from, ability_use)?, out)
    }

    /// A distance past which it makes no difference to a forecast where the actor stands, as long as it can aim. The
    /// planner then asks once for all such cells. At -1, only [`Forecast::centre`] can differ.
    pub fn is_alike_beyond(ability: &Ability) -> Option<i32> {
        #[allow(clippy::enum_glob_use, reason = "the table is the point")]
        use crate::content::Effect::*;
        let nearest = ability.effects.iter().try_fold(-1, |beyond, effect| match effect {
            Harm(_) if ability.aim.is_some() => None,
            Harm(_)
            | Dread(_)
            | Heal(_)
            | Soothe(_)
            | Raise(_)
            | Status(..)
            | Hold { .. }
            | Release
            | Struggle
            | Reload
            | Overwatch(_) => Some(beyond),
            Summon { .. } | Hazard(..) => Some(0),
            _ => None,
        });
        nearest.map(|beyond| ability.radius.unwrap_or(beyond))
    }

    /// A forecast for an actor that is ready, and known to be [able to aim](View::can_aim) at `centre`.
    pub fn forecast_at(
        &self,
        actor: &Unit,
        from: Cell,
        ability_use: AbilityUse,
        centre: Cell,
        out: &mut Forecast,
    ) -> Result<(), Refusal> {
        let ability = self.ability(ability_use.ability);
        let cast = Cast { view: self, actor, from, ability, centre };
        out.centre = cast.centre;
        out.affected.clear();
        out.consequences.clear();
        match (ability.radius, ability_use.target) {
            (Some(radius), _) => {
                self.units.iter().filter(|u| cast.catches(u, radius)).for_each(|u| out.affected.push(u.id));
            }
            (None, Target::Unit(unit)) => out.affected.push(unit),
            (None, Target::User) => out.affected.push(actor.id),
            (None, Target::Cell(_)) => {}
        }
        for effect in &ability.effects {
            cast.work_out(effect, out)?;
        }
        // An area may be spent on nobody, but a charge or a turn is not wasted on one unit by mistake.
        if out.consequences.is_empty() && ability.radius.is_none() { Err(Refusal::NoEffect) } else { Ok(()) }
    }

    /// The cells that an ability covers when aimed at `centre`.
    pub fn area(&self, ability: &Ability, centre: Cell) -> impl Iterator<Item = Cell> {
        self.board.sight(centre, ability.radius.unwrap_or(0)).cells().filter(|&cell| self.board.is_walkable(cell))
    }
}

impl<'a> Cast<'a> {
    fn place_of(&self, unit: &Unit) -> Cell {
        if unit.id == self.actor.id { self.from } else { unit.at }
    }

    fn occupant(&self, cell: Cell) -> Option<&'a Unit> {
        self.view.occupant(self.actor, self.from, cell)
    }

    /// Whether someone would be on `cell` once the consequences so far have come about.
    fn is_taken(&self, cell: Cell, so_far: &[Consequence]) -> bool {
        let mut here = self.occupant(cell).map(|unit| unit.id);
        for consequence in so_far {
            match *consequence {
                Consequence::Summon { at, .. } if at == cell => return true,
                Consequence::Displace { unit, to, .. } if to == cell => here = Some(unit),
                Consequence::Displace { unit, .. } | Consequence::Fall { unit, .. } if here == Some(unit) => {
                    here = None;
                }
                _ => {}
            }
        }
        here.is_some()
    }

    #[inline]
    fn catches(&self, unit: &Unit, radius: i32) -> bool {
        let (board, at) = (&self.view.board, self.place_of(unit));
        if board.distance(self.centre, at) > radius {
            return false;
        }
        let affected = match self.ability.affects {
            Affects::Foes => unit.side() != self.actor.side(),
            Affects::Friends => unit.side() == self.actor.side(),
            Affects::Everyone => true,
        };
        affected && unit.stands() && board.clear_between(self.centre, at)
    }
}
