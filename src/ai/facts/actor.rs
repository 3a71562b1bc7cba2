use super::{Aimed, FAR, percent};
use crate::ai::unit_context::UnitContext;
use crate::content::Fact;

impl UnitContext<'_> {
    pub fn actor_fact(&self, fact: &Fact) -> i32 {
        let (view, actor) = (self.view, self.actor);
        let over_foes = |fact| self.foes().map(move |foe| self.foe_fact(fact, &Aimed::at_unit(foe)));
        match fact {
            Fact::Round => view.turn.round.0,
            Fact::RoundsLeft => view.mission.scene().deadline().map_or(FAR, |tick| (tick.round - view.turn.round).0),
            Fact::Errands => view.mission.objective_cells(&view.turn).len() as i32,
            Fact::Hp => actor.body.hp.0,
            Fact::HpPercent => percent(actor.body.hp.0, actor.body.max.0),
            Fact::Sanity => actor.sanity().0,
            Fact::SanityPercent => actor.mind.map_or(0, |mind| percent(mind.sanity.0, mind.max.0)),
            Fact::Ammo => actor.readiness.ammo,
            Fact::AmmoPercent => percent(actor.readiness.ammo, view.kind(actor).clip),
            Fact::Ap => actor.readiness.ap.0,
            Fact::IsCaptive => actor.bond.is_some().into(),
            Fact::Holding => view.captive_of(actor.id).is_some().into(),
            Fact::Has(status) => actor.has(status.id).into(),
            Fact::Known(who) => self.members(who).count() as i32,
            Fact::Most(fact) => over_foes(fact).max().unwrap_or(0),
            Fact::Least(fact) => over_foes(fact).min().unwrap_or(FAR),
            _ => unreachable!("{fact:?} is not about the actor"),
        }
    }
}
