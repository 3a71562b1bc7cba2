//! A chronicle that the computer plays by itself, for its recording.

use super::ChronicleSession;
use crate::chronicle::ChronicleSetup;

impl ChronicleSession {
    /// The file's text, once the chronicle is over or its missions have taken `steps`.
    pub fn play_alone(setup: ChronicleSetup, mut steps: usize) -> anyhow::Result<String> {
        let mut session = Self::recorded(setup);
        loop {
            while session.advance().is_some() {}
            if session.chronicle().open_case().is_none() {
                return Ok(session.take_lines());
            }
            let mut game = session.start_mission()?;
            steps -= std::iter::from_fn(|| game.advance()).take(steps).count();
            if session.finish_mission(&mut game).is_none() {
                return Ok(game.take_lines());
            }
        }
    }
}
