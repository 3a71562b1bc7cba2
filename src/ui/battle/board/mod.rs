//! Draws the board as the squad knows it.

mod camera;
mod effects;
mod errands;
mod figures;
mod fraying;
mod ground;
mod layout;
mod light;
mod marks;
mod omens;
mod pips;
mod scenery;
mod signposts;
mod trail;
mod walls;

pub use camera::{Camera, Framing};
pub use layout::Layout;
use light::{Fog, Light};
use macroquad::math::Vec2;

use super::play::{Outlook, Table};
use super::playback::{Cue, Motion, Playback};
use crate::grid::Cell;
use crate::rules::{Find, UnitId, View};
use crate::ui::gfx::Canvas;
use crate::ui::settings::Settings;
use crate::ui::widgets::inset;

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
    cursor: Option<Cell>,
    /// How much of each shake and each flash is shown: 1, or 0 for a player who wants none.
    shake: f32,
    flash: f32,
    /// Seconds, for whatever breathes or flickers.
    time: f32,
}

pub fn draw(
    canvas: &mut Canvas,
    table: &Table,
    view: &View,
    camera: &Camera,
    cursor: Option<Cell>,
    settings: &Settings,
) {
    let selected = table.controls.selected.filter(|_| !table.playback.is_busy());
    let stage = Stage::new(canvas, view, camera, table.outlook(), Fog::On, Some((&table.playback, settings)));
    draw_stage(canvas, camera, &Stage { selected, cursor, ..stage }, &|_, _| {});
    signposts::draw(canvas, view, &camera.layout);
}

/// A recording, with no orders to give.
pub fn draw_replay(
    canvas: &mut Canvas,
    playback: &Playback,
    camera: &Camera,
    selected: Option<UnitId>,
    settings: &Settings,
    overlay: Overlay,
) {
    let (view, outlook) = (playback.view(), Outlook::default());
    let fog = if playback.is_unveiled() { Fog::Off } else { Fog::On };
    let stage = Stage::new(canvas, &view, camera, &outlook, fog, Some((playback, settings)));
    draw_stage(canvas, camera, &Stage { selected, ..stage }, overlay);
}

/// With no fog and no motion. `overlay` draws on the ground, under whatever stands there.
pub fn draw_unveiled(canvas: &mut Canvas, view: &View, camera: &Camera, selected: Option<UnitId>, overlay: Overlay) {
    let outlook = Outlook::default();
    let stage = Stage::new(canvas, view, camera, &outlook, Fog::Off, None);
    draw_stage(canvas, camera, &Stage { selected, ..stage }, overlay);
}

type Overlay<'o> = &'o dyn Fn(&mut Canvas, &Layout);

fn draw_stage(canvas: &mut Canvas, camera: &Camera, stage: &Stage, overlay: Overlay) {
    let layout = stage.layout;
    stage.show_ground(canvas, &mut camera.ground.borrow_mut());
    stage.draw_fraying(canvas);
    overlay(canvas, &layout);
    stage.draw_stains(canvas);
    stage.draw_trail(canvas);
    stage.draw_landmark(canvas);
    stage.draw_errands(canvas);
    stage.draw_forebodings(canvas);
    stage.draw_marks(canvas);
    stage.draw_plans(canvas);
    stage.draw_circles(canvas);

    let poses = stage.poses();
    for pose in &poses {
        stage.draw_base(canvas, pose);
    }
    let mut waiting = poses.iter().peekable();
    let shown = inset(canvas.bounds(), -1.5 * layout.size);
    for &cell in stage.cells.iter().filter(|&&cell| shown.contains(layout.centre(cell))) {
        while let Some(pose) = waiting.next_if(|pose| pose.foot.y < layout.centre(cell).y - 1.0) {
            stage.draw_figure(canvas, pose);
        }
        stage.draw_site(canvas, cell);
        stage.draw_props(canvas, cell);
    }
    waiting.for_each(|pose| stage.draw_figure(canvas, pose));
    stage.draw_phantom(canvas);
    stage.draw_bonds(canvas, &poses);
    for pose in poses.iter().filter(|pose| pose.unit.stands() || stage.view.unit(pose.unit.id).is_some()) {
        stage.draw_pips(canvas, pose);
    }
    stage.draw_cursor(canvas);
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
        !wants_ground && offset.x.abs() < 0.22 && (-0.72..0.0).contains(&offset.y)
    };
    let sites = view.finds().filter(|find| !find.is_spent && view.is_travelling()).map(|find| find.at);
    let units = view.units.iter().filter(|unit| unit.stands()).map(|unit| unit.at);
    units.chain(sites).filter(on_body).max().unwrap_or(layout.cell_at(point))
}

impl<'a> Stage<'a> {
    fn new(
        canvas: &Canvas,
        view: &'a View<'a>,
        camera: &Camera,
        outlook: &'a Outlook,
        fog: Fog,
        motion: Option<(&'a Playback, &Settings)>,
    ) -> Self {
        let (playback, settings) = motion.unzip();
        let shake = f32::from(settings.is_some_and(|it| !it.reduce_motion));
        let flash = f32::from(settings.is_some_and(|it| !it.reduce_flashing));
        let origin = camera.layout.origin + playback.map_or(Vec2::ZERO, jolt) * shake;
        let (layout, area) = (Layout { origin, ..camera.layout }, camera.ground.borrow().area(canvas, origin));
        let light = Light::new(view, layout, fog, area);
        let cells = layout.cells_in(&view.board, area).filter(|&cell| light.is_known(cell)).collect();
        let (finds, time) = (view.finds().collect(), playback.map_or(0.0, Playback::clock) * shake);
        Self { view, selected: None, playback, outlook, layout, light, cells, finds, cursor: None, shake, flash, time }
    }

    fn cues(&self) -> &'a [Cue] {
        self.playback.map(Playback::cues).unwrap_or_default()
    }

    fn chest(&self, cell: Cell) -> Vec2 {
        self.layout.centre(cell) - Vec2::Y * self.layout.size * 0.6
    }

    /// Whatever stands in front of the pointer's cell is faded.
    fn clarity(&self, foot: Vec2) -> f32 {
        let hides = |cell| {
            let offset = (foot - self.layout.centre(cell)) / self.layout.size;
            offset.x.abs() < 0.6 && (0.3..1.3).contains(&offset.y)
        };
        if self.outlook.pointed.is_some_and(hides) { 0.45 } else { 1.0 }
    }
}

/// How far the latest blow has knocked the whole board.
fn jolt(playback: &Playback) -> Vec2 {
    let blow = playback.cues().iter().rfind(|cue| matches!(cue.motion, Motion::Flinch(_)));
    blow.map_or(Vec2::ZERO, |cue| Vec2::from_angle(cue.progress() * 17.0) * 3.5 * (1.0 - cue.progress()).powi(2))
}
