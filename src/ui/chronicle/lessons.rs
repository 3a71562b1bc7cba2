//! The first night's lessons. Each leaves one part of the town lit.

use macroquad::math::{Rect, vec2};

use super::dialogs::bottom;
use super::map::CASE_WIDTH;
use super::painter::{BAR_HEIGHT, MARGIN, PagePainter, ROSTER_HEIGHT};
use super::{Action, Page};
use crate::content::TownPart;
use crate::ui::gfx::palette::{GOLD, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::widgets::{Look, centred, corners, cut, inset};

const CARD_WIDTH: f32 = 336.0;
const LINE: f32 = 19.0;

impl PagePainter<'_> {
    pub(super) fn draw_lesson(&mut self, place: usize) {
        let lessons = &self.setup.rules().lessons;
        let Some(lesson) = lessons.get(place) else { return };
        let (body, bounds) = (self.body(), self.bounds);
        let (map, terms) = (
            Rect { w: body.w - CASE_WIDTH - 8.0, ..body },
            Rect { x: body.right() - CASE_WIDTH, w: CASE_WIDTH, ..body },
        );
        let lit = match lesson.at {
            TownPart::Cases => map,
            TownPart::Terms => terms,
            TownPart::Awakening => Rect::new(408.0, MARGIN, bounds.w - 408.0 - 272.0, BAR_HEIGHT),
            TownPart::Funds => Rect::new(bounds.w - 202.0, MARGIN, 96.0, BAR_HEIGHT),
            TownPart::Roster => Rect::new(MARGIN, bounds.h - MARGIN - ROSTER_HEIGHT, body.w, ROSTER_HEIGHT),
        };
        self.hotspots.trap();
        let around = [
            Rect { h: lit.y, ..bounds },
            Rect { y: lit.bottom(), h: bounds.h - lit.bottom(), ..bounds },
            Rect { x: 0.0, w: lit.x, ..lit },
            Rect { x: lit.right(), w: bounds.w - lit.right(), ..lit },
        ];
        for rect in around {
            self.canvas.rect(rect, INK.with_alpha(0.7));
        }
        let frame = corners(lit);
        self.canvas.line(&[frame[0], frame[1], frame[2], frame[3], frame[0]], 2.0, GOLD);

        let style = Face::Sans.at(15.0, TEXT);
        let rows = self.canvas.wrap(&lesson.text, style, CARD_WIDTH - 32.0, 14).len();
        let card = centred(
            if lesson.at == TownPart::Cases { terms } else { map }.center(),
            vec2(CARD_WIDTH, 126.0 + LINE * rows as f32),
        );
        self.canvas.rect(inset(card, 3.0), INK);
        self.canvas.panel(card, Look::Plain);
        let mut space = inset(card, 16.0);
        let title = cut(&mut space, 30.0, 4.0);
        let at = |x| vec2(x, title.center().y);
        self.canvas.text_within(&lesson.title, at(title.x), Anchor::Left, Face::Serif.at(25.0, GOLD), title.w - 44.0);
        self.canvas.text(
            &format!("{}/{}", place + 1, lessons.len()),
            at(title.right()),
            Anchor::Right,
            Face::Sans.at(14.0, MUTED),
        );
        self.canvas.paragraph(&lesson.text, Rect { h: space.h - 52.0, ..space }, style, LINE);
        self.hotspots.answers(self.canvas, bottom(space), ("Skip", Action::Page(Page::Map)), ("Next", Action::Close));
    }
}
