//! The name and HP of the monster that the squad has come to kill, under the banner.

use macroquad::math::{Rect, vec2};

use super::{BANNER_HEIGHT, MARGIN, Panels, board_area};
use crate::rules::{Observation, PreyPhase, Unit};
use crate::ui::gfx::palette::{EMPTY, GOLD, HP, HURT, INK, TEXT};
use crate::ui::gfx::{Anchor, Face, Paint};
use crate::ui::widgets::{Look, corners, inset};

const WIDTH: f32 = 500.0;
const HEIGHT: f32 = 28.0;
const LONGEST_NAME: f32 = 220.0;
/// The bar has a notch for each this much HP, unless that would crowd it.
const NOTCH: i32 = 5;
const MOST_NOTCHES: i32 = 24;

/// The bar is up while the boss is in sight.
fn boss(view: &Observation) -> Option<&Unit> {
    view.units.iter().find(|unit| view.mission.is_quarry(unit) && unit.is_seen_by(view.side))
}

/// How much of the board's height the bar takes.
pub(super) fn height(view: &Observation) -> f32 {
    boss(view).map_or(0.0, |_| HEIGHT)
}

impl Panels<'_> {
    pub(super) fn draw_boss_bar(&mut self) {
        let Some(boss) = boss(self.view) else { return };
        let left = (self.bounds.center().x - WIDTH / 2.0).max(board_area(self.bounds).x);
        let rect = Rect::new(left, MARGIN + BANNER_HEIGHT + 3.0, WIDTH, HEIGHT);
        self.hotspots.block(rect);
        let (canvas, middle, (hp, most)) = (&mut *self.canvas, rect.center().y, (boss.body.hp.0, boss.body.max.0));
        canvas.panel(rect, Look::Plain);
        let (name, style) = (&self.view.kind(boss).name, Face::Serif.at(19.0, TEXT));
        let name = canvas.text_within(name, vec2(rect.x + 12.0, middle), Anchor::Left, style, LONGEST_NAME);
        let (number, style) = (format!("{most} / {most}"), Face::SansBold.at(14.0, HURT));
        canvas.text(&format!("{hp} / {most}"), vec2(rect.right() - 12.0, middle), Anchor::Right, style);

        let bar =
            Rect::new(rect.x + name + 22.0, middle - 6.0, WIDTH - name - canvas.measure(&number, style) - 44.0, 12.0);
        let along = |amount: i32| bar.w * (amount as f32 / most.max(1) as f32).clamp(0.0, 1.0);
        canvas.rect(inset(bar, -1.5), INK);
        canvas.rect(bar, EMPTY);
        let shades = [1.1, 1.1, 0.65, 0.65].map(|gain| Paint::from(HP).dimmed(gain));
        canvas.shade(corners(Rect { w: along(hp), ..bar }).into_iter().zip(shades));
        for notch in (NOTCH..most).step_by(NOTCH as usize).filter(|_| most <= NOTCH * MOST_NOTCHES) {
            canvas.rect(Rect { x: bar.x + along(notch), w: 1.5, ..bar }, INK);
        }
        let will_flee =
            self.view.hunt.as_ref().is_some_and(|hunt| matches!(hunt.phase, Some(PreyPhase::Met | PreyPhase::Bolting)));
        if let Some(flight) = self.view.mission.prey().and_then(|prey| prey.flight.as_ref()).filter(|_| will_flee) {
            let x = bar.x + along(flight.threshold(boss.body.max).0);
            canvas.rect(Rect::new(x - 1.5, bar.y - 4.0, 3.0, bar.h + 8.0), GOLD);
            canvas.disc(vec2(x - 11.0, middle), 8.5, INK, GOLD, 1.0);
            canvas.icon("flee", vec2(x - 11.0, middle), 13.0, GOLD);
        }
    }
}
