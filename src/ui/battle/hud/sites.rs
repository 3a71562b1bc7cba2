//! The dialogs of a point of interest: its choices with their prices, and then what came of one.

use macroquad::math::{Rect, vec2};

use super::Panels;
use crate::narration::outcomes_in_words;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::TEXT;
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::Choice;

const WIDTH: f32 = 680.0;
const MOST_LINES: usize = 16;

impl Panels<'_> {
    pub(super) fn draw_site(&mut self, index: usize) {
        let Some(find) = self.view.finds().find(|find| find.index == index) else { return };
        let (content, site) = (self.view.content(), &self.view.content().sites[find.kind]);
        let offers = self.view.offers(find.kind).into_iter().map(|choice| &site.choices[choice]);
        let choices = offers.enumerate().map(|(place, choice)| Choice {
            label: choice.label.clone(),
            terms: outcomes_in_words(self.view, &choice.outcomes),
            action: Action::Slot(place),
            is_open: true,
        });
        let (place, foot) = self.hotspots.question(self.canvas, &site.name, &site.text, &choices.collect::<Vec<_>>());
        self.canvas.sprite(&self.canvas.site_figure(content, find.kind), place, Paint::PLAIN);
        self.buttons(foot, &[("Leave it for now", Action::Back)]);
    }

    /// The log since the last order, at a width that cuts nothing short.
    pub(super) fn draw_site_result(&mut self) {
        let news = self.controller.playback.news();
        let Some((story, results)) = news.split_first() else { return };
        let story: String = story.iter().map(|(_, text)| text.as_str()).collect();
        let rows = results.len().min(MOST_LINES) as f32;
        let body = self.dialog("", TEXT, vec2(WIDTH, 170.0 + 20.0 * rows));
        self.canvas.text_within(
            &story,
            vec2(body.center().x, body.y - 30.0),
            Anchor::Centre,
            Face::Italic.at(22.0, TEXT),
            body.w,
        );
        self.draw_log(Rect { y: body.y + 6.0, h: 20.0 * rows + 1.0, ..body }, &mut 0);
        self.buttons(body, &[("Go on", Action::Back)]);
    }
}
