//! A chronicle's loop. It hands each mission out as a [`Game`], and takes it back once it is over.

use anyhow::Context;

use super::Game;
use super::resume::{compare_hashes, rules_mark};
use crate::ai::Skill;
use crate::chronicle::{Chronicle, ChronicleSetup, Order, OrderRefusal, Phase};
use crate::content::Side;
use crate::expert;
use crate::journal::{self, Author, ChronicleEntry, ChronicleRecording, Setup, TownStep, Unreadable};
use crate::rules;

pub struct ChronicleSession {
    setup: ChronicleSetup,
    chronicle: Chronicle,
    /// Journal lines that nobody has taken yet, if it is recorded. They pass to a mission and back, and so stay in order.
    lines: Option<String>,
    is_marked: bool,
}

impl ChronicleSession {
    pub fn new(setup: ChronicleSetup) -> Self {
        Self { chronicle: setup.begin(), setup, lines: None, is_marked: false }
    }

    pub fn recorded(setup: ChronicleSetup) -> Self {
        let session = Self::new(setup);
        Self { lines: Some(journal::chronicle_lines(&session.setup, &session.chronicle)), ..session }
    }

    /// Goes on from the last step, under today's rules and the file's own data. It comes with the mission that was
    /// being played, if any was.
    pub fn resume(chronicle_recording: &ChronicleRecording) -> Result<(Self, Option<Game>), Unreadable> {
        let (content, mut current_game) = (chronicle_recording.setup.content(), None);
        for (line, entry) in &chronicle_recording.entries {
            current_game = match entry {
                ChronicleEntry::Mission(recording) => Some(Game::resume(recording)?),
                ChronicleEntry::Town(step, hash) => {
                    compare_hashes(*hash, journal::chronicle_hash(&step.after, content))
                        .map(|()| None)
                        .map_err(|cause| Unreadable::Line { line: *line, cause })?
                }
            };
        }
        let lines = rules_mark(chronicle_recording.last_rules(), content);
        let mut session = Self {
            setup: chronicle_recording.setup.clone(),
            chronicle: chronicle_recording.latest().clone(),
            lines: Some(lines),
            is_marked: chronicle_recording.is_branched
                || chronicle_recording.is_counselled()
                || chronicle_recording.rules.iter().any(|&version| version != rules::VERSION),
        };
        if let Some(game) = &mut current_game {
            game.lines = Some(session.take_lines());
        }
        Ok((session, current_game))
    }

    pub fn setup(&self) -> &ChronicleSetup {
        &self.setup
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// Whether it has been branched, counselled in an earlier mission or sitting, or played under other rules.
    pub fn is_marked(&self) -> bool {
        self.is_marked
    }

    /// The player's order. A refused one leaves no trace.
    pub fn order(&mut self, order: Order) -> Result<TownStep, OrderRefusal> {
        self.order_by(Author::Player, order)
    }

    pub fn order_by(&mut self, by: Author, order: Order) -> Result<TownStep, OrderRefusal> {
        let after = self.setup.apply_order(&self.chronicle, order)?;
        Ok(self.record(TownStep { by, order, after }))
    }

    /// Whether it is the expert who gives the computer's orders.
    pub fn has_expert(&self) -> bool {
        self.setup.skills[Side::Squad as usize] == Skill::Expert
    }

    /// The computer's order in the player's place. `None` unless the squad is in town.
    pub fn advance(&mut self) -> Option<TownStep> {
        let choose = if self.has_expert() { expert::choose_town_order } else { ChronicleSetup::choose_order };
        let order = (self.chronicle.phase == Phase::Town).then(|| choose(&self.setup, &self.chronicle))?;
        self.order_by(Author::Computer, order).ok()
    }

    /// Begins the mission that the squad has set out on.
    pub fn start_mission(&mut self) -> anyhow::Result<Game> {
        let game = Game::new(self.mission_setup()?);
        let opening = || journal::mission_line(game.mission(), &game.battle);
        let lines = self.lines.as_mut().map(|lines| std::mem::take(lines) + &opening());
        Ok(Game { lines, ..game })
    }

    /// `None` until that mission is over.
    pub fn finish_mission(&mut self, game: &mut Game) -> Option<TownStep> {
        let mission_report = self.setup.mission_report(game.mission(), &game.battle, &game.log)?;
        let after = self.setup.finish_mission(&self.chronicle, &mission_report)?;
        self.is_marked |= game.is_counselled;
        if let Some(lines) = &mut self.lines {
            *lines += &game.take_lines();
        }
        Some(self.record(TownStep { by: Author::Computer, order: Order::Return, after }))
    }

    /// The journal's new lines since the last call.
    pub fn take_lines(&mut self) -> String {
        self.lines.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The scene goes by way of its text, so that what is played is what a recording will read.
    pub fn mission_setup(&self) -> anyhow::Result<Setup> {
        let open_case = self.chronicle.open_case().context("the squad has not set out")?;
        let name = &self.setup.content().cases[open_case.case].name;
        let scene = self.setup.mission_scene(&self.chronicle, open_case).with_context(|| name.clone())?;
        Ok(Setup::within(&self.setup, &self.chronicle, &scene.to_ron())?)
    }

    fn record(&mut self, step: TownStep) -> TownStep {
        if let Some(lines) = &mut self.lines {
            *lines += &journal::town_line(&step, self.setup.content());
        }
        self.chronicle.clone_from(&step.after);
        step
    }
}
