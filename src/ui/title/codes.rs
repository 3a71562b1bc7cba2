//! A share code, pasted or typed in place of a seed.

use super::TitleScreen;
use crate::journal::Setup;
use crate::share::{ShareCode, SharedGame};
use crate::ui::screen::{Next, Shell};

impl TitleScreen {
    /// `None` if the text is not meant as a code. One that starts nothing is left in the field, to be put right.
    pub(super) fn begin_code(&mut self, text: &str, shell: &mut Shell) -> Option<Next> {
        let begun = ShareCode::read(text)?.map_err(Into::into).and_then(|code| self.shared_game(&code, shell));
        self.seed.set(if begun.is_ok() { "" } else { text.trim() });
        Some(begun.unwrap_or_else(|error| Next::Trouble(format!("Nothing was started: {error:#}."))))
    }

    fn shared_game(&self, code: &ShareCode, shell: &mut Shell) -> anyhow::Result<Next> {
        let next = match code.game(self.content.clone())? {
            SharedGame::Battle(mission) => Next::Battle(Setup::new(mission, code.seed)),
            SharedGame::Hunt(hunt_setup) => Next::Battle(hunt_setup.setup(code.seed)?),
            SharedGame::Chronicle(setup) => Next::Chronicle(setup),
        };
        shell.notice = code.warning(&self.content);
        Ok(next)
    }
}
