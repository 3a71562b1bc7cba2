//! The graph of the squad's chances, over the timeline and along the same steps, and the turning points on both.

use macroquad::math::{Rect, Vec2, vec2};

use super::review_pane::ReviewAction;
use super::{Action, ViewerScreen};
use crate::content::Side;
use crate::ui::gfx::palette::{EMPTY, GOOD, HURT, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Canvas, Face};
use crate::ui::widgets::{Card, Look, centred};

const CHIP: Vec2 = vec2(44.0, 22.0);

impl ViewerScreen {
    pub(super) fn draw_chances(&mut self, canvas: &mut Canvas) {
        let (Some(area), Some(review)) = (self.places.graph, self.reviews.of(self.transport.place().0)) else { return };
        let Some(mission) = self.transport.battle_replay() else { return };
        let plot = Rect { x: self.x_of(0), w: self.x_of(mission.steps().max(1)) - self.x_of(0), ..area };
        let at = |moment, percent: i32| vec2(self.x_of(moment), plot.bottom() - plot.h * percent as f32 / 100.0);
        let caption = match (review.has_secrets, mission.start().hunt.is_some()) {
            (false, _) => "How often the computer's skilled squad wins from each turn",
            (true, false) => "How often the computer's skilled squad beats what had been seen",
            (true, true) => "How often the computer's skilled squad wins the fight in hand",
        };
        let left = self.places.bottom.x + 14.0;
        canvas.paragraph(
            caption,
            Rect::new(left, plot.y, plot.x - left - 52.0, plot.h + 12.0),
            Face::Sans.at(14.0, TEXT),
            18.0,
        );
        canvas.rect(plot, INK.with_alpha(0.7));
        for percent in [0, 50, 100] {
            let y = at(0, percent).y;
            canvas.line(&[vec2(plot.x, y), vec2(plot.right(), y)], 1.0, EMPTY);
            canvas.text(&format!("{percent}%"), vec2(plot.x - 6.0, y), Anchor::Right, Face::Sans.at(14.0, MUTED));
        }
        let mut points: Vec<_> = review.turns.iter().map(|turn| at(turn.moment, turn.percent)).collect();
        points.extend(mission.ending.map(|it| at(mission.steps(), if it.winner() == Side::Squad { 100 } else { 0 })));
        for pair in points.windows(2) {
            let feet = [pair[1], pair[0]].map(|point| vec2(point.x, plot.bottom()));
            canvas.fill(&[pair[0], pair[1], feet[0], feet[1]], GOOD.with_alpha(0.16));
        }
        canvas.line(&points, 2.0, GOOD);
        for &point in &points[..review.turns.len()] {
            canvas.disc(point, 3.0, GOOD, INK, 1.0);
        }
        let now = self.x_of(self.transport.place().1);
        canvas.line(&[vec2(now, plot.y), vec2(now, plot.bottom())], 1.5, TEXT);

        let pointer = self.hotspots.pointer;
        let gap = |moment| (self.x_of(moment) - pointer.x).abs();
        let nearest = review.turns.iter().min_by(|a, b| gap(a.moment).total_cmp(&gap(b.moment)));
        if let Some((turn, spot)) = nearest.map(|turn| (turn, at(turn.moment, turn.percent)))
            && plot.contains(pointer)
            && self.hotspots.add(plot, Action::Seek(turn.moment))
        {
            canvas.disc(spot, 5.5, TEXT, INK, 1.5);
            let text = format!("The skilled squad wins {}% of games played on from here.", turn.percent);
            self.hotspots
                .tip(Rect { x: spot.x, w: 1.0, ..plot }, Card::note(&format!("Round {}", turn.round), "", &text));
        }
        let mut free_from = plot.x;
        for (place, finding) in review.findings.iter().enumerate() {
            let x = self.x_of(finding.point.moment);
            // Each keeps clear of the one before, and leaves room for those after.
            let last = plot.right() - (CHIP.x + 4.0) * (review.findings.len() - place - 1) as f32 - CHIP.x / 2.0;
            let chip =
                centred(vec2(x.max(free_from + CHIP.x / 2.0).min(last), plot.bottom() - CHIP.y / 2.0 - 3.0), CHIP);
            free_from = chip.right() + 4.0;
            canvas.line(&[chip.center(), vec2(x, plot.bottom() + 6.0), vec2(x, self.track().y)], 1.5, HURT);
            let is_pointed = self.hotspots.add(chip, Action::Review(ReviewAction::Choose(place)));
            canvas.panel(chip, Look::of(place == review.chosen, is_pointed));
            let loss = format!("−{}", finding.point.loss_percent);
            canvas.text(&loss, chip.center(), Anchor::Centre, Face::SansBold.at(14.0, HURT));
            if is_pointed {
                self.hotspots.tip(chip, finding.card());
            }
        }
    }

    /// They stay on the track whichever pane is open.
    pub(super) fn draw_turning_points(&self, canvas: &mut Canvas) {
        for finding in self.review().into_iter().flat_map(|review| &review.findings) {
            canvas.disc(vec2(self.x_of(finding.point.moment), self.track().center().y), 6.5, HURT, INK, 2.0);
        }
    }
}
