//! A step of a recording, for `explain` and the lab.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::cli::args::StepArguments;
use crate::cli::inputs;
use crate::replay::Replay;
use crate::rules::UnitId;
use crate::workshop::Position;

impl StepArguments {
    /// The battle once so many steps have been played, and who takes the next. `None` if `file` is no recording.
    pub fn position(&self, file: &Path) -> anyhow::Result<Option<(Position, Option<UnitId>)>> {
        if !inputs::is_recording(file) {
            ensure!(self.step.is_none() && self.mission.is_none(), "--step and --mission are only for a recording");
            return Ok(None);
        }
        let replay = Replay::new(inputs::recording(file)?).with_context(|| file.display().to_string())?;
        ensure!(
            !replay.has_secrets(),
            "{}: this would show what the squad has not seen; finish the game first",
            file.display()
        );
        let (mission, step) = (self.mission.unwrap_or(1), self.step.unwrap_or(0));
        let battle = replay.mission(mission).with_context(|| file.display().to_string())?;
        ensure!(
            step <= battle.steps(),
            "{}: there is no step {step}; they go from 0 to {}",
            file.display(),
            battle.steps()
        );
        Ok(Some(Position::in_replay(battle, step)))
    }
}
