//! Changes to the text of data files, which keep their comments and layout. Patches and `--set` both end as plain
//! text, so a recording carries their results like any other file.

mod change;
mod patch;
mod paths;
mod pieces;
mod write_back;

pub use change::Change;
pub(super) use patch::is_patch;
pub(super) use pieces::Piece;
