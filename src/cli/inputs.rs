//! Loads what the arguments name: the data, a scene or map in it, or a recording.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::args::{Options, Players};
use super::complain;
use crate::ai::Skill;
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Id, Scene, Sources, unknown};
use crate::dice::Seed;
use crate::files::Decoded;
use crate::game::HuntSetup;
use crate::journal::{EXTENSION, Journal, Setup, looks_like_a_journal, read_decoded, read_text};
use crate::levels::{Origin, case_maps, check_maps};
use crate::rules::Mission;
use crate::share::SharedGame;
use crate::sim::jittered;
use crate::workshop::DataLayers;

/// The words that `sim` takes in place of a scene.
const HUNT: &str = "hunt";
pub const CHRONICLE: &str = "chronicle";

/// What a SCENE argument has `sim` play, unless that is chronicles.
pub enum Subject {
    Battle(Mission),
    Hunt(HuntSetup),
}

impl Options {
    pub fn layers(&self) -> DataLayers {
        let (enabled, mods, changes) = (self.enabled.clone(), self.data.clone(), self.set.clone());
        DataLayers { enabled, mods, changes, grid: self.grid, ..DataLayers::default() }
    }

    /// With one more mod on top.
    pub fn with_mod(&self, root: Option<&Path>) -> Self {
        Self { data: self.data.iter().cloned().chain(root.map(Path::to_owned)).collect(), ..self.clone() }
    }

    /// All the data, fit for a chronicle: a case that cannot be played is refused now, not on the night that it is dealt.
    pub fn content(&self) -> anyhow::Result<Arc<Content>> {
        let content = Content::load(self.layers().sources()?)?;
        if !self.data.is_empty() {
            check_maps(&content, &case_maps(&content), self.grid).or(())?;
        }
        Ok(Arc::new(content))
    }

    /// The data in force, and the id that `map` stands for in it.
    pub fn sources_with(&self, map: &Path) -> anyhow::Result<(Sources, String)> {
        let loaded = self.layers().with_scene(map)?;
        for warning in &loaded.warnings {
            complain(&format!("warning: {warning}"));
        }
        Ok((loaded.sources, loaded.id))
    }

    fn content_with(&self, map: &Path) -> anyhow::Result<(Arc<Content>, String)> {
        let (sources, name) = self.sources_with(map)?;
        Ok((Arc::new(Content::load(sources)?), name))
    }

    pub fn chronicle_setup(&self, seed: Seed) -> anyhow::Result<ChronicleSetup> {
        if let Some(code) = &self.code
            && let SharedGame::Chronicle(chronicle_setup) = code.game(self.content()?)?
        {
            return Ok(chronicle_setup);
        }
        self.chronicle_in(self.content()?, seed)
    }

    pub fn chronicle_in(&self, content: Arc<Content>, seed: Seed) -> anyhow::Result<ChronicleSetup> {
        let mut chronicle_setup = ChronicleSetup::new(content, seed)?;
        (chronicle_setup.grid, chronicle_setup.difficulty) = (self.grid, self.difficulty);
        Ok(chronicle_setup.at_tier(self.tier)?)
    }

    fn refuse_tier(&self) -> anyhow::Result<()> {
        ensure!(self.tier == 0, "--tier is only for a chronicle");
        Ok(())
    }

    pub fn mission(&self, scene: &Path) -> anyhow::Result<Mission> {
        self.refuse_tier()?;
        let (content, name) = self.content_with(scene)?;
        match Origin::find(&content, &name) {
            Some(Origin::Scene(id)) if !content.is_hunt_map(&content.scenes[id]) => Ok(self.battle(content, id)),
            Some(_) => bail!("`{name}` is a map for hunts, with no squad for a battle; try `ichor hunt` on it"),
            None => bail!(unknown("scene", &name, content.scenes.names())),
        }
    }

    /// A generator, a scene, or a `.ron`, `.tmx` or `.map` file.
    pub fn map(&self, map: &Path) -> anyhow::Result<(Arc<Content>, Origin)> {
        let (content, name) = self.content_with(map)?;
        let origin = Origin::named(&content, &name)?;
        Ok((content, origin))
    }

