//! The only loop: ask who decides, execute, record.

mod chronicle_session;

mod hunt_setup;
mod resume;
#[cfg(test)]
pub mod tests;
mod unattended;
mod undo;

pub use chronicle_session::ChronicleSession;

pub use hunt_setup::HuntSetup;
pub use resume::compare_hashes;

use crate::ai::{Planner, Player, Skill};
use crate::chronicle::MissionLog;
use crate::content::Side;
use crate::expert::Expert;
use crate::journal::{self, Author, Entry, Setup, StateHash, Step};
use crate::rules::{self, Battle, Command, Decider, Event, Mission, Observation, Refusal, observe};
use crate::step::play_next;

pub struct Game {
    setup: Setup,
    battle: Battle,
    planners: [Planner; 2],
    /// It gives the squad's orders, if the setup asks for that and it has been needed.
    expert: Option<Box<Expert>>,
    history: undo::History,
    /// Journal lines that nobody has taken yet, if this game is recorded.
    lines: Option<String>,
    log: MissionLog,
    /// The log as it was before each of the player's orders.
    logs_before: Vec<MissionLog>,
    is_assisted: bool,
    is_counselled: bool,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let battle = rules::set_up(&setup.mission, &mut setup.dice());
        Self::starting_at(setup, battle)
    }

    pub fn recorded(setup: Setup) -> Self {
        let game = Self::new(setup);
        Self { lines: Some(journal::opening_lines(&game.setup, &game.battle)), ..game }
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

    /// Lets a test give a monster's orders.
    #[cfg(test)]
    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }

    /// What the computer would order next, for a test that plays as a person.
    #[cfg(test)]
    pub fn advice(&self) -> Command {
        Self::starting_at(self.setup.clone(), self.battle.clone()).advance().unwrap().command
    }

    pub fn view(&self, side: Side) -> Observation {
        observe(self.mission(), &self.battle, side)
    }

    /// The player's command. A refused one leaves no trace.
    pub fn order(&mut self, command: Command) -> Result<Step, Refusal> {
        self.order_by(Author::Player, command)
    }

    /// A command for the squad that was not planned here: a player's, a bot's, or an expert's from a recording.
    pub fn order_by(&mut self, by: Author, command: Command) -> Result<Step, Refusal> {
        if self.battle.decider() != Decider::Squad {
            return Err(Refusal::OutOfTurn);
        }
        let before = (by == Author::Player).then(|| self.battle.clone());
        let events = rules::execute(&self.setup.mission, &mut self.battle, &command, &mut self.setup.dice())?;
        let step = Step { by, command, events };
        self.is_assisted |= by == Author::Computer;
        self.note(before, &step.events);
        self.record(|hash| Entry::Step(step.clone(), hash));
        Ok(step)
    }

    /// The computer's command for whoever decides next, the squad included. `None` once the battle is over.
    pub fn advance(&mut self) -> Option<Step> {
        if self.is_experts_turn() {
            let mut expert = self.expert.take().unwrap_or_default();
            let step = self.advance_with(&mut *expert);
            self.expert = Some(expert);
            return step;
        }
        let mut planners = std::mem::take(&mut self.planners);
        let step = self.advance_with(&mut planners);
        self.planners = planners;
        step
    }

    /// Trades planners with a caller who plays many games of one content and skills, so that each finds them warm.
    pub fn swap_planners(&mut self, planners: &mut [Planner; 2]) {
        std::mem::swap(&mut self.planners, planners);
    }

    /// Whether it is the expert who gives the computer's next command.
    pub fn is_experts_turn(&self) -> bool {
        self.setup.skills[Side::Squad as usize] == Skill::Expert && self.battle.decider() == Decider::Squad
    }

    /// The same, with another player deciding.
    pub fn advance_with(&mut self, player: &mut dyn Player) -> Option<Step> {
        self.is_assisted = self.is_assisted || self.battle.decider() == Decider::Squad;
        let step = play_next(&self.setup.mission, &mut self.battle, player, &mut self.setup.dice())?.step;
        self.note(None, &step.events);
        self.record(|hash| Entry::Step(step.clone(), hash));
        Some(step)
    }

    pub fn can_undo(&self) -> bool {
        self.history.is_free()
    }

    /// Takes back the player's last order, and says whether it could.
    pub fn undo(&mut self) -> bool {
        let undone = self.can_undo() && self.step_back();
        if undone {
            self.record(Entry::Undo);
        }
        undone
    }

    /// Notes, once and for good, that the player is being shown the expert's order.
    pub fn mark_counselled(&mut self) {
        if !std::mem::replace(&mut self.is_counselled, true) {
            self.record(|_| Entry::Counselled);
        }
    }

    /// The journal's new lines since the last call.
    pub fn take_lines(&mut self) -> String {
        self.lines.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn hash(&self) -> StateHash {
        journal::state_hash(&self.battle, &self.setup.mission.content)
    }

    /// Whether the computer has given any of the squad's orders.
    pub fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    /// A game that goes on from `battle`, with nothing to undo.
    pub fn starting_at(setup: Setup, battle: Battle) -> Self {
        Self {
            history: undo::History::default(),
            planners: setup.skills.map(Planner::new),
            expert: None,
            setup,
            battle,
            lines: None,
            log: MissionLog::default(),
            logs_before: Vec::new(),
            is_assisted: false,
            is_counselled: false,
        }
    }

    /// `before` is given for the player's own steps.
    fn note(&mut self, before: Option<Battle>, events: &[Event]) {
        if before.is_some() {
            self.logs_before.push(self.log.clone());
        }
        self.history.note(&self.setup.mission, &self.battle, before, events);
        for event in events {
            self.log.note(event);
        }
    }

    fn step_back(&mut self) -> bool {
        let Some(before) = self.history.pop() else { return false };
        (self.battle, self.log) = (before, self.logs_before.pop().unwrap_or_default());
        true
    }

    fn record(&mut self, entry: impl FnOnce(StateHash) -> Entry) {
        if let Some(mut lines) = self.lines.take() {
            lines += &journal::entry_line(&entry(self.hash()), &self.setup.mission.content);
            self.lines = Some(lines);
        }
    }
}
