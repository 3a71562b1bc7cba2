//! The only loop: ask who decides, execute, record.

mod decide;
mod explain;
mod hunts;
mod narrator;
mod omens;
mod phrases;
mod replay;
mod study;
#[cfg(test)]
mod tests;
mod undo;

pub use explain::{ExplainedTurn, Move, explain_turn};
pub use hunts::Expedition;
pub use narrator::{Narrator, Sentence, Tone, Witness, epitaph, opening};
pub use omens::{Beat, Omen, foresee};
pub use phrases::{Phrases, heat, place_of};
pub use replay::{Verdict, verify};
pub use study::{Stride, Study};

use crate::content::Side;
use crate::dice::Dice;
use crate::journal::{self, Author, Entry, Setup, StateHash, Step};
use crate::rules::{self, Battle, Command, Decider, Mission, Refusal, View};

pub struct Game {
    setup: Setup,
    battle: Battle,
    history: undo::History,
    /// Journal lines that nobody has taken yet, if this game is recorded.
    lines: Option<String>,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let battle = rules::set_up(&setup.mission, &mut Dice::new(setup.seed));
        Self::starting_at(setup, battle)
    }

    pub fn recorded(setup: Setup) -> Self {
        let game = Self::new(setup);
        Self { lines: Some(journal::opening_lines(&game.setup, &game.battle.snapshot())), ..game }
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

    pub fn view(&self, side: Side) -> View<'_> {
        View::of(self.mission(), &self.battle, side)
    }

    /// The player's command. A refused one leaves no trace.
    pub fn order(&mut self, command: Command) -> Result<Step, Refusal> {
        if self.battle.decider() != Decider::Squad {
            return Err(Refusal::OutOfTurn);
        }
        let before = self.battle.snapshot();
        let events = rules::execute(&self.setup.mission, &mut self.battle, &command, &mut Dice::new(self.setup.seed))?;
        let step = Step { by: Author::Player, command, events };
        self.history.note(&self.setup.mission, &self.battle, Some(before), &step.events);
        self.record(|hash| Entry::Step(step.clone(), hash));
        Ok(step)
    }

    /// The computer's command for whoever decides next, the squad included. `None` once the battle is over.
    pub fn advance(&mut self) -> Option<Step> {
        let Setup { mission, seed, skills } = &self.setup;
        let step = decide::play_next(mission, &mut self.battle, *skills, &mut Dice::new(*seed))?.step;
        self.history.note(mission, &self.battle, None, &step.events);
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

    /// The journal's new lines since the last call.
    pub fn take_lines(&mut self) -> String {
        self.lines.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn hash(&self) -> StateHash {
        journal::state_hash(&self.battle.snapshot(), &self.setup.mission.content)
    }

    fn starting_at(setup: Setup, battle: Battle) -> Self {
        Self { history: undo::History::default(), setup, battle, lines: None }
    }

    fn step_back(&mut self) -> bool {
        self.history.pop().map(|before| self.battle = before.into()).is_some()
    }

    fn record(&mut self, entry: impl FnOnce(StateHash) -> Entry) {
        if let Some(mut lines) = self.lines.take() {
            lines += &journal::entry_line(&entry(self.hash()), &self.setup.mission.content);
            self.lines = Some(lines);
        }
    }
}
