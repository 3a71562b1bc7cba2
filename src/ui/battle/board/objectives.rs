//! The places that the objective and the clock name. The squad has been told of them, so they show through fog.

use macroquad::math::{Vec2, vec2};

use super::Painter;
use super::figures::frame;
use super::marks::Border;
use crate::content::{Happening, Objective};
use crate::grid::Cell;
use crate::rules::Observation;
use crate::ui::gfx::palette::{FIRE, GOOD, ICHOR, INK, MONSTER, MUTED};
use crate::ui::gfx::{Canvas, Paint, ellipse};

impl Painter<'_> {
    /// Where the clock will bring something as the next round begins.
    pub(super) fn draw_coming_arrivals(&self, canvas: &mut Canvas) {
        let (view, size) = (self.view, self.layout.size);
        for (at, happening) in view.coming_events() {
            let colour = if let Happening::Hazard(..) = happening {
                let cells = view.board.sight(at, 1).cells().filter(|&cell| view.board.at(cell).is_walkable());
                self.region(canvas, &cells.collect(), FIRE, 0.14, Border::Dashed);
                FIRE
            } else {
                canvas.dashed(&ellipse(self.layout.centre(at), vec2(0.42, 0.35) * size), 5.0, 2.0, MONSTER);
                MONSTER
            };
            canvas.icon("hourglass", self.layout.centre(at), size * 0.42, colour);
        }
    }

    pub(super) fn draw_objectives(&self, canvas: &mut Canvas) {
        let (view, size) = (self.view, self.layout.size);
        let (objective, radius) = (&view.mission.scene().objective, view.mission.objective_radius(&view.turn));
        for &done in view.turn.reached.iter().filter(|_| objective.has_sigils()) {
            canvas.icon("sigil", self.layout.centre(done), size * 0.7, MUTED.with_alpha(0.25));
        }
        for place in view.mission.objective_cells(&view.turn) {
            let centre = self.layout.centre(place);
            if objective.has_sigils() {
                canvas.glow(centre, vec2(1.3, 1.05) * size, ICHOR.with_alpha(0.35));
                canvas.shape(&ellipse(centre, vec2(0.46, 0.38) * size), INK.with_alpha(0.55), ICHOR, 2.0);
                canvas.icon("sigil", centre, size * 0.7, ICHOR);
                continue;
            }
            let around = view.board.sight(place, radius).cells();
            let ground = around.filter(|&cell| cell == place || view.board.at(cell).is_walkable());
            self.region(canvas, &ground.collect(), GOOD, 0.12, Border::Dashed);
            canvas.glow(centre, Vec2::splat(size), GOOD.with_alpha(0.2));
            match objective {
                Objective::Rescue { kind, .. } if view.turn.reached.is_empty() => {
                    let figure = frame(&self.layout, self.layout.feet(place), 1.0);
                    canvas.sprite(
                        &canvas.figure(view.content(), kind.id),
                        figure,
                        Paint { grey: 0.6, ..Paint::PLAIN }.faded(0.8),
                    );
                    canvas.disc(centre + vec2(0.3, 0.1) * size, size * 0.19, INK, GOOD, 1.5);
                    canvas.icon("captive", centre + vec2(0.3, 0.1) * size, size * 0.28, GOOD);
                }
                _ => canvas.icon("exit", centre, size * 0.6, GOOD),
            }
        }
    }
}

impl Observation {
    /// What the clock will bring as the next round begins, of all that has a place.
    pub(in crate::ui::battle) fn coming_events(&self) -> impl Iterator<Item = (Cell, &Happening)> {
        let next = self.mission.scene().clock.iter().find(|tick| tick.round.0 == self.turn.round.0 + 1);
        next.into_iter().flat_map(|tick| &tick.happens).filter_map(|happening| match *happening {
            Happening::Arrive(_, at) | Happening::Hazard(_, at, _) => Some((at, happening)),
            _ => None,
        })
    }
}
