//! Everyone who could take part, along the bottom edge.

use macroquad::math::{Rect, vec2};

use super::painter::{MARGIN, PagePainter, ROSTER_HEIGHT};
use super::{Action, Page, cards};
use crate::chronicle::{Availability, Member};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, ICHOR, INK, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Gauge, Look, columns};

const NARROWEST: f32 = 150.0;

impl PagePainter<'_> {
    pub(super) fn draw_roster(&mut self) {
        let mut strip =
            Rect::new(MARGIN, self.bounds.h - MARGIN - ROSTER_HEIGHT, self.bounds.w - 2.0 * MARGIN, ROSTER_HEIGHT);
        let (count, page) = (self.chronicle.members.len(), ((strip.w / NARROWEST) as usize).max(1));
        let first = self.choices.member / page * page;
        if count > page {
            // A mod can bring more than fit.
            strip.w -= 44.0;
            let more = Rect { x: strip.right() + 6.0, w: 38.0, ..strip };
            let next = Some(first + page).filter(|&next| next < count).unwrap_or(0);
            self.hotspots.icon_button(self.canvas, more, "next", Action::Member(next));
        }
        for (rect, index) in columns(strip, page.min(count.max(6))).zip(first..count) {
            self.draw_member(index, &self.chronicle.members[index], rect);
        }
    }

    fn draw_member(&mut self, index: usize, member: &Member, rect: Rect) {
        let is_pointed = self.hotspots.add(rect, Action::Member(index));
        let is_chosen = self.choices.page == Page::Squad && self.choices.member == index;
        let look = if member.availability == Availability::Out || is_chosen || is_pointed {
            Look::of(is_chosen, is_pointed)
        } else {
            Look::Disabled
        };
        self.canvas.panel(rect, look);
        let portrait = Rect::new(rect.x + 7.0, rect.y + 7.0, 44.0, 70.0);

        let figure = self.canvas.figure(self.content, self.setup.kind(member.recruit));
        self.canvas.portrait(&figure, portrait, if member.serves() { Paint::PLAIN } else { Paint::DRAINED });
        for mark in 0..member.marks.min(4) * i32::from(member.serves()) {
            self.canvas.disc(
                vec2(portrait.x + 7.0 + 10.0 * mark as f32, portrait.bottom() - 6.0),
                4.5,
                ICHOR,
                INK,
                1.5,
            );
        }
        let (left, right) = (portrait.right() + 6.0, rect.right() - 8.0);
        let name = Face::Serif.at(
            19.0,
            if is_chosen {
                GOLD
            } else if member.serves() {
                TEXT
            } else {
                MUTED
            },
        );
        self.canvas.text_within(&self.setup.label(member), vec2(left, rect.y + 16.0), Anchor::Left, name, right - left);

        let (word, colour) = match member.availability {
            _ if member.serves() && !member.choice.is_empty() => ("Level up".to_owned(), GOLD),
            Availability::Out => (if right - left < 90.0 { "Out" } else { "Going out" }.to_owned(), GOOD),
            Availability::In => ("In bed".to_owned(), MUTED),
            Availability::Stranger => (
                format!(
                    "Hire: ${}",
                    self.setup.town_price(self.chronicle, self.content.recruits[member.recruit].price)
                ),
                MUTED,
            ),
            Availability::Dead => ("Dead".to_owned(), HURT),
            Availability::Mad => ("Mad".to_owned(), HURT),
            Availability::Turned => ("Gone over".to_owned(), HURT),
        };
        let mut end = right;
        let marks = member.relic.iter().map(|&it| (it, GOLD)).chain(member.scars.iter().map(|&it| (it, HURT)));
        for (status, colour) in marks.filter(|_| member.serves()).take(((right - left - 72.0) / 18.0).max(1.0) as usize)
        {
            self.canvas.icon(self.content.status_icon_of(status), vec2(end - 8.0, rect.y + 68.0), 17.0, colour);
            end -= 18.0;
        }
        self.canvas.text_within(
            &word,
            vec2(left, rect.y + 68.0),
            Anchor::Left,
            Face::Sans.at(14.0, colour),
            end - left,
        );
        if member.serves() {
            for (gauge, y) in self.gauges(member).into_iter().zip([29.5, 45.5]) {
                self.canvas.numbered_gauge(Rect::new(left, rect.y + y, right - left, 9.0), gauge);
            }
        }
        if is_pointed && !is_chosen {
            self.hotspots.tip(rect, cards::member(self.session, member, self.gauges(member)));
        }
    }

    /// Body, and mind.
    pub(super) fn gauges(&self, member: &Member) -> [Gauge; 2] {
        Gauge::of_member(self.setup, self.chronicle, member)
    }
}
