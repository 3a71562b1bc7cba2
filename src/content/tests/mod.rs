//! Loading and checking, on the frozen data with one file changed.

mod campaign;
mod cookbook;
mod editing;
mod files;
mod fixed;
mod inheritance;
mod misspellings;
mod mistakes;
mod reacting;
mod reference;
mod saved;
mod warnings;
mod zips;

use super::*;
use crate::testing::frozen;

/// The report on the frozen data with this file added.
fn report(path: &str, text: &str) -> String {
    let mut sources = frozen();
    sources.insert(path, &format!("mod/{path}"), text.to_owned()).unwrap();
    Content::load(sources).err().unwrap_or_else(|| panic!("{text} was accepted")).to_string()
}
