//! A hunt's dread: its gauge in the banner, and the dark that it draws in from the window's edges.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Panels;
use crate::ui::battle::mood::dread;
use crate::ui::gfx::palette::{EMPTY, GOLD, HURT, ICHOR, MONSTER, MUTED, SANITY, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::Row;

const GLOOM: Color = Color::from_hex(0x1c_0208);

impl Panels<'_> {
    pub(super) fn draw_gloom(&mut self) {
        let Some(dread) = dread(self.view).filter(|&dread| dread > 0.1) else { return };
        let (bounds, depth) = (self.bounds, 60.0 + 200.0 * dread);
        let outer = [Vec2::ZERO, vec2(bounds.w, 0.0), bounds.size(), vec2(0.0, bounds.h)];
        let inner = outer.map(|corner| corner + (bounds.center() - corner).signum() * depth);
        let (dark, clear) =
            (Paint { gain: 1.0 + 2.0 * dread, ..GLOOM.into() }.faded(dread.min(0.85)), Paint::from(GLOOM).faded(0.0));
        for (side, next) in (0..4).map(|side| (side, (side + 1) % 4)) {
            self.canvas.shade(
                [(outer[side], dark), (outer[next], dark), (inner[next], clear), (inner[side], clear)].into_iter(),
            );
        }
    }

    /// `line` is the banner's second line.
    pub(super) fn draw_dread(&mut self, line: Rect) {
        let (Some(dread), Some(hunt), Some((hunt_layout, rules))) =
            (dread(self.view), &self.view.hunt, self.view.mission.hunt())
        else {
            return;
        };
        let colour = if dread < 0.7 { SANITY } else { HURT };
        let middle = line.center().y;
        self.canvas.icon("dread", vec2(line.x + 9.0, middle), 18.0, colour);
        self.canvas.text("Dread", vec2(line.x + 22.0, middle), Anchor::Left, Face::Sans.at(14.0, MUTED));
        let numbers = format!("{}/{}", hunt.dread, hunt_layout.dread_limit);
        self.canvas.text(&numbers, vec2(line.right(), middle), Anchor::Right, Face::Sans.at(14.0, TEXT));
        let bar = Rect::new(line.x + 72.0, middle - 4.0, line.w - 150.0, 8.0);
        self.canvas.rect(bar, EMPTY);
        self.canvas.rect(Rect { w: bar.w * dread.min(1.0), ..bar }, colour);
        for (index, threshold) in rules.stages.iter().enumerate() {
            self.canvas.diamond(
                vec2(bar.x + bar.w * threshold.percent as f32 / 100.0, middle),
                5.5,
                index < hunt.thresholds_reached,
            );
        }
    }

    /// How far ahead the prey is, at the right of the banner's first line. Gives the width that it takes.
    pub(super) fn draw_freshness(&mut self, right: Vec2) -> f32 {
        let Some((steps, hunt)) = self.view.steps_behind().zip(self.view.hunt.as_ref()) else { return 0.0 };
        let text = match (steps, hunt.mended.0) {
            _ if !self.view.is_travelling() => return 0.0,
            (0, 0) => "It is close".to_owned(),
            (_, 0) => format!("About {steps} steps ahead"),
            (_, mended) => format!("{steps} steps ahead, mended {mended} HP"),
        };
        8.0 + self.canvas.text(&text, right, Anchor::Right, Face::Sans.at(14.0, ICHOR))
    }

    /// For the banner's card: what dread will bring, and what is known of the prey.
    pub(super) fn hunt_rows(&self) -> Vec<Row> {
        let (Some(hunt), Some((hunt_layout, rules))) = (&self.view.hunt, self.view.mission.hunt()) else {
            return Vec::new();
        };
        let rates = rules.dread;
        let costs = format!(
            "Dread rises by {} a step on the trail, {} off it, and {} a round.",
            rates.trail_step, rates.step, rates.round
        );
        let coming = rules.stages.iter().skip(hunt.thresholds_reached).take(5);
        let coming = coming.map(|threshold| {
            Row::Noted("dread".to_owned(), format!("At {}: {}.", hunt_layout.dread_at(threshold), threshold.text), TEXT)
        });
        let clues = self.view.prey_statuses().iter().take(8).map(|&status| {
            let status = &self.view.content().statuses[status];
            Row::Noted("clue".to_owned(), format!("The prey is {}. {}", status.name, status.text), MONSTER)
        });
        let reward = self
            .view
            .mission
            .prey()
            .filter(|_| !self.controller.is_mission())
            .map(|prey| Row::Noted("spoils".to_owned(), format!("The reward is ${}.", prey.reward), GOLD));
        let flight = self.view.mission.prey().and_then(|prey| prey.flight.as_ref()).filter(|_| hunt.phase.is_some());
        let flight = flight.map(|it| {
            let text = format!(
                "At {}% of its HP the prey runs for its lair, unless it is cut off. It then mends 1 HP for each {} dread.",
                it.at_percent, it.mends_every
            );
            Row::Noted("flee".to_owned(), text, MONSTER)
        });
        [Row::Text(costs, MUTED)].into_iter().chain(coming).chain(flight).chain(clues).chain(reward).collect()
    }
}
