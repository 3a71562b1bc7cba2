//! A battle with the truth kept private. The live battle screen is given only these types, and they hand out nothing
//! but the squad's [`Observation`] and the events that pass [`Event::is_seen_by`].

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use crate::ai::Skill;
use crate::content::Side;
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game, HuntSetup};
use crate::journal::{Author, Entry, Recording, Setup, Step};
use crate::narration::{HuntAccount, Narrator, Sentence, Tone, Viewpoint, intro};
use crate::rules::{Battle, Cause, Command, Decider, Event, Mission, Observation, Refusal, UnitId, observe};

/// A game in play, as the squad's player has it.
pub struct VeiledGame(Game);

/// A step that has been played. Only an [`EventFeed`] can read its events.
pub struct VeiledStep(Step);

/// What was played before a game was resumed.
pub struct VeiledRecording(Recording);

pub enum VeiledEntry {
    Step(VeiledStep),
    Undo,
}

/// Applies steps one event at a time, to a copy of the battle that lags behind the game.
#[derive(Clone)]
pub struct EventFeed {
    mission: Mission,
    battle: Battle,
    queue: VecDeque<Event>,
    narrator: Narrator,
    account: HuntAccount,
    is_unveiled: bool,
}

/// An event that was seen, with how things looked just before it.
pub struct SeenEvent {
    pub event: Event,
    pub before: Observation,
}

impl From<Game> for VeiledGame {
    fn from(game: Game) -> Self {
        Self(game)
    }
}

impl VeiledGame {
    pub fn view(&self) -> Observation {
        self.0.view(Side::Squad)
    }

    /// A feed that begins where the game now stands.
    pub fn feed(&self) -> EventFeed {
        EventFeed::new(self.0.mission(), self.0.battle().clone())
    }

    pub fn order(&mut self, command: Command) -> Result<VeiledStep, Refusal> {
        self.0.order(command).map(VeiledStep)
    }

    /// The computer's next step. `None` once the player is to decide, or the battle is over.
    pub fn advance(&mut self) -> Option<VeiledStep> {
        if self.0.battle().decider() == Decider::Squad { None } else { self.0.advance().map(VeiledStep) }
    }

    /// The view to ask the expert about. Taking it marks the recording.
    pub fn view_for_counsel(&mut self) -> Observation {
        self.0.mark_counselled();
        self.view()
    }

    pub fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn seed(&self) -> Seed {
        self.0.setup().seed
    }

    pub fn scene_id(&self) -> &str {
        self.0.mission().scene_id()
    }

    /// Its place in a chronicle, from 1, or 0 if it is part of none.
    pub fn mission_number(&self) -> u32 {
        self.0.setup().number
    }

    pub fn monster_skill(&self) -> Skill {
        self.0.setup().skills[Side::Monsters as usize]
    }

    /// The same battle from its start. With a new seed, a hunt gets a new level.
    pub fn rematch(&self, new_seed: Option<Seed>) -> anyhow::Result<Self> {
        let mission = self.0.mission();
        let setup = match new_seed.zip(HuntSetup::like(mission)) {
            Some((seed, hunt)) => hunt.setup(seed)?,
            None => Setup::new(mission.clone(), new_seed.unwrap_or(self.seed())),
        };
        Ok(Self(Game::recorded(setup)))
    }

    /// Takes a finished mission's results to its chronicle, and says whether it could.
    pub fn finish_mission(&mut self, session: &mut ChronicleSession) -> bool {
        session.finish_mission(&mut self.0).is_some()
    }

    /// The journal's new lines, for its file.
    pub fn take_lines(&mut self) -> String {
        self.0.take_lines()
    }

    /// The whole level and all that was placed in it, once nothing more can be played.
    pub fn setup_once_over(&self) -> Option<&Setup> {
        self.0.battle().turn.ending.map(|_| self.0.setup())
    }

    #[cfg(test)]
    pub fn play_to_the_end(&mut self) {
        while self.0.advance().is_some() {}
    }

    #[cfg(test)]
    pub fn truth(&self) -> &Game {
        &self.0
    }
}

impl From<Step> for VeiledStep {
    fn from(step: Step) -> Self {
        Self(step)
    }
}

impl VeiledStep {
    /// Whether it is the kind of order that the player can take back.
    pub fn may_be_undone(&self) -> bool {
        self.0.by == Author::Player && !matches!(self.0.command, Command::EndTurn | Command::Travel(_))
    }

