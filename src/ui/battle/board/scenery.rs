//! What stands on the ground: cover, lamps, doors and hazards.

use macroquad::math::{Vec2, vec2};

use super::Stage;
use super::ground::scatter;
use crate::grid::{Cell, Door, Terrain};
use crate::ui::gfx::palette::{ICHOR, LAMPLIGHT};
use crate::ui::gfx::{Canvas, Paint, ellipse};

/// How far down a prop's picture its footprint is.
pub(super) const FOOT: f32 = 124.0 / 160.0;
const VARIANTS: u32 = 3;

impl Stage<'_> {
    pub(super) fn draw_stains(&self, canvas: &mut Canvas) {
        for &cell in self.playback.iter().flat_map(|playback| playback.remains()) {
            let centre = self.layout.centre(cell);
            canvas.sprite("props/remains", self.layout.upright(centre, 1.0, FOOT), self.prop_paint(cell));
        }
    }

    pub(super) fn draw_props(&self, canvas: &mut Canvas, cell: Cell) {
        let (centre, variant) = (self.layout.centre(cell), 1 + scatter(cell) % VARIANTS);
        let frame = self.layout.upright(centre, 1.0, FOOT);
        let paint = self.prop_paint(cell).faded(self.clarity(centre));
        match self.view.board.at(cell) {
            Terrain::Cover if self.view.mission.scene().lamps.contains(&cell) => {
                let is_seen = self.light.is_seen(cell);
                canvas.sprite(
                    &self.tile(canvas, "lamp"),
                    frame,
                    if is_seen { Paint::PLAIN.faded(paint.tint.a) } else { paint },
                );
                let glow = LAMPLIGHT.with_alpha(if is_seen { 0.3 } else { 0.12 });
                canvas.glow(centre - Vec2::Y * self.layout.size * 0.7, Vec2::splat(self.layout.size * 0.7), glow);
            }
            Terrain::Cover => canvas.sprite(&self.tile(canvas, &format!("cover_{variant}")), frame, paint),
            Terrain::Door(door) => {
                let name = match door {
                    Door::Open => "props/door_open",
                    Door::Closed => "props/door_closed",
                    Door::Locked => "props/door_locked",
                    Door::Smashed => "props/door_smashed",
                };
                canvas.sprite(name, frame, paint);
            }
            _ => {}
        }
        if let Some(hazard) = self.view.hazard_at(cell) {
            let hazards = &self.view.content().hazards;
            let figure = hazards[hazard.kind].figure.as_deref().unwrap_or(hazards.name(hazard.kind));
            let name = canvas
                .or(format!("props/{figure}_{variant}"), &canvas.or(format!("figures/{figure}"), "props/miasma_1"));
            canvas.sprite(&name, frame, Paint::PLAIN.faded(self.clarity(centre)));
        }
    }

    /// Where the squad has been told to look, until it can see the place.
    pub(super) fn draw_landmark(&self, canvas: &mut Canvas) {
        let Some(cell) = self.view.mission.scene().landmark.filter(|&cell| !self.light.is_seen(cell)) else { return };
        let (centre, radii) = (self.layout.centre(cell), vec2(0.42, 0.35) * self.layout.size);
        canvas.glow(centre, radii * 3.0, ICHOR.with_alpha(0.16));
        canvas.dashed(&ellipse(centre, radii), 5.0, 1.5, ICHOR.with_alpha(0.7));
        canvas.icon("unknown", centre, self.layout.size * 0.42, ICHOR.with_alpha(0.8));
    }

    /// Props are kept a little brighter than the ground, since they matter to play.
    fn prop_paint(&self, cell: Cell) -> Paint {
        let paint = self.light.over(cell)(self.layout.centre(cell));
        Paint { gain: paint.gain * if self.light.is_seen(cell) { 1.0 } else { 1.3 }, ..paint }
    }
}
