use ron::extensions::Extensions;

use super::canonical::Canonical;
use super::format::Line;
use super::stored::Stored;
use super::{Entry, FORMAT, MOD_NAMES, Setup, StateHash, TownStep};
use crate::chronicle::{Chronicle, ChronicleSetup};
use crate::content::{Content, Source};
use crate::rules::{self, Battle, Mission};

/// Every released hash begins with this, whatever the format.
const HASH_PREFIX: u32 = 1;

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The lines that start a file. They carry the data's own text, so a recording needs no mod installed.
pub fn opening_lines(setup: &Setup, start: &Battle) -> String {
    let (mission, content) = (&setup.mission, &*setup.mission.content);
    let battle = Line::Battle {
        seed: setup.seed.to_string(),
        scene: mission.scene_id().to_owned(),
        grid: mission.grid.save(content),
        difficulty: mission.difficulty.save(content),
        skills: setup.skills.save(content),
    };
    let scenes = [mission.scene_id(), mission.hunt().map_or("", |(hunt_layout, _)| &hunt_layout.origin)];
    let mut sources = content.sources.clone();
    if content.scenes.find(mission.scene_id()).is_none() {
        sources.insert(&format!("scenes/{}.ron", mission.scene_id()), "", mission.scene().to_ron());
    }
    opening(battle, content, sources.for_scenes(&scenes), Line::Start(Box::new(start.save(content))))
}

pub fn chronicle_lines(setup: &ChronicleSetup, start: &Chronicle) -> String {
    let content = setup.content();
    let head = Line::Chronicle {
        seed: setup.seed.to_string(),
        grid: setup.grid.save(content),
        difficulty: setup.difficulty.save(content),
        skills: setup.skills.save(content),
        absent: setup.absent.save(content),
        tier: setup.tier.save(content),
    };
    opening(head, content, content.sources.iter(), Line::Begin(Box::new(start.save(content))))
}

fn opening<'a>(head: Line, content: &Content, sources: impl Iterator<Item = &'a Source>, start: Line) -> String {
    let data = sources.map(|source| Line::Data { path: source.path.clone(), text: source.text.clone() });
    let head = [Line::Ichor { format: FORMAT, rules: rules::VERSION }, head];
    let mods = &content.sources.mods;
    let mods = (!mods.is_empty()).then(|| Line::Data { path: MOD_NAMES.to_owned(), text: mods.join("\n") });
    head.into_iter().chain(mods).chain(data).chain([start]).map(|line| text(&line)).collect()
}

pub fn town_line(TownStep { by, order, after }: &TownStep, content: &Content) -> String {
    let hash = chronicle_hash(after, content).to_string();
    text(&Line::Town { by: by.save(content), order: order.save(content), after: Box::new(after.save(content)), hash })
}

pub fn mission_line(mission: &Mission, start: &Battle) -> String {
    text(&Line::Mission { scene: mission.scene().to_ron(), start: Box::new(start.save(&mission.content)) })
}

pub fn chronicle_hash(chronicle: &Chronicle, content: &Content) -> StateHash {
    hash(chronicle, content)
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
        Entry::Branched => Line::Branched,
        Entry::Counselled => Line::Counselled,
    })
}

/// A file's text up to and including a line, marked as played on from there. Counsel that was taken at that very
/// point stays in it.
pub fn branch(whole: &str, last_line: usize) -> String {
    let counsel = text(&Line::Counselled);
    let is_kept = |&(index, line): &(usize, &str)| index < last_line || line.trim() == counsel.trim();
    let kept = whole.lines().enumerate().take_while(is_kept);
    kept.flat_map(|(_, line)| [line, "\n"]).collect::<String>() + &text(&Line::Branched)
}

pub fn state_hash(snapshot: &Battle, content: &Content) -> StateHash {
    hash(snapshot, content)
}

fn hash(state: &impl Stored, content: &Content) -> StateHash {
    let mut bytes = Vec::new();
    HASH_PREFIX.encode(&mut bytes);
    state.save(content).encode(&mut bytes);
    StateHash(xxhash_rust::xxh3::xxh3_64(&bytes))
}

fn text(line: &Line) -> String {
    options().to_string(line).expect("saved types are plain data, which always serialises") + "\n"
}
