//! Changes to the text of data files, which keep their comments and layout. Patches and `--set` both end as plain
//! text, so a recording carries their results like any other file.

mod change;
mod write_back;

pub use change::Change;
