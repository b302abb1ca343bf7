//! Places, blocks and columns as C sees them.

use crate::blueprint::TERRELLA_NONE;
use crate::memory::one_of;
use crate::status::Result;
use terrella::terrain::Target;
use terrella::{BiomeId, Block, BlockPos, ColumnPos, Feature, HousePart, MapTile, Tile};

/// Columns along one side of a chunk.
pub const TERRELLA_CHUNK_SIDE: usize = 16;
/// Columns in a chunk.
pub const TERRELLA_CHUNK_COLUMNS: usize = 256;
/// The largest |x| and |z| of a column.
pub const TERRELLA_WORLD_LIMIT: i32 = 1_073_741_824;

/// A block: its id, plus a `TerrellaFace` times `TERRELLA_BLOCK_FACING`, plus
/// `TERRELLA_BLOCK_WATERLOGGED`. An id alone is a dry block that faces north.
pub type TerrellaBlock = u16;
/// Empty space.
pub const TERRELLA_AIR: u16 = 0;
/// The bits of a block that hold its id.
pub const TERRELLA_BLOCK_ID_MASK: u16 = 0x0FFF;
/// The lowest of a block's three bits of facing.
pub const TERRELLA_BLOCK_FACING: u16 = 0x1000;
/// The bit of a block that shares its space with water.
pub const TERRELLA_BLOCK_WATERLOGGED: u16 = 0x8000;

const _: () = {
    let east = Block::AIR.with_facing(terrella::Face::East).with_waterlogged(true);
    let bits = TerrellaFace::East as u16 * TERRELLA_BLOCK_FACING + TERRELLA_BLOCK_WATERLOGGED;
    assert!(east.bits() == bits && TERRELLA_WORLD_LIMIT == terrella::WORLD_LIMIT);
};

/// For a liquid: 0 if it is still or a source, and from 7 down to 1 where it flows. It shares its bits
/// with the facing.
#[unsafe(no_mangle)]
pub extern "C" fn terrella_block_flow(block: TerrellaBlock) -> u8 {
    Block::from_bits(block).flow()
}

/// A side of a block. y is up, north is -z and east is +x.
#[repr(u8)]
pub enum TerrellaFace {
    North,
    South,
    West,
    East,
    Down,
    Up,
}

/// What covers a column.
#[repr(u8)]
pub enum TerrellaTerrain {
    Land,
    Ocean,
    Lake,
    River,
}

/// What stands on a column, unless that is `TERRELLA_NONE`.
#[repr(u16)]
pub enum TerrellaFeature {
    Road,
    Bridge,
    Town,
    House,
    Landmark,
    /// A part of a structure that is no house.
    Structure,
    /// Plus a row of the blueprint's pins.
    FirstPin = 0x100,
    /// Plus a row of the blueprint's resources.
    FirstResource = 0x200,
}

const BUILT: [Feature; 6] = [
    Feature::Road,
    Feature::Bridge,
    Feature::Town,
    Feature::House,
    Feature::Landmark,
    Feature::Structure,
];
const FIRST_PIN: u16 = TerrellaFeature::FirstPin as u16;
const FIRST_RESOURCE: u16 = TerrellaFeature::FirstResource as u16;

fn feature_code(feature: Option<Feature>) -> u16 {
    match feature {
        Some(Feature::Pin(row)) => FIRST_PIN + u16::from(row),
        Some(Feature::Resource(row)) => FIRST_RESOURCE + row,
        other => BUILT
            .iter()
            .position(|&built| Some(built) == other)
            .map_or(TERRELLA_NONE, |code| code as u16),
    }
}

pub(crate) fn feature_of(code: u16) -> Option<Feature> {
    match code {
        FIRST_RESOURCE.. => Some(Feature::Resource(code - FIRST_RESOURCE)),
        FIRST_PIN.. => Some(Feature::Pin((code - FIRST_PIN) as u8)),
        _ => BUILT.get(usize::from(code)).copied(),
    }
}

/// What a search looks for.
#[repr(u16)]
pub enum TerrellaTarget {
    /// Dry, open land with room to stand.
    Spawn,
    Town,
    Landmark,
    River,
    /// The entrance of a dungeon.
    Dungeon,
    /// Plus a biome's id.
    FirstBiome = 0x100,
    /// Plus a row of the structures: the door of one that has its name.
    FirstStructure = 0x200,
}

