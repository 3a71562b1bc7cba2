//! How the shipped brains and scenes play, seen through the `ichor` command.

mod balance;
mod chronicles;
mod designs;
mod habits;
mod hunts;
mod openings;
mod scene;
mod squad;
mod tricks;

use std::process::Command;

use serde_json::Value;

const SCENES: [&str; 2] = ["wharf", "chapel"];
const GRIDS: [&str; 2] = ["hex", "square"];

#[track_caller]
fn ichor(arguments: &[&str]) -> Value {
    // CI names its release build, to save making another.
    let program = std::env::var_os("ICHOR").unwrap_or_else(|| env!("CARGO_BIN_EXE_ichor").into());
    let output = Command::new(program).args(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// One battle's journal, as the steps of each turn: the squad's first, the monsters' first, and so on.
fn turns(arguments: &[&str], seed: u64) -> Vec<Vec<String>> {
    let (folder, seed) = (tempfile::tempdir().unwrap(), seed.to_string());
    ichor(&[&["sim", "--seed", &seed, "--record", folder.path().to_str().unwrap()], arguments].concat());
    let journal = std::fs::read_to_string(folder.path().join(format!("{seed}.ichor"))).unwrap();
    let steps: Vec<_> = journal.lines().filter(|line| line.starts_with("Step(")).map(str::to_owned).collect();
    steps.split_inclusive(|step| step.contains("command:EndTurn")).map(<[String]>::to_vec).collect()
}
