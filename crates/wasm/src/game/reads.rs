//! Reading blocks, tiles and records.

use super::World;
use super::blocks::Facing;
use super::position::{BlockPosition, chunk_at, column_at, readable_block, readable_column};
use crate::{Error, Result, whole};
use serde::{Deserialize, Serialize};
use terrella::physics::{self, ONE, Point, Vector};
use terrella::{Block, TileRect};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The most tiles that one call gives.
const MAX_TILES: usize = 1 << 20;
const MAX_REACH: f64 = 4096.0;

/// A column as a 2D game sees it. Blocks are ids.
#[derive(Serialize, Tsify)]
pub struct Tile {
    /// The first y above the ground or the bed. Placed blocks count, and features do not.
    height: u8,
    /// The first y above the water, unless the tile is land.
    #[tsify(optional)]
    water: Option<u8>,
    /// Water that the player has filled in is land, and land that the player has flooded is lake.
    #[tsify(type = r#""land" | "ocean" | "lake" | "river""#)]
    terrain: &'static str,
    /// An index of `biomeKinds()`.
    biome: u8,
    /// What stands on it: "road", "bridge", "town", "house", "landmark", or a resource or pin by name.
    #[tsify(optional)]
    feature: Option<String>,
    /// The highest block that is not part of a feature: the water, where there is some.
    top: usize,
    /// Whether a block of the column was changed, or its feature cleared.
    edited: bool,
    /// The y of a walker's feet.
    floor: u8,
    /// The solid block or the liquid under the feet. Draw it first.
    ground: usize,
    /// The block at the feet, or else at the head. Draw it over the ground.
    #[tsify(optional)]
    object: Option<usize>,
    /// Whether a solid block or an impassable ocean is in the way.
    blocked: bool,
    /// Which part of a house stands here.
    #[tsify(optional, type = r#""wall" | "door" | "window" | "room" | "ridge""#)]
    house: Option<String>,
}

impl Tile {
    fn of(world: &terrella::World<'_>, tile: terrella::Tile) -> Result<Ts<Self>> {
        let (blueprint, id) = (world.terrain_blueprint(), |block: Block| block.id().index());
        let house = tile.house.map(|part| format!("{part:?}").to_ascii_lowercase());
        let tile = Self {
            height: tile.height,
            water: tile.water,
            terrain: tile.terrain.name(),
            biome: tile.biome.0,
            feature: tile.feature.map(|feature| blueprint.feature_name(feature).into()),
            top: id(tile.top),
            edited: tile.edited,
            floor: tile.floor,
            ground: id(tile.ground),
            object: tile.object.map(id),
            blocked: tile.blocked,
            house,
        };
        Ok(tile.into_ts()?)
    }
}

/// A rectangle of tiles, from its north-western corner.
#[derive(Serialize, Tsify)]
pub struct TileArea {
    x: i32,
    z: i32,
    width: u16,
    depth: u16,
}

/// A place or a direction, in blocks. A `Vector3` of three.js is one.
#[derive(Deserialize, Tsify)]
pub struct Xyz {
    x: f64,
    y: f64,
    z: f64,
}

/// The block that a ray met.
#[derive(Serialize, Tsify)]
pub struct Hit {
    /// The block.
    block: BlockPosition,
    /// The side that the ray came in by, unless it began inside.
    #[tsify(optional)]
    face: Option<Facing>,
    /// The place in front of that side, where a new block would go.
    #[tsify(optional)]
    adjacent: Option<BlockPosition>,
}

#[wasm_bindgen]
impl World {
    /// A block's id, if it lies in the world and its chunk is resident.
    pub fn block(&self, x: f64, y: f64, z: f64) -> Result<Option<usize>> {
        Ok(self.read_block(x, y, z)?.map(|block| block.id().index()))
    }

    /// The way that a block faces, if its chunk is resident.
    pub fn facing(&self, x: f64, y: f64, z: f64) -> Result<Option<Ts<Facing>>> {
        let facing = self.read_block(x, y, z)?.map(|block| Facing::from(block.facing()).into_ts());
        Ok(facing.transpose()?)
    }

