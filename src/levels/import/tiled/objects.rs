//! An object's class, and where Tiled draws it.

use ::tiled::{Object, ObjectAlignment, ObjectShape, ObjectTile, Tile, Tileset};

use super::frame::Pixel;

/// A tile object without a class of its own has its tile's.
pub fn class(object: &Object) -> String {
    let of_tile = || object.get_tile().map(|tile| tile_class(tile.get_tile(), tile.get_tileset()));
    Some(object.user_type.trim().to_owned()).filter(|own| !own.is_empty()).or_else(of_tile).unwrap_or_default()
}

/// A tile without a class of its own has its tile set's.
pub fn tile_class(tile: Option<Tile>, set: &Tileset) -> String {
    let own = tile.map(|tile| tile.user_type.trim().to_owned()).filter(|own| !own.is_empty());
    own.unwrap_or_else(|| set.user_type.trim().to_owned())
}

/// In its layer.
pub fn middle(object: &Object) -> Pixel {
    let (dx, dy) = match (&object.shape, object.get_tile()) {
        (&ObjectShape::Rect { width, height }, Some(tile)) => tile_middle(&tile, width, height),
        (
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. },
            _,
        ) => (width / 2.0, height / 2.0),
        (ObjectShape::Polygon { points } | ObjectShape::Polyline { points }, _) => {
            let (x, y) = points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
            (x / points.len().max(1) as f32, y / points.len().max(1) as f32)
        }
        (ObjectShape::Point(..), _) => (0.0, 0.0),
    };
    let (sin, cos) = object.rotation.to_radians().sin_cos();
    (object.x + dx * cos - dy * sin, object.y + dx * sin + dy * cos)
}

/// From the object's origin, before it is turned. An object with no size has its tile's.
fn tile_middle(tile: &ObjectTile, width: f32, height: f32) -> Pixel {
    let set = tile.get_tileset();
    let picture = tile.get_tile().and_then(|tile| tile.image_rect).filter(|rect| rect.width > 0 && rect.height > 0);
    let own =
        picture.map_or((set.tile_width as f32, set.tile_height as f32), |rect| (rect.width as f32, rect.height as f32));
    let anchor = match set.object_alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    };
    // The tile set's offset is stretched with the tile.
    let along = |size: f32, own: f32, anchor: f32, offset: i32| {
        let size = if size > 0.0 { size } else { own };
        size * (0.5 - anchor + offset as f32 / own.max(1.0))
    };
    (along(width, own.0, anchor.0, set.offset_x), along(height, own.1, anchor.1, set.offset_y))
}
