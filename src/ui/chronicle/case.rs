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
        let used = self.canvas.paragraph(&case.text, Rect { h: 80.0, ..space }, Face::Italic.at(18.0, TEXT), 20.0);
        cut(&mut space, used, gap);
        let (icon, task) = self.task(case);
        self.item(cut(&mut space, LINE, gap), icon, &task, TEXT);

        let stake = self.setup.rules().stakes.get(open_case.stake).filter(|_| !is_finale);
        let risk = cut(&mut space, LINE, 0.0);
        self.heading(&stake.map_or("Waiting there".to_owned(), |stake| format!("Risk: {}", stake.name)), risk);
        if let Some(stake) = stake {
            let text = format!(
                "Its monsters come to {}% of a usual night's. The higher the risk, the better the pay and the score.",
                stake.budget_percent
            );
            self.explain(risk, |_| Card::note(&stake.name, "", &text));
        }
        self.draw_foes(open_case, cut(&mut space, 58.0 + gap, gap));

        let button = Rect { y: space.bottom() - 50.0, h: 50.0, ..space };
        if !is_finale {
            self.draw_terms(open_case, space, gap);
        } else if open_case.bands.iter().any(|band| !band.is_empty()) {
            let text = "Whatever was left alone has gathered here. There is no doctor between the stages, and to lose one is to lose all.";
            self.canvas.paragraph(text, Rect { h: 90.0, ..space }, Face::Sans.at(14.0, HURT), 18.0);
        }
        self.canvas.main_button(button, "Set out", "Enter", self.hotspots.add(button, Action::SetOut));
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
        self.heading("If it is left, or lost", cut(&mut space, LINE, 0.0));
        let price = cut(&mut space, LINE, 0.0);
        let rise = Rect { w: 90.0, ..price };
        self.item(rise, "awakening", &format!("+{}", neglect.awakening), ICHOR);
        self.explain(rise, |_| Card::note("The Awakening rises", "", &neglect.text));
        // What is left above the button.
        let room = Rect { y: space.y + 2.0, h: space.h - 58.0, ..space };
        if room.h >= 38.0 {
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
        for kind in self.setup.masters(&self.content.cases[open_case.case]).into_iter().chain(open_case.bands.concat())
        {
            match kinds.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, count)) => *count += usize::from(open_case.bands.len() == 1),
                None => kinds.push((kind, 1)),
            }
        }
        let (width, step) = (rect.h * 0.8, (rect.w / kinds.len() as f32).min(rect.h * 0.9));
        for (place, (kind, count)) in kinds.into_iter().enumerate() {
            let slot = Rect { x: rect.x + step * place as f32, w: step, ..rect };
            let paint = if self.known_monsters.knows(self.content, kind) { Paint::PLAIN } else { SILHOUETTE };
            self.figure(kind, Rect { x: slot.center().x - width / 2.0, w: width, ..slot }, paint);
            if count > 1 {
                self.canvas.inked_text(
                    &format!("×{count}"),
                    vec2(slot.right() - 11.0, slot.bottom() - 8.0),
                    Face::SansBold.at(14.0, TEXT),
                );
            }
            self.explain(slot, |sheet| monster_card(sheet.content, sheet.known_monsters, kind));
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
