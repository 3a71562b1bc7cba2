//! The designer's lab: a scene with the fog off, to edit and step through, and any unit's decision laid open.

mod background_sim;
mod board;
mod designer_files;
mod draft;
mod input;
mod panels;
mod state;
#[cfg(test)]
mod tests;
mod trail_phases;

use std::path::Path;

pub use designer_files::DesignerFiles;
use macroquad::math::Vec2;
use macroquad::time::get_time;

use self::draft::Edit;
use self::state::LabState;
use self::trail_phases::StagesScreen;
use super::battle::Camera;
use super::gfx::{Art, Canvas};
use super::input::Input;
use super::inspector::{Choice, Inspector};
use super::saves;
use super::screen::{Next, Screen, Shell};
use super::widgets::Hotspots;
use crate::analysis::StepSize;
use crate::content::{Archetype, Difficulty, Hp, Id, Sanity, Side};
use crate::dice::Seed;
use crate::grid::{Cell, Grid, Terrain};
use crate::rules::{Observation, UnitId};

/// Seconds between looks at the designer's files.
const WATCH_EVERY: f64 = 0.25;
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
    Save,
    Inspect(Choice),
    Advance(StepSize),
    Back,
    Simulate,
    TrailPhases,
    Leave,
}

impl From<Choice> for Action {
    fn from(choice: Choice) -> Self {
        Self::Inspect(choice)
    }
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
    inspector: Inspector,
    tool: Tool,
    kinds_page: usize,
    gesture: Option<Gesture>,
    notice: String,
    /// Whether edits would be lost by leaving, and whether the designer has been told.
    unsaved: Unsaved,
    looked_at: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unsaved {
    Nothing,
    Edits,
    Warned,
}

impl LabScreen {
    pub fn open(
        designer_files: DesignerFiles,
        scene: &Path,
        grid: Option<Grid>,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        let mut state = LabState::open(designer_files, scene, seed, difficulty)?;
        grid.map_or(Ok(()), |grid| state.edit(Edit::Grid(grid))).map_err(anyhow::Error::msg)?;
        Ok(Self {
            camera: Camera::new(&state.stepped.battle().board, SMALLEST_CELL),
            state,
            hotspots: Hotspots::new(),
            inspector: Inspector::default(),
            tool: Tool::Select,
            kinds_page: 0,
            gesture: None,
            notice: String::new(),
            unsaved: Unsaved::Nothing,
            looked_at: 0.0,
        })
    }

    fn act(&mut self, action: Action) -> Option<Next> {
        self.notice.clear();
        let unit = self.state.selected();
        let place = unit.as_ref().map(|unit| unit.id.0 as usize);
        match action {
            Action::Tool(tool) => self.tool = tool,
            Action::NextKinds => self.kinds_page += 1,
            Action::NextUnit => {
                // The monsters first, since theirs are the brains that are worked on.
                let mut units = self.state.stepped.battle().units.clone();
                units.sort_by_key(|it| (it.side() == Side::Squad, it.id));
                let now = units.iter().position(|it| Some(it.id.0 as usize) == place);
                self.state.select(units.get(now.map_or(0, |now| (now + 1) % units.len())).map(|it| it.id));
                self.inspector = Inspector::default();
            }
            Action::Grid(grid) => self.edit(Edit::Grid(grid)),
            Action::Hp(by) => self.edit(Edit::Hp(place?, Hp(unit?.body.hp.0 + by))),
            Action::Sanity(by) => self.edit(Edit::Sanity(place?, Sanity(unit?.sanity().0 + by))),
            Action::Remove => self.edit(Edit::Remove(place?)),
            Action::UndoEdit => match self.state.undo_edit() {
                Ok(()) => self.unsaved = Unsaved::Edits,
                Err(cause) => self.notice = cause,
            },
            Action::Save => self.notice = self.save().unwrap_or_else(|cause| cause),
            Action::Inspect(choice) => self.inspector.choose(choice),
            Action::Advance(step_size) => self.state.advance(step_size),
            Action::Back => self.state.back(),
            Action::Simulate => self.state.background_sim.start(self.state.stepped.setup()),
            Action::TrailPhases => match StagesScreen::of(self.state.stepped.setup()) {
                Ok(screen) => return Some(Next::over(screen)),
                Err(error) => self.notice = format!("No trail can be laid here: {error:#}"),
            },
            Action::Leave if self.unsaved == Unsaved::Edits && self.state.is_edited() => {
                self.unsaved = Unsaved::Warned;
                "The scene is not saved. Save it, or leave again to lose the edits.".clone_into(&mut self.notice);
            }
            Action::Leave => {
                self.unsaved = Unsaved::Nothing;
                return Some(Next::Title);
            }
        }
        None
    }

    fn edit(&mut self, edit: Edit) {
        match self.state.edit(edit) {
            Ok(()) => self.unsaved = Unsaved::Edits,
            Err(cause) => self.notice = cause,
        }
    }

    /// Says where the scene has gone, or why it has not.
    fn save(&mut self) -> Result<String, String> {
        let (id, text) = (self.state.stepped.mission().scene_id(), self.state.scene().to_ron());
        let saved = self.state.designer_files.save_scene(saves::home(), id, &text);
        let path = saved.map_err(|error| format!("The scene cannot be saved: {error}"))?;
        self.unsaved = Unsaved::Nothing;
        Ok(format!("Saved as {}", path.display()))
    }
}

impl Screen for LabScreen {
    /// Takes in saved files and finished trials.
    fn poll(&mut self, canvas: &mut Canvas) -> bool {
        let is_due = get_time() - self.looked_at >= WATCH_EVERY;
        let reloaded = is_due && self.state.reload();
        if is_due {
            self.looked_at = get_time();
        }
        if reloaded {
            match Art::load(&self.state.designer_files.mods) {
                Ok(art) => canvas.use_art(art),
                Err(error) => self.state.fault = self.state.fault.take().or(Some(format!("error: {error:#}"))),
            }
            // Ids may have moved.
            self.tool = if matches!(self.tool, Tool::Place(_)) { Tool::Select } else { self.tool };
        }
        self.state.background_sim.poll() || reloaded
    }

    fn handle(&mut self, input: &Input, _: &mut Shell) -> Option<Next> {
        let action = self.interpret(input)?;
        self.act(action)
    }

    fn frame(&mut self, canvas: &mut Canvas, _: &mut Shell, _: f32) -> bool {
        self.camera.suit(&self.state.stepped.battle().board);
        self.camera.resize(panels::board_area(canvas.bounds()), Cell::default());
        self.hotspots.clear();
        let (mission, battle) = (self.state.stepped.mission().clone(), self.state.stepped.battle());
        let view = Observation::unveiled(&mission, battle);
        self.draw_board(canvas, &view);
        self.draw_panels(canvas, &view);
        self.hotspots.finish(canvas);
        false
    }

    fn close(&mut self) -> Result<(), String> {
        if self.unsaved != Unsaved::Nothing && self.state.is_edited() {
            self.save()?;
        }
        Ok(())
    }

    fn least_room(&self) -> Vec2 {
        LEAST_ROOM
    }
}