pub(crate) fn target_of(code: u16) -> Result<Target> {
    match code.to_be_bytes() {
        [1, biome] => Ok(Target::Biome(BiomeId(biome))),
        [2, row] => Ok(Target::Structure(row)),
        [high, low] => {
            let kinds =
                [Target::Spawn, Target::Town, Target::Landmark, Target::River, Target::Dungeon];
            one_of(if high == 0 { &kinds } else { &[] }, low)
        }
    }
}

/// A column in blocks, or a chunk in chunks.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TerrellaPlace {
    pub x: i32,
    pub z: i32,
}

impl From<ColumnPos> for TerrellaPlace {
    fn from(pos: ColumnPos) -> Self {
        Self { x: pos.x(), z: pos.z() }
    }
}

impl From<terrella::ChunkPos> for TerrellaPlace {
    fn from(pos: terrella::ChunkPos) -> Self {
        Self { x: pos.x(), z: pos.z() }
    }
}

/// Where a block is.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TerrellaBlockPlace {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[cfg(feature = "life")]
impl TerrellaBlockPlace {
    pub(crate) fn checked(&self) -> Result<BlockPos> {
        Ok(BlockPos::new(self.x, self.y, self.z)?)
    }
}

impl From<BlockPos> for TerrellaBlockPlace {
    fn from(pos: BlockPos) -> Self {
        Self { x: pos.x(), y: pos.y().into(), z: pos.z() }
    }
}

/// The part of a house that stands on a tile.
#[repr(u8)]
pub enum TerrellaHouse {
    None,
    Wall,
    Door,
    /// A wall with an opening at the height of the eyes.
    Window,
    Room,
    /// The middle of the room, under the tip of the roof.
    Ridge,
}

const fn house_code(part: HousePart) -> u8 {
    part as u8 + TerrellaHouse::Wall as u8
}

const _: () = assert!(house_code(HousePart::Ridge) == TerrellaHouse::Ridge as u8);

/// A column, as generated or as the player left it. The fields from `ground` on say what a walker
/// meets; a generator and a survey leave them 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct TerrellaTile {
    /// The highest block that is not part of a feature: the water, where there is some.
    pub top: TerrellaBlock,
    /// A `TerrellaFeature`, or `TERRELLA_NONE`.
    pub feature: u16,
    /// The first y above the ground or the bed.
    pub height: u8,
    /// The first y above the water; 0 on land.
    pub water: u8,
    /// A `TerrellaTerrain`.
    pub terrain: u8,
    pub biome: u8,
    /// Whether the player has changed it.
    pub edited: bool,
    /// False, like all the rest, for a tile whose chunk is not there.
    pub resident: bool,
    /// The solid block or the liquid under the feet.
    pub ground: TerrellaBlock,
    /// The block at the feet or else at the head, such as a torch, a wall or a trunk, or `TERRELLA_AIR`.
    pub object: TerrellaBlock,
    /// The y of the feet. Digging lowers it, and building on it does not raise it.
    pub floor: u8,
    /// Whether a solid block is at the feet or the head, or the ground is an impassable ocean.
    pub blocked: bool,
    /// A `TerrellaHouse`.
    pub house: u8,
}

impl From<MapTile> for TerrellaTile {
    fn from(tile: MapTile) -> Self {
        Self {
            top: tile.top.bits(),
            feature: feature_code(tile.feature),
            height: tile.height,
            water: tile.water.unwrap_or(0),
            terrain: tile.terrain as u8,
            biome: tile.biome.0,
            edited: tile.edited,
            resident: true,
            ..Self::default()
        }
    }
}

impl From<Tile> for TerrellaTile {
    fn from(tile: Tile) -> Self {
        Self {
            ground: tile.ground.bits(),
            object: tile.object.map_or(TERRELLA_AIR, Block::bits),
            floor: tile.floor,
            blocked: tile.blocked,
            house: tile.house.map_or(TerrellaHouse::None as u8, house_code),
            ..MapTile::from(tile).into()
        }
    }
}
