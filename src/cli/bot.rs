//! `ichor bot`.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;

use super::args::Options;
use super::inputs::Subject;
use super::{Answer, json_line};
use crate::bot::serve;
use crate::files::{Existing, write_output};
use crate::game::Game;
use crate::journal::Setup;

pub fn run(scene: &Path, record: Option<&Path>, existing: Existing, options: &Options) -> anyhow::Result<Answer> {
    let seed = options.seed.unwrap_or_default();
    let setup = match options.subject(scene)? {
        Subject::Battle(mission) => Setup::new(mission, seed),
        Subject::Hunt(hunt_setup) => hunt_setup.setup(seed)?,
    };
    let mut game = if record.is_some() { Game::recorded(setup) } else { Game::new(setup) };
    let failure = |path: &Path| format!("{} cannot be written", path.display());
    let open = |path| begin_file(path, &game.take_lines(), existing).with_context(|| failure(path));
    let mut file = record.map(open).transpose()?;
    let say = |line: &_| {
        let mut out = io::stdout();
        out.write_all(json_line(line).map_err(io::Error::other)?.as_bytes()).and_then(|()| out.flush())
    };
    // Each order is on file before the next is asked for, so a game that is killed keeps all that was played.
    let keep = |lines: &str| match file.as_mut().zip(record) {
        Some((file, path)) => {
            file.write_all(lines.as_bytes()).map_err(|it| io::Error::other(format!("{}: {it}", failure(path))))
        }
        None => Ok(()),
    };
    match serve(&mut game, &mut io::stdin().lock(), say, keep) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(String::new().into()),
    }
}

fn begin_file(path: &Path, opening: &str, existing: Existing) -> io::Result<File> {
    write_output(path, opening.as_bytes(), existing)?;
    OpenOptions::new().append(true).open(path)
}
