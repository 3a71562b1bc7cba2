//! Arguments in, text out.

mod args;
mod bot;
mod check;
mod code;
#[cfg(windows)]
mod console;
mod crash;
mod explain;
mod import;
mod inputs;
mod ladder;
mod log;
mod new;
mod play;
mod progress;
mod review;
mod screens;
mod show;
mod sim;
mod table;
mod teach;
mod trail;
mod tune;
mod verify;

use std::fmt::Write as _;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use args::{Arguments, Verb};
use clap::CommandFactory;

use crate::content::{Problems, printable};

/// What a command has to say on standard output, and whether its check held.
struct Answer {
    text: String,
    held: bool,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { text, held: true }
    }
}

pub fn run() -> ExitCode {
    #[cfg(windows)]
    console::join();
    crash::explain_panics();
    match answer(code::parse_arguments()).and_then(|answer| print(&answer.text).map(|()| answer.held)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            // Problems with data come as whole reports, each already marked as an error.
            let message = if error.is::<Problems>() { error.to_string() } else { format!("error: {error:#}") };
            complain(&message);
            #[cfg(windows)]
            console::show_if_unseen(&message);
            ExitCode::FAILURE
        }
    }
}

fn answer(Arguments { verb, options }: Arguments) -> anyhow::Result<Answer> {
    match verb {
        None => play::title(&options),
        Some(Verb::Play { scene_or_save }) => play::battle(&scene_or_save, &options.with_code(&scene_or_save)?),
        Some(Verb::Chronicle { weekly }) => play::chronicle(weekly, &options),
        Some(Verb::Ladder { add, name }) => ladder::run(add.as_deref(), name.as_deref(), &options),
        Some(Verb::Hunt { map }) => play::hunt(map.as_deref(), &options),
        Some(Verb::Replay { file }) => play::replay(&file, &options),
        Some(Verb::Lab { scene, step }) => play::lab(scene.as_deref(), &step, &options),
        Some(Verb::Explain { scene, unit, step, all }) => explain::run(&scene, unit, &step, all, &options),
        Some(Verb::Sim(arguments)) => sim::run(&arguments, &options.with_code(&arguments.scene)?),
        Some(Verb::Trail(arguments)) => trail::run(&arguments, &options),
        Some(Verb::Check { folder }) => check::run(folder.as_deref(), &options),
        Some(Verb::New { folder, from }) => new::run(&folder, &from, &options),
        Some(Verb::Show { id }) => show::run(id.as_deref(), &options),
        Some(Verb::Test { folder }) => teach::test(folder.as_deref(), &options),
        Some(Verb::Teach { folder, write }) => teach::teach(&folder, write, &options),
        Some(Verb::Tune(arguments)) => tune::run(&arguments, &options),
        Some(Verb::Import { map }) => import::run(&map, &options),
        Some(Verb::Screens(arguments)) => screens::run(&arguments, &options),
        Some(Verb::Completions { shell }) => Ok(completions(shell).into()),
        Some(Verb::Log { file, all }) => log::run(&file, all, &options),
        Some(Verb::Bot { scene, record, force }) => {
            bot::run(&scene, record.as_deref(), force.existing(), &options.with_code(&scene)?)
        }
        Some(Verb::Review { file, mission }) => review::run(&file, mission, &options),
        Some(Verb::Verify { file }) => verify::run(&file, &options),
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ichor", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Colour reaches only a terminal, and a reader that has gone away is no error.
fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::anyhow!("the output cannot be written: {error}"))
        }
        _ => Ok(()),
    }
}

fn complain(message: &str) {
    for line in message.lines() {
        // With standard error closed too, there is nobody left to tell.
        let _ = writeln!(std::io::stderr(), "{}", printable(line));
    }
}

/// Beyond ASCII, only letters and digits are printed as they are. The rest are escaped, so none can steer a terminal.
fn json_line(value: &impl serde::Serialize) -> anyhow::Result<String> {
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if matches!(character, ' '..='~') || character.is_alphanumeric() {
            line.push(character);
        } else {
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(line, "\\u{unit:04x}")?;
            }
        }
    }
    Ok(line + "\n")
}
