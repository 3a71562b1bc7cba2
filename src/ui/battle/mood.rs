//! How frightening a battle is, for the sound and for the window's edges.

use crate::content::Side;
use crate::rules::{MindState, Observation, Track, Unit};
use crate::ui::sound::Mood;

pub fn of(view: &Observation) -> Mood {
    let is_threat = |foe: &&Unit| foe.track == Track::Seen && !foe.readiness.unaware;
    let combat = match view.foes(Side::Squad).filter(is_threat).count() {
        _ if view.is_travelling() => 0.0,
        threats => (0.55 + 0.15 * threats as f32).min(1.0),
    };
    let dread = dread(view).unwrap_or(0.0).max(madness(view)).min(1.0);
    if view.turn.ending.is_some() { Mood::default() } else { Mood { dread, combat } }
}

/// From 0 to 1, in a hunt.
pub fn dread(view: &Observation) -> Option<f32> {
    Some(view.hunt.as_ref()?.dread.0 as f32 / view.mission.hunt()?.0.dread_limit.0 as f32)
}

/// From 0, while every mind is steady, to 1 when one is broken.
pub fn madness(view: &Observation) -> f32 {
    let minds = view.foes(Side::Monsters).filter_map(|unit| unit.mind);
    let frayed = minds.filter(|mind| mind.state() != MindState::Steady);
    frayed.map(|mind| 1.0 - 1.4 * mind.sanity.0 as f32 / mind.max.0.max(1) as f32).fold(0.0, f32::max)
}
