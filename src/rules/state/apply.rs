//! Events carry their results, so applying one needs no content and no dice. A rule here would break every
//! recording made before it changed.

use std::sync::Arc;

use super::{Afflicted, Battle, Body, Lasting, Mind, Readiness, Rolls, Track, UnitId};
use crate::grid::Cell;
use crate::rules::Event;

impl Battle {
    /// `None` if the event is about something that is not there, as only a damaged recording's can be.
    pub fn apply(&mut self, event: &Event) -> Option<()> {
        let entities = &mut self.entities;
        match *event {
            Event::TurnBegan { round, side } => {
                (self.turn.round, self.turn.side) = (round, side);
                self.turn.opened.clear();
            }
            Event::Readied { unit, ap } => {
                let readiness = entities.part::<Readiness>(unit)?;
                (readiness.ap, readiness.finished) = (ap, false);
            }
            Event::Spent { unit, left } => entities.part::<Readiness>(unit)?.ap = left,
            Event::Finished { unit, hiding } => {
                let readiness = entities.part::<Readiness>(unit)?;
                (readiness.finished, readiness.hiding) = (true, hiding);
            }
            Event::Moved { unit, to, .. } => *entities.part::<Cell>(unit)? = to,
            Event::Used { unit, .. } => entities.part::<Readiness>(unit)?.last_acted = self.turn.round,
            Event::Recharging { unit, usage } => {
                let all = &mut entities.part::<Readiness>(unit)?.usage;
                all.retain(|old| old.ability != usage.ability);
                all.push(usage);
            }
            Event::Loaded { unit, ammo } => entities.part::<Readiness>(unit)?.ammo = ammo,
            Event::Watching { unit, watch } => entities.part::<Readiness>(unit)?.watch = watch,
            Event::Rolled { unit, purpose, count } => entities.part::<Rolls>(unit)?.0[purpose as usize] = count,
            Event::HpChanged { unit, hp, .. } => entities.part::<Body>(unit)?.hp = hp,
            Event::Bleeding { unit, rounds } => entities.part::<Body>(unit)?.bleeding = rounds,
            Event::SanityChanged { unit, sanity, .. } => entities.part::<Mind>(unit)?.sanity = sanity,
            Event::Broke { unit, by } => {
                let mind = entities.part::<Mind>(unit)?;
                (mind.has_broken, mind.afflicted) = (true, Some(Afflicted { by, playing: false }));
            }
            Event::Possessed { unit } => entities.part::<Mind>(unit)?.afflicted.as_mut()?.playing = true,
            Event::Recovered { unit } => entities.part::<Mind>(unit)?.afflicted = None,
            Event::Bound { unit, bond } => entities.set_bond(unit, bond)?,
            Event::StatusGained { unit, lasting } => {
                let all = entities.part::<Vec<Lasting>>(unit)?;
                all.retain(|old| old.status != lasting.status);
                all.push(lasting);
            }
            Event::StatusLost { unit, status } => {
                entities.part::<Vec<Lasting>>(unit)?.retain(|old| old.status != status);
            }
            Event::Appeared(ref unit) => {
                (unit.id >= self.next_id).then_some(())?;
                self.next_id = UnitId(unit.id.0.checked_add(1)?);
                entities.spawn((**unit).clone());
            }
            Event::Removed { unit, .. } => entities.despawn(unit)?,
            Event::HazardLaid(hazard) => entities.lay(hazard),
            Event::HazardGone(cell) => entities.clear(cell)?,
            Event::TerrainChanged { at, terrain } => Arc::make_mut(&mut self.board).set(at, terrain),
            Event::DoorOpened(cell) => self.turn.opened.push(cell),
            Event::Charted { side, ref cells } => {
                let chart = Arc::make_mut(&mut self.knowledge[side as usize].chart);
                for &(cell, terrain) in cells {
                    chart.set(cell, terrain);
                }
            }
            Event::Tracked { unit, track } => *entities.part::<Track>(unit)? = track,
            Event::Looked { side, lookout } => self.knowledge[side as usize].lookouts.push(lookout),
            Event::Forgot { side, before } => self.knowledge[side as usize].lookouts.retain(|old| old.round >= before),
            Event::Ended(ending) => self.turn.ending = Some(ending),
            Event::Startled { unit } => self.turn.startled.push(unit),
            Event::Reacted { unit, spent } => {
                let reacted = &mut entities.part::<Readiness>(unit)?.reacted;
                *reacted = spent.then_some(self.turn.round).or(*reacted);
                self.turn.startled.retain(|&other| other != unit);
            }
            Event::Reached(cell) => self.turn.reached.push(cell),
            Event::Hunt(event) => self.apply_to_hunt(event)?,
            Event::Shot { .. } | Event::Tolled { .. } => {}
        }
        self.entities.settle();
        Some(())
    }
}
