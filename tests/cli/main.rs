//! The `ichor` command, run as a user runs it, on the mod in `tests/data/mod`.

mod chronicles;
mod expert;
mod explain;
mod import;
mod mistakes;
mod mods;
mod outputs;
mod ranges;
mod recordings;
mod sharing;
mod shell;
mod sim;
mod tutorial;
mod workshop;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mod");

/// An empty folder to run in.
struct Desk(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path().join(path)).unwrap()
    }

    /// The word `MOD` stands for the test mod's folder.
    fn run(&self, line: &str) -> Outcome {
        let words = line.split(' ').map(|word| if word == "MOD" { MOD } else { word });
        let mut command = Command::new(env!("CARGO_BIN_EXE_ichor"));
        command.args(words).current_dir(self.path()).env("ICHOR_HOME", self.path()).env_remove("CLICOLOR_FORCE");
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), out, err }
    }

    /// The output of a command that must succeed without a warning.
    #[track_caller]
    fn text(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!((outcome.code, outcome.err.as_str()), (0, ""), "{line}");
        outcome.out
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }
}
