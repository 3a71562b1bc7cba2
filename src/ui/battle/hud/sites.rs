//! The dialogs of a point of interest: its choices with their prices, and then what came of one.

use macroquad::math::{Rect, vec2};

use super::Panels;
use crate::narration::outcomes_in_words;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::{GOLD, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::Look;

const WIDTH: f32 = 680.0;
const CHOICE: f32 = 80.0;
const MOST_LINES: usize = 16;

impl Panels<'_> {
    pub(super) fn draw_site(&mut self, index: usize) {
        let Some(find) = self.view.finds().find(|find| find.index == index) else { return };
        let (content, site) = (self.view.content(), &self.view.content().sites[find.kind]);
        let offers = self.view.offers(find.kind);
        let body = self.dialog(&site.name, GOLD, vec2(WIDTH, 284.0 + (CHOICE + 8.0) * offers.len() as f32));
        let picture = self.canvas.site_figure(content, find.kind);
        self.canvas.sprite(&picture, Rect::new(body.x + 6.0, body.y - 24.0, 128.0, 160.0), Paint::PLAIN);
        let story = Rect::new(body.x + 152.0, body.y + 23.0, body.w - 160.0, 104.0);
        self.canvas.paragraph(&site.text, story, Face::Italic.at(22.0, TEXT), 26.0);
        for (number, choice) in offers.into_iter().map(|choice| &site.choices[choice]).enumerate() {
            let rect = Rect { y: body.y + 134.0 + (CHOICE + 8.0) * number as f32, h: CHOICE, ..body };
            let look = Look::of(false, self.hotspots.add(rect, Action::Slot(number)));
            self.canvas.panel(rect, look);
            self.canvas.text(
                &(number + 1).to_string(),
                rect.point() + vec2(16.0, 22.0),
                Anchor::Left,
                Face::SansBold.at(14.0, MUTED),
            );
            self.canvas.text_within(
                &choice.label,
                rect.point() + vec2(38.0, 21.0),
                Anchor::Left,
                Face::Serif.at(22.0, GOLD),
                rect.w - 54.0,
            );
            let terms = outcomes_in_words(self.view, &choice.outcomes);
            let room = Rect::new(rect.x + 38.0, rect.y + 36.0, rect.w - 54.0, 36.0);
            self.canvas.paragraph(&terms, room, Face::Sans.at(14.0, TEXT), 18.0);
        }
        self.buttons(body, &[("Leave it for now", Action::Back)]);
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
