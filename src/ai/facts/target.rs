use crate::ai::Threat;
use crate::ai::unit_context::UnitContext;
use crate::content::Fact;
use crate::rules::Aimed;

impl UnitContext<'_, '_> {
    pub fn actor_fact(&self, fact: &Fact) -> i32 {
        self.facts.of_actor(fact, |inner, foe| self.target_fact(inner, foe))
    }

    /// The distance to it is from where the actor stands now.
    pub fn target_fact(&self, fact: &Fact, aimed: &Aimed) -> i32 {
        match fact {
            Fact::TargetThreat => aimed.unit.map_or(0, |unit| {
                // An actor that asks about itself is measured against the first foe.
                let victim = if unit.id == self.actor.id { self.foes().next() } else { Some(self.actor) };
                victim.map_or(0, |victim| Threat::might(self.side, unit, victim))
            }),
            Fact::TargetDanger => {
                let index =
                    aimed.unit.and_then(|unit| self.side.foes.binary_search_by_key(&unit.id, |it| it.unit.id).ok());
                index.map_or(0, |index| self.side.foes[index].danger(self.side))
            }
            Fact::TargetDistance => self.facts.target_distance(self.actor.at, aimed),
            _ => self.facts.of_target(fact, aimed),
        }
    }
}
