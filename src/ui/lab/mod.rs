//! The designer's lab: a scene with the fog off, to edit and step through, and any unit's decision laid open.

mod background_sim;
mod board;
mod designer_files;
mod draft;
mod input;
mod panels;
mod saving;
mod state;
mod teaching;
#[cfg(test)]
mod tests;
mod trail_phases;
mod tuning;
mod weights;

use std::path::Path;
use std::time::{Duration, Instant};

use macroquad::math::Vec2;

use self::draft::Edit;
use self::state::LabState;
use self::teaching::{TeachAction, Teaching};
use self::trail_phases::TrailPhasesScreen;
use self::tuning::{TuneAction, TunePane};
use self::weights::{WeightsAction, WeightsPane};
use super::battle::Camera;
use super::gfx::{Art, Canvas};
use super::input::Input;
use super::inspector::{Choice, Inspector};
use super::screen::{Next, Screen, Shell};
use super::widgets::Hotspots;
use crate::analysis::StepSize;
use crate::content::{Archetype, Difficulty, Hp, Id, Sanity, Side};
use crate::dice::Seed;
use crate::grid::{Cell, Grid, Terrain};
use crate::rules::{Observation, UnitId};
use crate::workshop::{DataLayers, Position};

/// Seconds between looks at the designer's files.
const WATCH_EVERY: Duration = Duration::from_millis(250);
const LEAST_ROOM: Vec2 = Vec2::new(1140.0, 640.0);
const SMALLEST_CELL: f32 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Select,
    Paint(Terrain),
    Place(Id<Archetype>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Tool(Tool),
    NextKinds,
    NextUnit,
    Grid(Grid),
    Hp(i32),
    Sanity(i32),
    Remove,
    UndoEdit,
    /// Whatever is unsaved.
    Save,
    SaveScene,
    Pane(Pane),
    Inspect(Choice),
    Weights(WeightsAction),
    Teach(TeachAction),
    Tune(TuneAction),
    Advance(StepSize),
    Back,
    Simulate,
    TrailPhases,
    Leave,
}