    pub fn unit(&self) -> Option<UnitId> {
        self.0.command.unit()
    }
}

impl From<Recording> for VeiledRecording {
    fn from(recording: Recording) -> Self {
        Self(recording)
    }
}

impl VeiledRecording {
    /// A feed that begins at its start.
    pub fn feed(&self) -> EventFeed {
        EventFeed::new(&self.0.setup.mission, self.0.start.clone())
    }

    pub fn entries(&self) -> impl Iterator<Item = VeiledEntry> {
        self.0.steps().map(|(_, entry)| match entry {
            Entry::Step(step, _) => VeiledEntry::Step(VeiledStep(step.clone())),
            _ => VeiledEntry::Undo,
        })
    }
}

impl EventFeed {
    /// Through the squad's eyes.
    pub fn new(mission: &Mission, battle: Battle) -> Self {
        let narrator = Narrator::new(Viewpoint::Squad);
        Self {
            mission: mission.clone(),
            battle,
            queue: VecDeque::new(),
            narrator,
            account: HuntAccount::default(),
            is_unveiled: false,
        }
    }

    /// With everything shown, for a finished game. Like [`Observation::unveiled`], it takes one who holds the truth.
    pub fn unveiled(mission: &Mission, battle: Battle) -> Self {
        Self { narrator: Narrator::new(Viewpoint::AllSeeing), is_unveiled: true, ..Self::new(mission, battle) }
    }

    pub fn is_unveiled(&self) -> bool {
        self.is_unveiled
    }

    pub fn view(&self) -> Observation {
        if self.is_unveiled {
            Observation::unveiled(&self.mission, &self.battle)
        } else {
            observe(&self.mission, &self.battle, Side::Squad)
        }
    }

    /// A hunt's ways and episodes, with the whole level, once nothing more can be played.
    pub fn account_once_over(&self) -> Option<(&HuntAccount, Observation)> {
        self.battle.turn.ending.and(self.battle.hunt.as_ref())?;
        Some((&self.account, Observation::unveiled(&self.mission, &self.battle)))
    }

    /// The first line of a log that begins here.
    pub fn heading(&self) -> Sentence {
        vec![(Tone::Heading, intro(&self.mission, &self.battle))]
    }

    pub fn push(&mut self, step: VeiledStep) {
        self.queue.extend(step.0.events);
    }

    pub fn has_caught_up(&self) -> bool {
        self.queue.is_empty()
    }

    /// Applies events up to and including the next that is seen, and adds what is learnt on the way to `log`.
    pub fn next_seen(&mut self, log: &mut Vec<Sentence>) -> Option<SeenEvent> {
        while let Some(event) = self.queue.pop_front() {
            let sentence = self.narrator.tell(&self.mission, &self.battle, &event);
            log.extend(sentence.filter(|_| !self.is_trigger_with_seen_result(&event)));
            self.account.note(&self.mission, &self.battle, &event);
            log.extend(self.narrator.remark(&self.mission, &self.battle));
            let before = self.shows(&self.battle, &event).then(|| self.view());
            self.battle.apply(&event);
            if let Some(before) = before {
                return Some(SeenEvent { event, before });
            }
        }
        None
    }

    /// Who spoke at the event that was last seen, and what they said.
    pub fn spoken(&self) -> Option<&(UnitId, String)> {
        self.narrator.spoken()
    }

    /// The events that are still to be seen.
    pub fn upcoming(&self) -> impl Iterator<Item = &Event> {
        let mut battle = self.battle.clone();
        self.queue.iter().filter(move |event| {
            let is_shown = self.shows(&battle, event);
            battle.apply(event);
            is_shown
        })
    }

    /// Its results name such a trigger, and the window's log has too few lines to say it twice.
    fn is_trigger_with_seen_result(&self, event: &Event) -> bool {
        let Event::Triggered { unit, .. } = *event else { return false };
        self.queue.iter().take_while(|next| next.ability_use().is_none()).any(|next| {
            matches!(*next, Event::HpChanged { cause, .. } | Event::SanityChanged { cause, .. } if cause == Cause::Ability(unit))
                && self.shows(&self.battle, next)
        })
    }

    fn shows(&self, battle: &Battle, event: &Event) -> bool {
        self.is_unveiled || event.is_seen_by(Side::Squad, &self.mission, battle)
    }
}
