//! The review's side of the viewer: its progress, and then the turning points, one at a time.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::reviews::{Finding, MissionReview};
use super::transport::Way;
use super::{Action, Pane, ViewerScreen};
use crate::content::Side;
use crate::review::MOST_POINTS;
use crate::rules::observe;
use crate::ui::battle::{Framing, Preview};
use crate::ui::gfx::palette::{EMPTY, GOLD, GOOD, HURT, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Look, columns, cut, inset};

const LINE: f32 = 19.0;
const BUTTON: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    /// A turning point, by its place.
    Choose(usize),
    Next(Way),
    TryAgain,
    ShowMe,
}

impl ViewerScreen {
    pub(super) fn review(&self) -> Option<&MissionReview> {
        self.reviews.of(self.transport.place().0)
    }

    pub(super) fn open_review(&mut self) {
        if self.transport.battle_replay().is_none() {
            return self.say("Choose a mission to review.");
        }
        self.pane = Pane::Review;
        self.reviews.start(&self.transport.replay, self.transport.place().0);
    }

    /// Says whether there is anything new to show. A review that is waited for opens on its first turning point.
    pub(super) fn poll_review(&mut self) -> bool {
        let (was_done, has_news) = (self.review().is_some(), self.reviews.poll());
        if !was_done && self.pane == Pane::Review && !self.transport.is_playing() && !self.is_asking {
            self.act_on_review(ReviewAction::Choose(0));
        }
        has_news
    }

    pub(super) fn act_on_review(&mut self, action: ReviewAction) {
        let Some(review) = self.reviews.of_mut(self.transport.place().0).filter(|it| !it.findings.is_empty()) else {
            return;
        };
        let count = review.findings.len();
        match action {
            ReviewAction::Choose(place) => review.chosen = place.min(count - 1),
            ReviewAction::Next(Way::On) => review.chosen = (review.chosen + 1) % count,
            ReviewAction::Next(Way::Back) => review.chosen = (review.chosen + count - 1) % count,
            ReviewAction::ShowMe => review.findings[review.chosen].is_shown ^= true,
            ReviewAction::TryAgain => self.is_asking = true,
        }
        self.transport.seek(review.findings[review.chosen].point.moment);
        (self.pane, self.settled) = (Pane::Review, None);
    }

    /// Coming to a turning point by any way chooses it. Gives the order that is to be drawn there.
    pub(super) fn settle_review(&mut self) -> Preview {
        let (part, moment) = self.transport.place();
        let is_shown = self.pane == Pane::Review && !self.transport.is_playing() && !self.transport.is_busy();
        let (Some(review), Some(mission)) = (self.reviews.of_mut(part), self.transport.battle_replay()) else {
            return Preview::default();
        };
        let Some(place) = review.findings.iter().position(|it| it.point.moment == moment).filter(|_| is_shown) else {
            return Preview::default();
        };
        review.chosen = place;
        let (Finding { point, is_shown, .. }, truth) = (&review.findings[place], mission.at(moment));
        let view = observe(mission.mission(), &truth, Side::Squad);
        Preview::of_command(&view, if *is_shown { &point.better } else { &point.played })
    }

    pub(super) fn look_at_order(&mut self, preview: &Preview) {
        if let Some((cell, (_, camera))) = preview.pointed.zip(self.camera.as_mut())
            && !camera.shows_well(cell)
        {
            camera.look_at(Some((cell, Framing::Centre)));
        }
    }

    pub(super) fn draw_review(&mut self, canvas: &mut Canvas, mut room: Rect) {
        let part = self.transport.place().0;
        let Some(review) = self.reviews.of(part) else {
            return match self.reviews.failure(part) {
                Some(why) => write(canvas, &mut room, &format!("There is no review: {why}."), HURT),
                None => draw_progress(canvas, room, self.reviews.percent(part).unwrap_or(0)),
            };
        };
        let Some(finding) = review.finding() else {
            heading(canvas, &mut room, "No turning point");
            let text = "By what the squad could know, no one order gave away a tenth of its chance.";
            return write(canvas, &mut room, text, TEXT);
        };
        let chips = columns(cut(&mut room, 30.0, 4.0), MOST_POINTS);
        for (rect, (place, other)) in chips.zip(review.findings.iter().enumerate()) {
            let is_pointed = self.hotspots.add(rect, Action::Review(ReviewAction::Choose(place)));
            canvas.button(
                rect,
                &format!("−{}", other.point.loss_percent),
                Look::of(place == review.chosen, is_pointed),
            );
            if is_pointed {
                self.hotspots.tip(rect, other.card());
            }
        }
        heading(canvas, &mut room, &finding.title());
        write(canvas, &mut room, &format!("Played: {}.", finding.played), TEXT);
        let buttons = [
            (
                "Try again from here",
                ReviewAction::TryAgain,
                "T",
                "Plays on from just before this order, as a new game.",
            ),
            (
                if finding.is_shown { "Hide it" } else { "Show me" },
                ReviewAction::ShowMe,
                "I",
                "The expert's order here.",
            ),
        ];
        let row = cut(&mut room, BUTTON, 6.0);
        let rects = [Rect { w: row.w - 108.0, ..row }, Rect { x: row.right() - 100.0, w: 100.0, ..row }];
        for (rect, (label, action, key, text)) in rects.into_iter().zip(buttons) {
            if self.hotspots.button(canvas, rect, label, Action::Review(action)) && !finding.is_shown {
                self.hotspots.tip(rect, Card::note(label, key, text));
            }
        }
        if finding.is_shown {
            write(canvas, &mut room, &format!("Better: {}.", finding.better), GOOD);
        }
        if room.h >= 3.0 * LINE {
            let text =
                "Points are the wins in 100 that the expert's order would have added, by what the squad could know.";
            write(canvas, &mut Rect { y: room.bottom() - 3.0 * LINE, ..room }, text, MUTED);
        }
    }
}

impl Finding {
    fn title(&self) -> String {
        format!("Round {}: {} points lost", self.point.round, self.point.loss_percent)
    }

    pub(super) fn card(&self) -> Card {
        Card::note(&self.title(), "N", &format!("Played: {}.", self.played))
    }
}

fn draw_progress(canvas: &mut Canvas, mut room: Rect, percent: usize) {
    heading(canvas, &mut room, &format!("Reviewing… {percent}%"));
    let bar = cut(&mut room, 10.0, 12.0);
    canvas.rect(inset(bar, -1.5), INK);
    canvas.rect(bar, EMPTY);
    canvas.rect(Rect { w: bar.w * percent as f32 / 100.0, ..bar }, GOLD);
    write(
        canvas,
        &mut room,
        "Each turn is being played out many times, with other dice. You can watch meanwhile.",
        MUTED,
    );
}

fn heading(canvas: &mut Canvas, room: &mut Rect, text: &str) {
    let row = cut(room, 28.0, 2.0);
    canvas.text_within(text, vec2(row.x, row.center().y), Anchor::Left, Face::Serif.at(22.0, GOLD), row.w);
}

fn write(canvas: &mut Canvas, room: &mut Rect, text: &str, colour: Color) {
    let used = canvas.paragraph(text, Rect { h: 3.0 * LINE + 1.0, ..*room }, Face::Sans.at(14.0, colour), LINE);
    cut(room, used, 8.0);
}
