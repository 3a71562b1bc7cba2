//! A chronicle that the computer plays by itself, for its recording.

use super::Campaign;
use crate::chronicle::Premise;

impl Campaign {
    /// The file's text, once the chronicle is over or its missions have taken `steps`.
    pub fn play_alone(premise: Premise, mut steps: usize) -> anyhow::Result<String> {
        let mut campaign = Self::recorded(premise);
        loop {
            while campaign.advance().is_some() {}
            if campaign.chronicle().deal().is_none() {
                return Ok(campaign.take_lines());
            }
            let mut game = campaign.sortie()?;
            steps -= std::iter::from_fn(|| game.advance()).take(steps).count();
            if campaign.come_home(&mut game).is_none() {
                return Ok(game.take_lines());
            }
        }
    }
}
