//! What the squad knows of its Sleeper.

use macroquad::math::{Rect, vec2};

use super::dialogs::{FOOT, WIDTH};
use super::painter::PagePainter;
use crate::content::Sleeper;
use crate::narration::listed;
use crate::ui::gfx::Paint;
use crate::ui::gfx::palette::{GOLD, HURT, ICHOR, MUTED, TEXT};

const FIGURE_WIDTH: f32 = 208.0;

impl PagePainter<'_> {
    pub(super) fn draw_looming(&mut self, sleeper: &Sleeper, rect: Rect) {
        self.canvas.glow(rect.center(), rect.size() * 0.7, ICHOR.with_alpha(0.22));
        self.figure(sleeper.kind.id, rect, Paint::PLAIN);
    }

    pub(super) fn draw_sleeper(&mut self) {
        let Some(sleeper) = self.setup.sleeper(self.chronicle) else { return };
        let boss = &self.content.archetypes[sleeper.kind.id];
        let cult: Vec<_> = sleeper.cult.monsters.iter().map(|it| self.content.archetypes[it.id].name.clone()).collect();
        let mut lines = vec![
            ("skull", boss.text.clone(), TEXT),
            ("threat", format!("Its cult is {}: {}.", sleeper.cult.name, listed(&cult)), TEXT),
        ];
        lines.extend(sleeper.signs.iter().map(|sign| {
            let is_seen = sign.at <= self.chronicle.awakening;
            (
                if is_seen { "awakening" } else { "asleep" },
                format!("At {}: {}", sign.at, sign.text),
                if is_seen { ICHOR } else { MUTED },
            )
        }));
        let known = self.chronicle.lore.iter().filter_map(|&place| sleeper.lore.get(place));
        lines.extend(known.map(|lore| ("book", format!("{}. {}", lore.name, lore.text), GOLD)));
        let unknown = sleeper.lore.len().saturating_sub(self.chronicle.lore.len());
        if unknown > 0 {
            lines.push(("book", format!("Lore still to be found: {unknown}."), MUTED));
        }
        if self.setup.tier > 0 {
            let rules: Vec<_> = self.setup.tiers().map(|tier| tier.text.as_str()).collect();
            lines.extend(rules.chunks(3).map(|rules| ("ladder", rules.join(" "), HURT)));
        }
        let height = self.height_of(&lines, WIDTH - FIGURE_WIDTH).max(240.0) + FOOT;
        let space = self.hotspots.dialog_around(self.canvas, &sleeper.name, TEXT, vec2(WIDTH, height));
        self.draw_looming(sleeper, Rect::new(space.x, space.y, 192.0, 240.0));
        self.draw_lines(Rect { x: space.x + FIGURE_WIDTH, w: space.w - FIGURE_WIDTH, ..space }, &lines);
        self.go_on(space, "");
    }
}
