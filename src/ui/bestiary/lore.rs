//! Which monsters the player has met, in any game. Its file has one id a line, and is only ever appended to.

use std::collections::BTreeSet;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::content::{Archetype, Content, Id, Side, decode};
use crate::rules::{Track, View};

const FILE: &str = "bestiary.txt";

#[derive(Clone, Default)]
pub struct Lore {
    met: BTreeSet<String>,
    /// Without one, nothing is kept.
    file: Option<PathBuf>,
}

impl Lore {
    pub fn load(home: &Path) -> Self {
        let file = home.join(FILE);
        let text = fs::read(&file).ok().and_then(|bytes| decode(&bytes).ok()).unwrap_or_default();
        Self { met: text.lines().map(|line| line.trim().to_owned()).collect(), file: Some(file) }
    }

    pub fn knows(&self, content: &Content, kind: Id<Archetype>) -> bool {
        self.met.contains(content.archetypes.name(kind))
    }

    pub fn is_blank(&self) -> bool {
        self.met.is_empty()
    }

    /// Takes note of every monster that the squad sees.
    pub fn observe(&mut self, view: &View) {
        for monster in view.foes(Side::Squad).filter(|foe| foe.track == Track::Seen) {
            let id = view.content().archetypes.name(monster.identity.kind);
            if self.met.insert(id.to_owned())
                && let Some(file) = &self.file
            {
                // The save that lies beside it reports a full disk, and the monster will be met again.
                let _ = OpenOptions::new()
                    .create(true)
                    .append(true)
                    .open(file)
                    .and_then(|mut file| file.write_all(format!("\n{id}").as_bytes()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_both, released_home, stage};

    #[test]
    fn the_bestiary_that_0_1_0_wrote_opens_whole() {
        let lore = Lore::load(released_home().path());
        let met: Vec<_> = lore.met.iter().map(String::as_str).collect();
        assert_eq!(
            met.join(" ").trim(),
            "angler cantor creeper cultist deep_one drowned gunman maniac skitter tendril"
        );
    }

    #[test]
    fn a_monster_is_remembered_once_seen_and_not_before() {
        on_both(|grid| {
            let (home, s) = (tempfile::tempdir().unwrap(), stage(grid, &["D..c#r"]));
            Lore::load(home.path()).observe(&s.view("D"));
            let knows = |id| Lore::load(home.path()).knows(&s.game.mission().content, s.unit(id).identity.kind);
            assert_eq!((knows("c"), knows("r")), (true, false));
        });
    }
}
