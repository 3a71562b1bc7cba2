//! Tiled maps, orthogonal or hexagonal. Images are never opened.

mod files;
mod frame;
mod objects;
mod vet;

use std::path::Path;

use ::tiled::{ChunkData, Layer, LayerTile, LayerType, Orientation, TileLayer};
use frame::Frame;

use super::MapError;
use crate::content::Content;
use crate::grid::{Board, Door, Grid, Terrain};
use crate::levels::Sketch;

const TERRAINS: [(&str, Terrain); 6] = [
    ("wall", Terrain::Wall),
    ("cover", Terrain::Cover),
    ("water", Terrain::Water),
    ("pit", Terrain::Pit),
    ("door", Terrain::Door(Door::Closed)),
    ("floor", Terrain::Floor),
];

pub fn sketch(file: &Path, name: &str, grid: Option<Grid>, content: &Content) -> Result<Sketch, MapError> {
    let (map, text) = files::load(file)?;
    let at_map = |cause: String| files::flaw_at(&text, "<map", cause).in_file(file);
    let own_grid = match map.orientation {
        Orientation::Orthogonal => Grid::Square,
        Orientation::Hexagonal => Grid::Hex,
        other => return Err(at_map(format!("the map is {other}, but must be orthogonal or hexagonal"))),
    };
    let mut layers = Vec::new();
    flatten(map.layers(), (0.0, 0.0), &mut layers);
    let tiles = || layers.iter().filter_map(|(layer, _)| Some((layer, layer.as_tile_layer()?)));
    let frame =
        Frame::of(&map, tiles().flat_map(|(_, tiles)| painted(tiles)).map(|(place, _)| place)).map_err(at_map)?;

    let mut board = Board::filled(grid.unwrap_or(own_grid), frame.width, frame.height, Terrain::Wall);
    let mut named = board.empty_set();
    for (layer, tiles) in tiles() {
        let of_layer = terrain(&layer.name);
        for (cell, tile) in painted(tiles).filter_map(|(place, tile)| Some((frame.cell(place)?, tile))) {
            // A tile that names no terrain may be a decoration, so it leaves any terrain under it alone.
            match tile.get_tile().and_then(|tile| terrain(&tile.user_type)).or(of_layer) {
                Some(terrain) => {
                    board.set(cell, terrain);
                    named.set(cell, true);
                }
                None if named.contains(cell) => {}
                None => board.set(cell, Terrain::Floor),
            }
        }
    }
    let mut sketch = Sketch::bare(name, board);
    for (layer, offset) in &layers {
        for object in layer.as_object_layer().iter().flat_map(::tiled::ObjectLayer::objects) {
            let at_object = |cause| files::flaw_at(&text, &format!("<object id=\"{}\"", object.id()), cause);
            objects::place(&object, *offset, &frame, content, &mut sketch)
                .map_err(|cause| at_object(cause).in_file(file))?;
        }
    }
    Ok(sketch)
}

fn terrain(name: &str) -> Option<Terrain> {
    TERRAINS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|&(_, terrain)| terrain)
}

/// Every layer from the bottom up, out of its groups, with its offset in pixels.
fn flatten<'a>(layers: impl Iterator<Item = Layer<'a>>, (x, y): (f32, f32), flat: &mut Vec<(Layer<'a>, (f32, f32))>) {
    for layer in layers {
        let offset = (x + layer.offset_x, y + layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => flatten(group.layers(), offset, flat),
            _ => flat.push((layer, offset)),
        }
    }
}

/// Each tile with its column and row in Tiled, in no fixed order.
fn painted(layer: TileLayer<'_>) -> impl Iterator<Item = ((i32, i32), LayerTile<'_>)> {
    let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let blocks: Vec<_> = match &layer {
        TileLayer::Finite(whole) => vec![(0..whole.width() as i32, 0..whole.height() as i32)],
        TileLayer::Infinite(chunks) => {
            chunks.chunks().map(|((x, y), _)| (x * width..(x + 1) * width, y * height..(y + 1) * height)).collect()
        }
    };
    let places =
        blocks.into_iter().flat_map(|(columns, rows)| rows.flat_map(move |y| columns.clone().map(move |x| (x, y))));
    places.filter_map(move |(x, y)| Some(((x, y), layer.get_tile(x, y)?)))
}
