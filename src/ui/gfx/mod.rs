//! Drawing: shapes, pictures and text, batched through one shader. Nothing here knows of the game.

mod art;
mod atlas;
mod canvas;
#[cfg_attr(test, path = "testing/device.rs")]
mod device;
mod fonts;
mod layer;
pub mod palette;
mod pictures;
mod puppet;
mod shapes;
mod shaping;
mod silhouette;
mod svg;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text;

pub use art::Art;
#[cfg(test)]
pub use canvas::scale_for;
pub use canvas::{BATCH_INDICES, BATCH_VERTICES, COMPACT, Canvas, Corner, Paint, ROOMY};
pub use device::texture;
pub use fonts::Face;
pub use layer::Layer;
pub use puppet::{Death, Part, Puppet};
pub use shapes::{arc, ellipse};
pub use silhouette::{Mask, Silhouette};
pub use text::{Anchor, Glyphs, Style};
