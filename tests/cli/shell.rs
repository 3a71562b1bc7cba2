//! How it behaves as one program among others.

use std::process::Stdio;

use super::*;

#[test]
fn the_version_names_the_format_and_the_rules_that_a_recording_gets() {
    let desk = Desk::new();
    desk.text("sim crypt --data MOD --record out");
    let head =
        desk.read("out/0.ichor").lines().next().unwrap().replace("Ichor(", "").replace(':', " ").replace(',', ", ");
    let version = format!("ichor {}\n{}\n", env!("CARGO_PKG_VERSION"), head.trim_end_matches(')'));
    assert_eq!(desk.text("--version"), version);
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().text(&format!("completions {shell}"));
        assert!(["verify", "chronicle", "seeds"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["--help", "completions bash", "explain wharf --unit creeper --all", "check --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_ichor"));
        let output = command.args(line.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]), "{line}");
    }
}
