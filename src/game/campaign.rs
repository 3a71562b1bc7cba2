//! A chronicle's loop. It hands each mission out as a [`Game`], and takes it back once it is over.

use anyhow::Context;

use super::Game;
use super::replay::{compare_hashes, rules_mark};
use crate::chronicle::{Chronicle, Denial, Order, Phase, Premise};
use crate::journal::{self, Annals, Author, Leaf, Setup, TownStep, Unreadable};

pub struct Campaign {
    premise: Premise,
    chronicle: Chronicle,
    /// Journal lines that nobody has taken yet, if it is recorded. They pass to a mission and back, and so stay in order.
    lines: Option<String>,
}

impl Campaign {
    pub fn new(premise: Premise) -> Self {
        Self { chronicle: premise.begin(), premise, lines: None }
    }

    pub fn recorded(premise: Premise) -> Self {
        let campaign = Self::new(premise);
        Self { lines: Some(journal::chronicle_lines(&campaign.premise, &campaign.chronicle)), ..campaign }
    }

    /// Goes on from the last step, under today's rules and the file's own data. It comes with the mission that was
    /// being played, if any was.
    pub fn resume(annals: &Annals) -> Result<(Self, Option<Game>), Unreadable> {
        let (content, mut afield) = (annals.premise.content(), None);
        for (line, leaf) in &annals.leaves {
            afield = match leaf {
                Leaf::Mission(recording) => Some(Game::resume(recording)?),
                Leaf::Town(step, hash) => compare_hashes(*hash, journal::chronicle_hash(&step.after, content))
                    .map(|()| None)
                    .map_err(|cause| Unreadable::Line { line: *line, cause })?,
            };
        }
        let lines = rules_mark(annals.last_rules(), content);
        let mut campaign =
            Self { premise: annals.premise.clone(), chronicle: annals.latest().clone(), lines: Some(lines) };
        if let Some(game) = &mut afield {
            game.lines = Some(campaign.take_lines());
        }
        Ok((campaign, afield))
    }

    pub fn premise(&self) -> &Premise {
        &self.premise
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// The player's order. A refused one leaves no trace.
    pub fn order(&mut self, order: Order) -> Result<TownStep, Denial> {
        let after = self.premise.obey(&self.chronicle, order)?;
        Ok(self.take(TownStep { by: Author::Player, order, after }))
    }

    /// The computer's order in the player's place. `None` unless the squad is in town.
    pub fn advance(&mut self) -> Option<TownStep> {
        let order = (self.chronicle.phase == Phase::Town).then(|| self.premise.counsel(&self.chronicle))?;
        let after = self.premise.obey(&self.chronicle, order).ok()?;
        Some(self.take(TownStep { by: Author::Computer, order, after }))
    }

    /// Begins the mission that the squad has set out on.
    pub fn sortie(&mut self) -> anyhow::Result<Game> {
        let game = Game::new(self.setup()?);
        let opening = || journal::mission_line(game.mission(), &game.battle);
        let lines = self.lines.as_mut().map(|lines| std::mem::take(lines) + &opening());
        Ok(Game { lines, ..game })
    }

    /// `None` until that mission is over.
    pub fn come_home(&mut self, game: &mut Game) -> Option<TownStep> {
        let aftermath = self.premise.aftermath(game.mission(), &game.battle, &game.exits)?;
        let after = self.premise.come_home(&self.chronicle, &aftermath)?;
        if let Some(lines) = &mut self.lines {
            *lines += &game.take_lines();
        }
        Some(self.take(TownStep { by: Author::Computer, order: Order::Return, after }))
    }

    /// The journal's new lines since the last call.
    pub fn take_lines(&mut self) -> String {
        self.lines.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The scene goes by way of its text, so that what is played is what a recording will read.
    pub(super) fn setup(&self) -> anyhow::Result<Setup> {
        let deal = self.chronicle.deal().context("the squad has not set out")?;
        let name = &self.premise.content().cases[deal.case].name;
        let scene = self.premise.stage(&self.chronicle, deal).with_context(|| name.clone())?;
        Ok(Setup::within(&self.premise, &self.chronicle, &scene.to_ron())?)
    }

    fn take(&mut self, step: TownStep) -> TownStep {
        if let Some(lines) = &mut self.lines {
            *lines += &journal::town_line(&step, self.premise.content());
        }
        self.chronicle.clone_from(&step.after);
        step
    }
}
