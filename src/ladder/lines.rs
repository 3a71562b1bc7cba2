//! Reads a file that holds one entry on each line.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;

use crate::content::printable;
use crate::files::decode;

/// The entries, and a warning for each line that is not one. A file that is not there has neither.
pub fn read_lines<T, E: std::fmt::Display>(
    file: &Path,
    parse: impl Fn(&str) -> Result<T, E>,
) -> anyhow::Result<(Vec<T>, Vec<String>)> {
    let bytes = match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        bytes => bytes.with_context(|| file.display().to_string())?,
    };
    let (mut entries, mut damage) = (Vec::new(), Vec::new());
    for (line, number) in decode(&bytes).text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        match parse(line) {
            Ok(entry) => entries.push(entry),
            Err(cause) => damage.push(printable(&format!("{}: line {number} is left out: {cause}", file.display()))),
        }
    }
    Ok((entries, damage))
}
