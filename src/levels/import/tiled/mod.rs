//! Tiled maps, orthogonal or hexagonal. Images are never opened.

mod files;
mod frame;
mod layers;
mod markers;
mod names;
mod objects;
mod rewrite;
mod tile_data;
mod validate;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use ::tiled::{LayerTile, ObjectLayer, Orientation};
use files::error_at;
use frame::{Frame, Lattice};
use layers::FlatLayer;
use markers::Placed;
use names::{Marker, Meaning, Names};
use quick_xml::escape::partial_escape;

use super::{Imported, MapError, Store, excerpt};
use crate::content::Content;
use crate::grid::{Board, Grid, Terrain};
use crate::levels::MarkedMap;

pub fn import(
    store: Store,
    file: &Path,
    name: &str,
    grid: Option<Grid>,
    content: &Content,
) -> Result<Imported, MapError> {
    let map = files::load(store, file)?;
    let at_map = |cause: String| error_at(store, file, |line| line.contains("<map"), cause);
    let own_grid = match map.orientation {
        Orientation::Orthogonal => Grid::Square,
        Orientation::Hexagonal => Grid::Hex,
        other => return Err(at_map(format!("the map is {other}, but must be orthogonal or hexagonal"))),
    };
    let (names, lattice) = (Names::new(content), Lattice::of(&map));
    let layers = layers::flatten(&map, &names);
    let painted = layers.iter().flat_map(|layer| layer.painted(lattice));
    let frame = Frame::of(&map, painted.map(|(place, _)| place)).map_err(at_map)?;
    let board = Board::filled(grid.unwrap_or(own_grid), frame.width, frame.height, Terrain::Wall);

    let reader = Reader { store, file, content, names, lattice, frame };
    let mut imported = Imported { marked_map: MarkedMap::bare(name, board), warnings: Vec::new() };
    reader.tiles(&layers, &mut imported.marked_map)?;
    reader.objects(&layers, &mut imported)?;
    Ok(imported)
}

struct Reader<'a> {
    store: Store<'a>,
    file: &'a Path,
    content: &'a Content,
    names: Names<'a>,
    lattice: Lattice,
    frame: Frame,
}

impl Reader<'_> {
    fn tiles(&self, layers: &[FlatLayer], marked_map: &mut MarkedMap) -> Result<(), MapError> {
        let (mut named, mut of_tiles, mut pending) = (marked_map.board.empty_set(), BTreeMap::new(), Vec::new());
        for layer in layers {
            let mut of_layer = layer.reading.clone();
            // A layer of many tiles that is called "Lair" is a room.
            let is_single = matches!(of_layer, Ok(Some(Meaning::Marker(Marker::Start | Marker::Lair))));
            if is_single && layer.painted(self.lattice).nth(1).is_some() {
                of_layer = Ok(None);
            }
            for (place, tile) in layer.painted(self.lattice) {
                let Some(at) = self.frame.cell(place) else { continue };
                let of_tile = match of_tiles.entry((tile.tileset_index(), tile.get_tile().map(|_| tile.id()))) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(slot) => *slot.insert(self.tile_meaning(&tile)?),
                };
                let meaning = match of_tile {
                    Some(meaning) => Some(meaning),
                    None => of_layer.clone().map_err(|cause| self.at_layer(layer, cause))?,
                };
                if let Some(Meaning::Terrain(terrain)) = meaning {
                    marked_map.board.set(at, terrain);
                    named.set(at, true);
                } else if !named.contains(at) {
                    // A tile that names no terrain may be a decoration, so it leaves any terrain under it alone.
                    marked_map.board.set(at, Terrain::Floor);
                }
                if let Some(Meaning::Marker(marker)) = meaning {
                    pending.push((layer, Placed { marker, at, name: "" }));
                }
            }
        }
        for (layer, placed) in pending {
            placed.place(self.content, marked_map).map_err(|cause| self.at_layer(layer, cause))?;
        }
        Ok(())
    }

    fn tile_meaning(&self, tile: &LayerTile) -> Result<Option<Meaning>, MapError> {
        let set = tile.get_tileset();
        let class = objects::tile_class(tile.get_tile(), set);
        let is_its_line = |line: &str| line.contains(&format!("=\"{class}\""));
        self.names.class(&class).map_err(|cause| error_at(self.store, &set.source, is_its_line, cause))
    }

    fn objects(&self, layers: &[FlatLayer], imported: &mut Imported) -> Result<(), MapError> {
        let mut drawn_terrain = None;
        for layer in layers {
            for object in layer.layer.as_object_layer().iter().flat_map(ObjectLayer::objects) {
                let at_object = |cause| {
                    let tag = format!("<object id=\"{}\"", object.id());
                    error_at(self.store, self.file, |line| line.contains(&tag), cause)
                };
                let class = objects::class(&object);
                let meaning = if class.is_empty() {
                    layer.reading.clone().ok().flatten()
                } else {
                    self.names.class(&class).map_err(at_object)?
                };
                match meaning {
                    Some(Meaning::Marker(marker)) => {
                        let (x, y) = objects::middle(&object);
                        let at = self.frame.cell_at_pixel((x + layer.offset.0, y + layer.offset.1));
                        let off_map = || at_object(format!("this `{}` is off the map", marker.class(self.content)));
                        let placed = Placed { marker, at: at.ok_or_else(off_map)?, name: object.name.trim() };
                        placed.place(self.content, &mut imported.marked_map).map_err(at_object)?;
                    }
                    Some(Meaning::Terrain(terrain)) if terrain != Terrain::Floor && drawn_terrain.is_none() => {
                        let what = excerpt(if class.is_empty() { &layer.named } else { &class });
                        drawn_terrain = Some(at_object(format!(
                            "objects make no terrain, so this `{what}` and any like it are left out; \
                             paint them on a tile layer"
                        )));
                    }
                    Some(Meaning::Terrain(_)) | None => {}
                }
            }
        }
        imported.warnings.extend(drawn_terrain);
        Ok(())
    }

    fn at_layer(&self, layer: &FlatLayer, cause: String) -> MapError {
        let name = format!(" name=\"{}\"", partial_escape(&layer.named));
        let is_layer = |line: &str| ["<layer", "<group", "<objectgroup"].iter().any(|tag| line.contains(tag));
        error_at(self.store, self.file, |line| is_layer(line) && line.contains(&name), cause)
    }
}
