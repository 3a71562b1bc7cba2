//! Low sanity, shown at the window's edges. It is drawn over the ground only, so it hides nothing that matters.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::Painter;
use crate::ui::battle::mood::madness;
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::SANITY;

/// Each tendril's root, as shares of the window; its heading; and its length at worst.
const TENDRILS: [(Vec2, f32, f32); 12] = [
    (vec2(0.0, 0.70), 0.1, 300.0),
    (vec2(0.0, 0.84), -0.5, 340.0),
    (vec2(0.1, 1.0), -1.2, 280.0),
    (vec2(0.33, 1.0), -1.7, 220.0),
    (vec2(0.79, 1.0), -1.5, 250.0),
    (vec2(1.0, 0.88), -2.7, 300.0),
    (vec2(1.0, 0.62), 3.2, 200.0),
    (vec2(1.0, 0.38), 2.9, 230.0),
    (vec2(1.0, 0.12), 2.7, 290.0),
    (vec2(0.78, 0.0), 1.7, 200.0),
    (vec2(0.22, 0.0), 1.3, 220.0),
    (vec2(0.04, 0.0), 0.35, 260.0),
];
const JOINTS: usize = 16;
const FLESH: Color = Color::new(0.01, 0.02, 0.04, 0.7);

impl Painter<'_> {
    pub(super) fn draw_sanity_vignette(&self, canvas: &mut Canvas) {
        let madness = madness(self.view);
        if madness <= 0.0 {
            return;
        }
        for (index, (root, mut heading, length)) in TENDRILS.into_iter().enumerate() {
            let (length, curl) = (length * (0.45 + 0.55 * madness), if index % 2 == 0 { 1.0 } else { -1.0 });
            let mut at = root * canvas.bounds().size() - Vec2::from_angle(heading) * 12.0;
            let mut ribs = Vec::new();
            for along in (0..=JOINTS).map(|joint| joint as f32 / JOINTS as f32) {
                let across = Vec2::from_angle(heading).perp() * 0.065 * length * (1.0 - along);
                ribs.push([at + across, at - across]);
                heading += curl * (0.13 * (along * 7.0 - self.time * 1.3 + index as f32).sin() + 0.9 * along.powi(3));
                at += Vec2::from_angle(heading) * length / JOINTS as f32 * (1.4 - along);
            }
            for pair in ribs.windows(2) {
                canvas.fill(&[pair[0][0], pair[1][0], pair[1][1], pair[0][1]], FLESH);
            }
            let edge: Vec<_> = ribs.iter().map(|rib| rib[0]).chain(ribs.iter().rev().map(|rib| rib[1])).collect();
            canvas.line(&edge, 1.4, SANITY.with_alpha(0.2 + 0.3 * madness));
        }
    }
}
