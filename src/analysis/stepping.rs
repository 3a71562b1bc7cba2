//! A battle for a designer to step through, forwards and back, with the computer on both sides.

use std::sync::Arc;

use crate::ai::{self, Explanation, Planner};
use crate::content::Content;
use crate::journal::Setup;
use crate::narration::{Narrator, Sentence, Viewpoint};
use crate::rules::{self, Battle, Event, Mission, UnitId, observe};
use crate::step::play_next;

pub struct SteppedBattle {
    setup: Setup,
    battle: Battle,
    log: Vec<Sentence>,
    /// The state, and the log's length, before each time that it was moved on.
    past: Vec<(Battle, usize)>,
    starts_midway: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepSize {
    Decision,
    /// The rest of this side's turn.
    Turn,
}

impl SteppedBattle {
    pub fn new(setup: Setup) -> Self {
        let battle = rules::set_up(&setup.mission, &mut setup.dice());
        Self { setup, battle, log: Vec::new(), past: Vec::new(), starts_midway: false }
    }

    pub fn midway(setup: Setup, battle: Battle) -> Self {
        Self { setup, battle, log: Vec::new(), past: Vec::new(), starts_midway: true }
    }

    /// Goes on under content that has the same ids, and this scene.
    pub fn use_content(&mut self, content: Arc<Content>) {
        if let Some(mission) = self.setup.mission.under(content) {
            self.setup.mission = mission;
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn mission(&self) -> &Mission {
        &self.setup.mission
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn log(&self) -> &[Sentence] {
        &self.log
    }

    pub fn has_begun(&self) -> bool {
        !self.past.is_empty()
    }

    /// The unit's next decision. Unless it is deciding now, that is as if its turn had just begun.
    pub fn explain(&self, unit: UnitId) -> Option<Explanation> {
        let (actor, mut battle) = (self.battle.unit(unit)?, self.battle.clone());
        let is_deciding = actor.side() == battle.turn.side && !actor.readiness.finished;
        if !is_deciding && !battle.turn.startled.contains(&unit) {
            rules::begin_turn_of(self.mission(), &mut battle, unit, &mut self.setup.dice());
        }
        let view = observe(self.mission(), &battle, actor.side());
        view.unit(unit).filter(|actor| actor.stands()).map(|actor| ai::explain(&view, actor))
    }

    /// At the very start, `first` is given the turn to itself. After that the battle takes its own course.
    pub fn advance(&mut self, step_size: StepSize, first: Option<UnitId>) {
        if self.battle.turn.ending.is_some() {
            return;
        }
        let (Setup { mission, skills, .. }, first) =
            (&self.setup, first.filter(|_| !self.has_begun() && !self.starts_midway));
        let (mut dice, mut planners) = (self.setup.dice(), skills.map(Planner::new));
        self.past.push((self.battle.clone(), self.log.len()));
        let (mut told, mut narrator) = (self.battle.clone(), Narrator::new(Viewpoint::Detailed));
        if let Some(unit) = first {
            let events = rules::begin_turn_of(mission, &mut self.battle, unit, &mut dice);
            self.log.extend(narrator.tell_all(mission, &mut told, &events));
        }
        while let Some(played) = play_next(mission, &mut self.battle, &mut planners, &mut dice) {
            self.log.extend(narrator.tell_all(mission, &mut told, &played.step.events));
            let ends_turn = |event: &Event| matches!(event, Event::TurnBegan { .. } | Event::Hunt(_));
            if step_size == StepSize::Decision || played.step.events.iter().any(ends_turn) {
                break;
            }
        }
    }

    pub fn back(&mut self) {
        if let Some((before, log)) = self.past.pop() {
            self.battle = before;
            self.log.truncate(log);
        }
    }
}
