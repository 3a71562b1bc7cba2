//! The lab without its window: the data in force, the edits to it, and the battle being studied.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{anyhow, ensure};

use super::background_sim::BackgroundSim;
use super::designer_files::Fingerprint;
use super::draft::{self, Edit};
use crate::ai::Explanation;
use crate::analysis::{StepSize, SteppedBattle};
use crate::content::{Change, Content, Difficulty, Scene, Sources, unknown};
use crate::dice::Seed;
use crate::grid::Grid;
use crate::journal::Setup;
use crate::rules::{Mission, Unit, UnitId};
use crate::ui::job::headline;
use crate::workshop::{DataLayers, Numbers, Position};

pub struct LabState {
    pub layers: DataLayers,
    scene: PathBuf,
    /// It overrules the grid in the scene's file.
    grid: Option<Grid>,
    /// The moment of a recording that it starts from, until the scene is edited.
    recorded: Option<Position>,
    fingerprint: Fingerprint,
    /// The last good data, as it is on disk.
    sources: Sources,
    /// What is unsaved, after each edit.
    drafts: Vec<Draft>,
    pub stepped: SteppedBattle,
    /// By its id in the scene, which outlasts edits.
    selected: Option<Arc<str>>,
    pub explanation: Option<Explanation>,
    pub background_sim: BackgroundSim,
    /// Why the files on disk are not in force.
    pub fault: Option<String>,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Draft {
    /// With none, the scene follows its file.
    scene: Option<String>,
    /// By path.
    numbers: BTreeMap<String, i32>,
}

impl Draft {
    fn changes(&self) -> Vec<Change> {
        self.numbers.iter().map(|(path, value)| Change::new(path, value)).collect()
    }

    /// Whether the two differ only in brains, so that a battle under one can go on under the other.
    fn sets_up_like(&self, other: &Self) -> bool {
        let is_stat = |(path, _): &(&String, &i32)| !path.contains(".brain.") && !path.starts_with("terms/");
        self.scene == other.scene && self.numbers.iter().filter(is_stat).eq(other.numbers.iter().filter(is_stat))
    }
}

impl LabState {
    pub fn open(layers: DataLayers, scene: &Path, seed: Seed, difficulty: Difficulty) -> anyhow::Result<Self> {
        let (fingerprint, loaded) = (Fingerprint::of(&layers, scene), layers.with_scene(scene)?);
        let mission = mission(Content::load(loaded.sources.clone())?, &loaded.id)?;
        Ok(Self {
            layers,
            scene: scene.to_owned(),
            grid: None,
            recorded: None,
            fingerprint,
            sources: loaded.sources,
            drafts: Vec::new(),
            stepped: SteppedBattle::new(Setup::new(Mission { difficulty, ..mission }, seed)),
            selected: None,
            explanation: None,
            background_sim: BackgroundSim::default(),
            fault: None,
        })
    }

    /// With the recording's data beneath the designer's mods.
    pub fn open_at(layers: &DataLayers, position: Position) -> anyhow::Result<Self> {
        let Setup { mission, seed, .. } = &position.setup;
        let mut state = Self::open(position.layers(layers), Path::new(""), *seed, mission.difficulty)?;
        let Position { setup, battle } = position.under(state.content().clone())?;
        (state.stepped, state.recorded) = (SteppedBattle::midway(setup, battle), Some(position));
        Ok(state)
    }

    /// Reads the map as this grid. That is no edit, so the scene still follows its file.
    pub fn play_on(&mut self, grid: Grid) -> anyhow::Result<()> {
        self.grid = Some(grid);
        self.stepped = self.restarted(self.load(&self.sources, &self.draft())?, &self.draft())?;
        Ok(())
    }

    fn starting_scene(&self) -> Scene {
        let mission = self.stepped.mission();
        Scene { grid: mission.grid, ..mission.scene().clone() }
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.stepped.mission().content
    }

    /// The scene that an edit would change.
    pub fn scene(&self) -> Scene {
        if self.is_recorded() { self.scene_as_shown() } else { self.starting_scene() }
    }

