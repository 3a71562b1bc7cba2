//! The monsters in the order that they will act, each with its intent and its victims, down the right edge.

use macroquad::math::{Rect, vec2};

use super::{BANNER_HEIGHT, MARGIN, Panels};
use crate::analysis::{Omen, Peril, PerilSource};
use crate::rules::UnitId;
use crate::ui::battle::play::Action;
use crate::ui::battle::wording::chips;
use crate::ui::gfx::palette::{FRAME, MARKED, MUTED, OMEN, OMEN_DARK, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Card, Look, Tag, centred, corners};

pub(super) const WIDTH: f32 = 176.0;
const HEADING: f32 = 32.0;
const TALLEST_ROW: f32 = 40.0;
const SHORTEST_ROW: f32 = 27.0;
const MOST_VICTIMS: usize = 4;

impl Panels<'_> {
    /// `above` is the height of whatever is over it. Gives the place that it took.
    pub(super) fn draw_strip(&mut self, above: f32) -> Option<Rect> {
        let (view, preview) = (self.view, self.controller.preview());
        let foresight = preview.foretold.as_deref().unwrap_or(preview.on_board());
        // A keg or an idol never has a turn, and would only crowd the list.
        let has_turns = |omen: &&Omen| view.unit_in_sight(omen.unit).is_some_and(|unit| view.kind(unit).has_turns());
        let omens: Vec<_> = foresight.omens.iter().filter(has_turns).collect();
        let count = omens.len() + foresight.perils.len();
        if count == 0 || view.is_travelling() || view.turn.ending.is_some() {
            return None;
        }
        let top = BANNER_HEIGHT + 2.0 * MARGIN + above;
        let room = self.end_turn_rect().y - 2.0 * MARGIN - top - HEADING;
        let height = (room / count as f32).clamp(SHORTEST_ROW, TALLEST_ROW).floor();
        let rows = count.min((room / height) as usize).max(1);
        let panel = Rect::new(self.bounds.w - MARGIN - WIDTH, top, WIDTH, HEADING + height * rows as f32 + 6.0);
        self.hotspots.block(panel);
        self.canvas.panel(panel, Look::Plain);
        let heading = if preview.is_board_after { "Then they act" } else { "They will act" };
        self.canvas.text(heading, vec2(panel.center().x, top + 18.0), Anchor::Centre, Face::Serif.at(19.0, OMEN));
        let early = foresight.perils.iter().take_while(|peril| peril.is_early).count();
        for row in 0..rows {
            let rect = Rect::new(panel.x + 6.0, top + HEADING + height * row as f32, WIDTH - 12.0, height);
            self.canvas.line(&[rect.x, rect.right()].map(|x| vec2(x, rect.y)), 1.0, FRAME.with_alpha(0.4));
            if row + 1 == rows && rows < count {
                let text = format!("and {} more", count - row);
                self.canvas.text(&text, rect.center(), Anchor::Centre, Face::Sans.at(14.0, MUTED));
            } else if row < early {
                self.draw_peril(rect, &foresight.perils[row]);
            } else if let Some(omen) = omens.get(row - early) {
                self.draw_omen(rect, row - early + 1, omen);
            } else {
                self.draw_peril(rect, &foresight.perils[row - omens.len()]);
            }
        }
        Some(panel)
    }

    fn draw_omen(&mut self, rect: Rect, number: usize, omen: &Omen) {
        let Some(monster) = self.view.unit(omen.unit) else { return };
        let is_pointed = self.hotspots.add(rect, Action::Pin(omen.unit));
        if is_pointed || self.controller.preview().inspected == Some(omen.unit) {
            self.canvas.rect(rect, OMEN_DARK);
        }
        let (middle, side) = (rect.center().y, (rect.h - 5.0).min(32.0));
        self.canvas.text(
            &number.to_string(),
            vec2(rect.x + 9.0, middle),
            Anchor::Centre,
            Face::SansBold.at(14.0, MUTED),
        );
        self.draw_face(monster.id, centred(vec2(rect.x + 36.0, middle), vec2(side, side)), Paint::PLAIN);
        let left = rect.x + 55.0;
        let strikes = omen.attack(self.view.content()).is_some();
        let victims = self.draw_victims(rect, &omen.targets, if strikes { Paint::PLAIN } else { Paint::DRAINED });
        let Some(chip) = Tag::fitting(chips(self.view, omen), self.canvas.glyphs(), victims - left - 10.0) else {
            let word = if self.view.is_bolting(monster.id) { "flees" } else { "waits" };
            self.canvas.text(word, vec2(left + 2.0, middle), Anchor::Left, Face::Sans.at(14.0, MUTED));
            return;
        };
        let end = left + chip.draw_at(self.canvas, vec2(left, middle), Anchor::Left);
        if !omen.is_certain() {
            self.canvas.text(
                "?",
                vec2(f32::midpoint(end, victims).min(end + 14.0), middle),
                Anchor::Centre,
                Face::SansBold.at(14.0, OMEN),
            );
        } else if !omen.targets.is_empty() {
            self.canvas.arrow(&[vec2(end + 1.0, middle), vec2(victims - 4.0, middle)], 1.2, OMEN, false);
        }
    }

    fn draw_peril(&mut self, rect: Rect, peril: &Peril) {
        let content = self.view.content();
        let (icon, name, colour) = match peril.source {
            PerilSource::Ability(id) if self.view.ability(id).delay.0 > 0 => {
                ("hourglass", &*self.view.ability(id).name, MARKED)
            }
            PerilSource::Ability(id) => (content.icon_of(id), &*self.view.ability(id).name, TEXT),
            PerilSource::Hazard(id) => (content.hazards.name(id), &*content.hazards[id].name, TEXT),
            PerilSource::Captivity => ("captive", "Captivity", TEXT),
            PerilSource::Clock => ("hourglass", "The clock", TEXT),
            PerilSource::Passive => {
                let borne = peril.victims.iter().filter_map(|&id| self.view.unit(id)).flat_map(|unit| &unit.statuses);
                let mut statuses = borne.map(|active| &content.statuses[active.status]);
                let wearing = statuses.find(|status| status.burns.0 > 0 || status.haunts.0 > 0);
                (
                    "dread",
                    wearing.map_or(if self.view.hunt.is_some() { "Dread" } else { "A status" }, |it| &it.name),
                    TEXT,
                )
            }
        };
        let victims = self.draw_victims(rect, &peril.victims, Paint::PLAIN);
        let middle = rect.center().y;
        self.canvas.icon(icon, vec2(rect.x + 12.0, middle), 20.0, colour);
        self.canvas.text_within(
            name,
            vec2(rect.x + 27.0, middle),
            Anchor::Left,
            Face::Sans.at(14.0, colour),
            victims - rect.x - 29.0,
        );
        if self.hotspots.block(rect) {
            self.hotspots
                .tip(rect, Card::note(name, "", "It can strike before your next order, and is counted in the cost."));
        }
    }

    /// At the right end of a row, and smaller if there are several. Gives their left edge.
    fn draw_victims(&mut self, rect: Rect, victims: &[UnitId], paint: Paint) -> f32 {
        let (victims, whole) = (&victims[..victims.len().min(MOST_VICTIMS)], (rect.h - 4.0).min(36.0));
        let rows = if victims.len() > 2 && whole >= 32.0 { 2 } else { 1 };
        let side = if rows == 2 { whole / 2.0 } else { whole.min(if victims.len() > 1 { 22.0 } else { 30.0 }) };
        let columns = victims.len().div_ceil(rows);
        let step = side.min(46.0 / columns as f32);
        let left = rect.right() - 2.0 - side - step * columns.saturating_sub(1) as f32;
        for (index, &victim) in victims.iter().enumerate() {
            let top = rect.center().y + side * ((index / columns) as f32 - rows as f32 / 2.0);
            self.draw_face(victim, Rect::new(left + step * (index % columns) as f32, top, side, side), paint);
        }
        if victims.is_empty() { rect.right() } else { left }
    }

    fn draw_face(&mut self, unit: UnitId, rect: Rect, paint: Paint) {
        if let Some(unit) = self.view.unit(unit) {
            self.canvas.face(&self.canvas.figure(self.view.content(), unit.identity.kind), rect, paint);
            self.canvas.outline(&corners(rect), 1.0, FRAME);
        }
    }
}