    /// Hunts on this map, or with none on generated levels.
    pub fn hunt_setup(&self, map: Option<&Path>) -> anyhow::Result<HuntSetup> {
        self.refuse_tier()?;
        let Some(map) = map else { return Ok(self.hunts(self.content()?, None)) };
        self.content_with(map).map(|(content, name)| self.hunts(content, Some(name)))
    }

    /// Hunts are the word for them, a generator, or a map with no squad of its own.
    pub fn subject(&self, scene: &Path) -> anyhow::Result<Subject> {
        if let Some(code) = &self.code {
            return match code.game(self.content()?)? {
                SharedGame::Battle(mission) => Ok(Subject::Battle(mission)),
                SharedGame::Hunt(hunt_setup) => Ok(Subject::Hunt(hunt_setup)),
                SharedGame::Chronicle(_) => bail!("this code is a chronicle's, and a battle or a hunt is needed here"),
            };
        }
        let (content, name) = self.content_with(scene)?;
        self.subject_in(content, scene, name)
    }

    /// `name` is the id that `scene` stands for in `content`.
    pub fn subject_in(&self, content: Arc<Content>, scene: &Path, name: String) -> anyhow::Result<Subject> {
        self.refuse_tier()?;
        if is_word(scene, HUNT) {
            return Ok(Subject::Hunt(self.hunts(content, None)));
        }
        let known = || content.scenes.names().chain(content.generators.names()).chain([HUNT, CHRONICLE]);
        Ok(match Origin::find(&content, &name) {
            Some(Origin::Scene(id)) if content.has_squad(&content.scenes[id]) => {
                Subject::Battle(self.battle(content, id))
            }
            Some(_) => Subject::Hunt(self.hunts(content, Some(name))),
            None => bail!(unknown("scene", &name, known())),
        })
    }

    fn battle(&self, content: Arc<Content>, scene: Id<Scene>) -> Mission {
        Mission::new(content, scene).played_on(self.grid, self.difficulty)
    }

    fn hunts(&self, content: Arc<Content>, map: Option<String>) -> HuntSetup {
        HuntSetup { content, map, grid: self.grid, difficulty: self.difficulty }
    }
}

impl Players {
    pub fn skills(&self) -> [Skill; 2] {
        [self.squad, self.monsters]
    }

    /// 0 is one for each core.
    pub fn jobs(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }

    pub fn setup(&self, subject: &Subject, seed: Seed) -> anyhow::Result<Setup> {
        let setup = match subject {
            Subject::Battle(mission) => Setup::new(jittered(mission, self.jitter, seed), seed),
            Subject::Hunt(hunt_setup) => self.refuse_jitter().and_then(|()| hunt_setup.setup(seed))?,
        };
        Ok(Setup { skills: self.skills(), ..setup })
    }

    pub fn refuse_jitter(&self) -> anyhow::Result<()> {
        anyhow::ensure!(self.jitter == 0, "--jitter is only for a set battle; this differs with each seed already");
        Ok(())
    }
}

pub fn is_recording(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
        || file.is_file() && read_text(file).is_ok_and(|text| looks_like_a_journal(&text))
}

/// A file of the same name comes first.
pub fn is_word(argument: &Path, word: &str) -> bool {
    argument == Path::new(word) && !argument.is_file()
}

/// Opens a recording, with a warning if it was cut short, or if a name or a comment in it has a bad byte.
pub fn recording(file: &Path) -> anyhow::Result<Journal> {
    let name = || file.display().to_string();
    let Decoded { text, is_malformed, .. } = read_decoded(file).with_context(name)?;
    let recording = Journal::parse(&text).with_context(name)?;
    if is_malformed
        && let Some((line, _)) = (1..).zip(text.lines()).find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER))
        && recording.unfinished_line() != Some(line)
    {
        complain(&format!("warning: {}: line {line} holds a byte that is not UTF-8 text", name()));
    }
    if let Some(line) = recording.unfinished_line() {
        complain(&format!(
            "warning: {}: line {line} is unfinished, so the game is read up to the step before it",
            name()
        ));
    }
    Ok(recording)
}