macro_rules! action_of {
    ($($part:ty => $variant:ident,)*) => {$(
        impl From<$part> for Action {
            fn from(action: $part) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

action_of! {
    Choice => Inspect,
    WeightsAction => Weights,
    TeachAction => Teach,
    TuneAction => Tune,
}

/// What is shown of the selected unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Options,
    Weights,
    Tune,
}

/// What a drag that is under way does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gesture {
    Pan,
    Paint(Terrain),
    Carry(UnitId),
}

pub struct LabScreen {
    state: LabState,
    camera: Camera,
    hotspots: Hotspots<Action>,
    pane: Pane,
    inspector: Inspector,
    weights: WeightsPane,
    tuning: TunePane,
    /// Its dialog is up.
    teaching: Option<Teaching>,
    tool: Tool,
    kinds_page: usize,
    gesture: Option<Gesture>,
    notice: String,
    /// Whether edits to the scene would be lost by leaving.
    is_scene_unsaved: bool,
    leaving: Leaving,
    /// Whether it was opened over a recording, which leaving goes back to.
    is_over_replay: bool,
    looked_at: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaving {
    No,
    /// The designer has been told what is unsaved.
    Warned,
    GivingUp,
}

impl LabScreen {
    pub fn open(
        layers: DataLayers,
        scene: &Path,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        let mut state = LabState::open(layers, scene, seed, difficulty)?;
        if let Some(grid) = grid {
            state.play_on(grid)?;
        }
        Ok(Self::of(state))
    }

    pub fn open_at(layers: &DataLayers, position: Position, unit: Option<UnitId>) -> anyhow::Result<Self> {
        let mut state = LabState::open_at(layers, position)?;
        state.select(unit);
        let notice = if layers.all_mods().is_empty() { "" } else { "Your mods lie over the recording's data." };
        Ok(Self { is_over_replay: true, notice: notice.to_owned(), ..Self::of(state) })
    }

    fn of(state: LabState) -> Self {
        Self {
            camera: Camera::new(&state.stepped.battle().board, SMALLEST_CELL),
            state,
            hotspots: Hotspots::new(),
            pane: Pane::Options,
            inspector: Inspector::default(),
            weights: WeightsPane::default(),
            tuning: TunePane::default(),
            teaching: None,
            tool: Tool::Select,
            kinds_page: 0,
            gesture: None,
            notice: String::new(),
            is_scene_unsaved: false,
            leaving: Leaving::No,
            is_over_replay: false,
            looked_at: Instant::now(),
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Next> {
        self.notice.clear();
        let unit = self.state.selected();
        let place = unit.as_ref().map(|unit| self.state.place_of(unit.id));
        let was_warned = std::mem::replace(&mut self.leaving, Leaving::No) == Leaving::Warned;
        match action {
            Action::Tool(tool) => self.tool = tool,
            Action::NextKinds => self.kinds_page += 1,
            Action::NextUnit => {
                // The monsters first, since theirs are the brains that are worked on.
                let mut units = self.state.stepped.battle().units.clone();
                units.sort_by_key(|it| (it.side() == Side::Squad, it.id));
                let now = units.iter().position(|it| Some(it) == unit.as_ref());
                self.select(units.get(now.map_or(0, |now| (now + 1) % units.len())).map(|it| it.id));
            }
            Action::Grid(grid) => self.edit(Edit::Grid(grid)),
            Action::Hp(by) => self.edit(Edit::Hp(place?, Hp(unit?.body.hp.0 + by))),
            Action::Sanity(by) => self.edit(Edit::Sanity(place?, Sanity(unit?.sanity().0 + by))),
            Action::Remove => self.edit(Edit::Remove(place?)),
            Action::UndoEdit => self.change_scene(LabState::undo_edit),
            Action::Save => self.notice = self.save_all(shell).unwrap_or_else(|cause| cause),
            Action::SaveScene => self.notice = self.save_scene().unwrap_or_else(|cause| cause),
            Action::Pane(pane) => self.pane = pane,
            Action::Weights(WeightsAction::NextMode) => self.show_next_mode(),
            Action::Weights(WeightsAction::Step(line, by)) => self.step_weight(line, by),
            Action::Weights(WeightsAction::Save) if self.state.unsaved_numbers().is_empty() => {}
            Action::Weights(WeightsAction::Save) => {
                self.notice = self.save_numbers(shell).unwrap_or_else(|cause| cause);
            }
            Action::Teach(action) => self.teach(action, shell),
            Action::Tune(action) => self.tune(action),
            Action::Inspect(choice) => self.inspector.choose(choice),
            Action::Advance(step_size) => self.state.advance(step_size),
            Action::Back => self.state.back(),
            Action::Simulate => self.state.background_sim.start(self.state.stepped.setup()),
            Action::TrailPhases => match TrailPhasesScreen::of(self.state.stepped.setup()) {
                Ok(screen) => return Some(Next::over(screen)),
                Err(error) => self.notice = format!("No trail can be laid here: {error:#}"),
            },
            Action::Leave if !was_warned && (self.has_unsaved_scene() || !self.state.unsaved_numbers().is_empty()) => {
                self.leaving = Leaving::Warned;
                "Your edits are not saved. Press S to save them, or leave again to lose them."
                    .clone_into(&mut self.notice);
            }
            Action::Leave => {
                self.leaving = Leaving::GivingUp;
                return Some(if self.is_over_replay { Next::Back } else { Next::Title });
            }
        }
        None
    }

    fn select(&mut self, unit: Option<UnitId>) {
        self.state.select(unit);
        (self.inspector, self.weights) = Default::default();
    }

    fn edit(&mut self, edit: Edit) {
        self.change_scene(|state| state.edit(edit));
    }

    fn change_scene(&mut self, change: impl FnOnce(&mut LabState) -> Result<(), String>) {
        let before = self.state.scene().to_ron();
        if let Err(cause) = change(&mut self.state) {
            self.notice = cause;
        }
        self.is_scene_unsaved |= self.state.scene().to_ron() != before;
        self.leaving = Leaving::No;
    }

    fn has_unsaved_scene(&self) -> bool {
        self.is_scene_unsaved && self.state.is_edited()
    }

    /// Takes in what other threads have finished, and says whether any had.
    fn poll_jobs(&mut self) -> bool {
        let is_tuned = self.tuning.poll().unwrap_or_else(|cause| {
            self.notice = format!("It cannot be tuned: {cause}");
            true
        });
        is_tuned | self.teaching.as_mut().is_some_and(Teaching::poll) | self.state.background_sim.poll()
    }

    fn is_busy(&self) -> bool {
        let is_teaching = self.teaching.as_ref().is_some_and(|teaching| teaching.result.is_none());
        is_teaching || self.tuning.is_running() || self.state.background_sim.progress().is_some()
    }
}

impl Screen for LabScreen {
    /// Takes in saved files and finished trials.
    fn poll(&mut self, canvas: &mut Canvas) -> bool {
        let is_due = self.looked_at.elapsed() >= WATCH_EVERY;
        let reloaded = is_due && self.state.reload();
        if is_due {
            self.looked_at = Instant::now();
        }
        if reloaded {
            match Art::load(&self.state.layers.all_mods()) {
                Ok(art) => canvas.use_art(art),
                Err(error) => self.state.fault = self.state.fault.take().or(Some(format!("error: {error:#}"))),
            }
            // Ids may have moved, and a proposal may be for numbers that are gone.
            (self.teaching, self.weights) = Default::default();
            self.tool = if matches!(self.tool, Tool::Place(_)) { Tool::Select } else { self.tool };
        }
        self.poll_jobs() || reloaded || is_due && self.is_busy()
    }

    fn handle(&mut self, input: &Input, shell: &mut Shell) -> Option<Next> {
        let action = self.interpret(input)?;
        self.act(action, shell)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.apply_drag();
        self.camera.suit(&self.state.stepped.battle().board);
        self.camera.resize(panels::board_area(canvas.bounds()), Cell::default());
        self.hotspots.clear();
        let (mission, battle) = (self.state.stepped.mission().clone(), self.state.stepped.battle());
        let view = Observation::unveiled(&mission, battle);
        self.draw_board(canvas, &view);
        self.draw_panels(canvas, &view);
        self.draw_teaching(canvas);
        self.hotspots.finish(canvas);
        false
    }

    fn close(&mut self) -> Result<(), String> {
        if self.leaving == Leaving::GivingUp {
            return Ok(());
        }
        if self.has_unsaved_scene() {
            self.save_scene()?;
        }
        self.note_unsaved_numbers()
    }

    fn least_room(&self) -> Vec2 {
        LEAST_ROOM
    }
}
