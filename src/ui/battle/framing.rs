//! What the camera must show once the action is over, and when it looks again.

use macroquad::math::{Rect, vec2};

use super::board::{Camera, CameraShot, Reframe};
use super::layout::Layout;
use crate::content::Side;
use crate::grid::Cell;
use crate::rules::{Goal, Observation, Track, Unit};

/// How many steps from the squad a hunt's camera looks for the way on, and for points of interest.
const AHEAD: i32 = 11;
const ASIDE: i32 = 6;
/// The widest cells that the camera chooses by itself: in a fight, and with no monster in sight.
const CLOSE: f32 = 112.0;
const WIDE: f32 = 64.0;

/// `home` is where the selected investigator stands.
pub fn frame(camera: &mut Camera, view: &Observation, home: Cell, why: Reframe) {
    let layout = Layout::unit(view.board.grid());
    let distance = |cell: Cell| view.board.distance(home, cell);
    let mut units: Vec<&Unit> = view.units.iter().filter(|unit| unit.is_seen_by(Side::Squad)).collect();
    units.sort_by_key(|unit| (unit.readiness.unaware, distance(unit.at)));
    let mut sights = vec![room(&layout, home, false)];
    sights.extend(
        view.open_fork().into_iter().flat_map(|fork| &fork.branches).map(|signs| room(&layout, signs.towards, false)),
    );
    sights.extend(units.iter().map(|unit| room(&layout, unit.at, view.kind(unit).large)));
    if let Some(hunt) = view.hunt.as_ref().filter(|_| view.is_travelling()) {
        let onward = view
            .marks()
            .filter(|mark| mark.index >= hunt.passed && (hunt.follows(mark) || view.open_fork().is_some()))
            .map(|mark| mark.at);
        let sites = view.finds().filter(|find| !find.is_spent && distance(find.at) <= ASIDE).map(|find| find.at);
        let round = view.unaware_monsters().next().and_then(|_| view.leg(Goal::Round).ok()).map(|leg| leg.path);
        let places = round.into_iter().flatten().chain(onward).filter(|&cell| distance(cell) <= AHEAD).chain(sites);
        sights.extend(places.map(|cell| room(&layout, cell, false)));
    } else if why == Reframe::Afresh && view.hunt.is_none() {
        let boss = view.units.iter().find(|unit| view.mission.is_quarry(unit));
        let far = boss.map(|unit| unit.at).or(view.mission.scene().landmark);
        sights.extend(far.map(|cell| room(&layout, cell, true)));
    }
    let is_fight = !view.is_travelling() && view.foes(Side::Squad).any(|foe| foe.track == Track::Seen);
    let shot = if is_fight {
        CameraShot { sights, widest: 40.0, closest: CLOSE }
    } else {
        CameraShot { sights, widest: 54.0, closest: WIDE }
    };
    camera.frame(&shot, why);
}

/// What a figure on a cell takes up, with its labels.
fn room(layout: &Layout, cell: Cell, is_large: bool) -> Rect {
    let (feet, size) = (layout.feet(cell), if is_large { vec2(1.4, 1.55) } else { vec2(1.0, 1.0) });
    Rect::new(feet.x - size.x / 2.0, feet.y - size.y, size.x, size.y + 0.5)
}

#[cfg(test)]
mod tests {
    use macroquad::math::Vec2;

    use super::*;
    use crate::game::Game;
    use crate::grid::Grid;
    use crate::testing::{on_both, sketch, skirmishes};
    use crate::ui::battle::hud::board_area;

    /// The canvases of windows of 1280 by 720, which 1920 by 1080 shares, and of 800 by 600.
    const CANVASES: [Rect; 2] =
        [Rect { x: 0.0, y: 0.0, w: 1280.0, h: 720.0 }, Rect { x: 0.0, y: 0.0, w: 960.0, h: 720.0 }];

    fn camera_for(view: &Observation, canvas: Rect) -> Camera {
        let mut camera = Camera::new(&view.board, WIDE).close_up();
        camera.set_area(board_area(canvas));
        camera
    }

    fn settle(camera: &mut Camera, view: &Observation, why: Reframe) {
        frame(camera, view, view.foes(Side::Monsters).next().map(|unit| unit.at).unwrap_or_default(), why);
        camera.glide(None);
    }

    fn shows_all(camera: &Camera, view: &Observation, canvas: Rect) -> bool {
        let layout = camera.layout;
        let mut units = view.units.iter().filter(|unit| unit.is_seen_by(Side::Squad)).map(|unit| layout.feet(unit.at));
        units.all(|feet| [feet, feet - Vec2::Y * 0.95 * layout.size].iter().all(|&at| board_area(canvas).contains(at)))
    }

    /// A detective and a dummy, in the middle of a large field.
    fn field(grid: Grid, gap: usize) -> Game {
        let mut rows = vec![".".repeat(40); 30];
        rows[15] = format!("{:.<40}", format!("{}D{}x", ".".repeat(15), ".".repeat(gap)));
        Game::new(sketch(grid, &rows).setup())
    }

    #[test]
    fn everyone_in_sight_is_clear_of_the_panels_after_every_step() {
        for (skirmish, canvas) in skirmishes(12).zip(CANVASES.into_iter().flat_map(|it| [it; 2]).cycle()) {
            let mut game = Game::new(skirmish.sketch.setup());
            let mut camera = camera_for(&game.view(Side::Squad), canvas);
            settle(&mut camera, &game.view(Side::Squad), Reframe::Afresh);
            for step in 0..60 {
                game.advance();
                let view = game.view(Side::Squad);
                settle(&mut camera, &view, if step % 8 == 0 { Reframe::NewRound } else { Reframe::IfNeeded });
                assert!(shows_all(&camera, &view, canvas), "at step {step}");
            }
        }
    }

    #[test]
    fn a_crush_is_framed_closer_than_a_stand_off() {
        on_both(|grid| {
            let [crush, stand_off] = [0, 6].map(|gap| {
                let game = field(grid, gap);
                let (view, canvas) = (game.view(Side::Squad), CANVASES[1]);
                let mut camera = camera_for(&view, canvas);
                settle(&mut camera, &view, Reframe::Afresh);
                assert!(view.units.len() == 2 && shows_all(&camera, &view, canvas));
                camera.layout.size
            });
            assert!(crush > stand_off, "{crush} {stand_off}");
        });
    }

    #[test]
    fn the_players_own_view_is_kept_until_something_is_out_of_it_and_their_zoom_even_then() {
        on_both(|grid| {
            let game = field(grid, 3);
            let (view, canvas) = (game.view(Side::Squad), CANVASES[0]);
            let mut camera = camera_for(&view, canvas);
            settle(&mut camera, &view, Reframe::Afresh);
            for _ in 0..4 {
                camera.zoom(false, None);
            }
            camera.pan(vec2(150.0, 60.0));
            let chosen = camera.layout;
            settle(&mut camera, &view, Reframe::NewRound);
            assert_eq!(camera.layout, chosen);

            camera.pan(vec2(500.0, 0.0));
            assert!(!shows_all(&camera, &view, canvas));
            settle(&mut camera, &view, Reframe::IfNeeded);
            assert!(
                shows_all(&camera, &view, canvas) && camera.layout == Layout { origin: camera.layout.origin, ..chosen }
            );
        });
    }
}
