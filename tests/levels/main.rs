//! `ichor trail` and `ichor import`, run as a user runs them.

mod data;
mod moving_ai;
mod tiled;
mod trail;

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A folder to write files in and to run commands from.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn output(&self, words: &str, code: i32) -> std::process::Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ichor"));
        command.current_dir(self.0.path()).args(words.split(' ')).assert().code(code).get_output().clone()
    }

    /// Standard output on success, and else standard error.
    fn run(&self, words: &str, code: i32) -> String {
        let output = self.output(words, code);
        String::from_utf8(if code == 0 { output.stdout } else { output.stderr }).unwrap()
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json"), 0)).unwrap()
    }

    fn refuses(&self, words: &str, with: &str) {
        let said = self.run(words, 1);
        assert!(said.contains(with), "`{with}` is not in: {said}");
    }
}

fn moving_ai(rows: &[&str]) -> String {
    format!("type octile\nheight {}\nwidth {}\nmap\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}
