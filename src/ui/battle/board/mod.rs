//! Draws the board as the squad knows it.

mod camera;
mod delayed;
mod edge_markers;
mod effects;
mod figures;
mod ground;
mod labels;
mod light;
mod marks;
mod masonry;
mod objectives;
mod omens;
mod rig;
mod sanity_vignette;
mod scenery;
mod trail;
mod walls;
mod words;

pub use camera::{Camera, CameraShot, Framing, Reframe};
pub use edge_markers::EdgeMarker;
use light::{Fog, Light};
use macroquad::math::Vec2;

use super::layout::Layout;
use super::play::{BattleController, Preview};
use super::playback::{Playback, figure_of};
use super::stage::{Comfort, Snapshot, Stage};
use crate::grid::Cell;
use crate::rules::{Find, Observation, UnitId};
use crate::ui::gfx::Canvas;
use crate::ui::settings::Settings;
use crate::ui::widgets::inset;

/// All that one frame of the board is drawn from.
struct Painter<'a> {
    view: &'a Observation,
    selected: Option<UnitId>,
    stage: Snapshot,
    preview: &'a Preview,
    layout: Layout,
    light: Light<'a>,
    /// The known cells in the window, from the back row to the front.
    cells: Vec<Cell>,
    finds: Vec<Find>,
    cursor: Option<Cell>,
    comfort: Comfort,
    /// Seconds, for whatever breathes or flickers.
    time: f32,
}

pub fn draw(
    canvas: &mut Canvas,
    controller: &BattleController,
    view: &Observation,
    camera: &Camera,
    cursor: Option<Cell>,
    settings: &Settings,
) {
    let selected = controller.controls.selected.filter(|_| !controller.playback.is_busy());
    let painter =
        Painter::new(canvas, view, camera, controller.preview(), Fog::On, Some((&controller.playback, settings)));
    if !controller.playback.is_moving() && !camera.is_zooming() && !controller.is_surveying() {
        painter.prepare_figures(canvas);
    }
    paint(canvas, camera, &Painter { selected, cursor, ..painter }, &|_, _| {});
}

/// A recording, with no orders to give. `preview` may show one all the same.
pub fn draw_replay(
    canvas: &mut Canvas,
    playback: &Playback,
    camera: &Camera,
    selected: Option<UnitId>,
    preview: &Preview,
    settings: &Settings,
    overlay: Overlay,
) {
    let view = playback.view();
    let fog = if playback.is_unveiled() { Fog::Off } else { Fog::On };
    let painter = Painter::new(canvas, &view, camera, preview, fog, Some((playback, settings)));
    paint(canvas, camera, &Painter { selected, ..painter }, overlay);
}

/// With no fog and no motion. `overlay` draws on the ground, under whatever stands there.
pub fn draw_unveiled(
    canvas: &mut Canvas,
    view: &Observation,
    camera: &Camera,
    selected: Option<UnitId>,
    overlay: Overlay,
) {
    let preview = Preview::default();
    let painter = Painter::new(canvas, view, camera, &preview, Fog::Off, None);
    paint_layers(canvas, camera, &Painter { selected, ..painter }, overlay);
}

type Overlay<'o> = &'o dyn Fn(&mut Canvas, &Layout);

fn paint(canvas: &mut Canvas, camera: &Camera, painter: &Painter, overlay: Overlay) {
    let (_, times) = camera.picture(canvas.bounds().center());
    canvas.magnified(times, |canvas| paint_layers(canvas, camera, painter, overlay));
}