    /// The nearest scene to the battle as it stands.
    pub fn scene_as_shown(&self) -> Scene {
        if !self.is_midway() {
            return self.starting_scene();
        }
        Position { setup: self.stepped.setup().clone(), battle: self.stepped.battle().clone() }.to_scene()
    }

    pub fn is_midway(&self) -> bool {
        self.is_recorded() || self.stepped.has_begun()
    }

    fn is_recorded(&self) -> bool {
        self.recorded.is_some() && !self.is_edited()
    }

    /// A unit's place in the scene's list. One that has appeared since is past its end.
    pub fn place_of(&self, unit: UnitId) -> usize {
        let label = self.stepped.battle().unit(unit).map(|unit| &*unit.identity.label);
        self.scene().units.iter().position(|placed| Some(placed.id.as_str()) == label).unwrap_or(usize::MAX)
    }

    pub fn selected(&self) -> Option<Unit> {
        self.stepped.battle().units.iter().find(|unit| Some(&unit.identity.label) == self.selected.as_ref()).cloned()
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        self.selected = unit.and_then(|id| self.stepped.battle().unit(id)).map(|unit| unit.identity.label.clone());
        self.explain();
    }

    /// Those of the selected unit's archetype.
    pub fn numbers(&self) -> Option<Numbers<'_>> {
        Some(Numbers::of(self.content(), self.selected()?.identity.kind, self.layers.folder()))
    }

