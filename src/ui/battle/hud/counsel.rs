//! The expert's advice, over the bar, and the question that comes before it in a chronicle.

use macroquad::math::{Rect, vec2};

use super::{MARGIN, Panels, ROSTER_WIDTH};
use crate::analysis::{Fate, TurnCost};
use crate::dice::Odds;
use crate::ui::battle::play::{Action, Advice, Counsel};
use crate::ui::battle::wording::{Detail, cost_parts};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::settings::Binding;
use crate::ui::widgets::{Card, Look, Tag, TagPart};

pub const COUNSEL_HEIGHT: f32 = 70.0;
const WIDEST: f32 = 720.0;
const BUTTON_WIDTH: f32 = 112.0;

impl Panels<'_> {
    pub(super) fn counsel_rect(&self) -> Option<Rect> {
        // A card has its place over the log.
        let beside = if self.log_width().is_some() { Card::WIDTH } else { ROSTER_WIDTH };
        let (left, right) = (beside + 2.0 * MARGIN, self.end_turn_rect().x - MARGIN);
        let width = (right - left).min(WIDEST);
        let rect =
            Rect::new((left + right - width) / 2.0, self.choices_top() - 8.0 - COUNSEL_HEIGHT, width, COUNSEL_HEIGHT);
        self.controller.counsel().map(|_| rect)
    }

    pub(super) fn draw_counsel(&mut self) {
        let Some((counsel, rect)) = self.controller.counsel().zip(self.counsel_rect()) else { return };
        self.hotspots.block(rect);
        self.canvas.panel(rect, Look::Chosen);
        let (text, colour) = match counsel {
            Counsel::Given(advice) => return self.draw_advice(advice, rect),
            Counsel::Thinking(_) => ("The expert is thinking…", TEXT),
            Counsel::Failed => ("The expert has no answer here.", HURT),
        };
        self.canvas.text(text, rect.center(), Anchor::Centre, Face::Italic.at(21.0, colour));
    }

    fn draw_advice(&mut self, advice: &Advice, rect: Rect) {
        let button = Rect::new(rect.right() - BUTTON_WIDTH - 12.0, rect.center().y - 20.0, BUTTON_WIDTH, 40.0);
        let (key, is_pointed) = (self.key(Binding::Counsel), self.hotspots.add(button, Action::Counsel));
        self.canvas.main_button(button, "Do it", &key, is_pointed);
        if is_pointed {
            self.hotspots.tip(button, Card::note("Give this order", &key, "Or give your own. Esc puts it away."));
        }
        self.canvas.icon("counsel", vec2(rect.x + 24.0, rect.center().y), 26.0, GOLD);
        let (left, style) = (rect.x + 44.0, Face::Sans.at(15.0, TEXT));
        let room = button.x - 10.0 - left;
        let rows = self.canvas.wrap(&advice.words, style, room, 2).len() + usize::from(advice.costs.is_some());
        let top = rect.center().y - 9.5 * rows as f32;
        let used = self.canvas.paragraph(&advice.words, Rect::new(left, top, room, 38.0), style, 19.0);
        let forms = advice.costs.iter().flat_map(|[now, after]| savings(now, after));
        if let Some(tag) = Tag::fitting(forms, self.canvas.glyphs(), room) {
            tag.draw_at(self.canvas, vec2(left, top + used + 11.0), Anchor::Left);
        }
    }

    pub(super) fn draw_counsel_question(&mut self) {
        let body = self.dialog("Take counsel?", GOLD, vec2(560.0, 250.0));
        self.line(body, 10.0, "The expert will show the order that it would give.", TEXT);
        self.line(body, 40.0, "This chronicle will then stay off the ladder, for good.", HURT);
        self.line(body, 64.0, "A review after each mission costs nothing.", MUTED);
        self.hotspots.answers(self.canvas, body, ("Play on alone", Action::Back), ("Take counsel", Action::Confirm));
    }
}

/// The turn's cost now beside its cost after the order, from the fullest form to the smallest.
fn savings(now: &TurnCost, after: &TurnCost) -> Vec<Tag> {
    let text = |text: &str, colour| TagPart::Text(text.to_owned(), colour);
    let worst = |cost: &TurnCost, fate| {
        let fates = cost.losses.iter().flat_map(|loss| &loss.fates);
        fates.filter(|(own, _)| *own == fate).map(|&(_, odds)| odds).max().unwrap_or(Odds(0))
    };
    let mut fates = Fate::ALL.into_iter().map(|fate| (fate, worst(now, fate), worst(after, fate)));
    let fate = fates.find(|(_, was, is)| was.percent() != is.percent()).map(|(fate, was, is)| {
        text(&format!("{} {}→{}%", fate.word(), was.percent(), is.percent()), if is < was { GOOD } else { HURT })
    });
    let label = match now.total == after.total {
        true if now.total.is_nothing() => "The turn costs nothing",
        true => "The turn still costs",
        false => "The turn's cost",
    };
    let form = |(label, detail): (&str, Detail)| {
        let mut parts = vec![text(label, MUTED), TagPart::Space];
        parts.extend(cost_parts(after.total, Some(now.total), after.is_guess, detail));
        parts.extend(fate.iter().flat_map(|fate| [TagPart::Space, fate.clone()]));
        Tag::bare(parts)
    };
    [(label, Detail::Full), (label, Detail::Short), ("Cost", Detail::Short), ("", Detail::Bare)].map(form).into()
}
