//! What stands on the ground: cover, lamps, doors and hazards.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Affine2, Mat2, Vec2, vec2};

use super::Painter;
use super::ground::scatter;
use crate::grid::{Cell, Terrain};
use crate::ui::gfx::palette::{FIRE, ICHOR, LAMPLIGHT, SANITY};
use crate::ui::gfx::{Canvas, Paint, ellipse};

/// How far down a prop's picture its footprint is.
pub(super) const FOOT: f32 = 124.0 / 160.0;
const LAMP_STAND: Color = Color::from_hex(0x98_7c58);
const FUMES: Color = Color::from_hex(0xd4_dc90);
const VARIANTS: u32 = 3;

impl Painter<'_> {
    /// Marks each hazard's whole cell, which a figure may stand over: dots for what burns, and dashes for the rest.
    pub(super) fn draw_hazard_cells(&self, canvas: &mut Canvas) {
        for hazard in &self.view.hazards {
            let (colour, dash) = if hazard.dread.0 == 0 { (FIRE, 3.0) } else { (FUMES, 9.0) };
            let mut rim = self.layout.shrunk(hazard.at, 0.9);
            canvas.fill(&rim, colour.with_alpha(0.16));
            rim.push(rim[0]);
            canvas.dashed(&rim, dash, 2.0, colour.with_alpha(0.85));
        }
    }

    pub(super) fn draw_props(&self, canvas: &mut Canvas, cell: Cell) {
        let (centre, variant) = (self.layout.centre(cell), 1 + scatter(cell) % VARIANTS);
        let frame = self.layout.upright(self.layout.feet(cell) - Vec2::Y * 0.12 * self.layout.size, 0.84, FOOT);
        let paint = || self.prop_paint(cell).faded(self.clarity(centre));
        let sway = |rate: f32| (self.time * rate + (scatter(cell) % 100) as f32).sin();
        match self.view.board.at(cell) {
            Terrain::Cover if self.view.mission.scene().lamps.contains(&cell) => {
                let is_seen = self.light.is_seen(cell);
                let name = self.tile(canvas, "lamp");
                if is_seen {
                    // Only its flame is as bright as a figure.
                    let [bright, dim] = [WHITE, LAMP_STAND].map(|tint| Paint::from(tint).faded(self.clarity(centre)));
                    canvas.sprite_shaded(&name, frame, bright, dim);
                } else {
                    canvas.sprite(&name, frame, paint());
                }
                let glow = LAMPLIGHT.with_alpha(if is_seen { 0.34 + 0.05 * sway(7.0) * sway(2.3) } else { 0.1 });
                canvas.shine(centre - Vec2::Y * self.layout.size * 0.45, Vec2::splat(self.layout.size * 0.5), glow);
            }
            Terrain::Water if scatter(cell).is_multiple_of(2) && self.light.is_seen(cell) => {
                let at = centre + vec2(0.12 * sway(0.6), 0.1 * (variant as f32 - 1.5)) * self.layout.size;
                canvas.shine(at, vec2(0.3, 0.03) * self.layout.size, SANITY.with_alpha(0.3 * sway(1.1).max(0.0)));
            }
            Terrain::Cover => canvas.sprite(&self.tile(canvas, &format!("cover_{variant}")), frame, paint()),
            Terrain::Door(door) => self.draw_door(canvas, cell, door),
            _ => {}
        }
        if let Some(hazard) = self.view.hazard_at(cell) {
            let hazards = &self.view.content().hazards;
            let figure = hazards[hazard.kind].figure.as_deref().unwrap_or(hazards.name(hazard.kind));
            let name = canvas.picture_or(
                format!("props/{figure}_{variant}"),
                &canvas.picture_or(format!("figures/{figure}"), "props/miasma_1"),
            );
            let flicker = Mat2::from_cols(Vec2::X, vec2(0.05 * sway(5.0), 1.0 + 0.06 * sway(8.3)));
            let bend = Affine2::from_mat2_translation(flicker, centre);
            canvas.sprite_bent(&name, frame.offset(-centre), bend, Paint::PLAIN.faded(self.clarity(centre)));
        }
    }

    /// Where the squad has been told to look, until it can see the place.
    pub(super) fn draw_landmark(&self, canvas: &mut Canvas) {
        let Some(cell) =
            self.view.mission.scene().landmark.filter(|&cell| {
                !self.light.is_seen(cell) && self.view.mission.objective_cells(&self.view.turn).is_empty()
            })
        else {
            return;
        };
        let (centre, radii) = (self.layout.centre(cell), vec2(0.42, 0.35) * self.layout.size);
        canvas.glow(centre, radii * 3.0, ICHOR.with_alpha(0.16));
        canvas.dashed(&ellipse(centre, radii), 5.0, 1.5, ICHOR.with_alpha(0.7));
        canvas.icon("unknown", centre, self.layout.size * 0.42, ICHOR.with_alpha(0.8));
    }

    /// Props are kept a little brighter than the ground, since they matter to play.
    pub(super) fn prop_paint(&self, cell: Cell) -> Paint {
        let paint = self.light.over(cell)(self.layout.centre(cell));
        Paint { gain: paint.gain * if self.light.is_seen(cell) { 1.05 } else { 1.3 }, ..paint }
            .dimmed(self.outside_spotlight())
    }
}
