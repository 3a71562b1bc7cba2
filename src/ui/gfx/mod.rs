//! Drawing: shapes, pictures and text, batched through one shader. Nothing here knows of the game.

mod art;
mod atlas;
mod canvas;
pub mod palette;
mod pictures;
mod shapes;
mod text;

pub use art::Art;
pub use canvas::{BATCH_INDICES, BATCH_VERTICES, Canvas, Corner, Paint};
pub use shapes::{arc, ellipse};
pub use text::{Anchor, Face, Style};
