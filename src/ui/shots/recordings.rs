//! Sets up the recordings that the viewer and the library are pictured with.

use super::ShotGames;
use crate::chronicle::ChronicleSetup;
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::grid::Grid;
use crate::journal;
use crate::rules::Command;
use crate::ui::library::LibraryScreen;
use crate::ui::screen::Screen;
use crate::ui::viewer::ViewerScreen;

/// More than any game of the built-in data takes.
const WHOLE: usize = 20_000;

impl ShotGames {
    /// Of a scene, of a hunt on a generated level, or of a chronicle.
    pub(super) fn replay(&self, what: &str) -> anyhow::Result<Box<dyn Screen>> {
        Ok(Box::new(ViewerScreen::of(self.recording(what, self.seed, WHOLE)?)?))
    }

    /// A short fight in which the squad lets every other turn go by.
    pub(super) fn blunders(&self) -> anyhow::Result<Box<dyn Screen>> {
        let scene = include_str!("../../../assets/screens/review.ron");
        let mut game = Game::recorded(self.staged(scene, self.grid.unwrap_or(Grid::Hex))?);
        while game.battle().turn.ending.is_none() {
            if game.battle().turn.round.0 % 2 == 1 || game.order(Command::EndTurn).is_err() {
                game.advance();
            }
        }
        Ok(Box::new(ViewerScreen::of(game.take_lines())?))
    }

    pub(super) fn library(&self) -> anyhow::Result<Box<dyn Screen>> {
        let games = [
            ("chronicle", 700),
            ("wharf", WHOLE),
            ("caves", 60),
            ("chapel", 40),
            ("chapel", WHOLE),
            ("streets", WHOLE),
        ];
        let mut files = Vec::new();
        for ((what, steps), seed) in games.into_iter().zip(0..) {
            let seed = Seed(self.seed.0.wrapping_add(1926 + 7919 * seed));
            files.push((format!("{what}-{seed}"), self.recording(what, seed, steps)?));
        }
        files[3].1 = journal::branch(&files[3].1, usize::MAX);
        files.insert(4, ("from_a_friend".to_owned(), files[1].1.replacen("Ended(", "Ended((", 1)));
        Ok(Box::new(LibraryScreen::showing(files)))
    }

    /// The computer plays both sides, for at most `steps`.
    fn recording(&self, what: &str, seed: Seed, steps: usize) -> anyhow::Result<String> {
        if what == "chronicle" {
            let mut setup = ChronicleSetup::new(self.content.clone(), seed)?;
            setup.grid = self.grid;
            return ChronicleSession::play_alone(setup, steps);
        }
        let mut game = Game::recorded(self.setup(what, seed)?);
        std::iter::from_fn(|| game.advance()).take(steps).for_each(drop);
        Ok(game.take_lines())
    }
}
