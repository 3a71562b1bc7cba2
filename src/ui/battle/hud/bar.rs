//! The bottom edge: the selected investigator's abilities, and the end of the turn.

use macroquad::math::{Rect, vec2};

use super::{BAR_HEIGHT, MARGIN, Panels, cards};
use crate::content::{Ability, Id, Side, Targets};
use crate::rules::{AbilityUse, Refusal, Target, Unit};
use crate::ui::battle::play::{Action, Orders};
use crate::ui::gfx::palette::{MUTED, SANITY};
use crate::ui::gfx::{Anchor, Face};
use crate::ui::settings::Binding;
use crate::ui::widgets::Look;

const END_WIDTH: f32 = 216.0;
const SLOT: f32 = 102.0;
/// Room for a word as long as "Overwatch".
const NARROW_SLOT: f32 = 80.0;
/// Room for six slots at their widest.
const LEAST_WIDTH: f32 = 632.0;

impl Panels<'_> {
    pub(super) fn draw_bar(&mut self) {
        let end = Rect::new(self.bounds.w - MARGIN - END_WIDTH, self.bar_top() + 16.0, END_WIDTH, BAR_HEIGHT - 16.0);
        if self.view.turn.side == Side::Monsters && self.view.turn.ending.is_none() {
            let look = Look::of(false, self.hotspots.add(end, Action::Skip));
            return self.canvas.button(end, &format!("Skip ({})", self.key(Binding::Act)), look);
        }
        if self.view.is_travelling() && self.view.turn.ending.is_none() {
            return self.draw_travel(end);
        }
        if self.view.turn.ending.is_some() {
            let is_pointed = self.hotspots.add(end, Action::Confirm);
            return self.canvas.main_button(end, "Result", &self.key(Binding::EndTurn), is_pointed);
        }
        self.draw_end_turn();

        let Some(actor) = self.controller.controls.actor(self.view) else { return };
        let abilities = Orders::of(self.view, actor).abilities();
        let left = self.log_width().map_or(MARGIN, |width| width + 2.0 * MARGIN);
        let room = self.end_turn_rect().x - MARGIN - left;
        let step = (room / abilities.len() as f32).min(SLOT);
        // Anchored to the left, so that a slot stays put when others come and go.
        let left = left + ((room - 7.0 * SLOT) / 2.0).max(0.0).min(room - step * abilities.len() as f32);
        for (place, (slot, id)) in abilities.into_iter().enumerate() {
            self.draw_slot(
                actor,
                slot,
                id,
                Rect::new(left + step * place as f32, self.bar_top(), step - 6.0, BAR_HEIGHT),
            );
        }
    }

    pub(super) fn least_bar_width(&self) -> f32 {
        let actor = self.controller.controls.actor(self.view).filter(|_| self.view.turn.side == Side::Squad);
        let slots = *self.slots.get_or_init(|| actor.map_or(0, |actor| Orders::of(self.view, actor).abilities().len()));
        (NARROW_SLOT * slots as f32).max(LEAST_WIDTH)
    }

    fn draw_slot(&mut self, actor: &Unit, slot: usize, id: Id<Ability>, rect: Rect) {
        let (ability, refusal) = (self.view.ability(id), self.refusal(actor, id));
        let is_pointed = self.hotspots.add(rect, Action::Slot(slot));
        let look = if refusal.is_some() {
            Look::Disabled
        } else {
            Look::of(self.controller.controls.armed == Some(id), is_pointed)
        };
        let key: String = self.key(Binding::Ability(slot.min(99) as u8 + 1)).chars().take(3).collect();
        let canvas = &mut *self.canvas;
        canvas.panel(rect, look);
        let small = Face::Serif.at(14.0, look.text());
        // A word that is too long for a line is cut short, and not broken.
        let words = ability.name.split_whitespace().map(|word| canvas.measure(word, small));
        let lines = canvas.wrap(&ability.name, small, words.fold(rect.w - 8.0, f32::max), 2);
        // In a narrow slot, the icon makes way for the price or the uses at its left.
        let is_tight = rect.w < 94.0 && (ability.is_spell() || ability.charges.is_some());
        let (y, side) = if lines.len() > 1 { (23.0, 30.0) } else { (29.0, if is_tight { 28.0 } else { 38.0 }) };
        let x = if is_tight { rect.center().x.max(rect.x + 44.0) } else { rect.center().x };
        canvas.icon(self.view.content().icon_of(id), vec2(x, rect.y + y), side, look.text());
        if lines.len() > 1 {
            for (line, y) in lines.iter().zip([50.0, 63.0]) {
                canvas.text_within(line, vec2(rect.center().x, rect.y + y), Anchor::Centre, small, rect.w - 8.0);
            }
        } else {
            let name = Face::Serif.at(17.0, look.text());
            canvas.text_within(&ability.name, vec2(rect.center().x, rect.y + 61.0), Anchor::Centre, name, rect.w - 8.0);
        }
        canvas.text(&key, rect.point() + vec2(9.0, 15.0), Anchor::Left, Face::SansBold.at(14.0, MUTED));
        for point in 0..ability.ap.0.min(4) {
            canvas.diamond(vec2(rect.right() - 13.0, rect.y + 14.0 + 11.0 * point as f32), 5.0, refusal.is_none());
        }
        let corner = rect.point() + vec2(8.0, 34.0);
        if ability.is_spell() {
            canvas.text(&format!("−{}", ability.sanity), corner, Anchor::Left, Face::SansBold.at(14.0, SANITY));
        } else if let Some(charges) = ability.charges {
            canvas.text(
                &format!("×{}", charges - actor.usage(id).times),
                corner,
                Anchor::Left,
                Face::Sans.at(14.0, look.text()),
            );
        }
        if is_pointed {
            self.hotspots.tip(rect, cards::ability(self.view, actor, id, refusal));
        }
    }

    fn refusal(&self, actor: &Unit, ability: Id<Ability>) -> Option<Refusal> {
        match self.view.ability(ability).target {
            Targets::User => self.view.forecast(actor, actor.at, AbilityUse { ability, target: Target::User }).err(),
            _ => self.view.ready(actor, ability).err(),
        }
    }
}
