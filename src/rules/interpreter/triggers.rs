//! The queue: what has happened sets off triggers, which fire in unit order once deaths are settled.

use super::Interpreter;
use crate::content::{Occurrence, Subject, Targets, Trigger, TriggerAim, limits};
use crate::grid::Cell;
use crate::rules::legality::{suits_terrain, suits_unit};
use crate::rules::{Aimed, Event, Facts, Impact, Target, Unit, UnitId, UnitIds};

#[derive(Default)]
pub(super) struct Queue<'a> {
    waiting: Vec<Waiting<'a>>,
    /// Those who have dashed, teleported or swapped, and have yet to face overwatch.
    rushers: UnitIds,
    /// How many triggers have fired in this command.
    fired: usize,
}

struct Waiting<'a> {
    owner: UnitId,
    trigger: &'a Trigger,
    other: Option<UnitId>,
}

impl Queue<'_> {
    pub fn note_rush(&mut self, unit: UnitId) {
        if !self.rushers.contains(&unit) {
            self.rushers.push(unit);
        }
    }
}

impl<'a> Interpreter<'a> {
    /// Queues every trigger that this sets off: the subject's own, and those of units that watch others nearby.
    #[inline]
    pub(super) fn occur(&mut self, on: Occurrence, subject: UnitId, other: Option<UnitId>) {
        if self.mission.is_awaited(on) {
            self.queue_triggers(on, subject, other);
        }
    }

    fn queue_triggers(&mut self, on: Occurrence, subject: UnitId, other: Option<UnitId>) {
        let (mission, Some(unit)) = (self.mission, self.source(subject)) else { return };
        let (at, side) = (unit.at, unit.side());
        let (mut found, mut is_watched) = (Vec::new(), false);
        if mission.awaits(unit, on) {
            let own = mission.triggers(unit).filter(|trigger| trigger.on == on && trigger.of == Subject::Owner);
            found.extend(own.map(|trigger| Waiting { owner: subject, trigger, other }));
        }
        for owner in &self.battle.units {
            if !mission.awaits(owner, on) || owner.id == subject || !owner.stands() {
                continue;
            }
            for trigger in mission.triggers(owner).filter(|trigger| trigger.on == on) {
                let radius = match trigger.of {
                    Subject::Allies(radius) if owner.side() == side => radius,
                    Subject::Foes(radius) if owner.side() != side => radius,
                    Subject::Anyone(radius) => radius,
                    Subject::Owner | Subject::Allies(_) | Subject::Foes(_) => continue,
                };
                is_watched = true;
                if self.is_within(owner.at, at, radius) {
                    found.push(Waiting { owner: owner.id, trigger, other: Some(subject) });
                }
            }
        }
        if is_watched || !found.is_empty() {
            self.read_positions();
            self.queue.waiting.append(&mut found);
        }
    }

    /// Settles deaths and fires triggers until nothing is left to do. Says whether any fired.
    pub(in crate::rules) fn settle(&mut self) -> bool {
        let fired_before = self.queue.fired;
        self.settle_falls();
        while !self.queue.waiting.is_empty() || !self.queue.rushers.is_empty() {
            for rusher in std::mem::take(&mut self.queue.rushers) {
                self.perceive();
                self.draw_fire(rusher);
            }
            let mut wave = std::mem::take(&mut self.queue.waiting);
            wave.sort_by_key(|waiting| waiting.owner);
            for waiting in wave {
                // Each new creature has triggers of its own, so `per_round` alone would not end every chain.
                if self.queue.fired < limits::TRIGGERS && !self.is_over() {
                    self.fire(&waiting);
                    self.settle_falls();
                }
            }
        }
        self.queue.fired > fired_before
    }

    fn fire(&mut self, waiting: &Waiting<'a>) {
        let (unit, trigger, round) = (waiting.owner, waiting.trigger, self.battle.turn.round);
        let Some((from, times, impact)) = self.aim_trigger(waiting) else { return };
        let (id, ability) = (trigger.ability.id, self.mission.ability(trigger.ability.id));
        self.queue.fired += 1;
        self.count_use(unit, id);
        self.give_away(unit, ability, &impact);
        let firing = crate::rules::Firing { on: trigger.on, ability: id, round, times: times + 1 };
        self.emit(Event::Triggered { unit, firing, from, at: impact.centre });
        self.disturb_the_unaware(unit, ability, &impact);
        // A trigger has no order to refuse: what cannot be done is left undone.
        let _ = self.take_effect(unit, id, &impact);
    }

    /// Where it fires from, how often it has this round, and where it lands. `None` if it does not fire.
    fn aim_trigger(&self, &Waiting { owner, trigger, other }: &Waiting) -> Option<(Cell, i32, Impact)> {
        let is_last_act = trigger.on == Occurrence::Death && trigger.of == Subject::Owner;
        let user = if is_last_act { self.source(owner)? } else { self.standing(owner)? };
        let (id, round) = (trigger.ability.id, self.battle.turn.round);
        let (ability, times) = (self.mission.ability(id), user.times_fired(trigger.on, id, round));
        self.mission.recharged(round, user, id).ok().filter(|()| times < trigger.per_round)?;
        let other = other.and_then(|id| self.source(id));
        let facts = Facts { mission: self.mission, battle: self.battle, actor: user };
        let party = other.map(Aimed::at_unit);
        if !trigger.when.iter().all(|condition| facts.holds(condition, party.as_ref())) {
            return None;
        }
        let aim = match trigger.at {
            TriggerAim::User => user,
            TriggerAim::Other => other.filter(|other| self.is_within(user.at, other.at, ability.range))?,
        };
        let target = self.trigger_target(user, trigger, aim)?;
        Some((user.at, times, Impact::of(self.battle, user, ability, target, aim.at)))
    }

    /// A unit that has fallen can be aimed at only as its cell.
    fn trigger_target(&self, user: &Unit, trigger: &Trigger, aim: &Unit) -> Option<Target> {
        let ability = self.mission.ability(trigger.ability.id);
        let is_there = self.battle.unit(aim.id).is_some();
        match ability.target {
            Targets::Cell | Targets::FreeCell | Targets::Door => {
                suits_terrain(ability.target, self.battle.board.at(aim.at)).then_some(Target::Cell(aim.at))
            }
            _ if trigger.at == TriggerAim::User => Some(Target::User),
            _ if is_there && suits_unit(user, ability, aim) => Some(Target::Unit(aim.id)),
            _ => (ability.has_area() && !(is_there && aim.stands())).then_some(Target::Cell(aim.at)),
        }
    }

    fn is_within(&self, from: Cell, to: Cell, radius: i32) -> bool {
        self.battle.board.distance(from, to) <= radius && self.battle.board.clear_between(from, to)
    }
}
