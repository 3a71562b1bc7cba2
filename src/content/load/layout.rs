//! Where each sort of file lies in a data folder.

use std::fs;
use std::path::{Path, PathBuf};

/// A folder, or one of the [`SINGLES`]. A recording holds its files in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    Rules,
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
    Hunt,
    Trails,
    Levels,
    Relics,
    Spells,
    Upgrades,
    /// Only a chronicle needs this and the folders after it.
    Chronicle,
    Cases,
    Musters,
    Portents,
    Recruits,
}

/// The files that lie at the top of a data folder.
const SINGLES: [(Folder, &str); 5] = [
    (Folder::Rules, "rules"),
    (Folder::Hunt, "hunt"),
    (Folder::Trails, "trails"),
    (Folder::Levels, "levels"),
    (Folder::Chronicle, "chronicle"),
];

pub const FOLDERS: [(Folder, &str); 18] = [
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
    let Some(slash) = path.find('/') else {
        let name = stem(path)?;
        return SINGLES.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    };
    let (prefix, name) = path.split_at(slash + 1);
    match FOLDERS.iter().find(|(_, known)| *known == prefix)?.0 {
        // These share the statuses' catalog, so the folder is part of the id.
        folder @ (Folder::Relics | Folder::Spells | Folder::Upgrades) => Some((folder, stem(path)?)),
        folder => Some((folder, stem(name)?)),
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
    // Any other file at the top may be a scene that is kept there.
    let singular = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
    if let Some((_, meant)) = SINGLES.iter().find(|(_, known)| stem(place).map(singular) == Some(singular(known))) {
        return Some(format!("no data is read from a file of this name; did you mean `{meant}.ron`?"));
    }
    let near = |folder: &&str| strsim::damerau_levenshtein(&format!("{place}/"), folder) <= 2;
    let meant = FOLDERS.iter().map(|(_, name)| *name).find(near).filter(|_| path.is_dir())?;
    Some(format!("no data is read from a folder of this name; did you mean `{meant}`?"))
}
