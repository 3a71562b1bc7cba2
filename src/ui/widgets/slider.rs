//! A value from 0 to 1. Its changes come as [`Heard::Slid`](super::Heard::Slid).

use macroquad::math::{Rect, vec2};

use super::hotspots::Kind;
use super::{Hotspots, inset};
use crate::ui::gfx::palette::{EMPTY, GOLD, INK, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};

const KNOB: f32 = 12.0;
const NUMBER_ROOM: f32 = 52.0;

fn track(rect: Rect) -> Rect {
    Rect::new(rect.x + KNOB, rect.center().y - 3.0, rect.w - 2.0 * KNOB - NUMBER_ROOM, 6.0)
}

pub(super) fn value_at(rect: Rect, x: f32) -> f32 {
    ((x - track(rect).x) / track(rect).w).clamp(0.0, 1.0)
}

impl<A: Copy + PartialEq> Hotspots<A> {
    pub fn slider(&mut self, canvas: &mut Canvas, rect: Rect, value: f32, action: A) {
        let (is_pointed, track) = (self.add_kind(rect, action, Kind::Slider(value)), track(rect));
        canvas.rect(inset(track, -1.5), INK);
        canvas.rect(track, EMPTY);
        canvas.rect(Rect { w: track.w * value, ..track }, GOLD);
        let knob = vec2(track.x + track.w * value, track.center().y);
        canvas.diamond(knob, KNOB, false);
        canvas.diamond(knob, if is_pointed { KNOB } else { KNOB - 4.0 }, true);
        let number = vec2(rect.right() - 6.0, knob.y);
        canvas.text(&format!("{:.0}%", value * 100.0), number, Anchor::Right, Face::Sans.at(15.0, TEXT));
    }
}
