//! One investigator: how they are, what they can do, and what can be done for them.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::offers::{Offer, Offers};
use super::painter::PagePainter;
use super::{Action, Dialog, cards};
use crate::chronicle::{Availability, ChronicleEnding, Member};
use crate::narration::ending::epilogue;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, ICHOR, LAMPLIGHT, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Card, Look, cut, inset};

const WIDEST: f32 = 1180.0;
const TALLEST: f32 = 480.0;
const GAP: f32 = 8.0;
const BUTTON: f32 = 38.0;
const BADGE: f32 = 34.0;

impl PagePainter<'_> {
    pub(super) fn draw_squad_page(&mut self, offers: &Offers) {
        self.canvas.stepped_backdrop("pictures/parlour");
        let Some(member) = self.chronicle.members.get(self.choices.member) else { return };
        let body = self.body();
        let body = Rect {
            x: body.center().x - body.w.min(WIDEST) / 2.0,
            w: body.w.min(WIDEST),
            h: body.h.min(TALLEST),
            ..body
        };
        let [portrait_info, mut care, wares] = [0.0, 1.0, 2.0].map(|place| {
            let width = (body.w - 2.0 * GAP) / 3.0;
            let panel = Rect { x: body.x + place * (width + GAP), w: width, ..body };
            self.canvas.panel(panel, Look::Plain);
            inset(panel, 15.0)
        });
        self.draw_portrait(member, portrait_info);
        if member.serves() {
            let height = care.h - self.relics_height(care.w);
            self.draw_care(member, &offers.care, cut(&mut care, height, 0.0));
            self.draw_relics(member, care);
        } else {
            self.draw_care(member, &offers.care, care);
        }
        self.draw_wares(&offers.wares, wares);
    }

    fn draw_portrait(&mut self, member: &Member, mut space: Rect) {
        let (kind, recruit) = (self.setup.outfitted(self.chronicle, member), &self.content.recruits[member.recruit]);
        let height = (space.h - 262.0).clamp(120.0, 200.0);
        let head = cut(&mut space, height, 6.0);
        let figure = Rect { w: height * 0.8, x: head.x - 8.0, ..head };
        self.canvas.glow(figure.center(), Vec2::splat(height * 0.6), LAMPLIGHT.with_alpha(0.16));
        let is_gone = matches!(member.availability, Availability::Dead | Availability::Mad | Availability::Turned);
        self.figure(recruit.kind.id, figure, if is_gone { Paint::DRAINED } else { Paint::PLAIN });
        let mut beside = Rect { x: figure.right(), w: head.right() - figure.right(), ..head };
        let name = cut(&mut beside, 32.0, 0.0);
        let is_pointed = member.serves() && self.hotspots.add(name, Action::Open(Dialog::Rename));
        if is_pointed {
            self.hotspots.tip(name, Card::note("Rename", "", "Click to give them another name."));
        }
        let style = Face::Serif.at(30.0, if is_pointed { TEXT } else { GOLD });
        self.canvas.text_within(&self.setup.label(member), vec2(name.x, name.center().y), Anchor::Left, style, name.w);
        let level = cut(&mut beside, 22.0, 4.0);
        let next = self.setup.rules().experience.levels.iter().find(|&&takes| takes > member.experience);
        let next = next.filter(|_| member.serves());
        let progress = next.map_or(String::new(), |takes| format!(" ({}/{takes})", member.experience));
        let shown = self.setup.level_shown(self.chronicle, member);
        self.item(level, "star", &format!("{}, level {shown}{progress}", kind.name), MUTED);
        self.explain(level, |sheet| cards::experience(sheet.setup));
        if member.marks > 0 {
            let (row, is_claimed) = (cut(&mut beside, 22.0, 0.0), self.setup.is_claimed(member));
            let text = format!(
                "{} mark{}{}",
                member.marks,
                if member.marks == 1 { "" } else { "s" },
                if is_claimed { ": will go over" } else { "" }
            );
            self.item(row, "mark", &text, if is_claimed { HURT } else { ICHOR });
            self.explain(row, |sheet| cards::marks(sheet.setup, member));
        }
        if let Some(friendship) = member.friendship {
            let row = cut(&mut beside, 22.0, 0.0);
            self.item(row, "bond", &self.setup.called(self.chronicle, friendship.with), GOOD);
            self.explain(row, |sheet| cards::status(sheet.content, friendship.status));
        }
        if let Some(quirk) = member.quirk {
            let (row, status) = (cut(&mut beside, 22.0, 2.0), &self.content.statuses[quirk]);
            self.item(row, self.content.status_icon_of(quirk), &status.name, TEXT);
            self.explain(row, |sheet| cards::status(sheet.content, quirk));
            if beside.h >= 18.0 {
                self.canvas.paragraph(&status.text, beside, Face::Sans.at(14.0, MUTED), 18.0);
            }
        } else {
            self.canvas.paragraph(&kind.text, beside, Face::Italic.at(17.0, TEXT), 19.0);
        }

        for (gauge, (icon, colour)) in self.gauges(member).into_iter().zip([("heart", HURT), ("mind", SANITY)]) {
            let row = cut(&mut space, 22.0, 0.0);
            self.item(Rect { w: 84.0, ..row }, icon, &format!("{}/{}", gauge.now, gauge.most), colour);
            self.canvas.gauge(Rect::new(row.x + 84.0, row.y + 5.0, row.w - 84.0, 12.0), gauge);
            self.explain(row, |sheet| cards::recovery(sheet.session, gauge.round));
        }
        cut(&mut space, 4.0, 0.0);
        self.heading("Abilities", cut(&mut space, 24.0, 0.0));
        let own = kind.abilities.iter().filter(|it| !self.content.tuning.common_abilities.contains(it));
        let abilities = own.map(|it| (self.content.icon_of(it.id), cards::ability(self.content, it.id), TEXT));
        self.draw_badges(&mut space, abilities.collect(), "");
        self.heading("Gifts and scars", cut(&mut space, 24.0, 0.0));
        let gifts =
            member.gifts.iter().map(|&it| (it, if self.content.statuses[it].bargain.is_some() { ICHOR } else { GOOD }));
        let passing = self.chronicle.passing.iter().filter(|_| member.serves()).map(|&it| (it, MUTED));
        let marks = gifts.chain(member.scars.iter().map(|&it| (it, HURT))).chain(passing);
        let marks =
            marks.map(|(it, colour)| (self.content.status_icon_of(it), cards::status(self.content, it), colour));
        self.draw_badges(&mut space, marks.collect(), "None yet.");
        self.canvas.paragraph(&recruit.text, space, Face::Italic.at(17.0, MUTED), 19.0);
    }

    /// A row of icons, which crowd together if they must.
    pub(super) fn draw_badges(&mut self, space: &mut Rect, badges: Vec<(&str, Card, Color)>, none: &str) {
        let row = cut(space, BADGE, 6.0);
        let step = (row.w / badges.len() as f32).min(BADGE + 6.0);
        if badges.is_empty() {
            self.canvas.text(none, vec2(row.x, row.center().y), Anchor::Left, Face::Sans.at(14.0, MUTED));
        }
        for (place, (icon, card, colour)) in badges.into_iter().enumerate() {
            let slot = Rect { x: row.x + step * place as f32, w: step, ..row };
            self.canvas.icon(icon, slot.center(), step.min(BADGE) - 4.0, colour);
            self.explain(slot, |_| card);
        }
    }

    fn draw_care(&mut self, member: &Member, offers: &[Offer], mut space: Rect) {
        self.heading("Tonight", cut(&mut space, 26.0, 2.0));
        if let Some(fate) =
            epilogue(self.setup, self.chronicle, member, ChronicleEnding::Victory).filter(|_| !member.serves())
        {
            self.canvas.paragraph(&fate, space, Face::Italic.at(19.0, TEXT), 22.0);
        } else if !member.choice.is_empty() {
            let rect = cut(&mut space, BUTTON, 6.0);
            self.hotspots.add(rect, Action::Open(Dialog::LevelUp(self.choices.member)));
            self.canvas.button(rect, "Choose an upgrade", Look::Chosen);
        }
        // They grow thinner if there are many.
        let step = (space.h / offers.len() as f32).min(BUTTON + 6.0);
        for offer in offers {
            let gap = if step > BUTTON { 6.0 } else { 2.0 };
            self.draw_offer(cut(&mut space, step - gap, gap), offer);
        }
    }
}
