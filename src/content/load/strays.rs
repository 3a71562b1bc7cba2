//! Files in a mod that are not read, though they were plainly meant to be.

use std::collections::{BTreeMap, BTreeSet};

use super::{ModFile, Sources};
use crate::content::Source;
use crate::content::source::layout::{FOLDERS, Folder, SINGLES};
use crate::content::source::outline::fields;
use crate::content::{assets, fold, nearest};

/// A field that tells what sort of thing a file holds. The first that it has decides.
const TELLING_FIELDS: [(&str, &str); 15] = [
    ("units", "scenes/"),
    ("bargain", "bargains/"),
    ("cult", "sleepers/"),
    ("about", "dilemmas/"),
    ("effects", "abilities/"),
    ("tree", "routines/"),
    ("layout", "generators/"),
    ("choices", "sites/"),
    ("mission", "cases/"),
    ("scar", "afflictions/"),
    ("map", "set_pieces/"),
    ("cost", "musters/"),
    ("sanity", "investigators/"),
    ("hp", "monsters/"),
    ("extends", "monsters/"),
];
/// What editors add to a name when they save.
const DOCUMENTS: [&str; 5] = ["txt", "rtf", "doc", "docx", "odt"];
const OTHER_DATA: [&str; 4] = ["json", "yaml", "yml", "toml"];
const PICTURES: [&str; 8] = ["svg", "svgz", "png", "jpg", "jpeg", "gif", "webp", "bmp"];
const SOUNDS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];
/// The built-in assets that no mod can add to.
const CLOSED_FOLDERS: [&str; 4] = ["icons", "tiles", "props", "sounds"];
const HIDE: &str = "to have it passed over, start its name or its folder's with ~";

pub struct Strays<'a> {
    /// The data in force, by the folded stem of each file.
    files: BTreeMap<String, Vec<&'a Source>>,
    /// The folded names of the mod's figures that are read.
    figures: BTreeSet<String>,
}

impl<'a> Strays<'a> {
    pub fn new<'name>(sources: &'a Sources, figures: impl Iterator<Item = &'name str>) -> Self {
        let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for source in sources.iter() {
            files.entry(fold(source.id.rsplit('/').next().unwrap_or_default())).or_default().push(source);
        }
        Self { files, figures: figures.map(fold).collect() }
    }

    /// Why a file that is not read is a mistake. Notes, backups and the sources of pictures are none.
    pub fn cause(&self, file: &ModFile) -> Option<String> {
        let (name, ending) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
        let ending = ending.to_lowercase();
        let is_one_of = |endings: &[&str]| endings.contains(&ending.as_str());
        let top = file.folders.first().map_or("", String::as_str);
        if CLOSED_FOLDERS.contains(&top) && (ending == "ron" || is_one_of(&PICTURES) || is_one_of(&SOUNDS)) {
            return Some(format!("a mod cannot bring {top}; its only art is figures/*.svg"));
        }
        if ending == "ron" {
            return Some(self.misplaced_data(file, name));
        }
        if is_one_of(&PICTURES) {
            return self.misplaced_picture(file, name, &ending);
        }
        if let Some((_, inner)) = name.rsplit_once('.')
            && ["ron", "svg"].iter().any(|known| inner.eq_ignore_ascii_case(known))
        {
            // Any other second ending marks a backup.
            return is_one_of(&DOCUMENTS).then(|| format!("its name must end in .{inner}, not .{inner}.{ending}"));
        }
        let in_data_folder = FOLDERS.iter().any(|(_, known)| known.strip_suffix('/') == Some(top));
        let is_placed_as_data = in_data_folder || top.is_empty() && self.files.contains_key(&fold(name));
        if !is_placed_as_data || ending.ends_with('~') || ending == "bak" {
            None
        } else if is_one_of(&OTHER_DATA) {
            Some(format!("data is written in RON, in a file whose name ends in .ron; {HIDE}"))
        } else {
            // Prose may have one colon in brackets, as in "Ghouls (see: the wiki)".
            (fields(&file.text()).len() > 1).then(|| format!("its name must end in .ron; {HIDE}"))
        }
    }

    fn misplaced_data(&self, file: &ModFile, name: &str) -> String {
        let text = file.text();
        let fields = fields(&text);
        let by_fields = TELLING_FIELDS.iter().find(|(field, _)| fields.contains(field)).map(|&(_, folder)| folder);
        let folders = || FOLDERS.iter().map(|&(_, folder)| folder);
        let by_folder = file.folders.iter().rev().find_map(|folder| nearest(&format!("{folder}/"), folders()));
        let folder = by_folder.or(by_fields);
        let namesakes = self.files.get(&fold(name)).map_or(&[][..], Vec::as_slice);
        let namesake = namesakes.iter().find(|source| folder.is_none_or(|folder| source.path.starts_with(folder)));
        let single = nearest(name, SINGLES.iter().map(|&(_, single)| single));
        let place = match (namesake, folder, single) {
            (Some(source), ..) => format!("it belongs at `{}`", source.path),
            (None, Some(folder), _) => format!("it belongs at `{folder}{}`", file.name),
            (None, None, Some(single)) => format!("it belongs at `{single}.ron`"),
            (None, None, None) => "it belongs directly in a folder such as `monsters/`".to_owned(),
        };
        format!("no data is read from here; {place}, from the top of the mod; {HIDE}")
    }

    fn misplaced_picture(&self, file: &ModFile, name: &str, ending: &str) -> Option<String> {
        let folded = fold(name);
        let is_drawn = |source: &&&Source| {
            matches!(source.folder, Folder::Monsters | Folder::Investigators | Folder::Hazards | Folder::Sites)
        };
        let owner = self.files.get(&folded).into_iter().flatten().find(is_drawn).map(|source| source.id.as_str());
        let meant = owner.or_else(|| assets::names("figures").find(|figure| fold(figure) == folded));
        let among_figures = file.folders.iter().any(|folder| nearest(folder, ["figures"]).is_some());
        if self.figures.contains(&folded) || meant.is_none() && !among_figures {
            return None;
        }
        let place = format!("`figures/{}.svg`", meant.unwrap_or(name));
        Some(if ending == "svg" {
            format!("no figure is read from here; it belongs at {place}, from the top of the mod; {HIDE}")
        } else {
            format!("a figure must be an SVG file, which may have this picture embedded in it, at {place}; {HIDE}")
        })
    }
}
