use super::percent;
use crate::ai::Threat;
use crate::ai::unit_context::{Spot, UnitContext};
use crate::content::Fact;
use crate::grid::Cell;
use crate::rules::{Target, Unit};

/// A target, with its cell and whoever is on it.
#[derive(Clone, Copy)]
pub struct Aimed<'a> {
    pub target: Target,
    pub cell: Cell,
    pub unit: Option<&'a Unit>,
}

impl<'a> Aimed<'a> {
    pub fn at_unit(unit: &'a Unit) -> Self {
        Self { target: Target::Unit(unit.id), cell: unit.at, unit: Some(unit) }
    }
}

impl UnitContext<'_> {
    pub fn target_facts(&self, fact: &Fact, aims: &[Aimed], out: &mut Vec<i32>) {
        out.clear();
        let Fact::CountNearTarget(who, radius) = fact else {
            return out.extend(aims.iter().map(|aimed| self.unit_fact(fact, aimed)));
        };
        out.resize(aims.len(), 0);
        let grid = self.view.board.grid();
        for unit in self.members(who) {
            for (count, aimed) in out.iter_mut().zip(aims) {
                *count +=
                    i32::from(grid.distance(aimed.cell, unit.at) <= *radius && aimed.target != Target::Unit(unit.id));
            }
        }
    }

    /// Facts about the unit aimed at are 0 for an empty cell.
    fn unit_fact(&self, fact: &Fact, aimed: &Aimed) -> i32 {
        let Some(unit) = aimed.unit else { return 0 };
        let peers = || self.view.units.iter().filter(|other| other.side() == unit.side() && other.stands());
        match fact {
            Fact::TargetHp => unit.body.hp.0,
            Fact::TargetHpPercent => percent(unit.body.hp.0, unit.body.max.0),
            Fact::TargetHpRank => peers().filter(|other| other.body.hp < unit.body.hp).count() as i32,
            Fact::TargetBleeding => unit.body.bleeding.0,
            Fact::TargetSanity => unit.sanity().0,
            Fact::TargetSanityPercent => unit.mind.map_or(0, |mind| percent(mind.sanity.0, mind.max.0)),
            Fact::TargetSanityRank => peers().filter(|other| other.sanity() < unit.sanity()).count() as i32,
            Fact::TargetThreat => Threat::might(self.view, unit),
            Fact::TargetDanger => {
                self.side.foes.iter().find(|foe| foe.unit.id == unit.id).map_or(0, |foe| foe.danger(self.view))
            }
            Fact::TargetIs(who) => self.is(unit, who).into(),
            Fact::TargetHas(status) => unit.has(status.id).into(),
            _ => unreachable!("{fact:?} is not about a target"),
        }
    }

    pub fn target_distance(&self, spot: Spot, aimed: &Aimed) -> i32 {
        if aimed.target == Target::Unit(self.actor.id) {
            0
        } else {
            self.view.board.distance(self.cell(spot), aimed.cell)
        }
    }

    /// A fact about a foe, from where the actor stands.
    pub fn foe_fact(&self, fact: &Fact, foe: &Aimed) -> i32 {
        match fact {
            Fact::TargetDistance => self.target_distance(0, foe),
            Fact::CountNearTarget(..) => {
                let mut count = Vec::new();
                self.target_facts(fact, &[*foe], &mut count);
                count[0]
            }
            _ => self.unit_fact(fact, foe),
        }
    }
}
