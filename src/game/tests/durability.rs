//! A chronicle's save outlasts a killed process, a full disk and a cut.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command as Process, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::journal::{SaveFile, read_text};
use crate::testing::test_chronicle;

/// Set in a process that a test has started, to the save that it is to write.
const WRITER: &str = "ICHOR_TEST_SAVE";

/// A chronicle played one line at a time.
pub struct Player(ChronicleSession, Option<Game>);

impl Player {
    fn new() -> Self {
        Self(ChronicleSession::recorded(test_chronicle(None, 4)), None)
    }

    pub fn resume(journal: &Journal) -> anyhow::Result<Self> {
        let Journal::Chronicle(chronicle_recording) = journal else { anyhow::bail!("it is no chronicle") };
        Ok(ChronicleSession::resume(chronicle_recording).map(|(session, game)| Self(session, game))?)
    }

    /// The lines of one more step. `None` at the end.
    pub fn step(&mut self) -> Option<String> {
        let Self(session, current_game) = self;
        match current_game {
            Some(game) if game.battle().turn.ending.is_none() => drop(game.advance()?),
            Some(game) => {
                session.finish_mission(game)?;
                *current_game = None;
            }
            None if session.chronicle().open_case().is_some() => *current_game = Some(session.start_mission().ok()?),
            None => drop(session.advance()?),
        }
        Some(current_game.as_mut().map_or_else(|| session.take_lines(), Game::take_lines))
    }
}

fn never_stopping() -> String {
    let mut player = Player::new();
    std::iter::from_fn(|| player.step()).collect()
}

/// Goes on with a save, or begins it. After each step it tells how many lines are on disk, or why none was written.
fn play_into(path: &Path, mut tell: impl FnMut(Result<usize, std::io::Error>)) {
    let (mut player, mut save, mut count) = match read_text(path) {
        Ok(text) => {
            let journal = Journal::parse(&text).unwrap();
            let is_cut = journal.unfinished_line().is_some();
            let count = text.lines().count() - usize::from(is_cut);
            (Player::resume(&journal).unwrap(), SaveFile::reopen(path, is_cut).unwrap(), count)
        }
        Err(_) => (Player::new(), SaveFile::create(path.parent().unwrap(), "save").unwrap(), 0),
    };
    while let Some(lines) = player.step() {
        count += lines.lines().count();
        tell(save.append(&lines).map(|()| count));
    }
}

/// Whether this is a process that a test has started. If so, it has played its part.
fn is_the_writer() -> bool {
    let tell = |saved| match saved {
        Ok(count) => eprintln!("{count}"),
        Err(error) => eprintln!("failed: {error}"),
    };
    env::var_os(WRITER).map(|path| play_into(path.as_ref(), tell)).is_some()
}

/// Has `process` run the calling test again, as the writer.
fn as_writer<'p>(process: &'p mut Process, path: &Path) -> &'p mut Process {
    let test = thread::current().name().unwrap().to_owned();
    process.args(["--exact", &test, "--nocapture"]).env(WRITER, path).stdout(Stdio::null()).stderr(Stdio::piped())
}

#[test]
fn killed_at_any_moment_it_loses_at_most_the_step_in_flight() {
    if is_the_writer() {
        return;
    }
    let (home, whole, mut rng) = (tempfile::tempdir().unwrap(), never_stopping(), ChaCha8Rng::seed_from_u64(1926));
    let (path, mut kills) = (home.path().join("save.ichor"), 0);
    while kills < 12 {
        let mut writer = as_writer(&mut Process::new(env::current_exe().unwrap()), &path).spawn().unwrap();
        let mut counts = BufReader::new(writer.stderr.take().unwrap()).lines().map_while(|it| it.ok()?.parse().ok());
        let heard: Option<usize> = counts.by_ref().take(rng.random_range(1..12)).last();
        thread::sleep(Duration::from_micros(rng.random_range(0..600)));
        writer.kill().unwrap();
        writer.wait().unwrap();

        let (saved, text) = (counts.last().or(heard).unwrap(), read_text(&path).unwrap());
        assert!(whole.starts_with(&text) && text.lines().count() >= saved, "line {saved} is lost");
        if text == whole { fs::remove_file(&path).unwrap() } else { kills += 1 }
    }
    play_into(&path, |saved| assert!(saved.is_ok(), "{saved:?}"));
    assert!(read_text(&path).unwrap() == whole, "it is not the game that was never stopped");
}

#[cfg(unix)]
#[test]
fn with_a_full_disk_play_goes_on_and_the_earlier_steps_stay() {
    if is_the_writer() {
        return;
    }
    let (home, whole) = (tempfile::tempdir().unwrap(), never_stopping());
    let path = home.path().join("save.ichor");
    // A limit on a file's size fails a write half way, as a full disk does.
    let blocks = usize::midpoint(whole.find("\nTown(").unwrap(), whole.len()) / 512;
    let mut shell = Process::new("sh");
    shell
        .arg("-c")
        .arg(format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$0" "$@""#))
        .arg(env::current_exe().unwrap());
    let output = as_writer(&mut shell, &path).output().unwrap();

    let said = String::from_utf8(output.stderr).unwrap();
    let saved: usize = said.lines().filter_map(|line| line.parse().ok()).next_back().unwrap();
    let failures = said.lines().filter(|line| line.starts_with("failed")).count();
    assert!(output.status.success() && failures > 10 && saved + failures == whole.lines().count(), "{said}");
    assert_eq!(read_text(&path).unwrap().matches('\n').count(), saved);
    play_into(&path, |saved| assert!(saved.is_ok(), "{saved:?}"));
    assert!(read_text(&path).unwrap() == whole, "it is not the game that was never stopped");
}

#[test]
fn cut_at_every_line_and_inside_it_a_save_goes_on_as_if_it_had_never_stopped() {
    let (whole, mut rng, mut end) = (never_stopping(), ChaCha8Rng::seed_from_u64(1926), 0);
    let first_step = whole.find("\nTown(").unwrap() + 1;
    for line in whole.split_inclusive('\n') {
        for cut in [end, whole.floor_char_boundary(end + rng.random_range(1..line.len() - 1))] {
            let journal = Journal::parse(&whole[..cut]);
            assert_eq!(journal.is_ok(), cut >= first_step);
            if let Ok(journal) = journal {
                assert_eq!(journal.unfinished_line().is_some(), cut > end);
                assert_eq!(Player::resume(&journal).unwrap().step().unwrap(), line);
            }
        }
        end += line.len();
    }
}
