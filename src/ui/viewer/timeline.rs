//! The timeline of one mission or night: deaths and breaks above it, and rounds below.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::ViewerScreen;
use super::reviews::Finding;
use crate::content::Side;
use crate::replay::{MarkKind, TimelineMark};
use crate::ui::gfx::palette::{EMPTY, FIRE, GOLD, HURT, INK, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Row, centred, inset};

const KNOB: f32 = 11.0;
/// How near a mark the pointer must be to mean it.
const REACH: f32 = 9.0;
const MARKS_LISTED: usize = 8;

/// Its icon, the icon's size, and its colour. An investigator's death is the larger.
fn sign(kind: MarkKind) -> (&'static str, f32, Color) {
    match kind {
        MarkKind::Round(_) => ("hourglass", 0.0, MUTED),
        MarkKind::Contact => ("threat", 17.0, FIRE),
        MarkKind::Death(Side::Monsters, _) => ("skull", 14.0, MONSTER),
        MarkKind::Death(Side::Squad, _) => ("skull", 22.0, HURT),
        MarkKind::Break => ("broken", 20.0, SANITY),
    }
}

impl ViewerScreen {
    pub(super) fn moment_at(&self, x: f32) -> usize {
        let track = self.track();
        (((x - track.x) / track.w).clamp(0.0, 1.0) * self.transport.part().steps() as f32).round() as usize
    }

    /// A click on a mark means that mark's very moment.
    pub(super) fn moment_meant(&self, point: Vec2) -> usize {
        let gap = |moment: &usize| (self.x_of(*moment) - point.x).abs();
        let findings = self.findings_near(point).map(|finding| finding.point.moment);
        let moments = findings.chain(self.marks_near(point).into_iter().map(|mark| mark.moment));
        moments.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_else(|| self.moment_at(point.x))
    }

    pub(super) fn draw_timeline(&mut self, canvas: &mut Canvas) {
        let (track, (_, now)) = (self.track(), self.transport.place());
        let (is_pointed, knob) = (self.hotspots.block(self.places.timeline), vec2(self.x_of(now), track.center().y));
        canvas.rect(inset(track, -1.5), INK);
        canvas.rect(track, EMPTY);
        canvas.rect(Rect { w: knob.x - track.x, ..track }, GOLD.with_alpha(0.85));
        let tick = |canvas: &mut Canvas, x: f32, (above, below): (f32, f32), colour| {
            canvas.line(&[vec2(x, track.y - above), vec2(x, track.bottom() + below)], 1.5, colour);
        };
        if self.transport.battle_replay().is_none() {
            for moment in 0..=self.transport.part().steps() {
                tick(canvas, self.x_of(moment), (2.0, 5.0), MUTED);
            }
        }
        let mut marks: Vec<_> = self.marks().collect();
        marks.sort_by(|a, b| sign(a.kind).1.total_cmp(&sign(b.kind).1));
        let mut free_from = f32::MIN;
        for mark in marks {
            let (x, (icon, side, colour)) = (self.x_of(mark.moment), sign(mark.kind));
            if let MarkKind::Round(round) = mark.kind {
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
        self.draw_turning_points(canvas);
        canvas.diamond(knob, KNOB, false);
        canvas.diamond(knob, if is_pointed { KNOB } else { KNOB - 4.0 }, true);
        if is_pointed {
            let (pointer, steps) = (self.hotspots.pointer, self.transport.part().steps());
            let (moment, near) = (self.moment_meant(pointer), self.marks_near(pointer));
            let mut rows = vec![Row::Title(format!("Step {moment} of {steps}"), GOLD, "Drag".to_owned())];
            rows.extend(near.into_iter().take(MARKS_LISTED).map(|mark| {
                let (icon, _, colour) = sign(mark.kind);
                Row::Noted(icon.to_owned(), mark.text.clone(), colour)
            }));
            rows.extend(self.findings_near(pointer).map(|finding| {
                Row::Text(format!("{} points lost. Played: {}.", finding.point.loss_percent, finding.played), HURT)
            }));
            tick(canvas, self.x_of(moment), (4.0, 4.0), TEXT);
            self.hotspots.tip(centred(vec2(pointer.x, track.y), vec2(1.0, 60.0)), Card(rows));
        }
    }

    fn marks(&self) -> impl Iterator<Item = &TimelineMark> {
        self.transport
            .battle_replay()
            .into_iter()
            .flat_map(|battle_replay| battle_replay.marks(self.transport.is_unveiled()))
    }

    fn findings_near(&self, point: Vec2) -> impl Iterator<Item = &Finding> {
        let place = |finding: &Finding| vec2(self.x_of(finding.point.moment), self.track().center().y);
        self.review().into_iter().flat_map(|it| &it.findings).filter(move |it| place(it).distance(point) <= REACH)
    }

    /// Those on the pointer's side of the track.
    fn marks_near(&self, point: Vec2) -> Vec<&TimelineMark> {
        let track = self.track();
        let is_on_side = |mark: &TimelineMark| match mark.kind {
            MarkKind::Round(_) => point.y > track.bottom() + 4.0,
            _ => point.y < track.y - 4.0,
        };
        self.marks().filter(|mark| is_on_side(mark) && (self.x_of(mark.moment) - point.x).abs() <= REACH).collect()
    }

    pub(super) fn track(&self) -> Rect {
        let room = self.places.timeline;
        Rect::new(room.x + KNOB + 4.0, room.y + 31.0, room.w - 2.0 * KNOB - 8.0, 6.0)
    }

    pub(super) fn x_of(&self, moment: usize) -> f32 {
        self.track().x + self.track().w * moment as f32 / self.transport.part().steps().max(1) as f32
    }
}
