//! Turns each primitive effect into consequences.

use super::{Cast, Consequence, Forecast};
use crate::content::{Archetype, Doors, Effect, Hp, Ref, Sanity, limits};
use crate::grid::{Door, Terrain};
use crate::rules::{ActiveStatus, Bond, Cause, Hazard, Refusal, Unit, Watch};

impl Cast<'_> {
    pub(super) fn work_out(&self, effect: &Effect, forecast: &mut Forecast) -> Result<(), Refusal> {
        let out = &mut forecast.consequences;
        match *effect {
            Effect::Summon { .. } if self.is_taken(self.centre, out) => return Err(Refusal::Occupied),
            Effect::Summon { ref kinds, cap } => out.push(self.summon(kinds, cap)?),
            Effect::Hazard(ref kind, rounds) => {
                let written = &self.view.content().hazards[kind.id];
                for at in self.view.area(self.ability, self.centre) {
                    let hazard = Hazard {
                        kind: kind.id,
                        at,
                        harm: Hp(self.empowered(written.harm.0)),
                        dread: Sanity(self.empowered(written.dread.0)),
                        until: self.view.turn.moment().after(rounds),
                        owner: Some(self.actor.side()),
                    };
                    out.push(Consequence::Hazard(hazard));
                    // Someone who already stands in a hazard is no worse off.
                    let caught = self.occupant(at).filter(|unit| unit.stands() && self.view.hazard_at(at).is_none());
                    out.extend(caught.map(|unit| self.burn(unit, &hazard)));
                }
            }
            Effect::Reload if self.actor.readiness.ammo >= self.view.kind(self.actor).clip => {
                return Err(Refusal::ClipFull);
            }
            Effect::Reload => out.push(Consequence::Reload),
            Effect::Overwatch(range) => out.push(Consequence::Watch(self.watch(range)?)),
            Effect::Struggle => out.extend(self.actor.bond.map(|bond| match bond.grip - 1 {
                ..=0 => Consequence::Release { unit: self.actor.id },
                grip => Consequence::Hold { unit: self.actor.id, bond: Bond { grip, ..bond } },
            })),
            Effect::OpenDoor => out.push(Consequence::Door { at: self.centre, door: self.opened()? }),
            Effect::CloseDoor => out.push(Consequence::Door { at: self.centre, door: self.closed(out)? }),
            _ => {
                for unit in forecast.affected.iter().filter_map(|&id| self.view.unit(id)) {
                    self.on_unit(effect, unit, out)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn burn(&self, unit: &Unit, hazard: &Hazard) -> Consequence {
        let hp = if self.view.kind(unit).unearthly { Hp::ZERO } else { hazard.harm };
        Consequence::Burn { unit: unit.id, hp, sanity: self.view.dread_on(unit, hazard.dread) }
    }

    fn on_unit(&self, effect: &Effect, target: &Unit, out: &mut Vec<Consequence>) -> Result<(), Refusal> {
        let unit = target.id;
        match *effect {
            _ if self.ability.blasphemous && !self.view.kind(target).unearthly => {}
            Effect::Push(_) | Effect::Pull | Effect::Hold { .. } if self.view.kind(target).unearthly => {}
            Effect::Harm(harm) => {
                let harm = self.blow(harm);
                out.push(match self.ability.aim {
                    Some(aim) => Consequence::Shot { unit, shot: self.shot(target, aim, harm) },
                    None => Consequence::Harm {
                        unit,
                        hp: self.through_armour(target, harm),
                        cause: Cause::Ability(self.actor.id),
                    },
                });
            }
            Effect::Dread(strength) if target.mind.is_some() => {
                out.push(Consequence::Dread { unit, sanity: self.view.dread_on(target, strength) });
            }
            Effect::Heal(hp) | Effect::Raise(hp) if target.body.hp < target.body.max => {
                out.push(Consequence::Heal {
                    unit,
                    hp: Hp(self.empowered(hp.0)).min(target.body.max - target.body.hp),
                });
            }
            Effect::Soothe(sanity) => {
                // A broken mind is past comfort until its affliction has run.
                let room = target.mind.filter(|mind| mind.afflicted.is_none() && mind.sanity < mind.max);
                out.extend(room.map(|mind| Consequence::Soothe { unit, sanity: sanity.min(mind.max - mind.sanity) }));
            }
            Effect::Push(cells) => self.push(target, cells, out),
            Effect::Pull => self.pull(target, out)?,
            Effect::Hold { grip, dread, breaks_at } => {
                if target.bond.is_some() || [self.actor.id, unit].iter().any(|&id| self.view.captive_of(id).is_some()) {
                    return Err(Refusal::AlreadyHeld);
                }
                out.push(Consequence::Hold {
                    unit,
                    bond: Bond { captor: self.actor.id, grip, dread, strength: breaks_at },
                });
            }
            Effect::Release if target.bond.is_some() => out.push(Consequence::Release { unit }),
            Effect::Status(ref status, rounds) => {
                let until = Some(self.view.turn.moment().after(rounds));
                // A scar is not shortened by being given again.
                if !target.statuses.contains(&ActiveStatus { status: status.id, until: None }) {
                    out.push(Consequence::Status { unit, active: ActiveStatus { status: status.id, until } });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn summon(&self, kinds: &[Ref<Archetype>], cap: i32) -> Result<Consequence, Refusal> {
        let minions = || self.view.units.iter().filter(|unit| unit.identity.master == Some(self.actor.id));
        if minions().count() >= cap as usize || self.view.units.len() >= limits::UNITS {
            return Err(Refusal::AtCap);
        }
        // Ties go round with the rounds, so that every kind has its day.
        let in_turn = kinds.iter().cycle().skip((self.view.turn.round.0 - 1) as usize % kinds.len()).take(kinds.len());
        let rarest = in_turn.min_by_key(|kind| minions().filter(|minion| minion.identity.kind == kind.id).count());
        rarest.map(|kind| Consequence::Summon { kind: kind.id, at: self.centre }).ok_or(Refusal::NoEffect)
    }

    fn watch(&self, range: i32) -> Result<Watch, Refusal> {
        let mut own = self.view.mission.abilities(self.actor).iter().map(|own| (own.id, self.view.ability(own.id)));
        let (gun, written) = own.find(|(_, ability)| ability.aim.is_some()).ok_or(Refusal::NoEffect)?;
        self.view.ready_but_for_ap(self.actor, gun)?;
        Ok(Watch { gun, range: range.min(written.range) })
    }

    fn opened(&self) -> Result<Door, Refusal> {
        match (self.view.board.at(self.centre), self.view.kind(self.actor).movement.doors) {
            (Terrain::Door(Door::Closed), _) | (Terrain::Door(Door::Locked), Doors::Unlocks) => Ok(Door::Open),
            (Terrain::Door(Door::Locked), _) => Err(Refusal::Locked),
            _ => Err(Refusal::NoEffect),
        }
    }

    fn closed(&self, so_far: &[Consequence]) -> Result<Door, Refusal> {
        if self.view.board.at(self.centre) != Terrain::Door(Door::Open) {
            Err(Refusal::NoEffect)
        } else if self.view.turn.opened.contains(&self.centre) {
            Err(Refusal::JustOpened)
        } else if self.is_taken(self.centre, so_far) {
            Err(Refusal::Occupied)
        } else {
            Ok(Door::Closed)
        }
    }
}
