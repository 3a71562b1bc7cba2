//! The code of a game that has been played, and whether it would give that very game again.

use super::{MapWord, ShareCode};
use crate::ai::Skill;
use crate::chronicle::ChronicleSetup;
use crate::content::{Change, Side, Source, Sources, printable};
use crate::game::HuntSetup;
use crate::journal::{Journal, Setup};
use crate::replay::Mode;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShareOffer {
    Exact(ShareCode),
    /// With why the code alone does not give the same game.
    Inexact(ShareCode, String),
    /// With why there is no code.
    Impossible(&'static str),
}

/// In each of these, `official` is the data that everyone has.
impl ShareOffer {
    pub fn of_journal(journal: &Journal, official: &Sources) -> Self {
        match journal {
            Journal::Battle(recording) => Self::of_mission(&recording.setup, official),
            Journal::Chronicle(chronicle_recording) => Self::of_chronicle(&chronicle_recording.setup, official),
        }
    }

    /// A battle or a hunt that is part of no chronicle.
    pub fn of_mission(setup: &Setup, official: &Sources) -> Self {
        let (mission, hunted) = (&setup.mission, HuntSetup::like(&setup.mission).and_then(|hunt| hunt.map));
        let (sources, map) = (&mission.content.sources, [hunted.as_deref().unwrap_or(mission.scene_id())]);
        let is_official = match sources.find(&format!("scenes/{}", map[0])) {
            Some(scene) => is_among(scene, official),
            None => hunted.is_some(),
        };
        if !is_official && sources.mods.is_empty() {
            return Self::Impossible("Its map came from a file, or from another version of the game.");
        }
        let code = ShareCode {
            mode: if hunted.is_some() { Mode::Hunt } else { Mode::Battle },
            map: MapWord::of(map[0]),
            grid: Some(mission.grid),
            difficulty: mission.difficulty,
            seed: setup.seed,
            is_modded: !sources.mods.is_empty(),
        };
        Self::judged(code, setup.skills, &sources.mods, sources.for_scenes(&map).all(|it| is_among(it, official)))
    }

    pub fn of_chronicle(setup: &ChronicleSetup, official: &Sources) -> Self {
        if !setup.absent.is_empty() {
            return Self::Impossible("It was played without some of the recruits.");
        }
        let (sources, ChronicleSetup { grid, difficulty, seed, .. }) = (&setup.content().sources, setup.clone());
        let (mode, is_modded) = (Mode::Chronicle, !sources.mods.is_empty());
        let code =
            ShareCode { mode, map: MapWord::of(&super::tier_word(setup.tier)), grid, difficulty, seed, is_modded };
        Self::judged(code, setup.skills, &sources.mods, sources.iter().all(|it| is_among(it, official)))
    }

    pub fn code(&self) -> Option<&ShareCode> {
        match self {
            Self::Exact(code) | Self::Inexact(code, _) => Some(code),
            Self::Impossible(_) => None,
        }
    }

    fn judged(code: ShareCode, skills: [Skill; 2], mods: &[String], has_official_data: bool) -> Self {
        if mods.iter().any(|name| name == Change::AS_A_MOD) {
            Self::Impossible("Its data was changed with --set.")
        } else if skills[Side::Monsters as usize] != Skill::Skilled {
            Self::Impossible("Its monsters were not played as they are in the window.")
        } else if !mods.is_empty() {
            let names = printable(&mods.join(", "));
            Self::Inexact(code, format!("It gives this game only to someone who has its map and its mods: {names}."))
        } else if !has_official_data {
            Self::Inexact(code, "It was played with other data than today's, so the code may give another game.".into())
        } else {
            Self::Exact(code)
        }
    }
}

fn is_among(source: &Source, official: &Sources) -> bool {
    official.find(&source.path).is_some_and(|own| own.text == source.text)
}
