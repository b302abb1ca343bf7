//! A map for the Tiled editor, in its JSON format.

mod describe;
mod own_tileset;
mod sheet;
mod tile_art;
mod tile_ids;
mod tile_layers;
mod tileset;
mod tileset_reader;

pub use own_tileset::OwnTileset;
pub use sheet::{Picture, Sheet};
pub use tile_art::DESIGN_PIXELS;
pub use tile_ids::EarlierTileset;
pub use tileset_reader::{MAX_TILE_PIXELS, TilesetError};

use super::{
    band::Row,
    grid::{Detail, Grid},
    sweep::sweep,
};
use crate::{
    error::{Error, Result},
    job::{BufferedSpool, Job, buffered_spool, unspool},
    world::World,
};
use own_tileset::Match;
use serde_json::{Value, json};
use std::{
    collections::{BTreeSet, HashMap, HashSet},
    io::Write,
};
use terrella::{ColumnPos, Feature, hash::Key};
use tile_ids::TileIds;
use tile_layers::{COLLISION, Grounds, LAYERS};
use tileset::Tile;

/// Of the hash that draws one of several equal tiles.
const SALT: u32 = u32::from_le_bytes(*b"tile");

/// Where a map's tiles come from.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Tiles<'t> {
    /// Terrella draws them, with so many pixels a side.
    Drawn(usize),
    /// A designer's tileset, and the way to it from the map's folder. Terrella draws what it lacks.
    Own(&'t OwnTileset, &'t str),
}

/// What a row of the map adds to the file.
#[derive(Default)]
struct TileRow {
    lines: [String; LAYERS.len()],
    landmarks: Vec<ColumnPos>,
    /// Those that come from Terrella's tileset.
    drawn: HashSet<Tile>,
}

/// A map whose tiles have been chosen. It is written once its tileset's picture has a name.
pub struct TiledMap<'m> {
    world: &'m World<'m>,
    grid: Grid,
    tiles: Tiles<'m>,
    ids: TileIds,
    layers: Vec<BufferedSpool>,
    objects: Vec<Value>,
    /// The types of the tiles that come from Terrella's tileset.
    drawn: BTreeSet<&'m str>,
}

impl Tiles<'_> {
    fn size(self) -> [usize; 2] {
        match self {
            Self::Drawn(side) => [side.clamp(1, MAX_TILE_PIXELS); 2],
            Self::Own(own, _) => own.tile_size(),
        }
    }

    /// That of Terrella's tileset.
    fn first_gid(self) -> u32 {
        match self {
            Self::Drawn(_) => 1,
            Self::Own(..) => tileset_reader::MAX_TILES + 1,
        }
    }
}

impl<'m> TiledMap<'m> {
    /// Chooses a tile for each column and layer. The tiles of an `earlier` map keep their ids.
    pub fn new(
        world: &'m World<'m>,
        grid: Grid,
        tiles: Tiles<'m>,
        earlier: Option<&EarlierTileset>,
        job: &dyn Job,
    ) -> Result<Self> {
        if grid.step != 1 {
            return Err(Error::TiledWithStep);
        }
        let ids = TileIds::new(world, earlier);
        let gids = ids.tiles().map(|(id, tile)| (tile, tiles.first_gid() + id as u32)).collect();
        let matches = match tiles {
            Tiles::Drawn(_) => None,
            Tiles::Own(own, _) => Some(own.matches(world, ids.tiles().map(|(_, tile)| tile))),
        };
        let grounds = Grounds::of(world);
        let render = |row: Row| {
            tile_row(row, grid, &grounds, &gids, matches.as_ref(), Key::new(world.seed, SALT))
        };
        let mut layers =
            LAYERS.iter().map(|_| buffered_spool(job)).collect::<Result<Vec<_>, _>>()?;
        let (mut landmarks, mut drawn) = (Vec::new(), BTreeSet::new());
        sweep(world, Grid { detail: Detail::Walked, ..grid }, 1, job, render, |row| {
            landmarks.extend(row.landmarks);
            drawn.extend(row.drawn.into_iter().map(|tile| tile.type_name(world)));
            Ok(layers
                .iter_mut()
                .zip(row.lines)
                .try_for_each(|(to, line)| writeln!(to, "{line}"))?)
        })?;
        let objects = describe::objects(world, grid, tiles.size(), landmarks)?;
        Ok(Self { world, grid, tiles, ids, layers, objects, drawn })
    }

