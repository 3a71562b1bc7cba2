//! What `benches/saves.rs` times.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Replay, ReplayPart};
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Sources};
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::journal::{self, Entry, Journal, SaveFile, read_text};

/// A chronicle of the built-in data, on disk.
pub struct SaveBench {
    path: PathBuf,
    text: String,
    replay: Replay,
}

impl SaveBench {
    /// The text of the first chronicle that the computer wins, and so plays at full length.
    #[must_use]
    pub fn chronicle() -> Option<String> {
        let content = Arc::new(Content::load(Sources::built_in()).ok()?);
        let played =
            |seed| ChronicleSession::play_alone(ChronicleSetup::new(content.clone(), Seed(seed)).ok()?, 20_000).ok();
        (0..100).filter_map(played).find(|text| text.contains("phase:Over(Victory)"))
    }

    /// Writes a file in which all the chronicle's steps come `times` over. It plays back like any other.
    #[must_use]
    pub fn new(chronicle: &str, times: usize, folder: &Path) -> Option<Self> {
        let (opening, steps) = chronicle.split_at(chronicle.find("\nTown(")? + 1);
        let text = opening.to_owned() + &steps.repeat(times);
        let path = SaveFile::write_new(folder, "bench", &text).ok()?;
        Some(Self { replay: open(&path)?, path, text })
    }

    /// Bytes and steps.
    #[must_use]
    pub fn size(&self) -> (usize, usize) {
        (self.text.len(), self.replay.summary.steps)
    }

    /// Reads the file, checks every hash and lays it out for the viewer. Says whether it could.
    #[must_use]
    pub fn open(&self) -> bool {
        black_box(open(&self.path)).is_some()
    }

    /// Goes to `count` moments, strewn over all its missions.
    pub fn seek(&self, count: usize) {
        let battle_replays: Vec<_> = self
            .replay
            .parts
            .iter()
            .filter_map(|part| if let ReplayPart::Battle(battle_replay) = part { Some(battle_replay) } else { None })
            .collect();
        for turn in 0..count {
            let battle_replay = battle_replays[turn % battle_replays.len()];
            let moment = turn.wrapping_mul(7919) % (battle_replay.steps() + 1);
            black_box((battle_replay.at(moment), battle_replay.remains(moment, true)));
        }
    }

    /// Plays its last mission afresh, and adds each step to the file. Gives the number of steps.
    #[must_use]
    pub fn save_steps(&self, mut time: impl FnMut(&mut dyn FnMut())) -> Option<usize> {
        let ReplayPart::Battle(battle_replay) =
            self.replay.parts.iter().rfind(|part| matches!(part, ReplayPart::Battle(_)))?
        else {
            return None;
        };
        let (mut save, mut game) = (SaveFile::reopen(&self.path, false).ok()?, Game::new(battle_replay.setup.clone()));
        let mut count = 0;
        while let Some(step) = game.advance() {
            time(&mut || {
                let line = journal::entry_line(&Entry::Step(step.clone(), game.hash()), &game.mission().content);
                count += usize::from(save.append(&line).is_ok());
            });
        }
        Some(count)
    }
}

fn open(path: &Path) -> Option<Replay> {
    Replay::new(Journal::parse(&read_text(path).ok()?).ok()?).ok()
}
