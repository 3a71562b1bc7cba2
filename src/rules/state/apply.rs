//! Events carry their results, so applying one needs no content and no dice. A rule here would break every
//! recording made before it changed.

use std::sync::Arc;

use super::{ActiveStatus, Afflicted, BargainState, Battle, Hazard, UnitId};
use crate::content::Ap;
use crate::rules::Event;

impl Battle {
    /// `None` if the event is about something that is not there, as only a damaged recording's can be.
    #[allow(clippy::too_many_lines, reason = "it is one table, with a row for each event")]
    pub fn apply(&mut self, event: &Event) -> Option<()> {
        match *event {
            Event::TurnBegan { round, side } => {
                (self.turn.round, self.turn.side) = (round, side);
                self.turn.opened.clear();
            }
            Event::Readied { unit, ap } => {
                let readiness = &mut self.unit_mut(unit)?.readiness;
                (readiness.ap, readiness.finished, readiness.ap_gained) = (ap, false, Ap::ZERO);
            }
            Event::Spent { unit, left } => self.unit_mut(unit)?.readiness.ap = left,
            Event::Finished { unit, hiding } => {
                let readiness = &mut self.unit_mut(unit)?.readiness;
                (readiness.finished, readiness.hiding) = (true, hiding);
            }
            Event::Moved { unit, to, .. } => self.unit_mut(unit)?.at = to,
            Event::Used { unit, .. } => self.unit_mut(unit)?.readiness.last_acted = self.turn.round,
            Event::Recharging { unit, usage } => {
                let all = &mut self.unit_mut(unit)?.readiness.usage;
                all.retain(|old| old.ability != usage.ability);
                all.push(usage);
            }
            Event::Loaded { unit, ammo } => self.unit_mut(unit)?.readiness.ammo = ammo,
            Event::Watching { unit, watch } => self.unit_mut(unit)?.readiness.watch = watch,
            Event::Rolled { unit, purpose, count } => self.unit_mut(unit)?.rolls.0[purpose as usize] = count,
            Event::HpChanged { unit, hp, .. } => self.unit_mut(unit)?.body.hp = hp,
            Event::Bleeding { unit, rounds } => self.unit_mut(unit)?.body.bleeding = rounds,
            Event::SanityChanged { unit, sanity, .. } => self.unit_mut(unit)?.mind.as_mut()?.sanity = sanity,
            Event::Broke { unit, by } => {
                let mind = self.unit_mut(unit)?.mind.as_mut()?;
                (mind.has_broken, mind.afflicted) = (true, Some(Afflicted { by, playing: false }));
            }
            Event::Possessed { unit } => self.unit_mut(unit)?.mind.as_mut()?.afflicted.as_mut()?.playing = true,
            Event::Recovered { unit } => self.unit_mut(unit)?.mind.as_mut()?.afflicted = None,
            Event::Bound { unit, bond } => self.unit_mut(unit)?.bond = bond,
            Event::StatusGained { unit, active } => {
                let all = &mut self.unit_mut(unit)?.statuses;
                all.retain(|old| old.status != active.status);
                all.push(active);
            }
            Event::StatusLost { unit, status } => {
                self.unit_mut(unit)?.statuses.retain(|old| old.status != status);
            }
            Event::Appeared(ref unit) => {
                (unit.id >= self.next_id).then_some(())?;
                self.next_id = UnitId(unit.id.0.checked_add(1)?);
                self.units.push((**unit).clone());
            }
            Event::Removed { unit, .. } => drop(self.units.remove(self.index_of(unit)?)),
            Event::HazardLaid(hazard) => Hazard::put(&mut self.hazards, hazard),
            Event::HazardGone(cell) => {
                self.hazards.remove(self.hazards.binary_search_by_key(&cell, |hazard| hazard.at).ok()?);
            }
            Event::TerrainChanged { at, terrain } => Arc::make_mut(&mut self.board).set(at, terrain),
            Event::DoorOpened(cell) => self.turn.opened.push(cell),
            Event::Charted { side, ref cells } => {
                let chart = Arc::make_mut(&mut self.knowledge[side as usize].chart);
                for &(cell, terrain) in cells {
                    chart.set(cell, terrain);
                }
            }
            Event::Tracked { unit, track } => self.unit_mut(unit)?.track = track,
            Event::Looked { side, lookout } => self.knowledge[side as usize].lookouts.push(lookout),
            Event::Forgot { side, before } => self.knowledge[side as usize].lookouts.retain(|old| old.round >= before),
            Event::Ended(ending) => self.turn.ending = Some(ending),
            Event::Startled { unit } => self.turn.startled.push(unit),
            Event::Reacted { unit, spent } => {
                let round = self.turn.round;
                let reacted = &mut self.unit_mut(unit)?.readiness.reacted;
                *reacted = spent.then_some(round).or(*reacted);
                self.turn.startled.retain(|&other| other != unit);
            }
            Event::Reached(cell) => self.turn.reached.push(cell),
            Event::Hunt(event) => self.apply_to_hunt(event)?,
            Event::TrailLaid(ref trail) => self.hunt.as_mut()?.flight = Some(trail.clone()),
            Event::Triggered { unit, firing, .. } => {
                if let Some(owner) = self.unit_mut(unit) {
                    owner.readiness.fired.retain(|old| (old.on, old.ability) != (firing.on, firing.ability));
                    owner.readiness.fired.push(firing);
                }
            }
            Event::Marked(ref attack) => self.delayed.push((**attack).clone()),
            Event::Unmarked { index } => {
                self.delayed.get(index)?;
                self.delayed.remove(index);
            }
            Event::ApChanged { unit, ap, gained, .. } => {
                let readiness = &mut self.unit_mut(unit)?.readiness;
                (readiness.ap, readiness.ap_gained) = (ap, gained);
            }
            Event::Enthralled { unit, until } => self.unit_mut(unit)?.enthralled = until,
            Event::Patrolled { unit } => {
                let patrol = &mut self.unit_mut(unit)?.patrol;
                patrol.first()?;
                patrol.rotate_left(1);
            }
            Event::Postponed(ref arrivals) => self.turn.postponed.clone_from(arrivals),
            Event::Presumed { unit, track } => self.unit_mut(unit)?.presumed = track,
            Event::HazardsNoticed { side, ref hazards } => {
                for &hazard in hazards {
                    Hazard::put(&mut self.knowledge[side as usize].hazards, hazard);
                }
            }
            Event::HazardsForgotten { side, ref cells } => {
                self.knowledge[side as usize].hazards.retain(|hazard| cells.binary_search(&hazard.at).is_err());
            }
            Event::StillRemembered { side, ref unit } => {
                self.knowledge[side as usize].stale_units.push((**unit).clone());
            }
            Event::FoundGone { side, unit } => self.knowledge[side as usize].stale_units.retain(|it| it.id != unit),
            Event::BargainOffered { unit } => self.turn.bargain = Some(BargainState::Offered(unit)),
            Event::BargainAnswered { unit, gift } => {
                self.turn.bargain = Some(BargainState::Answered);
                if let Some(status) = gift {
                    let all = &mut self.unit_mut(unit)?.statuses;
                    all.retain(|old| old.status != status);
                    all.push(ActiveStatus { status, until: None });
                }
            }
            Event::Shot { .. } | Event::ClockTicked { .. } | Event::Landed { .. } => {}
        }
        Some(())
    }
}
