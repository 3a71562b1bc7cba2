//! The prey's own course: it is glimpsed, heard and met; it breaks away or is cut off; it mends, and turns.

use std::sync::Arc;

use crate::content::{Dread, Flight, Hp, Side};
use crate::dice::Seed;
use crate::grid::{Cell, CellMask, Door, Terrain};
use crate::levels::ground::{Ground, Reach, is_passable};
use crate::levels::trail::Course;
use crate::levels::{FlightTrail, lay_flight};
use crate::rules::hunt::WholeTrail;
use crate::rules::interpreter::Interpreter;
use crate::rules::{Cause, Event, Gait, HuntEvent, PreyPhase, SiteState, Track, Unit, UnitId};

/// Prey this near to its lair turns where it stands.
const SHORTEST_FLIGHT: i32 = 6;
/// What it leaves behind lies about this far along its trail, in percent.
const LEFT_AT: usize = 40;

impl<'a> Interpreter<'a> {
    /// Brings the phase up to date with what has just happened. Prey is never caught asleep.
    pub(super) fn follow_prey(&mut self) {
        let Some((phase, prey)) = self.prey_in_chase() else { return };
        let (is_seen, layout) = (prey.track == Track::Seen, self.mission.hunt().map(|(layout, _)| layout));
        let is_found = is_seen || !prey.readiness.unaware;
        let haunt = layout.and_then(|it| it.haunt).filter(|&haunt| haunt != prey.at);
        match (phase, haunt) {
            (PreyPhase::Ahead, Some(haunt)) if is_found || self.has_overtaken(prey.at) => {
                self.note(HuntEvent::Phase(if is_seen { PreyPhase::Glimpsed } else { PreyPhase::Heard }));
                self.slip_away(&prey, haunt);
                return self.follow_prey();
            }
            (PreyPhase::Ahead | PreyPhase::Glimpsed | PreyPhase::Heard, _) if is_found => {
                self.note(HuntEvent::Phase(PreyPhase::Met));
            }
            (PreyPhase::Ahead, None) | (PreyPhase::Glimpsed, _) if self.is_in_earshot() => {
                self.note(HuntEvent::Phase(PreyPhase::Heard));
            }
            (PreyPhase::Met, _) if self.flight().is_some_and(|it| prey.body.hp <= it.threshold(prey.body.max)) => {
                self.note(HuntEvent::Phase(PreyPhase::Bolting));
            }
            // An imagined prey has no lair to be found in.
            (PreyPhase::Fled, _) if layout.is_none_or(|it| it.lair.is_none()) => return,
            (PreyPhase::Fled, _) if is_found => self.turn_at_bay(prey.id, PreyPhase::AtLair),
            _ => {}
        }
        if is_seen && self.wake(|monster, _| monster == prey.at) {
            self.perceive();
        }
        if is_found {
            self.make_contact(Side::Squad);
        }
    }

    /// Called as the monsters' turn begins. Prey that cannot move waits for another.
    pub(in crate::rules::interpreter) fn break_away(&mut self) {
        let (Some((PreyPhase::Bolting, prey)), Some(flight)) = (self.prey_in_chase(), self.flight()) else { return };
        let is_rooted = self.mission.is_rooted(&prey);
        if is_rooted || prey.bond.is_some() || prey.enthralled.is_some() || prey.readiness.unaware {
            return;
        }
        if !self.battle.has_way_out(self.mission, &prey) {
            return self.cut_off(prey.id);
        }
        let Some(lair) = self.mission.hunt().and_then(|(layout, _)| layout.lair) else {
            // It is only imagined, and the squad cannot know more than that it will spend its turn in running.
            self.note(HuntEvent::Phase(PreyPhase::Fled));
            return self.give_up_turn(prey.id);
        };
        match self.plan_flight(&prey, flight, lair) {
            Some(trail) if trail.cells.len() as i32 > SHORTEST_FLIGHT => self.flee(prey.id, flight, &Arc::new(trail)),
            _ => self.turn_at_bay(prey.id, PreyPhase::AtLair),
        }
    }

    /// Called as dread rises.
    pub(super) fn mend_prey(&mut self, from: Dread, to: Dread) {
        let (Some((PreyPhase::Fled, prey)), Some(flight)) = (self.prey_in_chase(), self.flight()) else { return };
        let due = Hp((to.0 / flight.mends_every.0 - from.0 / flight.mends_every.0).max(0));
        let mended = due.min(prey.body.max.saturating_sub(prey.body.hp));
        if let Some(hunt) = self.battle.hunt.as_ref().filter(|_| mended > Hp::ZERO) {
            self.note(HuntEvent::Mended(hunt.mended + mended));
            self.heal(prey.id, mended, Cause::Passive);
        }
    }

    fn prey_in_chase(&self) -> Option<(PreyPhase, Unit)> {
        let phase = self.battle.hunt.as_ref()?.phase.filter(|_| !self.is_over())?;
        Some((phase, self.standing(self.battle.quarry(self.mission)?.id)?.clone()))
    }

