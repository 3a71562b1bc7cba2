//! Who is aware of the squad, and so when turns begin and end.

use crate::content::{Round, Side};
use crate::grid::Cell;
use crate::rules::interpreter::Interpreter;
use crate::rules::{Cause, Event, HuntEvent, SiteState, Track, Unit, UnitId, Usage};

impl Interpreter<'_> {
    /// Wakes whatever has an investigator near and in sight, and says whether there was any.
    pub(in crate::rules::interpreter) fn notice_squad(&mut self) -> bool {
        let Some((_, rules)) = self.mission.hunt() else { return false };
        let board = self.battle.board.clone();
        let standing = self.battle.units.iter().filter(|unit| unit.side() == Side::Squad && unit.stands());
        let squad: Vec<_> = standing.map(|unit| unit.at).collect();
        self.wake(|monster, sight| {
            let is_near = |at| board.distance(monster, at) <= rules.senses.notice.min(sight);
            squad.iter().any(|&at| is_near(at) && board.clear_between(monster, at))
        })
    }

    /// A noise carries half as far through walls. Whatever it wakes knows where it came from.
    pub(in crate::rules::interpreter) fn make_noise(&mut self, maker: UnitId, noise: i32) {
        let Some(from) = self.source(maker).map(|maker| maker.at) else { return };
        let (board, noise) =
            (self.battle.board.clone(), self.mission.stealth().map_or(noise, |it| noise.min(it.hearing)));
        let hears = |monster, _| {
            let distance = board.distance(monster, from);
            2 * distance <= noise
                || distance <= noise.min(crate::content::limits::RANGE) && board.clear_between(monster, from)
        };
        let is_known = self.unaware_monsters().any(|monster| monster.track == Track::Seen && hears(monster.at, 0));
        if self.wake(hears) {
            self.reveal(maker, is_known);
        }
    }

    pub(super) fn unaware_monsters(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.battle.units.iter().filter(|unit| unit.readiness.unaware)
    }

    /// Wakes each unaware monster whose cell and sight pass the test, and those near it. Says whether there was any.
    pub(in crate::rules::interpreter) fn wake(&mut self, is_disturbed: impl Fn(Cell, i32) -> bool) -> bool {
        let Some((_, rules)) = self.mission.hunt() else { return false };
        let unaware = self.unaware_monsters();
        let first = unaware.clone().filter(|monster| is_disturbed(monster.at, self.mission.kind(monster).sight));
        let callers: Vec<_> = first.map(|monster| monster.at).collect();
        let is_called = |at| callers.iter().any(|&caller| self.battle.board.distance(caller, at) <= rules.senses.call);
        for unit in unaware.filter(|monster| is_called(monster.at)).map(|monster| monster.id).collect::<Vec<_>>() {
            self.note(HuntEvent::Alerted { unit, aware: true });
        }
        if !callers.is_empty() {
            self.note_engagement();
        }
        !callers.is_empty()
    }

    pub(in crate::rules::interpreter) fn spot_sites(&mut self) {
        let Some((hunt, layout, _)) = self.hunt() else { return };
        for (site, (state, (_, at))) in hunt.sites.iter().zip(&layout.sites).enumerate() {
            if *state == SiteState::Unseen && self.is_seen(Side::Squad, *at) {
                self.note(HuntEvent::Found { site });
            }
        }
    }

    pub(in crate::rules::interpreter) fn make_contact(&mut self, first: Side) {
        if self.battle.is_travelling() && !self.is_over() {
            self.note(HuntEvent::Contact(first));
            self.begin_turn(self.battle.turn.round, first);
        }
    }

    pub(in crate::rules::interpreter) fn engage(&mut self) {
        self.note_engagement();
        self.spring_ambush();
        self.make_contact(Side::Squad);
    }

    /// Looks about from where the squad stands, which may begin a fight.
    pub(in crate::rules::interpreter) fn look_around(&mut self) {
        let sighted = self.perceive().interrupts(Side::Squad, false);
        self.take_in(sighted, Side::Squad);
    }

    /// Turns begin if anything is awake, or without stealth if anything has been `sighted`.
    pub(super) fn take_in(&mut self, sighted: bool, first: Side) {
        self.follow_prey();
        if self.anyone_is_aware() || sighted && self.mission.stealth().is_none() {
            self.make_contact(first);
        } else {
            self.study_sleeping_packs();
        }
    }

    /// Called as each side's turn ends. Says whether the fight has ended with it.
    pub(in crate::rules::interpreter) fn review_fight(&mut self) -> bool {
        let Some((_, rules)) = self.mission.hunt() else { return false };
        let round = self.battle.turn.round;
        let is_engaged = |unit: &Unit| {
            let struck = unit.side() == Side::Monsters && unit.readiness.last_acted == round;
            !unit.readiness.unaware && (unit.track == Track::Seen || struck)
        };
        if self.battle.units.iter().any(is_engaged) {
            self.note_engagement();
        }
        if self.battle.turn.side == Side::Squad {
            return false;
        }
        // A round that began with a mere sighting, and woke nothing, is free.
        if self.anyone_is_aware() || self.battle.hunt.as_ref().is_some_and(|hunt| hunt.last_noticed == round) {
            self.raise_dread(rules.dread.round);
        }
        let (board, units) = (&self.battle.board, self.battle.units.iter());
        let (squad, mut monsters) =
            (units.clone().filter(|it| it.is_investigator()), units.filter(|it| !it.is_investigator()));
        let is_chased = self.battle.hunt.as_ref().is_some_and(|hunt| hunt.phase.is_some());
        let is_near = |monster: &Unit| {
            is_chased && self.mission.is_quarry(monster)
                || squad.clone().any(|unit| board.distance(unit.at, monster.at) <= rules.senses.near)
        };
        let is_pressed = monsters.any(|monster| !monster.readiness.unaware && is_near(monster))
            && self
                .battle
                .hunt
                .as_ref()
                .is_some_and(|hunt| round.saturating_sub(hunt.last_noticed) < rules.senses.patience);
        // A broken mind has its turn first.
        let is_afflicted =
            squad.clone().any(|unit| unit.stands() && unit.mind.is_some_and(|mind| mind.afflicted.is_some()));
        let has_thrall = self.battle.units.iter().any(|unit| unit.enthralled.is_some());
        let is_over =
            !is_pressed && !has_thrall && !is_afflicted && !self.is_over() && self.battle.anyone_stands(Side::Squad);
        if is_over {
            self.stand_down();
        }
        is_over
    }

    pub(super) fn anyone_is_aware(&self) -> bool {
        self.battle.units.iter().any(|unit| unit.side() == Side::Monsters && !unit.readiness.unaware)
    }

    pub(super) fn note_engagement(&mut self) {
        let round = self.battle.turn.round;
        if self.battle.hunt.as_ref().is_some_and(|hunt| hunt.last_noticed != round) {
            self.note(HuntEvent::Noticed(round));
        }
    }

    /// Tidying up after a fight takes no clicks: the fallen are helped up, guns are loaded, and fires burn out.
    fn stand_down(&mut self) {
        let Some((_, rules)) = self.mission.hunt() else { return };
        self.note(HuntEvent::Lull(self.battle.turn.round + Round(1)));
        self.clear_hazards(|_| true);
        self.unmark(|_| true);
        self.end_statuses(|_| true);

        for unit in self.battle.units.clone() {
            let id = unit.id;
            for &usage in unit.readiness.usage.iter().filter(|usage| usage.ready > Round::ZERO) {
                self.emit(Event::Recharging { unit: id, usage: Usage { ready: Round::ZERO, ..usage } });
            }
            if unit.readiness.ammo < self.mission.kind(&unit).clip {
                self.emit(Event::Loaded { unit: id, ammo: self.mission.kind(&unit).clip });
            }
            self.release(id);
            self.drop_watch(id);
            self.spend_all(id);
            match unit.side() {
                Side::Monsters if !unit.readiness.unaware => self.note(HuntEvent::Alerted { unit: id, aware: false }),
                Side::Squad if !unit.stands() => self.heal(id, rules.revive, Cause::Recovery),
                _ => {}
            }
            if unit.side() == Side::Squad {
                self.set_tracks(id, Track::Unknown, Track::Unknown);
            }
        }
        self.regroup();
        self.look_around();
        self.reach_stages();
    }
}
