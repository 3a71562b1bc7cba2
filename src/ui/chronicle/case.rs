//! The chosen case: its risk, its reward, and the price of leaving it.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::painter::PagePainter;
use super::{Action, cards};
use crate::chronicle::OpenCase;
use crate::content::{Archetype, Id};
use crate::ui::bestiary::{SILHOUETTE, monster_card};
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, MUTED, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Card, Look, cut, inset};

const LINE: f32 = 24.0;

impl PagePainter<'_> {
    pub(super) fn draw_case(&mut self, open_case: &OpenCase, panel: Rect) {
        let (case, is_finale) =
            (&self.content.cases[open_case.case], self.setup.finale_part(self.chronicle.chapter).is_some());
        self.canvas.panel(panel, Look::Plain);
        self.hotspots.block(panel);
        // The gaps give way in a low window.
        let (mut space, gap) = (inset(panel, 16.0), ((panel.h - 420.0) / 12.0).clamp(0.0, 12.0));
        let title = cut(&mut space, 30.0, gap / 2.0);
        self.canvas.text_within(
            &case.name,
            vec2(title.x, title.center().y - 2.0),
            Anchor::Left,
            Face::Serif.at(29.0, GOLD),
            title.w,
        );
        let used = self.canvas.paragraph(
            self.setup.case_text(open_case),
            Rect { h: 80.0, ..space },
            Face::Italic.at(18.0, TEXT),
            20.0,
        );
        cut(&mut space, used, gap);
        let (icon, task) = self.task(open_case);
        self.item(cut(&mut space, LINE, gap), icon, &task, TEXT);

        let stake = self.setup.rules().stakes.get(open_case.stake).filter(|_| !is_finale);
        let risk = cut(&mut space, LINE, 0.0);
        self.heading(
            &stake.map_or("Waiting there".to_owned(), |stake| {
                format!("Risk: {}{}", stake.name, if open_case.is_relapse { ", and back worse" } else { "" })
            }),
            risk,
        );
        if let Some(stake) = stake {
            self.explain(risk, |sheet| cards::risk(sheet.session, open_case, stake));
        }
        self.draw_foes(open_case, cut(&mut space, 58.0 + gap, gap));
        self.draw_traits(open_case, &mut space, gap);

        let button = Rect { y: space.bottom() - 50.0, h: 50.0, ..space };
        if !is_finale {
            self.draw_terms(open_case, space, gap);
        } else if open_case.bands.iter().any(|band| !band.is_empty()) {
            let text = "Whatever was left alone has gathered here. There is little rest between the stages, and to lose one is to lose all.";
            self.canvas.paragraph(text, Rect { h: 90.0, ..space }, Face::Sans.at(14.0, HURT), 18.0);
        }
        self.canvas.main_button(button, "Set out", "Enter", self.hotspots.add(button, Action::SetOut));
    }

    /// One line for its champions and for what all of its monsters bear.
    fn draw_traits(&mut self, open_case: &OpenCase, space: &mut Rect, gap: f32) {
        let traits = cards::traits(self.setup, self.chronicle, open_case);
        if !traits.is_empty() {
            let row = cut(space, 18.0, gap);
            let names: Vec<_> = traits.iter().map(|(name, _)| name.as_str()).collect();
            self.item(row, "threat", &names.join(", "), HURT);
            self.explain(row, |sheet| cards::statuses("What waits there", sheet.content, &traits));
        }
    }

    fn draw_terms(&mut self, open_case: &OpenCase, mut space: Rect, gap: f32) {
        let neglect = &self.content.cases[open_case.case].neglect;
        self.heading("If it is won", cut(&mut space, LINE, 0.0));
        let reward = cut(&mut space, LINE, gap);
        self.item(reward, "spoils", &format!("${}", open_case.pay), GOLD);
        if let Some(relic) = open_case.relic {
            let rect = Rect { x: reward.x + 96.0, w: reward.w - 96.0, ..reward };
            self.item(rect, self.content.status_icon_of(relic), &self.content.statuses[relic].name, GOLD);
            self.explain(rect, |sheet| cards::status(sheet.content, relic));
        }
        if let Some(lore) = open_case.lore.and_then(|place| self.setup.lore(self.chronicle, place)) {
            let rect = if open_case.relic.is_some() {
                cut(&mut space, LINE, 0.0)
            } else {
                Rect { x: reward.x + 96.0, w: reward.w - 96.0, ..reward }
            };
            self.item(rect, "book", &format!("Lore: {}", lore.name), GOLD);
            self.explain(rect, |_| Card::note(&lore.name, "lore", &lore.text));
        }
        self.heading("If it is left, or lost", cut(&mut space, LINE, 0.0));
        let price = cut(&mut space, LINE, 0.0);
        let rise = Rect { w: 90.0, ..price };
        self.item(rise, "awakening", &format!("+{}", self.setup.price_of_leaving(open_case)), ICHOR);
        self.explain(rise, |_| Card::note("The Awakening rises", "", &neglect.text));
        // What is left above the button.
        let room = Rect { y: space.y + 2.0, h: space.h - 58.0, ..space };
        if room.h >= 38.0 && !open_case.is_relapse {
            self.canvas.paragraph(&neglect.text, room, Face::Italic.at(17.0, MUTED), 19.0);
        }
        if let Some(monster) = &neglect.monster {
            let rect = Rect { x: price.x + 96.0, w: price.w - 96.0, ..price };
            self.item(rect, "threat", &format!("{} joins the finale", self.content.archetypes[monster.id].name), HURT);
            self.explain(rect, |sheet| monster_card(sheet.content, sheet.known_monsters, monster.id));
        }
    }

    /// A scene's monsters are counted. A hunt's packs are drawn from those shown.
    fn draw_foes(&mut self, open_case: &OpenCase, rect: Rect) {
        let mut kinds: Vec<(Id<Archetype>, usize)> = Vec::new();
        let turncoats: Vec<_> = self.setup.turncoats(self.chronicle).map(|it| self.setup.kind(it.recruit)).collect();
        let masters = self.setup.masters(&self.content.cases[open_case.case]);
        for kind in masters.into_iter().chain(turncoats.iter().copied()).chain(open_case.bands.concat()) {
            match kinds.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, count)) => *count += usize::from(open_case.bands.len() == 1),
                None => kinds.push((kind, 1)),
            }
        }
        let (width, step) = (rect.h * 0.8, (rect.w / kinds.len() as f32).min(rect.h * 0.9));
        for (place, (kind, count)) in kinds.into_iter().enumerate() {
            let slot = Rect { x: rect.x + step * place as f32, w: step, ..rect };
            let turncoat = self.setup.turncoats(self.chronicle).find(|it| self.setup.kind(it.recruit) == kind);
            let paint = if turncoat.is_some() || self.known_monsters.knows(self.content, kind) {
                Paint::PLAIN
            } else {
                SILHOUETTE
            };
            self.figure(kind, Rect { x: slot.center().x - width / 2.0, w: width, ..slot }, paint);
            if count > 1 {
                self.canvas.inked_text(
                    &format!("×{count}"),
                    vec2(slot.right() - 11.0, slot.bottom() - 8.0),
                    Face::SansBold.at(14.0, TEXT),
                );
            }
            self.explain(slot, |sheet| match turncoat {
                Some(member) => Card::note(
                    &sheet.setup.label(member),
                    "",
                    "Fights on the other side now, with all that you taught them.",
                ),
                None => monster_card(sheet.content, sheet.known_monsters, kind),
            });
        }
    }

    pub(super) fn item(&mut self, rect: Rect, icon: &str, text: &str, colour: Color) {
        self.canvas.icon(icon, vec2(rect.x + 11.0, rect.center().y), 21.0, colour);
        self.canvas.text_within(
            text,
            vec2(rect.x + 29.0, rect.center().y),
            Anchor::Left,
            Face::Sans.at(14.0, colour),
            rect.w - 29.0,
        );
    }
}
