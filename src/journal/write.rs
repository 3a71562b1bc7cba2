use ron::extensions::Extensions;

use super::format::Line;
use super::stored::{Canonical, Stored};
use super::{Entry, FORMAT, Setup, StateHash};
use crate::content::Content;
use crate::rules::{self, Snapshot};

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The lines that start a file. They carry the data's own text, so a recording needs no mod installed.
pub fn opening_lines(setup: &Setup, start: &Snapshot) -> String {
    let (mission, content) = (&setup.mission, &*setup.mission.content);
    let battle = Line::Battle {
        seed: setup.seed.to_string(),
        scene: mission.scene_id().to_owned(),
        grid: mission.grid.save(content),
        difficulty: mission.difficulty.save(content),
        skills: setup.skills.save(content),
    };
    let scenes = [mission.scene_id(), mission.chase().map_or("", |(chase, _)| &chase.origin)];
    let data = content.sources.for_scenes(&scenes);
    let data = data.map(|source| Line::Data { path: source.path.clone(), text: source.text.clone() });
    let head = [Line::Ichor { format: FORMAT, rules: rules::VERSION }, battle];
    head.into_iter().chain(data).chain([Line::Start(Box::new(start.save(content)))]).map(|line| text(&line)).collect()
}

pub fn entry_line(entry: &Entry, content: &Content) -> String {
    text(&match entry {
        Entry::Step(step, hash) => Line::Step {
            by: step.by.save(content),
            command: step.command.save(content),
            events: step.events.save(content),
            hash: hash.to_string(),
        },
        Entry::Undo(hash) => Line::Undo { hash: hash.to_string() },
        Entry::Rules(version) => Line::Rules(*version),
    })
}

pub fn state_hash(snapshot: &Snapshot, content: &Content) -> StateHash {
    let mut bytes = Vec::new();
    FORMAT.encode(&mut bytes);
    snapshot.save(content).encode(&mut bytes);
    StateHash(xxhash_rust::xxh3::xxh3_64(&bytes))
}

fn text(line: &Line) -> String {
    options().to_string(line).expect("saved types are plain data, which always serialises") + "\n"
}
