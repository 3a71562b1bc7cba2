//! The mods in the player's `mods` folder, and which of those that are turned on can be used.

use std::fs;
use std::path::{Path, PathBuf};

use crate::content::{Content, Problems, Severity};
use crate::levels::{case_maps, check_maps};
use crate::ui::gfx::Art;
use crate::ui::saves;
use crate::workshop::DataLayers;

/// The mods that are turned on.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Enabled {
    pub usable: Vec<PathBuf>,
    /// Each that is left off, by its file's name, with the reason.
    pub faults: Vec<(String, String)>,
}

pub fn folder() -> Option<PathBuf> {
    saves::home().map(|home| home.join("mods"))
}

/// The names of the folders and zips in it, in order.
pub fn names(folder: &Path) -> Vec<String> {
    let is_mod =
        |path: &Path| path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| is_mod(&entry.path()));
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with(['.', '~']) && name != "__MACOSX");
    names.sort_by_key(|name| name.to_lowercase());
    names
}

/// Why no game could be played with these mods.
pub fn fault(mods: &[PathBuf]) -> Option<String> {
    let load = || {
        let content = Content::load(DataLayers { mods: mods.to_vec(), ..DataLayers::default() }.sources()?)?;
        check_maps(&content, &case_maps(&content), None).or(())
    };
    match load() {
        Ok(()) => Art::load(mods).err().map(|error| format!("{error:#}")),
        Err(problems) => Some(first_error(&problems, mods.last().and_then(|root| root.parent()))),
    }
}

fn first_error(problems: &Problems, folder: Option<&Path>) -> String {
    let Some(first) = problems.listed(Severity::Error).first() else { return String::new() };
    let path = Path::new(&first.path);
    let path = folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path).display();
    let line = first.place.map(|(line, _)| format!(", line {line}")).unwrap_or_default();
    match problems.count(Severity::Error) - 1 {
        0 => format!("{path}{line}: {}", first.cause),
        more => format!("{path}{line}: {} (and {more} more)", first.cause),
    }
}

impl Enabled {
    /// `wanted` are in order. `given` are the mods that will lie on top of them.
    pub fn among(folder: &Path, wanted: &[String], given: &[PathBuf]) -> Self {
        let (present, mut enabled) = (names(folder), Self::default());
        let is_given = |name: &str| {
            given.iter().any(|root| same_file::is_same_file(root, folder.join(name)).is_ok_and(|same| same))
        };
        let wanted: Vec<_> = wanted.iter().filter(|name| present.contains(name) && !is_given(name)).collect();
        let all: Vec<_> = wanted.iter().map(|name| folder.join(name)).collect();
        // One mod may need a later one, so they are first tried together.
        if all.is_empty() || fault(&[&all[..], given].concat()).is_none() {
            return Self { usable: all, faults: Vec::new() };
        }
        let is_given_sound = !given.is_empty() && fault(given).is_none();
        for (name, root) in wanted.into_iter().zip(all) {
            enabled.usable.push(root);
            if let Some(cause) = fault(&[&enabled.usable[..], if is_given_sound { given } else { &[] }].concat()) {
                enabled.usable.pop();
                enabled.faults.push((name.clone(), cause));
            }
        }
        enabled
    }

    /// What the player is told of those that are left off.
    pub fn notice(&self) -> Option<String> {
        let (name, cause) = self.faults.first()?;
        let others = if self.faults.len() > 1 { " The Mods screen has the others." } else { "" };
        Some(format!("The mod {name} is broken, so it is left off. {cause}.{others}"))
    }
}
