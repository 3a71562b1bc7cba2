//! Attacks that mark the ground now, and land later on whoever is there.

use super::Interpreter;
use super::effects::Cast;
use crate::content::{Ability, Id};
use crate::rules::{DelayedAttack, Event, Impact, Moment, Refusal, Unit, UnitId};

impl Interpreter<'_> {
    /// The dead leave no mark, since it could never land.
    pub(super) fn mark(&mut self, unit: UnitId, ability: Id<Ability>, impact: &Impact) {
        let Some(user) = self.battle.unit(unit) else { return };
        let lands = Moment::of(self.battle.turn.round + self.mission.ability(ability).delay, user.side());
        let attack = DelayedAttack {
            user: unit,
            kind: user.identity.kind,
            side: user.side(),
            from: user.at,
            ability,
            centre: impact.centre,
            cells: impact.area.cells(&self.battle.board),
            lands,
        };
        self.emit(Event::Marked(Box::new(attack)));
    }

    pub(super) fn unmark(&mut self, is_cancelled: impl Fn(&DelayedAttack) -> bool) {
        while let Some(index) = self.battle.delayed.iter().position(&is_cancelled) {
            self.emit(Event::Unmarked { index });
        }
    }

    /// In the order that they were marked.
    pub(super) fn land_due_attacks(&mut self) {
        let now = self.battle.turn.moment();
        while let Some(index) = self.battle.delayed.iter().position(|attack| attack.lands <= now) {
            let attack = self.battle.delayed[index].clone();
            self.emit(Event::Unmarked { index });
            let _ = self.land(&attack, &attack.impact(self.mission, self.battle));
            self.settle();
        }
    }

    pub(in crate::rules) fn land(&mut self, attack: &DelayedAttack, impact: &Impact) -> Result<(), Refusal> {
        // In an imagined battle the user may be out of sight.
        if self.source(attack.user).is_none() {
            self.departed.push((Unit::new(self.mission, attack.user, "", attack.kind, attack.from), None));
        }
        let ability = self.mission.ability(attack.ability);
        self.emit(Event::Landed { unit: attack.user, ability: attack.ability, at: attack.centre });
        self.disturb_the_unaware(attack.user, ability, impact);
        self.apply_effects(Cast::new(attack.user, attack.side, ability, impact), &ability.effects, &impact.affected)
    }
}
