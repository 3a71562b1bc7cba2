//! What the fuzzers in `fuzz/` call. Each takes any bytes, and plays a little of whatever its reader accepts.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::bot::serve;
use crate::chronicle::ChronicleSetup;
use crate::content::{Content, Package, Problems, Sources, decode};
use crate::dice::Seed;
use crate::game::{ChronicleSession, Game};
use crate::grid::Grid;
use crate::journal::{Journal, Setup};
use crate::levels::{import, populate};
use crate::replay::{Verdict, verify};
use crate::rules::Mission;
use crate::share::ShareCode;
use crate::workshop::import_maps;

const STEPS: usize = 12;

static BUILT_IN: LazyLock<Arc<Content>> =
    LazyLock::new(|| Arc::new(Content::load(Sources::built_in()).expect("the built-in data is sound")));

fn play(mut game: Game) {
    for _ in 0..STEPS {
        game.advance();
    }
}

fn play_chronicle(mut session: ChronicleSession) {
    for _ in 0..4 * STEPS {
        session.advance();
    }
    if let Ok(game) = session.start_mission() {
        play(game);
    }
}

/// The first line is a data file's path, and the rest is its text.
pub fn data(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let Some((path, text)) = text.split_once('\n') else { return };
    let mut sources = BUILT_IN.sources.clone();
    let Some(id) = sources.insert(path, path, text.to_owned()) else { return };
    let content = match Content::load(sources) {
        Ok(content) => Arc::new(content),
        Err(problems) => return drop(problems.to_string()),
    };
    match content.scenes.find(&id) {
        Some(scene) => play(Game::recorded(Setup::new(Mission::new(content, scene), Seed(0)))),
        None => ChronicleSetup::new(content, Seed(bytes.len() as u64))
            .map(ChronicleSession::new)
            .into_iter()
            .for_each(play_chronicle),
    }
}

/// A zipped mod, with its patches and Tiled maps.
pub fn zip(bytes: &[u8]) {
    let Ok(package) = Package::unzip(Path::new("mod.zip"), bytes) else { return };
    let mut sources = BUILT_IN.sources.clone();
    let mut problems = sources.add_package(&Arc::new(package), Problems::default()).err().unwrap_or_default();
    import_maps(&mut sources, &mut problems);
    drop(problems.or(sources).and_then(Content::load).map_err(|problems| problems.to_string()));
}

/// The first line is a data file's path, and the rest is a mod's file there, which may be a patch.
pub fn patch(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let Some((path, text)) = text.split_once('\n') else { return };
    let mut sources = BUILT_IN.sources.clone();
    let added = sources.add_package(&Arc::new(Package::of_file(path, text)), Problems::default());
    drop(added.and_then(|()| Content::load(sources)).map_err(|problems| problems.to_string()));
}

/// What `--set` takes, one to a line.
pub fn change(bytes: &[u8]) {
    let changes: Vec<_> = String::from_utf8_lossy(bytes).lines().filter_map(|line| line.parse().ok()).collect();
    drop(BUILT_IN.sources.with_changes(&changes).and_then(Content::load).map_err(|problems| problems.to_string()));
}

pub fn recording(bytes: &[u8]) {
    let Some(journal) = decode(bytes).ok().and_then(|text| Journal::parse(&text).ok()) else { return };
    verify(&journal);
    match journal {
        Journal::Battle(recording) => Game::resume(&recording).into_iter().for_each(play),
        Journal::Chronicle(chronicle_recording) => match ChronicleSession::resume(&chronicle_recording) {
            Ok((_, Some(game))) => play(game),
            Ok((session, None)) => play_chronicle(session),
            Err(_) => {}
        },
    }
}

/// A Moving AI map, which is then stocked for a hunt.
pub fn map(bytes: &[u8]) {
    let grid = if bytes.len().is_multiple_of(2) { Grid::Hex } else { Grid::Square };
    if let Some(marked_map) = decode(bytes).ok().and_then(|text| import::moving_ai_marked_map(&text, grid)) {
        drop(populate(&BUILT_IN, &marked_map, Seed(0)));
    }
}

/// # Panics
/// If a seed is not the same once it has been written down and typed in again.
pub fn seed(bytes: &[u8]) {
    let seed = Seed::from_text(&String::from_utf8_lossy(bytes));
    assert_eq!(Seed::from_text(&seed.to_string()), seed);
    drop(ChronicleSetup::new(BUILT_IN.clone(), seed).map(|setup| setup.begin()));
}

/// # Panics
/// If a share code is not the same once it has been written down and read again.
pub fn code(bytes: &[u8]) {
    let Some(Ok(code)) = ShareCode::read(&String::from_utf8_lossy(bytes)) else { return };
    // Hyphens may take the longest text that is read over the limit.
    if bytes.len() < 900 {
        assert_eq!(ShareCode::read(&code.to_string()), Some(Ok(code.clone())));
    }
    drop(code.game(BUILT_IN.clone()));
}

/// All that a bot says in one battle.
///
/// # Panics
/// If the recording does not play back.
pub fn bot(mut bytes: &[u8]) {
    let Some(scene) = BUILT_IN.scenes.find("wharf") else { return };
    let mut game = Game::recorded(Setup::new(Mission::new(BUILT_IN.clone(), scene), Seed(bytes.len() as u64)));
    let mut recording = String::new();
    let keep = |lines: &str| {
        recording += lines;
        Ok(())
    };
    serve(&mut game, &mut bytes, |_| Ok(()), keep).expect("nothing here can fail to be read or written");
    assert!(Journal::parse(&recording).is_ok_and(|journal| verify(&journal) == Verdict::Matches));
}
