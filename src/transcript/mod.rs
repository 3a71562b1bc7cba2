//! A whole recording as text: a story in prose, or a full log.

mod ability_results;
mod full_log;
mod page;
mod story;

pub use full_log::full_log;
pub use page::Passage;
pub use story::story;
