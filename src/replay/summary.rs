//! What a saved game is, and how far it has come.

use serde::{Deserialize, Serialize};

use crate::chronicle::{Availability, ChronicleEnding, ChronicleSetup};
use crate::content::{Archetype, Content, Difficulty, Id, Side, printable};
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::grid::Grid;
use crate::journal::{ChronicleRecording, Journal, Recording, Unreadable};
use crate::narration::{ending, outro};
use crate::rules::{Ending, WholeTrail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Battle,
    Hunt,
    Chronicle,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub mode: Mode,
    pub name: String,
    pub seed: Seed,
    /// `None` for a chronicle that plays each mission on its own.
    pub grid: Option<Grid>,
    pub difficulty: Difficulty,
    /// `None` until it is over.
    pub winner: Option<Side>,
    /// "Round 4", or "Night 3 of 7".
    pub progress: String,
    /// How it ended, or else what it is about.
    pub text: String,
    pub squad: Vec<PortraitInfo>,
    pub steps: usize,
    pub is_branched: bool,
    pub is_counselled: bool,
    /// The names of those that it was played with.
    pub mods: Vec<String>,
    pub unfinished_line: Option<usize>,
}

/// An investigator, apart from the data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PortraitInfo {
    pub name: String,
    pub figure: String,
    pub is_lost: bool,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Battle => "Battle",
            Self::Hunt => "Hunt",
            Self::Chronicle => "Chronicle",
        }
    }
}

impl PortraitInfo {
    pub fn of(content: &Content, kind: Id<Archetype>, is_lost: bool) -> Self {
        let Archetype { name, figure, .. } = &content.archetypes[kind];
        let figure = figure.as_deref().unwrap_or(content.archetypes.name(kind)).to_owned();
        Self { name: printable(name), figure, is_lost }
    }
}

impl Summary {
    /// Plays the whole file back, so a file that has a summary can be resumed and watched.
    pub fn of(journal: &Journal) -> Result<Self, Unreadable> {
        let summary = match journal {
            Journal::Battle(recording) => Self::of_battle(recording)?,
            Journal::Chronicle(chronicle_recording) => Self::of_chronicle(chronicle_recording)?,
        };
        Ok(Self {
            name: printable(&summary.name),
            progress: printable(&summary.progress),
            text: printable(&summary.text),
            steps: journal.steps(),
            is_branched: journal.is_branched(),
            is_counselled: journal.is_counselled(),
            unfinished_line: journal.unfinished_line(),
            ..summary
        })
    }

    /// "Victory", "Defeat" or "Unfinished".
    pub fn result(&self) -> &'static str {
        match self.winner {
            Some(Side::Squad) => "Victory",
            Some(Side::Monsters) => "Defeat",
            None => "Unfinished",
        }
    }

    /// "branched" and "counselled", where they hold, each after `separator`.
    pub fn caveats(&self, separator: &str) -> String {
        let caveats = [(self.is_branched, "branched"), (self.is_counselled, "counselled")];
        caveats.into_iter().filter(|(holds, _)| *holds).flat_map(|(_, word)| [separator, word]).collect()
    }

    /// A name for a copy of its file, safe on any system.
    pub fn stem(&self) -> String {
        let words = self.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(40).collect();
        format!("{}-{}", if name.is_empty() { "game" } else { &name }, self.seed)
    }

    fn of_battle(recording: &Recording) -> Result<Self, Unreadable> {
        let game = Game::resume(recording)?;
        let (mission, turn) = (game.mission(), &game.battle().turn);
        let hunt = game.battle().hunt.as_ref().zip(mission.hunt());
        let progress = match hunt {
            Some((hunt, _)) if hunt.flight.is_some() => "The prey has fled".to_owned(),
            Some((hunt, (hunt_layout, _))) => {
                let marks = WholeTrail::of(hunt_layout, hunt).marks.len().max(1);
                format!("{}% of the trail", (100 * hunt.passed / marks).min(100))
            }
            None => format!("Round {}", turn.round),
        };
        let squad = recording.start.units.iter().filter(|unit| unit.side() == Side::Squad);
        Ok(Self {
            mode: if hunt.is_some() { Mode::Hunt } else { Mode::Battle },
            name: mission.scene().name.clone(),
            seed: recording.setup.seed,
            grid: Some(mission.grid),
            difficulty: mission.difficulty,
            winner: turn.ending.map(Ending::winner),
            progress,
            text: turn.ending.map_or_else(|| mission.scene().text.clone(), |ending| outro(mission, ending)),
            squad: squad
                .map(|unit| PortraitInfo::of(&mission.content, unit.identity.kind, game.battle().is_lost(unit.id)))
                .collect(),
            steps: 0,
            is_branched: false,
            is_counselled: false,
            mods: mission.content.sources.mods.clone(),
            unfinished_line: None,
        })
    }

    fn of_chronicle(chronicle_recording: &ChronicleRecording) -> Result<Self, Unreadable> {
        ChronicleSession::resume(chronicle_recording)?;
        let (setup, chronicle) = (&chronicle_recording.setup, chronicle_recording.latest());
        let ChronicleSetup { seed, grid, difficulty, .. } = *setup;
        let text = match (chronicle.ending(), chronicle.open_case()) {
            (Some(ending), _) => {
                format!("{}. Score: {}.", ending::ending(setup, chronicle, ending).0, chronicle.total_score())
            }
            (None, Some(open_case)) => {
                format!("They are out on a case: {}.", setup.content().cases[open_case.case].name)
            }
            (None, None) => format!("They are in town, with ${}.", chronicle.funds),
        };
        let joined = chronicle.members.iter().filter(|member| member.availability != Availability::Stranger);
        Ok(Self {
            mode: Mode::Chronicle,
            name: setup.rules().name.clone(),
            seed,
            grid,
            difficulty,
            winner: chronicle.ending().map(ChronicleEnding::winner),
            progress: setup.title(chronicle.chapter),
            text,
            squad: joined.map(|it| PortraitInfo::of(setup.content(), setup.kind(it.recruit), !it.serves())).collect(),
            steps: 0,
            is_branched: false,
            is_counselled: false,
            mods: setup.content().sources.mods.clone(),
            unfinished_line: None,
        })
    }
}
