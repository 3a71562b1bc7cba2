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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use macroquad::input::KeyCode;

    use super::*;
    use crate::content::{Content, Difficulty, Sources};
    use crate::dice::Seed;
    use crate::ui::input::Input;
    use crate::ui::screen::Screen;
    use crate::ui::title::Choices;

    #[test]
    fn a_code_starts_its_own_game_whatever_is_chosen_and_a_mistyped_one_is_kept_to_be_put_right() {
        let content = Arc::new(Content::load(Sources::built_in()).unwrap());
        let choices = Choices { seed: "7".to_owned(), grid: None, difficulty: Difficulty::Hard };
        let (mut title, mut shell) = (TitleScreen::new(content, &choices), Shell::default());
        let is_shared = |next| {
            let Some(Next::Battle(Setup { mission, seed, .. })) = next else { return false };
            (mission.scene_id(), mission.difficulty, seed) == ("wharf", Difficulty::Normal, Seed(123_456_789))
        };
        assert!(is_shared(title.handle(&Input::Text("ICHOR-WHARF-3NQK-8N34-B9Z5\n".to_owned()), &mut shell)));
        for input in [Input::Text("ichor-wharf-3nqk-8n34-b9z".to_owned()), Input::key(KeyCode::Enter)] {
            assert!(matches!(title.handle(&input, &mut shell), Some(Next::Trouble(why)) if why.contains("mistyped")));
        }
        title.seed.handle(&Input::Text("5".to_owned()));
        assert!(is_shared(title.handle(&Input::key(KeyCode::Enter), &mut shell)));
    }
}
