//! The timeline of one mission or night: deaths and breaks above it, and rounds below.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::ViewerScreen;
use crate::content::Side;
use crate::game::{Landmark, Mark};
use crate::ui::gfx::palette::{EMPTY, FIRE, GOLD, HURT, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Row, centred, inset};

const KNOB: f32 = 11.0;
/// How near a mark the pointer must be to mean it.
const REACH: f32 = 9.0;
const MARKS_LISTED: usize = 8;

/// Its icon, the icon's size, and its colour. An investigator's death is the larger.
fn sign(landmark: Landmark) -> (&'static str, f32, Color) {
    match landmark {
        Landmark::Round(_) => ("hourglass", 0.0, MUTED),
        Landmark::Contact => ("threat", 17.0, FIRE),
        Landmark::Death(Side::Monsters, _) => ("skull", 14.0, MONSTER),
        Landmark::Death(Side::Squad, _) => ("skull", 22.0, HURT),
        Landmark::Break => ("broken", 20.0, SANITY),
    }
}

impl ViewerScreen {
    pub(super) fn moment_at(&self, x: f32) -> usize {
        let track = self.track();
        (((x - track.x) / track.w).clamp(0.0, 1.0) * self.deck.part().steps() as f32).round() as usize
    }

    /// A click on a mark means that mark's very moment.
    pub(super) fn moment_meant(&self, point: Vec2) -> usize {
        let gap = |mark: &&Mark| (self.x_of(mark.moment) - point.x).abs();
        let nearest = self.marks_near(point).into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.map_or_else(|| self.moment_at(point.x), |mark| mark.moment)
    }

    pub(super) fn draw_timeline(&mut self, canvas: &mut Canvas) {
        let (track, (_, now)) = (self.track(), self.deck.place());
        let (is_pointed, knob) = (self.hotspots.block(self.places.timeline), vec2(self.x_of(now), track.center().y));
        canvas.rect(inset(track, -1.5), INK);
        canvas.rect(track, EMPTY);
        canvas.rect(Rect { w: knob.x - track.x, ..track }, GOLD.with_alpha(0.85));
        let tick = |canvas: &mut Canvas, x: f32, (above, below): (f32, f32), colour| {
            canvas.line(&[vec2(x, track.y - above), vec2(x, track.bottom() + below)], 1.5, colour);
        };
        if self.deck.take().is_none() {
            (0..=self.deck.part().steps()).for_each(|moment| tick(canvas, self.x_of(moment), (2.0, 5.0), MUTED));
        }
        let mut marks: Vec<_> = self.marks().collect();
        marks.sort_by(|a, b| sign(a.landmark).1.total_cmp(&sign(b.landmark).1));
        let mut free_from = f32::MIN;
        for mark in marks {
            let (x, (icon, side, colour)) = (self.x_of(mark.moment), sign(mark.landmark));
            if let Landmark::Round(round) = mark.landmark {
                tick(canvas, x, (1.0, 6.0), colour);
                if x >= free_from {
                    let at = vec2(x, track.bottom() + 16.0);
                    free_from =
                        x + 8.0 + canvas.text(&round.to_string(), at, Anchor::Centre, Face::Sans.at(14.0, colour));
                }
            } else {
                let centre = vec2(x, track.y - 7.0 - side / 2.0);
                tick(canvas, x, (6.0, 0.0), colour);
                canvas.disc(centre, side * 0.55, INK, INK, 1.0);
                canvas.icon(icon, centre, side, colour);
            }
        }
        canvas.diamond(knob, KNOB, false);
        canvas.diamond(knob, if is_pointed { KNOB } else { KNOB - 4.0 }, true);
        if is_pointed {
            let (pointer, steps) = (self.hotspots.pointer, self.deck.part().steps());
            let (moment, near) = (self.moment_meant(pointer), self.marks_near(pointer));
            let mut rows = vec![Row::Title(format!("Step {moment} of {steps}"), GOLD, "Drag".to_owned())];
            rows.extend(near.into_iter().take(MARKS_LISTED).map(|mark| {
                let (icon, _, colour) = sign(mark.landmark);
                Row::Noted(icon.to_owned(), mark.text.clone(), colour)
            }));
            tick(canvas, self.x_of(moment), (4.0, 4.0), TEXT);
            self.hotspots.tip(centred(vec2(pointer.x, track.y), vec2(1.0, 60.0)), Card(rows));
        }
    }

    fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.deck.take().into_iter().flat_map(|take| take.marks(self.deck.is_unveiled()))
    }

    /// Those on the pointer's side of the track.
    fn marks_near(&self, point: Vec2) -> Vec<&Mark> {
        let track = self.track();
        let is_on_side = |mark: &Mark| match mark.landmark {
            Landmark::Round(_) => point.y > track.bottom() + 4.0,
            _ => point.y < track.y - 4.0,
        };
        self.marks().filter(|mark| is_on_side(mark) && (self.x_of(mark.moment) - point.x).abs() <= REACH).collect()
    }

    fn track(&self) -> Rect {
        let room = self.places.timeline;
        Rect::new(room.x + KNOB + 4.0, room.y + 31.0, room.w - 2.0 * KNOB - 8.0, 6.0)
    }

    fn x_of(&self, moment: usize) -> f32 {
        self.track().x + self.track().w * moment as f32 / self.deck.part().steps().max(1) as f32
    }
}
