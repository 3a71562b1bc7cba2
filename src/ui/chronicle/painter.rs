//! All that one frame is drawn from, and the small pieces that its pages share.

use macroquad::math::{Rect, vec2};

use super::offers::Offer;
use super::{Action, Choices};
use crate::chronicle::{Chronicle, ChronicleSetup};
use crate::content::{Archetype, Content, Id};
use crate::game::ChronicleSession;
use crate::ui::bestiary::KnownMonsters;
use crate::ui::gfx::palette::{FRAME, GOLD, HURT, MUTED};
use crate::ui::gfx::{Anchor, Canvas, Face, Paint};
use crate::ui::widgets::{Card, Hotspots, Look};

pub const MARGIN: f32 = 10.0;
pub const BAR_HEIGHT: f32 = 52.0;
pub const ROSTER_HEIGHT: f32 = 84.0;

pub struct PagePainter<'a> {
    pub canvas: &'a mut Canvas,
    pub hotspots: &'a mut Hotspots<Action>,
    pub session: &'a ChronicleSession,
    pub setup: &'a ChronicleSetup,
    pub chronicle: &'a Chronicle,
    pub content: &'a Content,
    pub known_monsters: &'a KnownMonsters,
    pub choices: Choices,
    pub bounds: Rect,
    looks: usize,
}

impl<'a> PagePainter<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        hotspots: &'a mut Hotspots<Action>,
        session: &'a ChronicleSession,
        known_monsters: &'a KnownMonsters,
        choices: Choices,
    ) -> Self {
        let (setup, chronicle, bounds) = (session.setup(), session.chronicle(), canvas.bounds());
        Self {
            canvas,
            hotspots,
            session,
            setup,
            chronicle,
            content: setup.content(),
            known_monsters,
            choices,
            bounds,
            looks: 0,
        }
    }

    /// Between the bar and the roster.
    pub fn body(&self) -> Rect {
        let top = BAR_HEIGHT + 2.0 * MARGIN;
        Rect::new(MARGIN, top, self.bounds.w - 2.0 * MARGIN, self.bounds.h - top - ROSTER_HEIGHT - 2.0 * MARGIN)
    }

    /// Gives `rect` a tooltip, which the keyboard can reach too.
    pub fn explain(&mut self, rect: Rect, card: impl FnOnce(&Self) -> Card) {
        self.looks += 1;
        if self.hotspots.add(rect, Action::Look(self.looks)) {
            let card = card(self);
            self.hotspots.tip(rect, card);
        }
    }

    pub fn heading(&mut self, text: &str, rect: Rect) {
        let y = rect.y + 11.0;
        let used = self.canvas.text_within(text, vec2(rect.x, y), Anchor::Left, Face::Serif.at(19.0, MUTED), rect.w);
        self.canvas.line(&[vec2(rect.x + used + 8.0, y + 2.0), vec2(rect.right(), y + 2.0)], 1.0, FRAME);
    }

    pub fn figure(&mut self, kind: Id<Archetype>, rect: Rect, paint: Paint) {
        let name = self.canvas.figure(self.content, kind);
        self.canvas.sprite(&name, rect, paint);
    }

    /// With its price, and dimmed with the reason if it would be refused.
    pub fn draw_offer(&mut self, rect: Rect, offer: &Offer) {
        let &Offer { order, colour, price, denial, .. } = offer;
        let is_pointed = self.hotspots.add(rect, Action::Order(order));
        let look = if denial.is_some() { Look::Disabled } else { Look::of(false, is_pointed) };
        self.canvas.panel(rect, look);
        let (y, tint) = (rect.center().y, if denial.is_some() { look.text() } else { colour });
        self.canvas.icon(&offer.icon, vec2(rect.x + 22.0, y), 24.0, tint);

        let used = price.map_or(0.0, |price| {
            let style = Face::SansBold.at(15.0, if price > self.chronicle.funds { HURT } else { GOLD });
            self.canvas.text(&format!("${price}"), vec2(rect.right() - 12.0, y), Anchor::Right, style)
        });
        self.canvas.text_within(
            &offer.label,
            vec2(rect.x + 42.0, y),
            Anchor::Left,
            Face::Serif.at(19.0, look.text()),
            rect.w - used - 60.0,
        );
        if is_pointed {
            // To one side, so that it hides no other offer.
            let beside = Rect::new(rect.x - Card::WIDTH - 8.0, rect.y - 10.0, Card::WIDTH, 0.0);
            self.hotspots.tip(if beside.x > 0.0 { beside } else { rect }, offer.card.clone());
        }
    }
}