    /// An edit takes the battle back to its start. One that the data's checks refuse changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        let scene = self.scene();
        let text = draft::edited(&scene, edit).ok_or("That is not part of the scene")?.to_ron();
        if text == scene.to_ron() { Ok(()) } else { self.add(Draft { scene: Some(text), ..self.draft() }) }
    }

    /// A change to a brain leaves the battle where it is. With `amends`, it is undone together with the last edit.
    pub fn set_numbers(&mut self, numbers: &[(String, i32)], amends: bool) -> Result<(), String> {
        let mut draft = self.draft();
        draft.numbers.extend(numbers.iter().cloned());
        draft.numbers.retain(|path, value| self.sources.number(path) != Some(*value));
        self.add(draft)?;
        if amends && self.drafts.len() > 1 {
            self.drafts.remove(self.drafts.len() - 2);
        }
        Ok(())
    }

    /// Whether the scene has been edited.
    pub fn is_edited(&self) -> bool {
        self.drafts.last().is_some_and(|draft| draft.scene.is_some())
    }

    pub fn unsaved_numbers(&self) -> Vec<Change> {
        self.drafts.last().map(Draft::changes).unwrap_or_default()
    }

    pub fn can_undo(&self) -> bool {
        !self.drafts.is_empty()
    }

    pub fn undo_edit(&mut self) -> Result<(), String> {
        let Some((_, earlier)) = self.drafts.split_last() else { return Ok(()) };
        self.switch_to(&earlier.last().cloned().unwrap_or_default())?;
        self.drafts.pop();
        Ok(())
    }

    /// Writes the numbers to the last mod's folder, and gives the files.
    pub fn save_numbers(&mut self) -> anyhow::Result<Vec<PathBuf>> {
        let changes = self.unsaved_numbers();
        let on_disk = self.layers.on_disk().with_scene(&self.scene)?.sources;
        let shown = DataLayers { changes: Vec::new(), ..self.layers.clone() }.with_scene(&self.scene)?.sources;
        for Change { path, .. } in &changes {
            let is_alike = on_disk.giver_text(path) == shown.giver_text(path);
            ensure!(is_alike, "{path} is in a file that this recording has another version of");
        }
        let files = on_disk.write_changes(self.layers.folder(), &changes)?;
        self.layers.changes.retain(|given| changes.iter().all(|saved| saved.path != given.path));
        self.fingerprint = Fingerprint::of(&self.layers, &self.scene);
        self.sources = self.layers.with_scene(&self.scene)?.sources;
        self.forget_numbers(|_| true);
        self.switch_to(&self.draft()).map_err(anyhow::Error::msg)?;
        Ok(files)
    }

    pub fn advance(&mut self, step_size: StepSize) {
        self.stepped.advance(step_size, self.selected().map(|unit| unit.id));
        self.explain();
    }

    pub fn back(&mut self) {
        self.stepped.back();
        self.explain();
    }

    /// Reads the files again if any has changed, and says whether one had.
    pub fn reload(&mut self) -> bool {
        let now = Fingerprint::of(&self.layers, &self.scene);
        if now == self.fingerprint {
            return false;
        }
        self.fingerprint = now;
        self.fault = self.take_in_files().err().map(|error| format!("{error:#}"));
        true
    }

    fn take_in_files(&mut self) -> anyhow::Result<()> {
        let sources = self.layers.with_scene(&self.scene)?.sources;
        Content::load(sources.clone())?;
        // A new figure or another scene is no reason to lose one's place.
        if !self.plays_like(&sources) {
            // A path into a file that has changed may now lead to another number.
            let old = self.sources.clone();
            self.forget_numbers(|path| old.giver_text(path) != sources.giver_text(path));
            self.stepped = self.restarted(self.load(&sources, &self.draft())?, &self.draft())?;
            self.background_sim.note_edit();
            self.explain();
        }
        self.sources = sources;
        Ok(())
    }

    fn plays_like(&self, sources: &Sources) -> bool {
        let scenes = [self.stepped.mission().scene_id()];
        let texts = |sources: &'_ Sources| {
            sources.for_scenes(&scenes).map(|it| (it.path.clone(), it.text.clone())).collect::<Vec<_>>()
        };
        texts(sources) == texts(&self.sources)
    }

    fn draft(&self) -> Draft {
        self.drafts.last().cloned().unwrap_or_default()
    }

    fn add(&mut self, draft: Draft) -> Result<(), String> {
        self.switch_to(&draft)?;
        self.drafts.push(draft);
        Ok(())
    }

    fn forget_numbers(&mut self, is_gone: impl Fn(&str) -> bool) {
        for draft in &mut self.drafts {
            draft.numbers.retain(|path, _| !is_gone(path));
        }
        self.drafts.dedup();
        if self.drafts.first() == Some(&Draft::default()) {
            self.drafts.remove(0);
        }
    }

    fn switch_to(&mut self, draft: &Draft) -> Result<(), String> {
        let (content, now) = (self.load(&self.sources, draft).map_err(|error| headline(&error))?, self.draft());
        let is_same_data =
            content.sources.iter().map(|it| &it.text).eq(self.content().sources.iter().map(|it| &it.text));
        if draft.sets_up_like(&now) && content.has_ids_of(self.content()) {
            self.stepped.use_content(Arc::new(content));
        } else {
            self.stepped = self.restarted(content, draft).map_err(|error| headline(&error))?;
        }
        if *draft != now && !is_same_data {
            self.background_sim.note_edit();
        }
        self.explain();
        Ok(())
    }

    fn load(&self, sources: &Sources, draft: &Draft) -> anyhow::Result<Content> {
        let mut sources = sources.with_changes(&draft.changes())?;
        if let Some(text) = &draft.scene {
            let path = format!("scenes/{}.ron", self.stepped.mission().scene_id());
            sources.insert(&path, "the scene in the lab", text.clone());
        }
        Ok(Content::load(sources)?)
    }

    fn restarted(&self, content: Content, draft: &Draft) -> anyhow::Result<SteppedBattle> {
        if let Some(recorded) = self.recorded.as_ref().filter(|_| draft.scene.is_none()) {
            let Position { setup, battle } = recorded.under(Arc::new(content))?;
            return Ok(SteppedBattle::midway(setup, battle));
        }
        let Setup { mission: old, seed, .. } = self.stepped.setup();
        let grid = self.grid.filter(|_| draft.scene.is_none());
        Ok(SteppedBattle::new(Setup::new(mission(content, old.scene_id())?.played_on(grid, old.difficulty), *seed)))
    }

    fn explain(&mut self) {
        self.explanation = self.selected().and_then(|unit| self.stepped.explain(unit.id));
    }
}

fn mission(content: Content, id: &str) -> anyhow::Result<Mission> {
    let scene = content.scenes.find(id).ok_or_else(|| anyhow!(unknown("scene", id, content.scenes.names())))?;
    Ok(Mission::new(Arc::new(content), scene))
}
