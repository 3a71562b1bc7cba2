//! Omens on the board. At rest each is a thin link on the ground. The pointed monster alone shows its arc and its area,
//! and to the Touched its path.

use macroquad::math::Vec2;

use super::Painter;
use super::marks::Border;
use crate::analysis::{Certainty, Omen, OmenAction};
use crate::grid::Cell;
use crate::rules::{Gait, UnitId};
use crate::ui::battle::play::Order;
use crate::ui::gfx::palette::OMEN;
use crate::ui::gfx::{Canvas, arc};

impl Painter<'_> {
    /// The part that lies on the ground, under the figures.
    pub(super) fn draw_links(&self, canvas: &mut Canvas) {
        for omen in &self.preview.on_board().omens {
            if self.is_pointed(omen) {
                self.draw_plan(canvas, omen);
                continue;
            }
            let is_concerned = |id| omen.targets.contains(&id) || omen.others.contains(&id);
            let emphasis = if self.preview.under_pointer.is_none_or(is_concerned) { 1.0 } else { 0.4 };
            let strikes = omen.attack(self.view.content()).is_some();
            let (width, alpha) = if strikes { (2.0, emphasis) } else { (1.2, 0.55 * emphasis) };
            for place in omen.targets.iter().filter_map(|&target| self.foreseen_place(target)) {
                let (from, to) = (self.layout.feet(omen.at), self.layout.feet(place));
                // From the rim of one base to the rim of the other.
                let rim = (to - from).normalize_or_zero() * Vec2::new(0.35, 0.17) * self.layout.size;
                let path = arc(from + rim, to - rim, (to - from).perp() * 0.06);
                canvas.arrow(&path, width, OMEN.with_alpha(alpha), !omen.is_certain());
            }
        }
    }

    pub(super) fn draw_arcs(&self, canvas: &mut Canvas) {
        for omen in self.preview.on_board().omens.iter().filter(|omen| self.is_pointed(omen)) {
            let likeliest = omen.targets.iter().map(|&unit| (unit, 3.0, !omen.is_certain()));
            for (unit, width, is_dashed) in likeliest.chain(omen.others.iter().map(|&unit| (unit, 1.5, true))) {
                let Some(place) = self.foreseen_place(unit) else { continue };
                let (from, to) = (self.chest(omen.at), self.chest(place));
                let (way, length) = ((to - from).normalize_or_zero(), from.distance(to));
                let clear = way * (self.layout.size * 0.3).min(length * 0.15);
                let upward = way.perp() * if way.perp().y > 0.0 { -1.0 } else { 1.0 };
                let bow = upward * (length * 0.12).clamp(self.layout.size * 0.3, self.layout.size);
                canvas.arrow(&arc(from + clear, to - clear, bow), width, OMEN, is_dashed);
            }
        }
    }

    /// It stops where the squad's chart does.
    fn draw_plan(&self, canvas: &mut Canvas, omen: &Omen) {
        let (mut at, colour) = (omen.at, OMEN.with_alpha(0.9));
        for (from, area) in omen.areas(self.view) {
            self.region(canvas, &area, OMEN, 0.28, Border::Dashed);
            if from != omen.at {
                canvas.outline(&self.layout.shrunk(from, 0.6), 2.0, colour);
            }
        }
        for action in omen.actions.iter().filter(|_| omen.laid_bare) {
            match *action {
                OmenAction::Move { to, .. } if !self.light.is_known(to) => break,
                OmenAction::Move { to, gait } => {
                    let bow = Vec2::NEG_Y * if gait == Gait::Leap { self.layout.size * 0.5 } else { 0.0 };
                    let step = arc(self.layout.centre(at), self.layout.centre(to), bow);
                    if omen.certainty == Certainty::Steps {
                        canvas.line(&step, 2.5, colour);
                    } else {
                        canvas.dashed(&step, 3.5, 2.5, colour);
                    }
                    at = to;
                }
                OmenAction::Use { .. } => {}
            }
        }
        if at != omen.at {
            canvas.outline(&self.layout.shrunk(at, 0.6), 2.0, colour);
        }
    }

    /// Where an investigator would stand once the proposed order is carried out.
    fn foreseen_place(&self, unit: UnitId) -> Option<Cell> {
        let order = self.preview.order().filter(|order| order.unit == unit && self.preview.is_board_after);
        order.map(Order::final_cell).or(self.view.unit(unit).map(|unit| unit.at))
    }

    fn is_pointed(&self, omen: &Omen) -> bool {
        self.preview.inspected == Some(omen.unit)
    }
}
