//! Where each sort of file lies in a data folder.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    /// Holds only `rules.ron`.
    Top,
    Abilities,
    Afflictions,
    Hazards,
    Investigators,
    Monsters,
    Scenes,
    Statuses,
    Generators,
    SetPieces,
    Routines,
    Sites,
    /// `hunt.ron`, `trails.ron` and `levels.ron`, which lie beside `rules.ron`.
    Hunt,
    Trails,
    Levels,
    Relics,
    Spells,
    Upgrades,
    /// `chronicle.ron`. Only a chronicle needs it and the folders after it.
    Chronicle,
    Cases,
    Musters,
    Portents,
    Recruits,
}

pub const FOLDERS: [(Folder, &str); 19] = [
    (Folder::Top, ""),
    (Folder::Abilities, "abilities/"),
    (Folder::Afflictions, "afflictions/"),
    (Folder::Hazards, "hazards/"),
    (Folder::Investigators, "investigators/"),
    (Folder::Monsters, "monsters/"),
    (Folder::Scenes, "scenes/"),
    (Folder::Statuses, "statuses/"),
    (Folder::Generators, "generators/"),
    (Folder::SetPieces, "set_pieces/"),
    (Folder::Routines, "routines/"),
    (Folder::Sites, "sites/"),
    (Folder::Relics, "relics/"),
    (Folder::Spells, "spells/"),
    (Folder::Upgrades, "upgrades/"),
    (Folder::Cases, "cases/"),
    (Folder::Musters, "musters/"),
    (Folder::Portents, "portents/"),
    (Folder::Recruits, "recruits/"),
];

/// A folder's entries in name order, without what editors and file managers leave behind.
pub fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries: Vec<_> = listing
        .map_err(|error| format!("the folder cannot be read: {error}"))?
        .into_iter()
        .map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
        .filter(|(name, _)| !name.starts_with(['.', '#', '~']) && name != "__MACOSX")
        .collect();
    entries.sort();
    Ok(entries)
}

fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("ron")).map(|(stem, _)| stem)
}

pub fn classify(path: &str) -> Option<(Folder, &str)> {
    let (prefix, name) = path.split_at(path.find('/').map_or(0, |slash| slash + 1));
    let (folder, _) = FOLDERS.iter().find(|(_, known)| *known == prefix)?;
    match (*folder, stem(name)?) {
        (Folder::Top, id @ "hunt") => Some((Folder::Hunt, id)),
        (Folder::Top, id @ "trails") => Some((Folder::Trails, id)),
        (Folder::Top, id @ "levels") => Some((Folder::Levels, id)),
        (Folder::Top, id @ "chronicle") => Some((Folder::Chronicle, id)),
        // These share the statuses' catalog, so the folder is part of the id.
        (Folder::Relics | Folder::Spells | Folder::Upgrades, _) => Some((*folder, stem(path)?)),
        (folder, id) => (folder != Folder::Top || id == "rules").then_some((folder, id)),
    }
}

/// Why something that was surely meant as data would be passed over in silence.
pub fn misplaced(place: &str, path: &Path) -> Option<String> {
    if place.strip_suffix(".txt").and_then(stem).is_some() {
        return Some("its name must end in .ron, not .ron.txt".to_owned());
    }
    let holds_data = || entries(path).is_ok_and(|inner| inner.iter().any(|(name, _)| stem(name).is_some()));
    if place.contains('/') && holds_data() {
        return Some("no data is read from here; each file goes directly in a folder such as monsters/".to_owned());
    }
    let near = |folder: &&str| !folder.is_empty() && strsim::damerau_levenshtein(&format!("{place}/"), folder) <= 2;
    let meant = FOLDERS.iter().map(|(_, name)| *name).find(near).filter(|_| path.is_dir())?;
    Some(format!("no data is read from a folder of this name; did you mean `{meant}`?"))
}
