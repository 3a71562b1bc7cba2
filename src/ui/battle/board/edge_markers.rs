//! Arrows at the board's edge, to whatever the objective names that is out of the window.

use macroquad::math::Vec2;

use crate::content::Objective;
use crate::rules::View;
use crate::ui::battle::hud::board_area;
use crate::ui::battle::layout::Layout;
use crate::ui::gfx::Canvas;
use crate::ui::gfx::palette::{GOOD, HURT, ICHOR, INK};
use crate::ui::widgets::inset;

const RADIUS: f32 = 17.0;

pub(super) fn draw(canvas: &mut Canvas, view: &View, layout: &Layout) {
    let (scene, errands) = (view.mission.scene(), view.mission.objective_cells(&view.turn));
    let (icon, colour, places) = match &scene.objective {
        // A hunt has its trail and its map.
        _ if view.hunt.is_some() || view.turn.ending.is_some() => return,
        Objective::DestroyAll => return,
        Objective::Slay(id) => {
            let quarry = view.units.iter().find(|unit| *unit.identity.label == **id).map(|unit| unit.at);
            ("skull", HURT, quarry.or(scene.landmark).into_iter().collect())
        }
        Objective::Ritual(_) => ("sigil", ICHOR, errands),
        Objective::Rescue { .. } if view.turn.reached.is_empty() => ("rescue", GOOD, errands),
        Objective::Rescue { .. } | Objective::Escape(_) => ("exit", GOOD, errands),
    };
    let area = board_area(canvas.bounds());
    let edge = inset(area, 2.0 * RADIUS);
    for far in places.into_iter().map(|cell| layout.centre(cell)).filter(|&far| !area.contains(far)) {
        let at = far.min(edge.point() + edge.size()).max(edge.point());
        let way = (far - at).normalize_or(Vec2::X);
        let foot = at + way * (RADIUS - 3.0);
        canvas.shape(
            &[at + way * (RADIUS + 13.0), foot + way.perp() * 10.0, foot - way.perp() * 10.0],
            colour,
            INK,
            1.5,
        );
        canvas.disc(at, RADIUS, INK, colour, 2.0);
        canvas.icon(icon, at, 21.0, colour);
    }
}
