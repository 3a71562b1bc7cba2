//! Draws the board as the squad knows it.

mod camera;
mod effects;
mod figures;
mod ground;
mod layout;
mod light;
mod marks;
mod omens;
mod scenery;
mod trail;

pub use camera::{Camera, Framing};
pub use figures::figure_of;
pub use layout::Layout;
use light::{Fog, Light};
use macroquad::math::Vec2;

use super::play::{Outlook, Table};
use super::playback::{Cue, Playback};
use crate::grid::Cell;
use crate::rules::{Find, UnitId, View};
use crate::ui::gfx::Canvas;

/// All that one frame of the board is drawn from.
struct Stage<'a> {
    view: &'a View<'a>,
    selected: Option<UnitId>,
    /// `None` for a board that stands still.
    playback: Option<&'a Playback>,
    outlook: &'a Outlook,
    layout: Layout,
    light: Light<'a>,
    /// The known cells in the window, from the back row to the front.
    cells: Vec<Cell>,
    finds: Vec<Find>,
}

pub fn draw(canvas: &mut Canvas, table: &Table, view: &View, camera: &Camera) {
    let selected = table.controls.selected.filter(|_| !table.playback.is_busy());
    let stage = Stage::new(canvas, view, camera, table.outlook(), Fog::On);
    draw_stage(canvas, &Stage { selected, playback: Some(&table.playback), ..stage }, &|_, _| {});
}

/// With no fog and no motion. `overlay` draws on the ground, under whatever stands there.
pub fn draw_unveiled(canvas: &mut Canvas, view: &View, camera: &Camera, selected: Option<UnitId>, overlay: Overlay) {
    let outlook = Outlook::default();
    let stage = Stage::new(canvas, view, camera, &outlook, Fog::Off);
    draw_stage(canvas, &Stage { selected, ..stage }, overlay);
}

type Overlay<'o> = &'o dyn Fn(&mut Canvas, &Layout);

fn draw_stage(canvas: &mut Canvas, stage: &Stage, overlay: Overlay) {
    let layout = stage.layout;
    canvas.backdrop("pictures/mist", 360.0);
    stage.draw_ground(canvas);
    overlay(canvas, &layout);
    stage.draw_stains(canvas);
    stage.draw_trail(canvas);
    stage.draw_landmark(canvas);
    stage.draw_marks(canvas);
    stage.draw_plans(canvas);

    let poses = stage.poses();
    for pose in &poses {
        stage.draw_base(canvas, pose);
    }
    let mut waiting = poses.iter().peekable();
    for &cell in &stage.cells {
        while let Some(pose) = waiting.next_if(|pose| pose.foot.y < layout.centre(cell).y - 1.0) {
            stage.draw_figure(canvas, pose);
        }
        stage.draw_site(canvas, cell);
        stage.draw_props(canvas, cell);
    }
    waiting.for_each(|pose| stage.draw_figure(canvas, pose));
    stage.draw_phantom(canvas);
    stage.draw_bonds(canvas, &poses);
    for pose in &poses {
        stage.draw_pips(canvas, pose);
    }
    stage.draw_omens(canvas);
    stage.draw_order_notes(canvas);
    stage.draw_journey(canvas);
    stage.draw_effects(canvas);
}

/// The cell that the player means by a point. A figure stands taller than its cell, so unless the ground is wanted,
/// the core of its body counts as its cell.
pub fn pick(camera: &Camera, view: &View, point: Vec2, wants_ground: bool) -> Cell {
    let layout = &camera.layout;
    let on_body = |cell: &Cell| {
        let offset = (point - layout.centre(*cell)) / layout.size;
        !wants_ground && offset.x.abs() < 0.22 && (-0.68..0.0).contains(&offset.y)
    };
    let sites = view.finds().filter(|find| !find.is_spent && view.is_travelling()).map(|find| find.at);
    let units = view.units().iter().filter(|unit| unit.stands()).map(|unit| unit.at);
    units.chain(sites).filter(on_body).max().unwrap_or(layout.cell_at(point))
}

impl<'a> Stage<'a> {
    fn new(canvas: &Canvas, view: &'a View<'a>, camera: &Camera, outlook: &'a Outlook, fog: Fog) -> Self {
        let (layout, light) = (camera.layout, Light::new(view, camera.layout, fog));
        let cells = layout.cells_in(&view.board, canvas.bounds()).filter(|&cell| light.is_known(cell)).collect();
        Self { view, selected: None, playback: None, outlook, layout, light, cells, finds: view.finds().collect() }
    }

    fn cues(&self) -> &'a [Cue] {
        self.playback.map(Playback::cues).unwrap_or_default()
    }

    fn chest(&self, cell: Cell) -> Vec2 {
        self.layout.centre(cell) - Vec2::Y * self.layout.size * 0.5
    }

    /// Whatever stands in front of the pointer's cell is faded.
    fn clarity(&self, foot: Vec2) -> f32 {
        let hides = |cell| {
            let offset = (foot - self.layout.centre(cell)) / self.layout.size;
            offset.x.abs() < 0.6 && (0.3..1.2).contains(&offset.y)
        };
        if self.outlook.pointed.is_some_and(hides) { 0.45 } else { 1.0 }
    }
}
