//! What a battle and a replay both do with their camera.

use macroquad::math::Vec2;

use super::board::{Camera, Framing};
use super::playback::Playback;
use crate::ui::settings::Binding;
use crate::ui::sound::Speaker;

/// How far one press of a key pans.
const PAN_STEP: f32 = 60.0;

impl Camera {
    /// Pans or zooms, if that is what the key is for.
    pub fn steer(&mut self, binding: Binding) {
        match binding {
            Binding::PanLeft => self.pan(Vec2::X * PAN_STEP),
            Binding::PanRight => self.pan(Vec2::NEG_X * PAN_STEP),
            Binding::PanUp => self.pan(Vec2::Y * PAN_STEP),
            Binding::PanDown => self.pan(Vec2::NEG_Y * PAN_STEP),
            Binding::ZoomIn => self.zoom(true, None),
            Binding::ZoomOut => self.zoom(false, None),
            _ => {}
        }
    }

    /// Looks at the head of a marching column, or else at the latest move or blow.
    pub fn follow(&mut self, playback: &Playback) {
        let view = playback.view();
        let leader = view.column().next().filter(|_| view.is_travelling()).map(|leader| (leader.at, Framing::Centre));
        let action = playback.stage().focus().map(|cell| (cell, Framing::Near));
        if let Some(subject) = leader.or(action) {
            self.look_at(Some(subject));
        }
    }

    /// Plays each new sound from the side that it is seen on.
    pub fn listen(&self, playback: &mut Playback, speaker: &Speaker) {
        for (sound, cell) in playback.take_noises() {
            speaker.play_at(sound, cell.map_or(0.0, |cell| self.bearing(cell)));
        }
    }
}
