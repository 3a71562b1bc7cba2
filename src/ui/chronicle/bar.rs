//! The top edge: the night, the two pages, the Awakening, the portent and the funds.

use macroquad::math::{Rect, vec2};

use super::painter::{BAR_HEIGHT, MARGIN, PagePainter};
use super::{Action, Dialog, Page, cards};
use crate::ui::gfx::palette::{EMPTY, GOLD, HURT, ICHOR, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Card, Look, Row};

const TOOL: f32 = 42.0;
const GAP: f32 = 6.0;

impl PagePainter<'_> {
    pub(super) fn draw_bar(&mut self) {
        let night = Rect::new(MARGIN, MARGIN, 190.0, BAR_HEIGHT);
        self.canvas.panel(night, Look::Plain);
        let title = self.setup.title(self.chronicle.chapter);
        self.canvas.text_within(&title, night.center(), Anchor::Centre, Face::Serif.at(25.0, TEXT), night.w - 20.0);
        if self.hotspots.add(night, Action::Open(Dialog::News)) {
            let text = format!("Seed {}, {:?}. Click to read the news again.", self.setup.seed, self.setup.difficulty);
            self.hotspots.tip(night, Card::note(&title, "", &text));
        }
        let tabs = Rect::new(night.right() + GAP, MARGIN + 5.0, 196.0, TOOL);
        let pages = [("Cases", Page::Map), ("Squad", Page::Squad)];
        self.hotspots.options(
            self.canvas,
            tabs,
            &pages.map(|(name, page)| (name, Action::Page(page), self.choices.page == page)),
        );

        let tools = [
            ("menu", Action::Open(Dialog::Menu), Card::note("Menu", "Esc", "The chronicle is saved as you play.")),
            (
                "book",
                Action::Bestiary,
                Card::note("Bestiary", "", "Every monster that you have met: its habit and its counter."),
            ),
        ];
        let mut right = self.bounds.w - MARGIN;
        for (icon, action, card) in tools {
            let rect = Rect::new(right - TOOL, MARGIN + 5.0, TOOL, TOOL);
            self.hotspots.tool(self.canvas, rect, icon, action, card);
            right = rect.x - GAP;
        }
        let purse = Rect::new(right - 96.0, MARGIN, 96.0, BAR_HEIGHT);
        self.canvas.panel(purse, Look::Plain);
        self.canvas.text_within(
            &format!("${}", self.chronicle.funds),
            purse.center(),
            Anchor::Centre,
            Face::Serif.at(26.0, GOLD),
            purse.w - 14.0,
        );
        self.explain(purse, |sheet| {
            let mut card = Card::note("Funds", "", "Cases pay them. Rest, relics, spells and recruits take them.");
            let percent = sheet.setup.price_percent(sheet.chronicle);
            card.0
                .extend((percent != 100).then(|| Row::Text(format!("Prices stand at {percent}% of the usual."), HURT)));
            card
        });
        let portent_tile = Rect::new(purse.x - GAP - BAR_HEIGHT, MARGIN, BAR_HEIGHT, BAR_HEIGHT);
        if let Some((id, portent)) = self.chronicle.portent.map(|id| (id, &self.content.portents[id])) {
            self.canvas.panel(portent_tile, Look::Plain);
            self.canvas.icon(self.content.portent_icon_of(id), portent_tile.center(), 32.0, TEXT);
            self.explain(portent_tile, |_| {
                Card(vec![
                    Row::Title(portent.name.clone(), GOLD, "portent".to_owned()),
                    Row::Text(portent.text.clone(), TEXT),
                ])
            });
        }
        let mut end = portent_tile.x - GAP;
        if let Some(sleeper) = self.setup.sleeper(self.chronicle) {
            let rect = Rect { x: end - BAR_HEIGHT, ..portent_tile };
            let is_pointed = self.hotspots.add(rect, Action::Open(Dialog::Sleeper));
            self.canvas.panel(rect, Look::of(false, is_pointed));
            self.figure(sleeper.kind.id, Rect::new(rect.x + 7.0, rect.y + 2.0, 38.0, 47.5), Paint::PLAIN);
            if is_pointed {
                self.hotspots.tip(
                    rect,
                    Card::note(&sleeper.name, "", "What you know of it: its cult, its signs, and your lore."),
                );
            }
            end = rect.x - GAP;
        }
        self.draw_awakening(Rect::new(tabs.right() + GAP, MARGIN, end - tabs.right() - GAP, BAR_HEIGHT));
    }

    /// With what the chosen case would leave undone.
    fn draw_awakening(&mut self, rect: Rect) {
        let (rules, now) = (&self.setup.rules().awakening, self.chronicle.awakening);
        let coming = (now + self.setup.neglect(self.chronicle, self.choices.open_case)).min(rules.limit);
        self.canvas.panel(rect, Look::Plain);
        self.canvas.icon("awakening", vec2(rect.x + 28.0, rect.center().y), 34.0, ICHOR);
        let track = Rect::new(rect.x + 54.0, rect.y + 30.0, rect.w - 68.0, 11.0);
        let more = if coming > now { format!(" (+{})", coming.saturating_sub(now)) } else { String::new() };
        let style = Face::SansBold.at(14.0, if coming >= rules.limit { HURT } else { TEXT });
        let used = self.canvas.text(
            &format!("{now}{more} of {}", rules.limit),
            vec2(track.right(), rect.y + 17.0),
            Anchor::Right,
            style,
        );
        self.canvas.text_within(
            "Awakening",
            vec2(track.x, rect.y + 17.0),
            Anchor::Left,
            Face::Serif.at(18.0, MUTED),
            track.w - used - 6.0,
        );
        let width = |amount: i32| track.w * (amount as f32 / rules.limit.0 as f32).min(1.0);
        for (amount, colour) in [(rules.limit, EMPTY), (coming, ICHOR.with_alpha(0.35)), (now, ICHOR)] {
            self.canvas.rect(Rect { w: width(amount.0), ..track }, colour);
        }
        for (at, _) in cards::notches(self.session) {
            let x = track.x + width(at.0);
            self.canvas.rect(Rect::new(x - 2.0, track.y - 2.0, 4.0, track.h + 4.0), INK);
            self.canvas.rect(Rect::new(x - 1.0, track.y - 2.0, 2.0, track.h + 4.0), TEXT);
        }
        self.explain(rect, |sheet| cards::awakening(sheet.session));
    }
}
