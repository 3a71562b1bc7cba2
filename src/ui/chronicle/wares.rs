//! What is for sale tonight, and the relics that the squad owns.

use macroquad::math::{Rect, vec2};

use super::offers::Offer;
use super::painter::PagePainter;
use super::{Action, cards};
use crate::chronicle::{Member, Order};
use crate::ui::gfx::palette::{GOLD, HURT, MUTED, TEXT};
use crate::ui::gfx::{Face, Style};
use crate::ui::widgets::{Look, Row, cut};

const SLOT: f32 = 42.0;
const WARE: f32 = 104.0;
const NOTE: Style = Face::Sans.at(14.0, MUTED);

impl PagePainter<'_> {
    pub(super) fn draw_wares(&mut self, offers: &[Offer], mut space: Rect) {
        self.heading("For sale tonight", cut(&mut space, 26.0, 2.0));
        let step = (space.h / self.chronicle.wares.len() as f32).min(WARE);
        for (ware, offer) in self.chronicle.wares.iter().zip(offers) {
            let mut room = cut(&mut space, step, 0.0);
            let button = cut(&mut room, (step - 2.0).min(38.0), 4.0);

            if room.h >= 18.0 {
                let text = &self.content.statuses[*ware].text;
                self.canvas.paragraph(text, Rect { x: room.x + 6.0, w: room.w - 12.0, ..room }, NOTE, 17.0);
            }
            self.draw_offer(button, offer);
        }
        if self.chronicle.wares.is_empty() {
            self.canvas.paragraph("The shutters are down.", space, NOTE, 18.0);
        }
    }

    pub(super) fn relics_height(&self, width: f32) -> f32 {
        let owned = self.chronicle.stash.len() + self.chronicle.members.iter().filter(|it| it.relic.is_some()).count();
        84.0 + owned.div_ceil(across(width)) as f32 * (SLOT + 5.0)
    }

    pub(super) fn draw_relics(&mut self, member: &Member, mut space: Rect) {
        let who = member.recruit;
        self.heading("Relics", cut(&mut space, 26.0, 2.0));
        let carried = self.chronicle.members.iter().filter_map(|holder| Some((holder.relic?, Some(holder.recruit))));
        let mut owned: Vec<_> = carried.chain(self.chronicle.stash.iter().map(|&relic| (relic, None))).collect();
        // So that none changes place as it changes hands.
        owned.sort_by_key(|(relic, _)| relic.index());
        let across = across(space.w);
        for (place, &(relic, holder)) in owned.iter().enumerate() {
            let corner = space.point() + vec2((place % across) as f32, (place / across) as f32) * (SLOT + 5.0);
            let (rect, is_theirs) = (Rect::new(corner.x, corner.y, SLOT, SLOT), holder == Some(who));
            let order = Order::Equip { who, relic: (!is_theirs).then_some(relic) };
            let is_pointed = self.hotspots.add(rect, Action::Order(order));
            let look = if holder.is_some() && !is_theirs && !is_pointed {
                Look::Disabled
            } else {
                Look::of(is_theirs, is_pointed)
            };
            self.canvas.panel(rect, look);
            self.canvas.icon(self.content.status_icon_of(relic), rect.center(), 28.0, look.text());
            if is_pointed {
                let mut card = cards::status(self.content, relic);
                card.0.extend(holder.map(|holder| {
                    Row::Text(format!("Carried by {}.", self.setup.called(self.chronicle, holder)), GOLD)
                }));
                card.0.push(match self.setup.apply_order(self.chronicle, order) {
                    Err(why) => Row::Text(format!("{why}."), HURT),
                    Ok(_) if is_theirs => Row::Text("Click to put it away.".to_owned(), MUTED),
                    Ok(_) => {
                        Row::Text(format!("Click to give it to {}.", self.setup.called(self.chronicle, who)), MUTED)
                    }
                });
                self.hotspots.tip(rect, card);
            }
        }
        cut(&mut space, owned.len().div_ceil(across) as f32 * (SLOT + 5.0), 2.0);
        let (text, style) = match member.relic.map(|relic| &self.content.statuses[relic]) {
            Some(relic) => (format!("{}. {}", relic.name, relic.text), Face::Sans.at(14.0, TEXT)),
            None if owned.is_empty() => ("None yet. Each gives something and takes something.".to_owned(), NOTE),
            None => ("An investigator can carry one. Click it.".to_owned(), NOTE),
        };
        self.canvas.paragraph(&text, space, style, 18.0);
    }
}

/// How many relics fit in a row.
fn across(width: f32) -> usize {
    (((width + 5.0) / (SLOT + 5.0)) as usize).max(1)
}
