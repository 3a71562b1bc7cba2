//! A share code in place of a scene.

use std::env;
use std::path::Path;

use anyhow::ensure;
use clap::Parser;
use clap::error::{ContextKind, ContextValue};

use super::args::{Arguments, Options};
use crate::content::Difficulty;
use crate::levels::Origin;
use crate::share::ShareCode;

/// `ichor CODE` is `ichor play CODE`. Any other unknown word keeps the usual message and its suggestions.
pub fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| match error.get(ContextKind::InvalidSubcommand) {
        Some(ContextValue::String(word)) if ShareCode::read(word).is_some() => {
            let mut words: Vec<_> = env::args_os().collect();
            words.insert(1, "play".into());
            Arguments::parse_from(words)
        }
        _ => error.exit(),
    })
}

impl Options {
    /// With the choices of the code that `argument` is, if it is one. A file or a map of that name comes first.
    pub fn with_code(self, argument: &Path) -> anyhow::Result<Self> {
        let text = argument.to_string_lossy();
        let is_file_or_map = || {
            argument.extension().is_some_and(|ending| !ending.is_empty())
                || self.content().is_ok_and(|content| Origin::find(&content, &text).is_some())
        };
        let code = match ShareCode::read(&text).filter(|_| !argument.exists()) {
            None => return Ok(self),
            Some(Err(_)) if is_file_or_map() => return Ok(self),
            Some(code) => code?,
        };
        ensure!(
            self.seed.is_none() && self.grid.is_none() && self.difficulty == Difficulty::default(),
            "a share code has its own seed, grid and difficulty, so leave out --seed, --grid and --difficulty"
        );
        ensure!(self.tier == 0, "a share code has its own tier, so leave out --tier");
        Ok(Self { seed: Some(code.seed), grid: code.grid, difficulty: code.difficulty, code: Some(code), ..self })
    }
}
