//! Which monsters the player has met, in any game. Its file has one id a line, and is only ever appended to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::content::{Archetype, Content, Id, Side};
use crate::files::{append_line, decode};
use crate::rules::{Observation, Track};

const FILE: &str = "bestiary.txt";

#[derive(Clone, Default)]
pub struct KnownMonsters {
    met: BTreeSet<String>,
    /// Those that the file does not hold yet.
    unwritten: Vec<String>,
    /// Without one, nothing is kept.
    file: Option<PathBuf>,
}

impl KnownMonsters {
    pub fn load(home: &Path) -> Self {
        let file = home.join(FILE);
        let text = decode(&fs::read(&file).unwrap_or_default()).text;
        let met = text.lines().map(str::trim).filter(|id| !id.is_empty()).map(str::to_owned).collect();
        Self { met, unwritten: Vec::new(), file: Some(file) }
    }

    pub fn knows(&self, content: &Content, kind: Id<Archetype>) -> bool {
        self.met.contains(content.archetypes.name(kind))
    }

    pub fn is_blank(&self) -> bool {
        self.met.is_empty()
    }

    /// Takes note of every monster that the squad sees.
    pub fn observe(&mut self, view: &Observation) {
        for monster in view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen && foe.mind.is_none()) {
            let id = view.content().archetypes.name(monster.identity.kind);
            if self.met.insert(id.to_owned()) {
                self.unwritten.push(id.to_owned());
            }
        }
        self.write();
    }

    /// A failure is tried again with the next call. The save that lies beside the file reports a full disk.
    pub fn write(&mut self) {
        if let Some(file) = &self.file
            && !self.unwritten.is_empty()
            && append_line(file, &self.unwritten.join("\n")).is_ok()
        {
            self.unwritten.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::testing::{on_both, released_home, test_battle};

    #[test]
    fn the_bestiary_that_0_1_0_wrote_opens_whole() {
        let known_monsters = KnownMonsters::load(released_home().path());
        let met: Vec<_> = known_monsters.met.iter().map(String::as_str).collect();
        assert_eq!(met.join(" "), "angler cantor creeper cultist deep_one drowned gunman maniac skitter tendril");
    }

    #[test]
    fn a_bad_byte_or_utf_16_loses_no_other_monster() {
        let utf16 = |bytes_of: fn(u16) -> [u8; 2]| "\u{feff}ghoul\r\nwisp".encode_utf16().flat_map(bytes_of).collect();
        for bytes in [b"ghoul\nm\xffth\nwisp\nzo\xc3".to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let home = tempfile::tempdir().unwrap();
            fs::write(home.path().join(FILE), bytes).unwrap();
            KnownMonsters::load(home.path()).observe(&test_battle(Grid::Hex, &["D..c"]).view("D"));
            let met = KnownMonsters::load(home.path()).met;
            assert!(["ghoul", "wisp", "cultist"].iter().all(|&id| met.contains(id)), "{met:?}");
        }
    }

    #[test]
    fn a_monster_that_could_not_be_written_is_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().join("home");
        fs::write(&home, "in the way").unwrap();
        let mut known_monsters = KnownMonsters::load(&home);
        known_monsters.observe(&test_battle(Grid::Hex, &["D..c"]).view("D"));
        fs::remove_file(&home).unwrap();
        known_monsters.write();
        assert!(KnownMonsters::load(&home).met.contains("cultist"));
    }

    #[test]
    fn a_monster_is_remembered_once_seen_and_not_before() {
        on_both(|grid| {
            let (home, s) = (tempfile::tempdir().unwrap(), test_battle(grid, &["D..c#r"]));
            KnownMonsters::load(home.path()).observe(&s.view("D"));
            let knows =
                |id| KnownMonsters::load(home.path()).knows(&s.game.mission().content, s.unit(id).identity.kind);
            assert_eq!((knows("c"), knows("r")), (true, false));
        });
    }
}
