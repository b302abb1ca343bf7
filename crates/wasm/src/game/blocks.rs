//! The kinds of block and biome that a world has.

use super::World;
use crate::{Error, Result, whole};
use serde::{Deserialize, Serialize};
use terrella::{Block, BlockId, EditError, Face, Palette};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "string | number")]
    pub type BlockSource;
}

impl BlockSource {
    /// The block of this name or id.
    pub fn read(&self, palette: &Palette<'_>) -> Result<Block> {
        let id = match (self.as_string(), self.as_f64()) {
            (Some(name), _) => palette.block_id(&name),
            (_, Some(id)) => BlockId::new(whole("the block's id", id)?),
            _ => return Err(Error::new("a block is a name or an id")),
        };
        id.map(Block::new).ok_or_else(|| Error::coded(EditError::UnknownBlock))
    }
}

/// A side of a block, or the way that it faces.
#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Facing {
    North,
    South,
    West,
    East,
    Down,
    Up,
}

impl From<Face> for Facing {
    fn from(face: Face) -> Self {
        [Self::North, Self::South, Self::West, Self::East, Self::Down, Self::Up][face as usize]
    }
}

impl From<Facing> for Face {
    fn from(facing: Facing) -> Self {
        Self::ALL[facing as usize]
    }
}

/// A row of the blueprint's blocks.
#[derive(Serialize, Tsify)]
pub struct BlockKind {
    /// The name by which saves know it.
    name: String,
    /// Red, green and blue, from 0 to 255.
    colour: [u8; 3],
    /// Whether it stops a walker.
    solid: bool,
    /// Whether it hides the faces behind it, and stops light.
    opaque: bool,
    /// Whether it is water or the like.
    liquid: bool,
    /// The lamp light that starts at it, up to 15.
    light: u8,
    /// Such as "cube", "slab" or "plant".
    shape: String,
    /// The names of its top, side and bottom textures.
    textures: [String; 3],
}

/// A row of the biomes of the blueprint that shapes the terrain.
#[derive(Serialize, Tsify)]
pub struct BiomeKind {
    /// Its name.
    name: String,
    /// Red, green and blue, from 0 to 255.
    colour: [u8; 3],
}

#[wasm_bindgen]
impl World {
    /// Every kind of block, at the index of its id. Air is 0.
    #[wasm_bindgen(js_name = blockKinds)]
    pub fn block_kinds(&self) -> Result<Vec<Ts<BlockKind>>> {
        self.owned.read(|world| {
            let ids = (0..world.palette().block_count()).filter_map(BlockId::new);
            ids.map(|id| Ok(kind_of(world.palette(), id).into_ts()?)).collect()
        })
    }

    /// Every biome, at the index that tiles have.
    #[wasm_bindgen(js_name = biomeKinds)]
    pub fn biome_kinds(&self) -> Result<Vec<Ts<BiomeKind>>> {
        self.owned.read(|world| {
            let biomes = world.terrain_blueprint().biomes().iter();
            let kinds = biomes.map(|row| BiomeKind { name: row.name.into(), colour: row.colour });
            kinds.map(|kind| Ok(kind.into_ts()?)).collect()
        })
    }

    /// The id of a block. Letter case does not count, nor the choice of space, `-` or `_`.
    #[wasm_bindgen(js_name = blockId)]
    pub fn block_id(&self, name: &str) -> Option<usize> {
        self.owned.palette().block_id(name).map(BlockId::index)
    }
}

fn kind_of(palette: &Palette<'_>, id: BlockId) -> BlockKind {
    let (block, style) = (palette.block_def(id), palette.block_style(id));
    BlockKind {
        name: block.name.into(),
        colour: block.colour,
        solid: block.solid,
        opaque: block.opaque,
        liquid: block.liquid,
        light: style.light,
        shape: style.shape.name().into(),
        textures: palette.block_textures(id).all().map(String::from),
    }
}
