//! Whether a unit does what its scene expects of it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::ai::{self, Explanation};
use crate::analysis::{Move, Phrases};
use crate::content::{Content, Difficulty, Expectation, Fact, printable};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::{self, Mission, Observation, Target, Unit, observe};

/// One expectation, named so that it can be found in any version of the data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub scene: String,
    pub index: usize,
}

/// How the scenes are set up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub seed: Seed,
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub scene: String,
    pub unit: String,
    /// "use bite on ada".
    pub expected: String,
    /// What it would do, or might, if that falls short.
    pub instead: Option<String>,
}

/// A unit as its turn begins.
pub(super) struct Examined {
    scene: String,
    pub expectation: Expectation,
    pub view: Observation,
    /// `None` if it cannot act at all.
    pub decision: Option<(Unit, Explanation)>,
}

impl Example {
    /// Those in the scenes that a mod gives or patches, or with no mod in every scene.
    pub fn all(content: &Content, owner: Option<&Path>) -> Vec<Self> {
        let mut examples = Vec::new();
        for (id, scene) in content.scenes.iter() {
            let name = content.scenes.name(id);
            let source = content.sources.find(&format!("scenes/{name}.ron"));
            if owner.is_none() || source.is_some_and(|source| source.owner.as_deref() == owner) {
                examples.extend((0..scene.expect.len()).map(|index| Self { scene: name.to_owned(), index }));
            }
        }
        examples
    }

    pub fn check(&self, content: &Arc<Content>, conditions: Conditions) -> Verdict {
        self.examine(content, conditions, &[]).verdict()
    }

    /// `content` differs only in numbers from that which the example was found in.
    pub(super) fn examine(&self, content: &Arc<Content>, conditions: Conditions, facts: &[Fact]) -> Examined {
        let scene = content.scenes.find(&self.scene).expect("an example's scene is in the data");
        let mission = Mission::new(content.clone(), scene).played_on(conditions.grid, conditions.difficulty);
        let expectation = mission.scene().expect[self.index].clone();
        let setup = Setup::new(mission, conditions.seed);
        let (mission, mut dice) = (&setup.mission, setup.dice());
        let mut battle = rules::set_up(mission, &mut dice);
        let id = battle.units.iter().find(|unit| *unit.identity.label == *expectation.unit).map(|unit| unit.id);
        if let Some(id) = id {
            rules::begin_turn_of(mission, &mut battle, id, &mut dice);
        }
        let view = observe(mission, &battle, battle.turn.side);
        let actor = id.and_then(|id| view.unit(id)).filter(|actor| actor.can_act() && actor.side() == view.side);
        let decision = actor.map(|actor| (actor.clone(), ai::explain_with_facts(&view, actor, facts)));
        Examined { scene: self.scene.clone(), expectation, view, decision }
    }
}

impl Examined {
    pub fn is_met_by(&self, actor: &Unit, Move { from, ability_use }: Move) -> bool {
        let wanted = &self.expectation;
        if wanted.from.is_some_and(|cell| cell != from) {
            return false;
        }
        let Some(ability_use) = ability_use else { return !wanted.needs_action() };
        let (unit, cell) = match ability_use.target {
            Target::User => (Some(actor), Some(from)),
            Target::Unit(id) if id == actor.id => (Some(actor), Some(from)),
            Target::Unit(id) => (self.view.unit(id), self.view.unit(id).map(|unit| unit.at)),
            Target::Cell(cell) if cell == from => (Some(actor), Some(cell)),
            Target::Cell(cell) => (self.view.unit_at(cell).filter(|unit| unit.id != actor.id), Some(cell)),
        };
        wanted.acts != Some(false)
            && wanted.ability.as_ref().is_none_or(|ability| ability.id == ability_use.ability)
            && wanted.target.as_ref().is_none_or(|id| unit.is_some_and(|unit| *unit.identity.label == **id))
            && wanted.target_cell.is_none_or(|wanted| cell == Some(wanted))
    }

    pub fn holds(&self) -> bool {
        self.instead().is_none()
    }

    pub fn verdict(&self) -> Verdict {
        let (scene, unit) = (printable(&self.scene), printable(&self.expectation.unit));
        Verdict { scene, unit, expected: Verdict::words_for(&self.expectation), instead: self.instead() }
    }

    fn instead(&self) -> Option<String> {
        let Some((actor, explanation)) = &self.decision else {
            let is_met = !self.expectation.needs_action() && self.expectation.from.is_none();
            return (!is_met).then(|| "it cannot act".to_owned());
        };
        let mut options = explanation.decision.iter();
        let command = options.find(|command| !self.is_met_by(actor, Move::planned(actor.at, command)))?;
        let words = Phrases { content: self.view.content(), units: &self.view.units }.command(actor.at, command);
        Some(format!("it {} {words}", if explanation.decision.len() > 1 { "might" } else { "would" }))
    }
}

impl Verdict {
    pub fn words_for(expectation: &Expectation) -> String {
        let Expectation { ability, target, target_cell, from, acts, .. } = expectation;
        if !expectation.needs_action() {
            return match (from, acts) {
                (Some(cell), None) => format!("act from, or go to, {cell}"),
                (Some(cell), Some(_)) => format!("stand on {cell} without acting"),
                (None, None) => "do anything".to_owned(),
                (None, Some(_)) => "use no ability".to_owned(),
            };
        }
        let parts = [
            Some(ability.as_ref().map_or("act".to_owned(), |ability| format!("use {}", ability.name))),
            target.as_ref().map(|id| format!("on {id}")),
            target_cell.map(|cell| format!("at {cell}")),
            from.map(|cell| format!("from {cell}")),
        ];
        printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// "scene: unit should use bite on ada, but it would …"
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} should {}", self.scene, self.unit, self.expected)?;
        self.instead.as_ref().map_or(Ok(()), |instead| write!(f, ", but {instead}"))
    }
}
