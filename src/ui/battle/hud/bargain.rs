//! The Sleeper's offer: each gift with its marks, and what those would come to.

use macroquad::math::{Rect, vec2};

use super::Panels;
use super::dialogs::{BUTTON, slot};
use crate::content::{Id, Status};
use crate::narration::town::mark_terms;
use crate::ui::battle::play::Action;
use crate::ui::gfx::palette::{HURT, ICHOR, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Look, columns, cut, inset};

const FIGURE_WIDTH: f32 = 150.0;

impl Panels<'_> {
    pub(super) fn draw_bargain(&mut self) {
        let Some(bargain) = self.view.open_bargain() else { return };
        let (content, offer) = (self.view.content(), bargain.offer);
        let mut space = self.dialog(&offer.speaker, ICHOR, vec2(860.0, 578.0));
        let voice = cut(&mut space, 52.0, 6.0);
        self.canvas.paragraph(&format!("“{}”", offer.text), voice, Face::Italic.at(22.0, TEXT), 25.0);
        let height = space.h - BUTTON - 74.0;
        let row = cut(&mut space, height, 8.0);

        let figure = Rect::new(row.x - 6.0, row.y + 16.0, FIGURE_WIDTH, FIGURE_WIDTH * 1.25);
        self.canvas.glow(figure.center(), vec2(110.0, 130.0), ICHOR.with_alpha(0.25));
        let picture = self.canvas.figure(content, bargain.to.identity.kind);
        self.canvas.sprite(&picture, figure, Paint::PLAIN);
        let under = |down| vec2(figure.center().x, figure.bottom() + down);
        self.canvas.text_within(
            &self.view.kind(bargain.to).name,
            under(12.0),
            Anchor::Centre,
            Face::Serif.at(21.0, TEXT),
            figure.w,
        );
        self.canvas.text(
            &format!("Marks so far: {}", bargain.marks),
            under(34.0),
            Anchor::Centre,
            Face::Sans.at(14.0, MUTED),
        );

        let gifts = Rect { x: row.x + FIGURE_WIDTH, w: row.w - FIGURE_WIDTH, ..row };
        for (place, (rect, gift)) in columns(gifts, offer.gifts.len()).zip(bargain.gifts()).enumerate() {
            self.draw_gift(rect, place, gift, bargain.marks);
        }
        self.canvas.paragraph(&mark_terms(content), Rect { h: 58.0, ..space }, Face::Sans.at(14.0, MUTED), 18.0);
        self.button(slot(space, 0, 2), "Look at the board first", Action::Back);
        self.button(slot(space, 1, 2), &format!("Refuse ({})", offer.gifts.len() + 1), Action::Slot(offer.gifts.len()));
    }

    fn draw_gift(&mut self, rect: Rect, place: usize, gift: Id<Status>, borne: i32) {
        let (content, is_pointed) = (self.view.content(), self.hotspots.add(rect, Action::Slot(place)));
        let status = &content.statuses[gift];
        self.canvas.panel(rect, Look::of(is_pointed, false));
        let mut space = inset(rect, 16.0);
        self.canvas.text(
            &(place + 1).to_string(),
            space.point() + vec2(0.0, 4.0),
            Anchor::Left,
            Face::SansBold.at(14.0, MUTED),
        );
        self.canvas.icon(content.status_icon_of(gift), cut(&mut space, 52.0, 2.0).center(), 48.0, ICHOR);
        let name = cut(&mut space, 30.0, 4.0);
        self.canvas.text_within(&status.name, name.center(), Anchor::Centre, Face::Serif.at(26.0, TEXT), name.w);
        let used =
            self.canvas.paragraph(&status.text, Rect { h: space.h - 26.0, ..space }, Face::Sans.at(15.0, TEXT), 19.0);
        cut(&mut space, used, 8.0);
        let Some(terms) = &status.bargain else { return };
        if space.h >= 46.0 {
            self.canvas.paragraph(&terms.mark, Rect { h: space.h - 26.0, ..space }, Face::Italic.at(17.0, MUTED), 19.0);
        }
        let rules = content.chronicle_rules.as_ref().and_then(|rules| rules.sleepers.as_ref());
        let turns = rules.is_some_and(|rules| rules.marks.reaches_limit(borne, terms.marks));
        let plural = if terms.marks == 1 { "" } else { "s" };
        let price = format!("{} mark{plural}{}", terms.marks, if turns { ": they would go over" } else { "" });
        let (y, colour) = (rect.bottom() - 24.0, if turns { HURT } else { ICHOR });
        self.canvas.icon("mark", vec2(space.x + 10.0, y), 20.0, colour);
        self.canvas.text_within(
            &price,
            vec2(space.x + 28.0, y),
            Anchor::Left,
            Face::SansBold.at(14.0, colour),
            space.w - 28.0,
        );
    }
}
