//! Where each sort of file lies in a data folder.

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
    Terms,
    Expert,
    Bargains,
    Quirks,
    /// Only a chronicle needs this and the folders after it.
    Chronicle,
    Cases,
    Musters,
    Portents,
    Recruits,
    Sleepers,
    Dilemmas,
}

/// The files that lie at the top of a data folder.
pub const SINGLES: [(Folder, &str); 6] = [
    (Folder::Rules, "rules"),
    (Folder::Hunt, "hunt"),
    (Folder::Trails, "trails"),
    (Folder::Levels, "levels"),
    (Folder::Chronicle, "chronicle"),
    (Folder::Expert, "expert"),
];

pub const FOLDERS: [(Folder, &str); 23] = [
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
    (Folder::Terms, "terms/"),
    (Folder::Cases, "cases/"),
    (Folder::Musters, "musters/"),
    (Folder::Portents, "portents/"),
    (Folder::Recruits, "recruits/"),
    (Folder::Bargains, "bargains/"),
    (Folder::Quirks, "quirks/"),
    (Folder::Sleepers, "sleepers/"),
    (Folder::Dilemmas, "dilemmas/"),
];

pub const FIGURES: &str = "figures";

/// The name without `.ron`, if it ends so.
pub fn stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("ron")).map(|(stem, _)| stem)
}

/// The sort and id of the file at `path`. Saves name their files by path, so no path may ever change its meaning.
pub fn classify(path: &str) -> Option<(Folder, &str)> {
    let Some(slash) = path.find('/') else {
        let name = stem(path)?;
        return SINGLES.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    };
    let (prefix, name) = path.split_at(slash + 1);
    match FOLDERS.iter().find(|(_, known)| *known == prefix)?.0 {
        // These share the statuses' catalog, so the folder is part of the id.
        folder @ (Folder::Relics | Folder::Spells | Folder::Upgrades | Folder::Bargains | Folder::Quirks) => {
            Some((folder, stem(path)?))
        }
        folder => Some((folder, stem(name)?)),
    }
}
