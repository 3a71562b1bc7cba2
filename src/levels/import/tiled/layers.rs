//! A map's layers, out of their groups.

use ::tiled::{ChunkData, Layer, LayerTile, LayerType, Map, TileLayer};

use super::frame::{Lattice, Pixel, Place};
use super::names::{Names, Reading, is_ornament};

#[derive(Clone)]
pub struct FlatLayer<'a> {
    pub layer: Layer<'a>,
    /// From the lowest layer that is painted, whose cells keep their coordinates.
    pub offset: Pixel,
    /// What its own class or name means, or else its group's.
    pub reading: Reading,
    /// The name of the layer or group that the reading is of.
    pub named: String,
}

impl<'a> FlatLayer<'a> {
    /// Each tile with the place where it is drawn, row by row in each chunk.
    pub fn painted(&self, lattice: Lattice) -> impl Iterator<Item = (Place, LayerTile<'a>)> + use<'a> {
        let offset = self.offset;
        let tiles = self.layer.as_tile_layer().into_iter().flat_map(painted);
        tiles.map(move |(place, tile)| (lattice.moved(place, offset), tile))
    }
}

/// Every layer from the bottom up.
pub fn flatten<'a>(map: &'a Map, names: &Names) -> Vec<FlatLayer<'a>> {
    let mut flat = Vec::new();
    for layer in map.layers() {
        add(layer, None, names, &mut flat);
    }
    let lowest = flat.iter().find(|layer| layer.painted(Lattice::of(map)).next().is_some());
    let origin = lowest.map_or((0.0, 0.0), |layer| layer.offset);
    for layer in &mut flat {
        layer.offset = (layer.offset.0 - origin.0, layer.offset.1 - origin.1);
    }
    flat
}

fn add<'a>(layer: Layer<'a>, group: Option<&FlatLayer<'a>>, names: &Names, flat: &mut Vec<FlatLayer<'a>>) {
    let (x, y) = group.map_or((0.0, 0.0), |group| group.offset);
    let mut own = FlatLayer {
        layer,
        offset: (x + layer.offset_x, y + layer.offset_y),
        reading: names.layer(&layer.user_type, &layer.name),
        named: layer.name.clone(),
    };
    let says_nothing = own.reading == Ok(None) && layer.user_type.is_empty() && !is_ornament(&layer.name);
    if let Some(group) = group.filter(|_| says_nothing) {
        own.reading.clone_from(&group.reading);
        own.named.clone_from(&group.named);
    }
    if let LayerType::Group(members) = layer.layer_type() {
        for member in members.layers() {
            add(member, Some(&own), names, flat);
        }
    } else {
        flat.push(own);
    }
}

fn painted(layer: TileLayer<'_>) -> impl Iterator<Item = (Place, LayerTile<'_>)> {
    let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let mut blocks: Vec<_> = match &layer {
        TileLayer::Finite(whole) => vec![(0..whole.width() as i32, 0..whole.height() as i32)],
        TileLayer::Infinite(chunks) => {
            chunks.chunks().map(|((x, y), _)| (x * width..(x + 1) * width, y * height..(y + 1) * height)).collect()
        }
    };
    // The crate keeps chunks in no fixed order.
    blocks.sort_by_key(|(columns, rows)| (rows.start, columns.start));
    let places =
        blocks.into_iter().flat_map(|(columns, rows)| rows.flat_map(move |y| columns.clone().map(move |x| (x, y))));
    places.filter_map(move |(x, y)| Some(((x, y), layer.get_tile(x, y)?)))
}
