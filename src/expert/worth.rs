//! What an imagined position is worth to the squad, by `expert.ron`.

use crate::ai::{Planner, Score};
use crate::content::{Fact, Side};
use crate::grid::{Cell, DistanceField, Frame};
use crate::rules::{Battle, Ending, Facts, Observation, PreyPhase, Unit};

/// How far outside the box around the squad and its goals a way is looked for.
const MARGIN: i32 = 16;

pub struct Appraiser<'a> {
    view: &'a Observation,
    /// The steps to the goal, with ground that nobody has seen hoped to be floor.
    way: Option<DistanceField>,
    rounds_left: i32,
}

impl<'a> Appraiser<'a> {
    pub fn new(view: &'a Observation) -> Self {
        let Some(leader) = view.foes(Side::Monsters).next() else { return Self { view, way: None, rounds_left: 0 } };
        let facts = Facts { mission: &view.mission, battle: view, actor: leader };
        let (goals, mover) = (goals(view), view.mover(leader));
        let squad = view.foes(Side::Monsters).map(|unit| unit.at);
        let mut way = DistanceField::new(&view.board, Frame::around(&view.board, squad.chain(goals.clone()), MARGIN));

        way.spread(goals.into_iter(), &mover.hoped_prices(), leader.at, 2 * MARGIN);
        Self { view, way: Some(way), rounds_left: facts.of_actor(&Fact::RoundsLeft, |_, _| 0) }
    }

    pub fn worth(&self, battle: &Battle, planner: &Planner) -> Score {
        let rules = &self.view.content().expert.mission;
        let mut worth = Score::from(rules.reached) * battle.turn.reached.len() as Score + self.ground(battle);
        for unit in &battle.units {
            worth +=
                if unit.is_investigator() { self.investigator(battle, unit) } else { -self.monster(unit, planner) };
        }
        if battle.hunt.as_ref().is_some_and(|hunt| hunt.phase == Some(PreyPhase::CutOff)) {
            worth += self.view.content().expert.travel.as_ref().map_or(0, |travel| travel.cut_off.into());
        }
        match battle.turn.ending.map(Ending::winner) {
            Some(Side::Squad) => worth + Score::from(rules.victory),
            Some(Side::Monsters) => worth - Score::from(rules.victory),
            None => worth,
        }
    }

    /// The uses that are left of its abilities with charges.
    pub fn charges(&self, unit: &Unit) -> i32 {
        let left = |id| self.view.ability(id).charges.map(|charges| (charges - unit.usage(id).times).max(0));
        self.view.kind(unit).abilities.iter().filter_map(|own| left(own.id)).sum()
    }

    pub fn investigator(&self, battle: &Battle, unit: &Unit) -> Score {
        let (view, rules) = (self.view, &self.view.content().expert.investigator);
        let others = battle.foes(Side::Monsters).filter(|other| other.id != unit.id);
        let apart = others.map(|other| battle.board.distance(other.at, unit.at)).min();
        let parts = [
            (1, rules.hp.at(unit.body.hp.0)),
            (1, rules.sanity.at(unit.sanity().0)),
            (1, apart.map_or(0, |steps| rules.apart.at(steps))),
            (unit.mind.is_some_and(|mind| mind.has_broken).into(), rules.has_broken),
            ((unit.bond.is_some() || unit.enthralled.is_some()).into(), rules.captive),
            ((view.kind(unit).clip > 0 && unit.readiness.ammo == 0).into(), rules.empty_clip),
            (self.charges(unit), rules.charge),
        ];
        parts.into_iter().map(|(count, points)| Score::from(count) * Score::from(points)).sum()
    }

    fn monster(&self, unit: &Unit, planner: &Planner) -> Score {
        let (view, rules) = (self.view, &self.view.content().expert.monster);
        let victim = view.foes(Side::Monsters).next();
        let might = victim.map_or(0, |victim| planner.might(&view.mission, unit, victim));
        let mut worth = Score::from(rules.hp.at(unit.body.hp.0)) + Score::from(rules.might) * Score::from(might);
        if unit.identity.master.is_some() && !unit.identity.unbound {
            worth = worth * Score::from(rules.bound_percent) / 100;
        }
        if view.mission.is_quarry(unit) {
            worth += Score::from(rules.quarry) * Score::from(unit.body.hp.0) / Score::from(unit.body.max.0.max(1));
        }
        worth
    }

    /// Whoever has fallen counts from where it stood, so that nothing is gained by losing a straggler.
    fn ground(&self, battle: &Battle) -> Score {
        let (rules, Some(way)) = (&self.view.content().expert.mission, &self.way) else { return 0 };
        let steps = self.view.foes(Side::Monsters).filter_map(|was| {
            let now = battle.unit(was.id).filter(|unit| unit.stands()).and_then(|unit| way.cost(unit.at));
            now.or(way.cost(was.at)).map(Score::from)
        });
        let (all, least) = (steps.clone().sum::<Score>(), steps.min().unwrap_or(0));
        -all * Score::from(rules.step.at(self.rounds_left)) - least * Score::from(rules.lead.at(self.rounds_left))
    }
}

/// The quarry, or else the objective's places, the landmark if it has not been seen, or the monsters.
fn goals(view: &Observation) -> Vec<Cell> {
    let monsters = || view.foes(Side::Squad);
    let is_unseen = |&cell: &Cell| !view.foes(Side::Monsters).any(|unit| view.sees(unit, cell));
    let choices = [
        monsters().filter(|unit| view.mission.is_quarry(unit)).map(|unit| unit.at).collect(),
        view.mission.objective_cells(&view.turn),
        view.mission.scene().landmark.filter(is_unseen).into_iter().collect(),
        monsters().map(|unit| unit.at).collect(),
    ];
    choices.into_iter().find(|cells: &Vec<Cell>| !cells.is_empty()).unwrap_or_default()
}
