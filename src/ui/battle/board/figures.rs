//! Units: their bases and their figures, as the stage holds them.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Painter;
use super::rig::{FEET, Rig};
use crate::content::{Archetype, Id, Side};
use crate::rules::Unit;
use crate::ui::battle::layout::Layout;
use crate::ui::battle::play::Preview;
use crate::ui::battle::stage::{Actor, Figure, Pose, Stance};
use crate::ui::gfx::palette::{FRAME, GOLD, INK, MONSTER};
use crate::ui::gfx::{Canvas, Paint, Silhouette, ellipse};

/// In cell widths.
const BASE: Vec2 = vec2(0.34, 0.15);
/// A figure takes the first of these sizes that leaves its neighbours clear. Only a large one starts above 1.
const SCALES: [f32; 12] = [1.65, 1.5, 1.35, 1.25, 1.15, 1.05, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75];
/// How much a large figure's picture and a neighbour's may overlap, as a share of an ordinary one.
const MOST_COVERED: f32 = 0.17;

/// An actor, placed on the canvas.
#[derive(Clone, Copy)]
pub(super) struct PlacedFigure {
    pub actor: Actor,
    pub feet: Vec2,
    /// Over an ordinary figure's size.
    pub scale: f32,
    /// As it faces now.
    pub silhouette: Silhouette,
    /// It is only where the proposed order would put it.
    pub is_ghost: bool,
}

impl PlacedFigure {
    /// From the back of the board to the front.
    pub fn of_all(actors: &[Actor], layout: &Layout, mut shape: impl FnMut(Id<Archetype>) -> Silhouette) -> Vec<Self> {
        let mut placed: Vec<Self> = Vec::with_capacity(actors.len());
        for &actor in actors {
            let (silhouette, feet) = (shape(actor.figure.kind), layout.place(actor.at) + layout.foothold());
            let silhouette = if actor.faces_left { silhouette.mirrored() } else { silhouette };
            let sized = |scale| Self { actor, feet, scale, silhouette, is_ghost: false };
            let fits = |it: &Self| {
                (it.scale <= 1.0 || has_room_to_loom(it, actors, layout))
                    && !placed.iter().any(|behind| it.hides_face_of(behind, layout))
            };
            let mut choices = SCALES.into_iter().filter(|&scale| scale <= drawn_scale(&actor)).map(sized);
            placed.push(choices.find(fits).unwrap_or_else(|| sized(1.0)));
        }
        placed
    }

    /// Adds a ghost of whoever the proposed order would move, or make dodge.
    pub fn with_ghosts(mut figures: Vec<Self>, layout: &Layout, preview: &Preview) -> Vec<Self> {
        let walker = preview.order().filter(|order| !order.path.is_empty()).map(|order| (order.unit, order.end));
        for (unit, cell) in preview.dodges.iter().map(|dodge| (dodge.unit, dodge.to)).chain(walker) {
            let Some(&real) = figures.iter().find(|it| it.actor.figure.unit == unit) else { continue };
            let home = Layout::unit(layout.grid).centre(cell);
            let (figure, pose) = (Figure { home, ..real.actor.figure }, Pose { fade: 0.45, ..Pose::REST });
            let (actor, feet) = (Actor { figure, at: home, pose, ..real.actor }, layout.feet(cell));
            let place = figures.partition_point(|other| other.feet.y < feet.y);
            figures.insert(place, Self { actor, feet, is_ghost: true, ..real });
        }
        figures
    }

    /// Where it stands once it has stopped moving.
    pub fn home_feet(&self, layout: &Layout) -> Vec2 {
        layout.place(self.actor.figure.home) + layout.foothold()
    }

    /// Its picture, once it has stopped moving.
    pub fn home_frame(&self, layout: &Layout) -> Rect {
        frame(layout, self.home_feet(layout), self.scale)
    }

    fn hides_face_of(&self, behind: &Self, layout: &Layout) -> bool {
        self.silhouette.touches(self.home_frame(layout), behind.silhouette.face_in(behind.home_frame(layout)))
    }
}

/// The picture of a figure `scale` times the ordinary size, standing at `feet`.
pub(super) fn frame(layout: &Layout, feet: Vec2, scale: f32) -> Rect {
    layout.upright(feet, layout.figure_width() * scale, FEET.y)
}

/// A large figure is rasterised at its largest, whatever room it has.
fn drawn_scale(actor: &Actor) -> f32 {
    if actor.figure.is_large { SCALES[0] } else { 1.0 }
}

fn has_room_to_loom(&PlacedFigure { actor: large, scale, .. }: &PlacedFigure, all: &[Actor], layout: &Layout) -> bool {
    let picture = |actor: &Actor, scale| frame(layout, layout.place(actor.figure.home), scale);
    all.iter().filter(|other| other.figure.unit != large.figure.unit).all(|other| {
        // Another large figure may grow just as much.
        let other = picture(other, if other.figure.is_large { scale } else { 1.0 });
        let shared = picture(&large, scale).intersect(other).unwrap_or_default();
        shared.w * shared.h <= MOST_COVERED * picture(&large, 1.0).size().element_product()
    })
}

