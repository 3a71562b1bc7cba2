//! Puts what was done in the lab on disk.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::LabScreen;
use super::designer_files::{save_scene, write_new};
use crate::content::printable;
use crate::ui::job::headline;
use crate::ui::screen::Shell;
use crate::ui::{mods, saves};

/// The mod that the lab makes for a designer who has given it no folder.
const OWN_MOD: &str = "lab_edits";
const OWN_ABOUT: &str = "Mod(name: \"Lab edits\", description: \"What you have changed and taught in the lab.\")\n";

impl LabScreen {
    /// The numbers if any are unsaved, and the scene if it is or if there is nothing else. It says where they have
    /// gone, or why they have not.
    pub(super) fn save_all(&mut self, shell: &mut Shell) -> Result<String, String> {
        if self.state.unsaved_numbers().is_empty() {
            return self.save_scene();
        }
        let numbers = self.save_numbers(shell)?;
        Ok(if self.has_unsaved_scene() { format!("{numbers}. {}", self.save_scene()?) } else { numbers })
    }

    pub(super) fn save_scene(&mut self) -> Result<String, String> {
        let (id, text) = (self.state.stepped.mission().scene_id(), self.state.scene().to_ron());
        let saved = self.folder_or_home().and_then(|root| Ok(save_scene(&root, id, 2, &text)?));
        let path = saved.map_err(|error| format!("The scene cannot be saved: {error}"))?;
        self.is_scene_unsaved = false;
        Ok(format!("Saved as {}", path.display()))
    }

    pub(super) fn save_numbers(&mut self, shell: &mut Shell) -> Result<String, String> {
        let saved = self.own_folder(shell).and_then(|_| self.state.save_numbers());
        let files = saved.map_err(|error| format!("The numbers cannot be saved: {}", headline(&error)))?;
        Ok(format!("Saved in {}", files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>().join(" and ")))
    }

    /// Closing the window must neither lose the numbers nor write an experiment over the mod's own.
    pub(super) fn note_unsaved_numbers(&self) -> Result<(), String> {
        let lines: Vec<_> = self.state.unsaved_numbers().iter().map(|change| format!("--set {change}\n")).collect();
        if lines.is_empty() {
            return Ok(());
        }
        let names = (1..).map(|number| format!("~unsaved_{number}.txt"));
        let written = self.folder_or_home().and_then(|root| Ok(write_new(&root, names, &lines.concat())?));
        written.map(drop).map_err(|error| format!("The numbers cannot be saved: {error}"))
    }

    /// The last mod if it is a folder, and else the lab's own, which is made and turned on.
    pub(super) fn own_folder(&mut self, shell: &mut Shell) -> anyhow::Result<PathBuf> {
        if let Some(folder) = self.state.layers.folder() {
            return Ok(folder.to_owned());
        }
        let folder = mods::folder().context(saves::NO_HOME)?.join(OWN_MOD);
        if !folder.join("mod.ron").exists() {
            write_new(&folder, ["mod.ron".to_owned()].into_iter(), OWN_ABOUT)?;
        }
        shell.settings.mods.retain(|name| name != OWN_MOD);
        shell.settings.mods.push(OWN_MOD.to_owned());
        self.state.layers.enabled.retain(|root| *root != folder);
        self.state.layers.mods.push(folder.clone());
        Ok(folder)
    }

    /// That of the mod that saving would change.
    pub(super) fn folder_name(&self) -> String {
        let name = self.state.layers.folder().map(|folder| folder.file_name().unwrap_or(folder.as_os_str()));
        name.map_or(OWN_MOD.to_owned(), |name| printable(&name.to_string_lossy()))
    }

    fn folder_or_home(&self) -> anyhow::Result<PathBuf> {
        self.state.layers.folder().map(Path::to_owned).or_else(saves::home).context(saves::NO_HOME)
    }
}
