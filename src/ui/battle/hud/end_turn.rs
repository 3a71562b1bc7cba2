//! The button that ends the turn, with the sum of what that will cost, and the question that it may ask first.

use macroquad::math::{Rect, Vec2, vec2};

use super::{MARGIN, Panels, cards};
use crate::analysis::{Fate, Loss, TurnCost};
use crate::content::Side;
use crate::dice::Odds;
use crate::rules::Unit;
use crate::ui::battle::play::{Action, Undone, idle, undone};
use crate::ui::battle::wording::{Detail, amount, cost_parts, hurt_in_words, with_odds};
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, INK, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::settings::Binding;
use crate::ui::widgets::{Look, Tag, TagPart, bevelled, centred};

const SIZE: Vec2 = vec2(256.0, 88.0);
const BUTTON: f32 = 38.0;
const MOST_MEMBERS: usize = 6;

impl Panels<'_> {
    pub(super) fn end_turn_rect(&self) -> Rect {
        Rect::new(self.bounds.w - MARGIN - SIZE.x, self.bounds.h - MARGIN - SIZE.y, SIZE.x, SIZE.y)
    }

    pub(super) fn draw_end_turn(&mut self) {
        let (rect, preview) = (self.end_turn_rect(), self.controller.preview());
        let (is_pointed, button) = (self.hotspots.add(rect, Action::Confirm), Rect { h: BUTTON, ..rect });
        self.canvas.panel(rect, Look::of(false, is_pointed));
        self.canvas.main_button(button, "End turn", &self.key(Binding::EndTurn), is_pointed);
        if idle(self.view).next().is_some() && !is_pointed {
            // It comes to full brightness once nobody has AP left.
            self.canvas.fill(&bevelled(button, 8.0), INK.with_alpha(0.25));
        }
        if self.controller.playback.is_busy() {
            return;
        }
        let (now, cost) = (&preview.now.cost, &preview.latest().cost);
        let (room, fates) = (rect.w - 12.0, self.fate_tags(cost, rect.w - 16.0));
        let note = match (cost.is_guess, self.is_anything_hiding()) {
            _ if !fates.is_empty() => "",
            _ if now.is_grave() => "and nothing grave",
            (true, _) => "as far as can be told",
            (false, true) => "from what is in sight",
            (false, false) => "",
        };
        let has_two_lines = !fates.is_empty() || !note.is_empty();
        let first = vec2(rect.center().x, rect.y + BUTTON + if has_two_lines { 14.0 } else { 24.0 });
        if let Some(sum) = Tag::fitting(sums(now, cost), self.canvas.glyphs(), room) {
            sum.draw_at(self.canvas, first, Anchor::Centre);
        }
        let (second, colour) = (first + vec2(0.0, 21.0), if now.is_grave() { GOOD } else { MUTED });
        self.canvas.text(note, second, Anchor::Centre, Face::Sans.at(14.0, colour));
        self.draw_tags(&fates, second);
        if is_pointed {
            self.hotspots.tip(rect, cards::cost(self.view, now));
        }
    }

    /// Whether the squad knows of a monster that it cannot see, and that the cost therefore leaves out.
    fn is_anything_hiding(&self) -> bool {
        self.view.foes(Side::Squad).any(|foe| !foe.is_seen_by(Side::Squad))
    }

    /// Each fate once, at the worst odds that anyone has of it, in as full a form as fits.
    fn fate_tags(&self, cost: &TurnCost, room: f32) -> Vec<Tag> {
        let in_form = |form: usize| {
            let defeat = Fate::Dies.tag_of(with_odds("DEFEAT", cost.defeat, cost.is_guess));
            let mut tags = Vec::from_iter((cost.defeat > Odds(0)).then_some(defeat));
            for fate in Fate::ALL {
                let odds_in = |loss: &Loss| Some((loss.fates.iter().find(|(own, _)| *own == fate)?.1, !loss.is_guess));
                let worst = cost.losses.iter().filter_map(odds_in).max();
                tags.extend(worst.map(|(odds, is_sure)| fate.tags(odds, !is_sure)[form].clone()));
            }
            tags
        };
        (0..2).map(in_form).find(|tags| self.width_of(tags) <= room).unwrap_or_else(|| in_form(2))
    }

    fn width_of(&self, tags: &[Tag]) -> f32 {
        tags.iter().map(|tag| tag.size(self.canvas.glyphs()).x + 4.0).sum::<f32>() - 4.0
    }

    fn draw_tags(&mut self, tags: &[Tag], centre: Vec2) {
        let mut at = centre - Vec2::X * self.width_of(tags) / 2.0;
        for tag in tags {
            at.x += tag.draw_at(self.canvas, at, Anchor::Left) + 4.0;
        }
    }

    pub(super) fn draw_end_turn_question(&mut self) {
        let cost = &self.controller.preview().now.cost;
        let squad: Vec<_> = self.view.units.iter().filter(|unit| unit.is_investigator()).take(MOST_MEMBERS).collect();
        let body = self.dialog("End the turn?", TEXT, vec2((150.0 * squad.len() as f32 + 48.0).max(560.0), 390.0));
        let unseen = if self.is_anything_hiding() { ", from what is in sight" } else { "" };
        let about = if cost.is_guess { "about " } else { "" };
        let (text, colour) = match cost.defeat.percent() {
            0 if cost.total.is_nothing() && !cost.is_grave() => ("Action points do not carry over.".to_owned(), MUTED),
            0 if cost.total.is_nothing() => ("It will not pass without loss.".to_owned(), TEXT),
            0 => (format!("It will cost {about}{}{unseen}.", hurt_in_words(cost.total)), TEXT),
            100 => ("The battle will be lost.".to_owned(), HURT),
            percent => (format!("The battle may be lost: {percent}%."), HURT),
        };
        self.line(body, 4.0, &text, colour);
        let step = (body.w / squad.len() as f32).min(150.0);
        for (index, unit) in squad.iter().enumerate() {
            let x = body.center().x + step * (index as f32 - (squad.len() - 1) as f32 / 2.0);
            self.draw_prospect(unit, cost, vec2(x, body.y + 24.0), step - 6.0);
        }
        self.hotspots.answers(self.canvas, body, ("Go back", Action::Back), ("End turn", Action::Confirm));
    }

    /// One investigator's column, hanging from `top`.
    fn draw_prospect(&mut self, unit: &Unit, cost: &TurnCost, top: Vec2, room: f32) {
        let (view, down) = (self.view, |y: f32| top + Vec2::Y * y);
        let paint = if unit.stands() { Paint::PLAIN } else { Paint::DRAINED };
        let figure = self.canvas.figure(view.content(), unit.identity.kind);
        self.canvas.portrait(&figure, centred(down(36.0), vec2(64.0, 72.0)), paint);
        self.canvas.text_within(&view.kind(unit).name, down(86.0), Anchor::Centre, Face::Serif.at(19.0, TEXT), room);
        let mut y = 110.0;
        if let Some(loss) = cost.of(unit.id) {
            let forms = Detail::ALL.map(|detail| Tag::bare(cost_parts(loss.hurt, None, loss.is_guess, detail)));
            let sum = Tag::fitting(forms, self.canvas.glyphs(), room).filter(|tag| !tag.parts.is_empty());
            let fates = loss.fates.iter().take(2).map(|&(fate, odds)| fate.tags(odds, loss.is_guess)[0].clone());
            for tag in sum.into_iter().chain(fates) {
                tag.draw_at(self.canvas, down(y), Anchor::Centre);
                y += 21.0;
            }
        }
        let lines = match undone(view, unit) {
            Some(Undone::Ability(id)) => ["Could still use", &view.ability(id).name],
            Some(Undone::Everything) => ["Has had", "no order"],
            None => return,
        };
        for (line, y) in lines.into_iter().zip([y + 2.0, y + 20.0]) {
            self.canvas.text_within(line, down(y), Anchor::Centre, Face::Sans.at(14.0, GOLD), room);
        }
    }
}

/// From the fullest to the smallest. `cost` is after the proposed order, if there is one.
fn sums(now: &TurnCost, cost: &TurnCost) -> Vec<Tag> {
    let text = |text: &str, colour| TagPart::Text(text.to_owned(), colour);
    let mut forms = Vec::new();
    if now.total == cost.total {
        let mut parts = vec![text(if cost.is_guess { "About" } else { "Costs" }, TEXT)];
        for (span, noun, colour) in [(cost.total.hp, "HP", HURT), (cost.total.sanity, "sanity", SANITY)] {
            if span.most > 0 {
                parts.extend([TagPart::Space, text(&format!("{} {noun}", amount(span)), colour)]);
            }
        }
        forms.push(if cost.total.is_nothing() {
            let is_grave = cost.losses.iter().any(|loss| !loss.fates.is_empty()) || cost.defeat.0 > 0;
            let free = if cost.is_guess { "No cost foreseen" } else { "Costs nothing" };
            vec![text(if is_grave { "No wounds, but" } else { free }, MUTED)]
        } else {
            parts
        });
    }
    forms.extend(Detail::ALL.map(|detail| cost_parts(cost.total, Some(now.total), cost.is_guess, detail)));
    forms.into_iter().map(Tag::bare).collect()
}
