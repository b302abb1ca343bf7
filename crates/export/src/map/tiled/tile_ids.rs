//! Gives the tiles their ids. Those that a map had before it is exported again stay as they are.

use super::tileset::{self, COLUMNS, Tile};
use crate::world::World;
use serde::Deserialize;
use serde_json::Value;
use std::{
    collections::{HashMap, VecDeque},
    io::Read,
};

pub const TILESET_NAME: &str = "terrella";
/// The property that tells a tile from the others of its type.
pub const ROLE: &str = "role";
/// Far above what the largest blueprint gives.
const MAX_TILES: usize = 1 << 14;

pub struct TileIds {
    /// The tile of each id, in whole rows.
    pub slots: Vec<Option<Tile>>,
    /// The first id that the earlier map did not have, if there is such a tile.
    pub first_new: Option<usize>,
}

impl TileIds {
    pub fn new(world: &World, earlier: Option<&EarlierTileset>) -> Self {
        let mut had: HashMap<(&str, Option<&str>), VecDeque<usize>> = HashMap::new();
        for tile in earlier.iter().flat_map(|set| &set.tiles) {
            let role = tile.properties.iter().find(|property| property["name"] == ROLE);
            let key = (tile.name.as_str(), role.and_then(|role| role["value"].as_str()));
            had.entry(key).or_default().push_back(tile.id);
        }
        let count = earlier.map_or(0, |set| set.tilecount.next_multiple_of(COLUMNS));
        let (mut slots, tiles) = (vec![None; count], tileset::tiles(world));
        let roles = Vec::from_iter(tiles.iter().map(|tile| tile.role(world)));
        for (&tile, role) in tiles.iter().zip(&roles) {
            // Maps of 0.1 have no roles, and the tiles of one type in today's order.
            let keys = [Some(role.as_str()), None].map(|role| (tile.type_name(world), role));
            let id = keys.iter().find_map(|key| had.get_mut(key)?.pop_front());
            match id.filter(|&id| id < count && slots[id].is_none()) {
                Some(id) => slots[id] = Some(tile),
                None => slots.push(Some(tile)),
            }
        }
        let first_new = (earlier.is_some() && slots.len() > count).then_some(count);
        slots.resize(slots.len().next_multiple_of(COLUMNS), None);
        Self { slots, first_new }
    }

    pub fn tiles(&self) -> impl Iterator<Item = (usize, Tile)> {
        self.slots.iter().enumerate().filter_map(|(id, tile)| Some((id, (*tile)?)))
    }
}

/// Terrella's tileset in a map that is about to be replaced.
#[derive(Debug, Deserialize)]
pub struct EarlierTileset {
    /// The name of its picture.
    pub image: String,
    tilecount: usize,
    tiles: Vec<TypedTile>,
}

#[derive(Debug, Deserialize)]
struct TypedTile {
    id: usize,
    /// Tiled 1.9 saves it as `class`.
    #[serde(rename = "type", alias = "class", default)]
    name: String,
    #[serde(default)]
    properties: Vec<Value>,
}

impl EarlierTileset {
    /// There is none if the bytes are no map, or one without that tileset.
    pub fn of_map(map: impl Read) -> Option<Self> {
        #[derive(Deserialize)]
        struct Map {
            tilesets: Vec<Value>,
        }
        let map: Map = serde_json::from_reader(map).ok()?;
        let set = map.tilesets.into_iter().find(|set| set["name"] == TILESET_NAME)?;
        serde_json::from_value(set).ok().filter(|set: &Self| set.tilecount <= MAX_TILES)
    }
}