    fn flight(&self) -> Option<&'a Flight> {
        self.mission.prey()?.flight.as_ref()
    }

    /// Whether the squad has come by another way to the trail beyond this cell, or to the trail's end.
    fn has_overtaken(&self, cell: Cell) -> bool {
        let Some((hunt, layout, _)) = self.hunt() else { return false };
        WholeTrail::of(layout, &hunt).marks.iter().take(hunt.passed).any(|mark| mark.at == cell) || self.is_in_earshot()
    }

    fn is_in_earshot(&self) -> bool {
        let Some(((hunt, layout, rules), leader)) = self.hunt().zip(self.battle.column().next()) else { return false };
        let steps = WholeTrail::of(layout, &hunt).steps_left(&hunt, &self.battle.board, leader.at);
        rules.chase.as_ref().is_some_and(|chase| steps <= chase.earshot)
    }

    fn slip_away(&mut self, prey: &Unit, haunt: Cell) {
        let board = self.battle.board.clone();
        let ground = Ground::unlocked(&board);
        let mut way = Reach::from(&ground, &[haunt]).route(&ground, prey.at);
        way.reverse();
        way.push(haunt);
        self.run(prey.id, &way, false);
    }

    fn plan_flight(&self, prey: &Unit, flight: &Flight, lair: Cell) -> Option<FlightTrail> {
        let (hunt, layout, _) = self.hunt()?;
        let unseen = layout.sites.iter().zip(&hunt.sites).filter(|(_, state)| **state == SiteState::Unseen);
        let pois = unseen.map(|(&(_, at), _)| at).filter(|&at| is_passable(self.battle.board.at(at))).collect();
        let seed = Seed((hunt.dread.0 as u64) << 32 | (prey.at.x as u64) << 16 | prey.at.y as u64);
        let course = Course { start: prey.at, goal: lair, pois };
        lay_flight(&self.mission.content, flight, &self.battle.board, &self.battle.barred_to(prey), &course, seed)
    }

    fn flee(&mut self, prey: UnitId, flight: &Flight, trail: &Arc<FlightTrail>) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        self.note(HuntEvent::Phase(PreyPhase::Fled));
        self.note(HuntEvent::Followed { passed: WholeTrail::of(layout, &hunt).marks.len() });
        self.emit(Event::TrailLaid(trail.clone()));
        self.unmark(|attack| attack.user == prey);
        self.give_up_turn(prey);
        self.run(prey, &trail.cells, true);
        if self.standing(prey).is_none() {
            return;
        }
        let board = self.battle.board.clone();
        let pool = trail.cells.last().filter(|_| flight.floods > 0).map(|&lair| board.sight(lair, flight.floods));
        for cell in pool.into_iter().flat_map(CellMask::cells).filter(|&cell| board.at(cell) == Terrain::Floor) {
            self.set_terrain(cell, Terrain::Water);
        }
        for kind in &flight.leaves {
            if let Some(room) = self.room_near(trail.cells[trail.cells.len() * LEFT_AT / 100]) {
                let mut unit = self.newcomer(kind.id, room);
                unit.readiness.unaware = true;
                self.spawn_unit(unit);
            }
        }
        self.apply_outcomes(&flight.outcomes);
    }

    fn give_up_turn(&mut self, unit: UnitId) {
        self.stagger(unit);
        self.emit(Event::Finished { unit, hiding: false });
    }

    /// It is followed step by step for as long as it is in sight, and then is simply at the end of its way, at rest.
    fn run(&mut self, unit: UnitId, way: &[Cell], is_under_fire: bool) {
        let is_in_sight = |it: &Self| it.standing(unit).is_some_and(|prey| prey.track == Track::Seen);
        for &to in way {
            if self.battle.board.at(to) == Terrain::Door(Door::Closed) && self.standing(unit).is_some() {
                self.set_terrain(to, Terrain::Door(Door::Open));
            }
            if is_in_sight(self) && self.is_free(to) {
                self.emit(Event::Moved { unit, to, gait: Gait::Dash });
                self.perceive();
                if is_under_fire {
                    self.draw_fire(unit);
                    self.settle();
                }
            }
        }
        let Some(at) = self.standing(unit).map(|prey| prey.at) else { return };
        if let Some(to) = way.last().filter(|&&end| end != at).and_then(|&end| self.room_near(end)) {
            self.emit(Event::Moved { unit, to, gait: Gait::Teleport });
        }
        self.note(HuntEvent::Alerted { unit, aware: false });
        if !is_in_sight(self) {
            self.set_tracks(unit, Track::Unknown, Track::Unknown);
        }
        self.perceive();
    }

    fn cut_off(&mut self, prey: UnitId) {
        self.turn_at_bay(prey, PreyPhase::CutOff);
        if let Some(chase) = self.mission.hunt().and_then(|(_, rules)| rules.chase.as_ref()) {
            self.apply_outcomes(&chase.cut_off);
        }
    }

    fn turn_at_bay(&mut self, prey: UnitId, phase: PreyPhase) {
        self.note(HuntEvent::Phase(phase));
        if let Some(flight) = self.flight() {
            self.give_status(prey, flight.turns.id, None);
        }
    }
}