fn paint_layers(canvas: &mut Canvas, camera: &Camera, painter: &Painter, overlay: Overlay) {
    let layout = painter.layout;
    painter.show_ground(canvas, &mut camera.ground.borrow_mut());
    painter.draw_sanity_vignette(canvas);
    overlay(canvas, &layout);
    painter.draw_decals(canvas);
    painter.draw_hazard_cells(canvas);
    painter.draw_trail(canvas);
    painter.draw_landmark(canvas);
    painter.draw_objectives(canvas);
    painter.draw_coming_arrivals(canvas);
    painter.draw_marked_ground(canvas);
    painter.draw_marks(canvas);
    painter.draw_spotlight(canvas);
    painter.draw_ground_traces(canvas);

    let figures = painter.figures(canvas);
    for figure in figures.iter().filter(|figure| !figure.is_ghost) {
        painter.draw_base(canvas, figure);
    }
    painter.draw_links(canvas);
    let mut waiting = figures.iter().peekable();
    let shown = inset(canvas.bounds(), -1.5 * layout.size);
    for &cell in painter.cells.iter().filter(|&&cell| shown.contains(layout.centre(cell))) {
        while let Some(figure) = waiting.next_if(|figure| figure.feet.y < layout.feet(cell).y - 1.0) {
            painter.draw_figure(canvas, figure);
        }
        painter.draw_site(canvas, cell);
        painter.draw_props(canvas, cell);
    }
    for figure in waiting {
        painter.draw_figure(canvas, figure);
    }
    painter.draw_bonds(canvas, &figures);
    painter.draw_cursor(canvas);
    painter.draw_arcs(canvas);
    painter.draw_order_lines(canvas);
    painter.draw_labels(canvas, &figures, camera.area());
    painter.draw_journey(canvas);
    painter.draw_effects(canvas);
    painter.draw_words(canvas);
    #[cfg(test)]
    canvas.proof.skip();
}

/// The cell that the player means by a point. A figure stands taller than its cell, so unless the ground is wanted,
/// the core of its body counts as its cell.
pub fn pick(camera: &Camera, view: &Observation, point: Vec2, wants_ground: bool) -> Cell {
    let layout = &camera.layout;
    let on_body = |cell: &Cell| {
        let offset = (point - layout.centre(*cell)) / layout.size;
        !wants_ground && offset.x.abs() < 0.22 && (-0.6..0.0).contains(&offset.y)
    };
    let sites = view.finds().filter(|find| !find.is_spent && view.is_travelling()).map(|find| find.at);
    let units = view.units.iter().filter(|unit| unit.stands()).map(|unit| unit.at);
    units.chain(sites).filter(on_body).max().unwrap_or(layout.cell_at(point))
}

impl<'a> Painter<'a> {
    fn new(
        canvas: &Canvas,
        view: &'a Observation,
        camera: &Camera,
        preview: &'a Preview,
        fog: Fog,
        motion: Option<(&'a Playback, &Settings)>,
    ) -> Self {
        let (playback, settings) = motion.unzip();
        let comfort = Comfort {
            motion: settings.is_some_and(|it| !it.reduce_motion),
            flashes: settings.is_some_and(|it| !it.reduce_flashing),
        };
        let stage = match playback {
            Some(playback) => playback.stage().snapshot(comfort),
            None => Stage::new(view.units.iter().map(|unit| figure_of(&view.mission, unit))).snapshot(comfort),
        };
        let layout = if motion.is_some() { camera.picture(canvas.bounds().center()).0 } else { camera.layout };
        let origin = layout.origin + stage.shake;
        let (layout, area) = (Layout { origin, ..layout }, camera.ground.borrow().area(canvas, origin));
        let light = Light::new(view, layout, fog, area);
        let cells = layout.cells_in(&view.board, area).filter(|&cell| light.is_known(cell)).collect();
        let (finds, time) = (view.finds().collect(), playback.filter(|_| comfort.motion).map_or(0.0, Playback::clock));
        Self { view, selected: None, stage, preview, layout, light, cells, finds, cursor: None, comfort, time }
    }

    fn chest(&self, cell: Cell) -> Vec2 {
        self.layout.chest(cell)
    }

    /// Whatever stands in front of the pointer's cell is faded.
    fn clarity(&self, foot: Vec2) -> f32 {
        let hides = |cell| {
            let offset = (foot - self.layout.centre(cell)) / self.layout.size;
            offset.x.abs() < 0.3 && (0.3..1.1).contains(&offset.y)
        };
        if self.preview.pointed.is_some_and(hides) { 0.45 } else { 1.0 }
    }
}
