//! Omens: an arc from each monster to its quarry, and the cells of its lines and cones, and for the Touched its whole plan.

use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::marks::Border;
use crate::analysis::{Omen, OmenAction};
use crate::grid::Cell;
use crate::rules::{Gait, UnitId};
use crate::ui::battle::play::Order;
use crate::ui::gfx::palette::{INK, OMEN, OMEN_DARK};
use crate::ui::gfx::{Anchor, Canvas, Face, arc};

impl Painter<'_> {
    /// The part that lies on the ground. It stops where the squad's chart does.
    pub(super) fn draw_plans(&self, canvas: &mut Canvas) {
        for omen in &self.preview.omens {
            let (mut at, colour) = (omen.at, OMEN.with_alpha(0.8 * self.emphasis(omen)));
            for (from, area) in omen.areas(self.view) {
                self.region(canvas, &area, OMEN, 0.2 * self.emphasis(omen), Border::Dashed);
                if from != omen.at {
                    canvas.outline(&self.layout.shrunk(from, 0.6), 2.0, colour);
                }
            }
            for omen_action in omen.actions.iter().filter(|_| omen.laid_bare) {
                match *omen_action {
                    OmenAction::Move { to, .. } if !self.light.is_known(to) => break,
                    OmenAction::Move { to, gait } => {
                        let bow = Vec2::NEG_Y * if gait == Gait::Leap { self.layout.size * 0.5 } else { 0.0 };
                        canvas.dashed(&arc(self.layout.centre(at), self.layout.centre(to), bow), 3.5, 2.5, colour);
                        at = to;
                    }

                    OmenAction::Use { .. } => {}
                }
            }
            if at != omen.at {
                canvas.outline(&self.layout.shrunk(at, 0.6), 2.0, colour);
            }
        }
    }

    pub(super) fn draw_omens(&self, canvas: &mut Canvas) {
        let mut medals: Vec<_> = self.view.units.iter().map(|unit| self.chest(unit.at)).collect();
        let marks: Vec<_> = self.preview.omens.iter().map(|omen| (omen, self.draw_arcs(canvas, omen))).collect();
        for (index, (omen, path)) in marks.into_iter().enumerate() {
            let alpha = self.emphasis(omen);
            if let Some(icon) = self.icon_of(omen) {
                // The first spot along the arc that no figure and no other medal has taken.
                let overhead = self.layout.centre(omen.at) - Vec2::Y * self.layout.size * 1.5;
                let spots = [10, 13, 7, 16, 4].into_iter().filter_map(|step| path.get(step).copied());
                let at = spots.clone().find(|spot| medals.iter().all(|other| other.distance(*spot) > 28.0));
                let at = at.or(spots.clone().next()).unwrap_or(overhead);
                medals.push(at);
                canvas.disc(at, 14.0, OMEN_DARK.with_alpha(alpha), OMEN.with_alpha(alpha), 2.0);
                canvas.icon(icon, at, 20.0, OMEN.with_alpha(alpha));
                if !omen.is_certain() {
                    canvas.inked_text("?", at + vec2(14.0, -10.0), Face::SansBold.at(16.0, OMEN.with_alpha(alpha)));
                }
            }
            let badge = self.layout.centre(omen.at) + vec2(-0.42, -0.05) * self.layout.size;
            canvas.disc(badge, 9.0, INK, OMEN, 1.3);
            canvas.text(&(index + 1).to_string(), badge, Anchor::Centre, Face::SansBold.at(14.0, OMEN));
        }
    }

    /// Gives the first arc.
    fn draw_arcs(&self, canvas: &mut Canvas, omen: &Omen) -> Vec<Vec2> {
        let strikes = omen.attack(self.view.content()).is_some();
        let (width, alpha) = if strikes { (3.0, 1.0) } else { (1.8, 0.75) };
        let arcs = omen.quarries.iter().filter_map(|&quarry| self.foreseen_place(quarry)).map(|place| {
            let (from, to) = (self.chest(omen.at), self.chest(place));
            let (way, length) = ((to - from).normalize_or_zero(), from.distance(to));
            let clear = way * (self.layout.size * 0.3).min(length * 0.15);
            let upward = way.perp() * if way.perp().y > 0.0 { -1.0 } else { 1.0 };
            arc(from + clear, to - clear, upward * (length * 0.12).clamp(self.layout.size * 0.55, self.layout.size))
        });
        let arcs: Vec<_> = arcs.collect();
        for path in &arcs {
            canvas.arrow(path, width, OMEN.with_alpha(alpha * self.emphasis(omen)), !omen.is_certain());
        }
        arcs.into_iter().next().unwrap_or_default()
    }

    fn icon_of(&self, omen: &Omen) -> Option<&str> {
        match omen.attack(self.view.content()).or(omen.abilities().next()) {
            Some(id) => Some(self.view.content().icon_of(id)),
            None if omen.dies => Some("skull"),
            None if omen.actions.is_empty() => None,
            None => Some("move"),
        }
    }

    /// Where an investigator would stand once the proposed order is carried out.
    fn foreseen_place(&self, unit: UnitId) -> Option<Cell> {
        let moved = self.preview.order().filter(|order| order.unit == unit).map(Order::final_cell);
        moved.or(self.view.unit(unit).map(|unit| unit.at))
    }

    /// Pointing at a unit dims the omens that do not concern it.
    fn emphasis(&self, omen: &Omen) -> f32 {
        let concerned = |id| omen.unit == id || omen.quarries.contains(&id);
        if self.preview.under_pointer.is_none_or(concerned) { 1.0 } else { 0.45 }
    }
}
