//! A step of a recording, for `explain` and the lab.

use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::cli::args::StepArguments;
use crate::cli::inputs;
use crate::replay::{Replay, ReplayPart};
use crate::rules::UnitId;
use crate::transcript::has_secrets;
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
            !has_secrets(&replay),
            "{}: this would show what the squad has not seen; finish the game first",
            file.display()
        );
        let battles: Vec<_> = replay
            .parts
            .iter()
            .filter_map(|part| if let ReplayPart::Battle(it) = part { Some(it) } else { None })
            .collect();
        let (mission, step) = (self.mission.unwrap_or(1), self.step.unwrap_or(0));
        let Some(battle) = mission.checked_sub(1).and_then(|index| battles.get(index)) else {
            bail!("{}: there is no mission {mission}; it has {}, counted from 1", file.display(), battles.len());
        };
        ensure!(
            step <= battle.steps(),
            "{}: there is no step {step}; they go from 0 to {}",
            file.display(),
            battle.steps()
        );
        Ok(Some(Position::in_replay(battle, step)))
    }
}