    /// The names of what the map shows with Terrella's tiles.
    pub fn drawn_types(&self) -> Vec<&'m str> {
        self.drawn.iter().copied().collect()
    }

    /// The picture of Terrella's tileset, if the map uses any of its tiles.
    pub fn sheet(&self) -> Option<Sheet> {
        (!self.drawn.is_empty()).then(|| Sheet::new(self.world, &self.ids, self.tiles.size()))
    }

    /// Writes the map. `picture` says where its [`sheet`](Self::sheet) lies, if it has one.
    pub fn write(self, picture: Option<&Picture>, out: &mut dyn Write) -> Result<()> {
        let Self { world, grid, tiles, ids, layers, objects, .. } = self;
        let (tile_size, mut tilesets) = (tiles.size(), Vec::new());
        if let Tiles::Own(_, source) = tiles {
            tilesets.push(json!({"firstgid": 1, "source": source}));
        }
        if let Some(picture) = picture {
            tilesets.push(describe::tileset(world, &ids, tiles.first_gid(), tile_size, picture));
        }
        let map = json!({
            "type": "map", "version": "1.8", "tiledversion": "1.8.0",
            "orientation": "orthogonal", "renderorder": "right-down",
            "infinite": false, "width": grid.width, "height": grid.rows,
            "tilewidth": tile_size[0], "tileheight": tile_size[1],
            "nextlayerid": LAYERS.len() + 2, "nextobjectid": objects.len() + 1,
            "properties": [
                {"name": "origin_x", "type": "int", "value": grid.area.first.x()},
                {"name": "origin_z", "type": "int", "value": grid.area.first.z()},
                {"name": "seed", "type": "string", "value": world.seed.to_string()},
            ],
            "tilesets": tilesets,
        });
        open_with_list(&map, "layers", out)?;
        for ((id, name), spool) in (1..).zip(LAYERS).zip(layers) {
            let layer = json!({
                "type": "tilelayer", "id": id, "name": name, "x": 0, "y": 0,
                "width": grid.width, "height": grid.rows, "opacity": 1, "visible": name != COLLISION,
            });
            open_with_list(&layer, "data", out)?;
            unspool(spool, out)?;
            writeln!(out, "]}},")?;
        }
        let places = json!({
            "type": "objectgroup", "id": LAYERS.len() + 1, "name": "places", "x": 0, "y": 0,
            "draworder": "topdown", "opacity": 1, "visible": true, "objects": objects,
        });
        Ok(writeln!(out, "{places}]}}")?)
    }
}

fn tile_row(
    row: Row,
    grid: Grid,
    grounds: &Grounds,
    gids: &HashMap<Tile, u32>,
    matches: Option<&own_tileset::Matches>,
    key: Key,
) -> TileRow {
    let mut made = TileRow::default();
    for (index, sample) in row.iter() {
        let (at, stack) = (grid.column(index, row.number), tile_layers::stack(row, index, grounds));
        let mut gid = |tile: Tile| match matches
            .map(|own| own.find(tile, stack.biome, key.hash2(at.x(), at.z())))
        {
            Some(Match::Id(id)) => 1 + id,
            Some(Match::LeftOut) => 0,
            Some(Match::Lacking) | None => {
                made.drawn.insert(tile);
                gids.get(&tile).copied().unwrap_or(0)
            }
        };
        for (line, tile) in made.lines.iter_mut().zip(stack.tiles) {
            line.push_str(if (index, row.number) == (0, 0) { "" } else { "," });
            line.push_str(itoa::Buffer::new().format(tile.map_or(0, &mut gid)));
        }
        made.landmarks.extend((sample.feature == Some(Feature::Landmark)).then_some(at));
    }
    made
}

/// Writes an object up to the inside of one more entry, a list that is too long to build in memory.
fn open_with_list(object: &Value, key: &str, out: &mut dyn Write) -> Result<()> {
    let text = object.to_string();
    Ok(writeln!(out, "{},\"{key}\":[", &text[..text.len() - 1])?)
}