impl Painter<'_> {
    pub(super) fn figures(&self, canvas: &mut Canvas) -> Vec<PlacedFigure> {
        let shape = |kind| canvas.silhouette(&canvas.figure(self.view.content(), kind));
        let figures = PlacedFigure::of_all(&self.stage.actors, &self.layout, shape);
        PlacedFigure::with_ghosts(figures, &self.layout, self.preview)
    }

    /// Spends a little of a quiet frame on the parts of some figure that has yet to move.
    pub(super) fn prepare_figures(&self, canvas: &mut Canvas) {
        for actor in self.stage.actors.iter().filter(|actor| actor.figure.stance != Stance::Remembered) {
            let name = canvas.figure(self.view.content(), actor.figure.kind);
            if canvas.prepare_parts(&name, frame(&self.layout, Vec2::ZERO, drawn_scale(actor))) {
                return;
            }
        }
    }

    pub(super) fn draw_base(&self, canvas: &mut Canvas, &PlacedFigure { actor, feet, scale, .. }: &PlacedFigure) {
        let radii = BASE * self.layout.size * scale.sqrt();
        let alpha = (1.0 - actor.pose.fade) * actor.leaving.map_or(1.0, |(_, t)| (1.0 - 3.0 * t).max(0.0));
        let inside = INK.with_alpha(0.8 * alpha);
        if actor.figure.side == Side::Monsters {
            let spike = |index: u8| {
                feet + Vec2::from_angle(TAU * f32::from(index) / 18.0) * radii * [1.22, 0.85][usize::from(index % 2)]
            };
            let rim: Vec<_> = (0..=18).map(spike).collect();
            canvas.fill(&[&[feet], &rim[..]].concat(), inside);
            canvas.outline(&rim[1..], 1.8, MONSTER.with_alpha(alpha));
        } else if self.selected == Some(actor.figure.unit) {
            canvas.glow(feet, radii * vec2(1.8, 2.6), GOLD.with_alpha(0.55));
            canvas.shape(&ellipse(feet, radii * 1.1), inside, Color::from_hex(0xff_eec2), 3.2);
        } else {
            let can_act = self.view.is_travelling() || self.view.unit(actor.figure.unit).is_some_and(Unit::can_act);
            canvas.shape(&ellipse(feet, radii), inside, if can_act { GOLD } else { FRAME }.with_alpha(alpha), 1.8);
        }
    }

    pub(super) fn draw_figure(&self, canvas: &mut Canvas, &PlacedFigure { actor, feet, scale, .. }: &PlacedFigure) {
        let name = canvas.figure(self.view.content(), actor.figure.kind);
        let puppet = canvas.puppet(&name);
        let rig = Rig::new(&puppet, actor.pose, actor.leaving);
        let pose = rig.pose;
        let breathes = actor.figure.stance == Stance::Standing;
        let breath = if breathes { 0.014 * (self.time * 2.1 + actor.figure.unit.0 as f32 * 1.7).sin() } else { 0.0 };
        let paint = Paint { grey: pose.grey.clamp(0.0, 1.0), flash: pose.flash.clamp(0.0, 1.0), ..Paint::PLAIN };
        let is_lit = self.stage.spotlight.is_some_and(|(spotlight, _)| spotlight.unit == actor.figure.unit);
        let paint =
            paint.faded((1.0 - pose.fade).clamp(0.0, 1.0)).dimmed(if is_lit { 1.0 } else { self.outside_spotlight() });
        let drawn = drawn_scale(&actor);
        let facing = if actor.faces_left { -1.0 } else { 1.0 };
        let size = (Vec2::ONE + pose.swell + Vec2::Y * breath) * vec2(facing, 1.0) * scale / drawn;
        // One who topples slides as well, so as to lie across their own cell.
        let slide = vec2(-0.25 * facing * pose.topple, -pose.lift - 0.05 * pose.topple.abs());
        let place = feet + (pose.shift + slide) * self.layout.size;
        let root = Affine2::from_scale_angle_translation(size, pose.topple * facing, place);
        let picture = frame(&self.layout, Vec2::ZERO, drawn);
        if rig.is_in_one_piece() {
            canvas.sprite_bent(&name, picture, root, paint);
        } else {
            let to_canvas = Affine2::from_scale(Vec2::splat(picture.h));
            canvas.sprite_in_parts(
                &name,
                picture,
                |part| root * to_canvas * rig.place(part) * to_canvas.inverse(),
                paint,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::UVec2;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use resvg::tiny_skia::Pixmap;

    use super::*;
    use crate::content::{Content, Sources};
    use crate::grid::Cell;
    use crate::rules::UnitId;
    use crate::testing::GRIDS;
    use crate::ui::gfx::{Art, Part};

    const SIZE: UVec2 = UVec2::new(32, 40);

    /// Which pixels of a figure's picture are solid, and which of its head's.
    struct Masks {
        whole: Vec<bool>,
        head: Vec<bool>,
    }

    fn masks(art: &Art, name: &str) -> Masks {
        let solid = |picture: &Pixmap, pixel: usize| picture.pixels()[pixel].alpha() > 160;
        let (whole, puppet) = (art.render(name, SIZE).unwrap(), art.puppet(name).unwrap());
        let heads = puppet.layers().enumerate().filter(|(_, part)| *part == Part::Head);
        let heads: Vec<_> = heads.map(|(layer, _)| art.render_layer(name, &puppet, layer, SIZE).unwrap()).collect();
        let pixels = 0..whole.pixels().len();
        Masks {
            whole: pixels.clone().map(|pixel| solid(&whole, pixel)).collect(),
            head: pixels.map(|pixel| heads.iter().any(|head| solid(head, pixel))).collect(),
        }
    }

    fn mirrored(placed_figure: &PlacedFigure, share: Vec2) -> Vec2 {
        if placed_figure.actor.faces_left { vec2(1.0 - share.x, share.y) } else { share }
    }

    /// The share of `mask` on `placed_figure` that none of those `in_front` covers.
    fn visible(
        layout: &Layout,
        placed_figure: &PlacedFigure,
        mask: &[bool],
        in_front: &[(&PlacedFigure, &Masks)],
    ) -> f32 {
        let own = frame(layout, placed_figure.feet, placed_figure.scale);
        let covers = |point: Vec2, (other, masks): &(&PlacedFigure, &Masks)| {
            let picture = frame(layout, other.feet, other.scale);
            let pixel = (mirrored(other, (point - picture.point()) / picture.size()) * SIZE.as_vec2()).as_uvec2();
            picture.contains(point) && pixel.cmplt(SIZE).all() && masks.whole[(pixel.y * SIZE.x + pixel.x) as usize]
        };
        let (mut all, mut hidden) = (0.0, 0.0);
        for (pixel, _) in (0..).zip(mask).filter(|(_, is_solid)| **is_solid) {
            let share = (UVec2::new(pixel % SIZE.x, pixel / SIZE.x).as_vec2() + 0.5) / SIZE.as_vec2();
            let point = own.point() + own.size() * mirrored(placed_figure, share);
            all += 1.0;
            hidden += f32::from(in_front.iter().any(|other| covers(point, other)));
        }
        1.0 - hidden / f32::max(all, 1.0)
    }

    #[test]
    fn in_any_crush_of_the_shipped_figures_each_is_four_fifths_visible_and_its_head_wholly() {
        let (art, content) = (Art::load(&[]).unwrap(), Content::load(Sources::built_in()).unwrap());
        let cast = content.archetypes.iter().map(|(id, kind)| {
            let name = kind.figure.as_deref().unwrap_or(content.archetypes.name(id));
            let name = format!("figures/{name}");
            (id, kind.large, Silhouette::of(&art, &name), masks(&art, &name))
        });
        let (cast, mut rng): (Vec<_>, _) = (cast.collect(), ChaCha8Rng::seed_from_u64(1926));
        let mut hidden = Vec::new();
        for grid in GRIDS.into_iter().cycle().take(200) {
            let layout = Layout::unit(grid);
            let chosen: Vec<_> = (0..12).map(|_| cast.choose(&mut rng).unwrap()).collect();
            let actors = (0..).zip(&chosen).map(|(index, &&(kind, is_large, ..))| {
                let (unit, home) = (UnitId(index), layout.centre(Cell::new(index as i16 % 4, index as i16 / 4)));
                let figure = Figure { unit, kind, side: Side::Monsters, is_large, home, stance: Stance::Standing };
                Actor { figure, at: home, pose: Pose::REST, faces_left: rng.random(), leaving: None }
            });
            let placed_figures =
                PlacedFigure::of_all(&actors.collect::<Vec<_>>(), &layout, |kind| cast[kind.index()].2);
            let drawn: Vec<_> = placed_figures.iter().zip(chosen.iter().map(|(.., masks)| masks)).collect();
            for (index, (placed_figure, masks)) in drawn.iter().enumerate() {
                let shares =
                    [&masks.whole, &masks.head].map(|mask| visible(&layout, placed_figure, mask, &drawn[index + 1..]));
                let name = content.archetypes.name(placed_figure.actor.figure.kind);
                if shares[0] < 0.8 || shares[1] < 1.0 {
                    hidden.push(format!("{name} on {grid:?}: {shares:?}"));
                }
            }
        }
        assert!(hidden.is_empty(), "{hidden:#?}");
    }
}
