//! The lab without its window: the data in force, the scene as edited, and the battle being studied.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;

use super::background_sim::BackgroundSim;
use super::designer_files::{DesignerFiles, Fingerprint};
use super::draft::{self, Edit};
use crate::ai::Explanation;
use crate::analysis::{StepSize, SteppedBattle};
use crate::content::{Content, Difficulty, Scene, Sources, unknown};
use crate::dice::Seed;
use crate::journal::Setup;
use crate::rules::{Mission, Unit, UnitId};

pub struct LabState {
    pub designer_files: DesignerFiles,
    scene: PathBuf,
    fingerprint: Fingerprint,
    /// The last good data, as it is on disk.
    sources: Sources,
    /// The scene's text after each edit. With none, the scene follows its file.
    drafts: Vec<String>,
    pub stepped: SteppedBattle,
    /// By its id in the scene, which outlasts edits.
    selected: Option<Arc<str>>,
    pub explanation: Option<Explanation>,
    pub background_sim: BackgroundSim,
    /// Why the files on disk are not in force.
    pub fault: Option<String>,
}

impl LabState {
    pub fn open(
        designer_files: DesignerFiles,
        scene: &Path,
        seed: Seed,
        difficulty: Difficulty,
    ) -> anyhow::Result<Self> {
        let fingerprint = designer_files.fingerprint(scene);
        let (sources, id) = (designer_files.load)(scene)?;
        let stepped = stepped(&sources, &id, None, seed, difficulty)?;
        let (drafts, background_sim) = (Vec::new(), BackgroundSim::default());
        Ok(Self {
            designer_files,
            scene: scene.to_owned(),
            fingerprint,
            sources,
            drafts,
            stepped,
            selected: None,
            explanation: None,
            background_sim,
            fault: None,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.stepped.mission().scene()
    }

    pub fn selected(&self) -> Option<Unit> {
        self.stepped.battle().units.iter().find(|unit| Some(&unit.identity.label) == self.selected.as_ref()).cloned()
    }

    pub fn select(&mut self, unit: Option<UnitId>) {
        self.selected = unit.and_then(|id| self.stepped.battle().unit(id)).map(|unit| unit.identity.label.clone());
        self.explain();
    }

    /// An edit takes the battle back to its start. One that the data's checks refuse changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        let text = draft::edited(self.scene(), edit).ok_or("That is not part of the scene")?.to_ron();
        if text != self.scene().to_ron() {
            self.restart(&self.sources.clone(), Some(&text)).map_err(|error| headline(&error))?;
            self.drafts.push(text);
        }
        Ok(())
    }

    pub fn is_edited(&self) -> bool {
        !self.drafts.is_empty()
    }

    pub fn undo_edit(&mut self) -> Result<(), String> {
        let Some((_, earlier)) = self.drafts.split_last() else { return Ok(()) };
        self.restart(&self.sources.clone(), earlier.last().cloned().as_deref()).map_err(|error| headline(&error))?;
        self.drafts.pop();
        Ok(())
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
        let now = self.designer_files.fingerprint(&self.scene);
        if now == self.fingerprint {
            return false;
        }
        self.fingerprint = now;
        let loaded = (self.designer_files.load)(&self.scene).and_then(|(sources, _)| {
            // A new figure or another scene is no reason to lose one's place.
            if !self.plays_like(&sources) {
                self.restart(&sources, self.drafts.last().cloned().as_deref())?;
            }
            Content::load(sources.clone())?;
            Ok(sources)
        });
        self.fault = loaded.map(|sources| self.sources = sources).err().map(|error| format!("{error:#}"));
        true
    }

    fn plays_like(&self, sources: &Sources) -> bool {
        let scenes = [self.stepped.mission().scene_id()];
        let texts = |sources: &'_ Sources| {
            sources.for_scenes(&scenes).map(|it| (it.path.clone(), it.text.clone())).collect::<Vec<_>>()
        };
        texts(sources) == texts(&self.sources)
    }

    fn restart(&mut self, sources: &Sources, draft: Option<&str>) -> anyhow::Result<()> {
        let Setup { mission, seed, .. } = self.stepped.setup();
        self.stepped = stepped(sources, mission.scene_id(), draft, *seed, mission.difficulty)?;
        self.background_sim.note_edit();
        self.explain();
        Ok(())
    }

    fn explain(&mut self) {
        self.explanation = self.selected().and_then(|unit| self.stepped.explain(unit.id));
    }
}

fn stepped(
    sources: &Sources,
    id: &str,
    draft: Option<&str>,
    seed: Seed,
    difficulty: Difficulty,
) -> anyhow::Result<SteppedBattle> {
    let mut sources = sources.clone();
    if let Some(text) = draft {
        sources.insert(&format!("scenes/{id}.ron"), "the scene in the lab", text.to_owned());
    }
    let content = Arc::new(Content::load(sources)?);
    let scene = content.scenes.find(id).ok_or_else(|| anyhow!(unknown("scene", id, content.scenes.names())))?;
    Ok(SteppedBattle::new(Setup::new(Mission { difficulty, ..Mission::new(content, scene) }, seed)))
}

/// The cause alone, since the designer never wrote the text that it was found in.
fn headline(error: &anyhow::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
}
