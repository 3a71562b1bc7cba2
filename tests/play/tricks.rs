//! Squads that try one cheap trick. They are made from the shipped files, so they have the same stats, and choose
//! their shots, spells and cures as well as the skilled squad does. Only where they stand differs.

use std::fs;

use tempfile::TempDir;

const SQUAD: [&str; 4] = ["detective", "veteran", "occultist", "alienist"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    Camp,
    Kite,
    /// The squad is spared the walk, and starts at its posts with the veteran in the door.
    Door,
}

impl Trick {
    /// A mod in which the squad plays the trick before round `until`, and from then on by its own brains.
    pub fn squad(self, scene: &str, until: u32) -> TempDir {
        let footwork = match self {
            Self::Camp => include_str!("tricks/camp.ron"),
            Self::Kite => include_str!("tricks/kite.ron"),
            Self::Door => include_str!("tricks/door.ron"),
        };
        let folder = squad_with(|shipped| {
            let actions = between(shipped, "actions: [", "stand: [");
            format!("(when: [Below(Round, {until})], {actions}\n{footwork} pick: Within(12)),")
        });
        if self == Self::Door {
            let path = format!("scenes/{scene}.ron");
            let text = SQUAD.iter().zip(posts(scene)).fold(shipped(&path), |text, (kind, post)| {
                let placed = format!("kind: \"{kind}\", at: ");
                text.replace(between(&text, &placed, "),"), &format!("{placed}{post:?}"))
            });
            write(&folder, &path, &text);
        }
        folder
    }
}

/// A mod in which the squad does nothing at all.
pub fn idle_squad() -> TempDir {
    squad_with(|_| "(),".to_owned())
}

/// In the order of [`SQUAD`]: the ice house on the wharf, and the porch of the chapel.
fn posts(scene: &str) -> [(u8, u8); 4] {
    if scene == "wharf" { [(4, 3), (4, 4), (5, 3), (4, 2)] } else { [(2, 6), (3, 5), (2, 5), (1, 5)] }
}

/// Puts a mode in front of each shipped brain.
fn squad_with(mode: impl Fn(&str) -> String) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for kind in SQUAD {
        let path = format!("investigators/{kind}.ron");
        let text = shipped(&path);
        let (stats, brain) = text.split_once("brain: [").unwrap();
        write(&folder, &path, &format!("{stats}brain: [{}{brain}", mode(brain)));
    }
    folder
}

/// From the start of `first` up to the next `last`.
fn between<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let rest = &text[text.find(first).unwrap()..];
    &rest[..rest.find(last).unwrap()]
}

fn shipped(path: &str) -> String {
    fs::read_to_string(format!("{}/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn write(folder: &TempDir, path: &str, text: &str) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