    /// The ids of all blocks of a resident chunk. That of (x, y, z) within it lies at
    /// `(z * 16 + x) * world.height + y`.
    #[wasm_bindgen(js_name = chunkBlocks)]
    pub fn chunk_blocks(&self, cx: f64, cz: f64) -> Result<Option<Vec<u16>>> {
        let chunk = chunk_at(cx, cz)?;
        Ok(self.owned.read(|world| {
            let mut blocks = vec![Block::AIR; world.height().chunk_blocks()];
            world.chunk(chunk)?.fill(&mut blocks);
            Some(blocks.into_iter().map(|block| block.id().index() as u16).collect())
        }))
    }

    /// The text on a sign, if there is one and its chunk is resident.
    pub fn sign(&self, x: f64, y: f64, z: f64) -> Result<Option<String>> {
        let place = readable_block(x, y, z)?;
        Ok(self.owned.read(|world| world.sign(place?).map(|text| text.as_str().into())))
    }

    /// A tile, if it lies in the world and its chunk is resident.
    pub fn tile(&self, x: f64, z: f64) -> Result<Option<Ts<Tile>>> {
        let column = readable_column(x, z)?;
        self.owned.read(|world| {
            column.and_then(|at| world.tile(at)).map(|tile| Tile::of(world, tile)).transpose()
        })
    }

    /// A rectangle of up to 1,048,576 tiles, row by row from the north.
    #[wasm_bindgen(unchecked_return_type = "(Tile | undefined)[]")]
    pub fn tiles(&self, x: f64, z: f64, width: f64, depth: f64) -> Result<Vec<JsValue>> {
        let (width, depth) = (whole("width", width)?, whole("depth", depth)?);
        let (rect, count) =
            (TileRect { corner: column_at(x, z)?, width, depth }, width as usize * depth as usize);
        if count > MAX_TILES {
            return Err(Error::new(format!("those are {count} tiles; the limit is {MAX_TILES}")));
        }
        self.owned.read(|world| {
            let mut tiles = vec![None; count];
            world.tiles(rect, &mut tiles);
            let tiles = tiles.into_iter().map(|tile| tile.map(|tile| Tile::of(world, tile)));
            tiles.map(|tile| Ok(tile.transpose()?.map_or(JsValue::UNDEFINED, Into::into))).collect()
        })
    }

    /// The nearest tiles that have changed or arrived since they were last taken, to be drawn again.
    #[wasm_bindgen(js_name = takeChangedTiles)]
    pub fn take_changed_tiles(&mut self) -> Result<Option<Ts<TileArea>>> {
        let rect = self.owned.write(|world| world.take_changed_tiles());
        let area = rect.map(|TileRect { corner, width, depth }| {
            TileArea { x: corner.x(), z: corner.z(), width, depth }.into_ts()
        });
        Ok(area.transpose()?)
    }

    /// The first block along a ray, within `reach` blocks, of which there may be up to 4,096.
    /// The ray passes through liquids.
    pub fn pick(&self, from: Ts<Xyz>, direction: Ts<Xyz>, reach: f64) -> Result<Option<Ts<Hit>>> {
        let (from, along) = (from.to_rust()?, direction.to_rust()?);
        if !(0.0..=MAX_REACH).contains(&reach) {
            return Err(Error::new("reach has to be from 0 to 4096"));
        }
        let length = (along.x * along.x + along.y * along.y + along.z * along.z).sqrt();
        if !length.is_normal() || !(from.x + from.y + from.z).is_finite() {
            return Err(Error::new("a ray needs a start, and a direction that has a length"));
        }
        let units = |blocks: f64| (blocks * f64::from(ONE)).floor();
        let [x, y, z] = [along.x, along.y, along.z].map(|part| units(part / length * reach) as i32);
        let from = Point::from_units([from.x, from.y, from.z].map(|part| units(part) as i64));
        let hit = self.owned.read(|world| physics::pick(world, from, Vector::new(x, y, z)));
        let hit = hit.map(|hit| {
            let (face, adjacent) = (hit.face.map(Into::into), hit.adjacent().map(Into::into));
            Hit { block: hit.block.into(), face, adjacent }.into_ts()
        });
        Ok(hit.transpose()?)
    }

    /// One of the game's records, whose ids run from 0 to 255.
    pub fn record(&self, id: f64) -> Result<Option<Vec<u8>>> {
        let id = whole("id", id)?;
        Ok(self.owned.read(|world| world.record(id).map(Vec::from)))
    }

    fn read_block(&self, x: f64, y: f64, z: f64) -> Result<Option<Block>> {
        let place = readable_block(x, y, z)?;
        Ok(self.owned.read(|world| world.block(place?)))
    }
}
