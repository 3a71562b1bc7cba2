//! Sleeping packs: learning where they lie, finding a way round them, and ambushing them.

use crate::content::{Round, Side};
use crate::rules::interpreter::Interpreter;
use crate::rules::{Goal, HuntEvent, Observation, Track, Unit, observe};

impl Interpreter<'_> {
    /// One monster in sight gives away its whole pack, and all the ground that would wake it.
    pub(super) fn study_sleeping_packs(&mut self) {
        let Some(((_, rules), _)) = self.mission.hunt().zip(self.mission.stealth()) else { return };
        let lesser = self.unaware_monsters().filter(|unit| !self.mission.is_quarry(unit));
        let seen: Vec<_> = lesser.clone().filter(|unit| unit.track == Track::Seen).map(|unit| unit.at).collect();
        let is_with_them =
            |unit: &&Unit| seen.iter().any(|&at| self.battle.board.distance(at, unit.at) <= rules.senses.call);
        let pack: Vec<_> = lesser.filter(is_with_them).map(|unit| (unit.id, unit.at)).collect();
        self.chart_around(pack.iter().map(|&(_, at)| at), rules.senses.notice);
        for (unit, _) in pack {
            self.reveal(unit, true);
        }
    }

    /// A squad that is halted by a sleeping pack charts a way round it, if there is one short enough.
    pub(super) fn scout_way_round(&mut self) {
        let Some(stealth) = self.mission.stealth().filter(|_| self.battle.is_travelling()) else { return };
        if self.unaware_monsters().all(|unit| unit.track == Track::Unknown)
            || !observe(self.mission, self.battle, Side::Squad).leg(Goal::Trail).is_ok_and(|leg| leg.is_halted())
        {
            return;
        }
        if let Ok(leg) = Observation::unveiled(self.mission, self.battle).leg(Goal::Round)
            && leg.path.len() as i32 <= stealth.way_round
        {
            self.chart_around(leg.path, 1);
        }
    }

    /// Known unaware monsters that are near when the squad chooses to take turns are slow in their first.
    pub(super) fn spring_ambush(&mut self) {
        let Some(((_, rules), stealth)) = self.mission.hunt().zip(self.mission.stealth()) else { return };
        let is_near = |unit: &Unit| {
            self.battle.column().any(|it| self.battle.board.distance(it.at, unit.at) <= rules.senses.near)
        };
        let known =
            self.unaware_monsters().filter(|unit| unit.track != Track::Unknown && !self.mission.is_quarry(unit));
        let pack: Vec<_> = known.filter(|unit| is_near(unit)).map(|unit| unit.id).collect();
        if !pack.is_empty() {
            self.note(HuntEvent::Ambushed);
        }
        let until = self.battle.turn.moment().after(Round(1));
        for unit in pack {
            self.give_status(unit, stealth.ambushed.id, Some(until));
        }
    }
}
