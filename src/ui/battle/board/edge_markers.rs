//! Arrows at the board's edge: to each unit in sight that is off screen or under a panel, and to the objective.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2};

use crate::content::{Archetype, Id, Objective, Side};
use crate::grid::Cell;
use crate::rules::Observation;
use crate::ui::battle::layout::Layout;
use crate::ui::gfx::palette::{GOLD, GOOD, HURT, ICHOR, INK, MONSTER};
use crate::ui::gfx::{Canvas, Paint};
use crate::ui::widgets::{centred, inset};

const RADIUS: f32 = 19.0;
const POINT: f32 = 12.0;

pub struct EdgeMarker {
    pub cell: Cell,
    at: Vec2,
    way: Vec2,
    emblem: Emblem,
    colour: Color,
}

#[derive(Clone, Copy)]
enum Emblem {
    Icon(&'static str),
    Figure(Id<Archetype>),
}

impl EdgeMarker {
    /// They stand just inside `area`. `is_hidden` says whether a point outside it cannot be seen.
    pub fn all(view: &Observation, layout: &Layout, area: Rect, is_hidden: impl Fn(Vec2) -> bool) -> Vec<Self> {
        let units = view.units.iter().filter(|unit| unit.is_seen_by(Side::Squad) && view.turn.ending.is_none());
        let units = units.map(|unit| {
            (unit.at, Emblem::Figure(unit.identity.kind), if unit.side() == Side::Squad { GOLD } else { MONSTER })
        });
        let (edge, mut markers) = (inset(area, RADIUS + POINT), Vec::<Self>::new());
        for (cell, emblem, colour) in units.chain(objectives(view)) {
            let far = layout.chest(cell);
            let ends =
                [(0.0, -0.35), (0.0, 0.4), (-0.25, 0.0), (0.25, 0.0)].map(|end| far + Vec2::from(end) * layout.size);
            if ends.into_iter().any(|at| !area.contains(at) && is_hidden(at)) {
                let nearest = far.min(edge.point() + edge.size()).max(edge.point());
                let is_on_a_side = (nearest.x - far.x).abs() > (nearest.y - far.y).abs();
                let step = (2.0 * RADIUS + 3.0) * if is_on_a_side { Vec2::Y } else { Vec2::X };
                let mut places = (0..12).flat_map(|steps| [1.0, -1.0].map(|way| nearest + step * way * steps as f32));
                let is_free = |at: &Vec2| {
                    inset(edge, -1.0).contains(*at) && markers.iter().all(|other| other.at.distance(*at) > 2.0 * RADIUS)
                };
                let at = places.find(is_free).unwrap_or(nearest);
                markers.push(Self { cell, at, way: (far - at).normalize_or(Vec2::X), emblem, colour });
            }
        }
        markers
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.at.distance(point) <= RADIUS
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &Observation) {
        let (foot, across) = (self.at + self.way * (RADIUS - 3.0), self.way.perp() * 10.0);
        canvas.shape(&[self.at + self.way * (RADIUS + POINT), foot + across, foot - across], self.colour, INK, 1.5);
        canvas.disc(self.at, RADIUS, INK, self.colour, 2.0);
        match self.emblem {
            Emblem::Icon(icon) => canvas.icon(icon, self.at, 22.0, self.colour),
            Emblem::Figure(kind) => {
                let frame = centred(self.at, Vec2::new(1.3, 1.625) * RADIUS);
                canvas.sprite(&canvas.figure(view.content(), kind), frame, Paint::PLAIN);
            }
        }
    }
}

/// A hunt has none, since it has its trail and its map.
fn objectives(view: &Observation) -> Vec<(Cell, Emblem, Color)> {
    let (scene, goals) = (view.mission.scene(), view.mission.objective_cells(&view.turn));
    let (icon, colour, places) = match &scene.objective {
        _ if view.hunt.is_some() || view.turn.ending.is_some() => return Vec::new(),
        Objective::DestroyAll => return Vec::new(),
        Objective::Slay(_) => match view.units.iter().find(|unit| view.mission.is_quarry(unit)) {
            Some(boss) if boss.is_seen_by(Side::Squad) => return Vec::new(),
            boss => ("skull", HURT, boss.map(|unit| unit.at).or(scene.landmark).into_iter().collect()),
        },
        Objective::Ritual(_) | Objective::Bind { .. } => ("sigil", ICHOR, goals),
        Objective::Rescue { .. } if view.turn.reached.is_empty() => ("rescue", GOOD, goals),
        Objective::Rescue { .. } | Objective::Escape(_) => ("exit", GOOD, goals),
    };
    places.into_iter().map(|cell| (cell, Emblem::Icon(icon), colour)).collect()
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;
    use crate::game::Game;
    use crate::testing::{on_both, sketch};

    #[test]
    fn each_hidden_unit_in_sight_has_a_marker_of_its_own_and_an_unseen_one_has_none() {
        on_both(|grid| {
            let game = Game::new(sketch(grid, &[".......#.", ".D..xxx#c", ".......#."]).setup());
            let (view, area) = (game.view(Side::Squad), Rect::new(0.0, 0.0, 400.0, 400.0));
            let layout = Layout { grid, origin: vec2(50.0, 100.0), size: 100.0 };
            let markers = EdgeMarker::all(&view, &layout, area, |_| true);
            assert!(markers.iter().map(|marker| marker.cell.x).eq([4, 5, 6]));
            for marker in &markers {
                assert!(area.contains(marker.at) && marker.way.x > 0.5);
                assert_eq!(markers.iter().filter(|other| other.contains(marker.at)).count(), 1);
            }
            assert!(EdgeMarker::all(&view, &layout, area, |_| false).is_empty());
        });
    }
}
