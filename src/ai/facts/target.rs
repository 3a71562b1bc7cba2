use super::percent;
use crate::ai::Threat;
use crate::ai::situation::{Situation, Spot};
use crate::content::{Fact, Level};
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

impl Situation<'_> {
    /// Facts about the unit aimed at are 0 for an empty cell.
    pub fn target_fact(&self, fact: &Fact, aimed: &Aimed) -> i32 {
        if let Fact::CountNearTarget(who, radius) = fact {
            let is_target = |unit: &Unit| aimed.target == Target::Unit(unit.id);
            let near = |unit: &&Unit| self.view.board.distance(aimed.cell, unit.at) <= *radius && !is_target(unit);
            return self.view.units().iter().filter(near).filter(|unit| self.is(unit, who)).count() as i32;
        }
        let Some(unit) = aimed.unit else { return 0 };
        let peers = || self.view.units().iter().filter(|other| other.side() == unit.side() && other.stands());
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
                let friends = self.view.foes(unit.side()).map(|friend| friend.at);
                let threat = self.foes().zip(self.survey.threats()).find(|(foe, _)| foe.id == unit.id);
                threat.map_or(0, |(_, threat)| threat.worst(self.view, &friends))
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
        if fact.level() == Level::CellAndTarget { self.target_distance(0, foe) } else { self.target_fact(fact, foe) }
    }
}
