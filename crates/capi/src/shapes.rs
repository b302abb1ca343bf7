//! The light, shapes and textures of blocks, and doors.

use crate::blueprint::{TERRELLA_NAME_CHARS, TERRELLA_NONE, TerrellaBlueprint};
use crate::memory::{answer, buffer, c_text, call, one_of};
use crate::status::{Status, TerrellaStatus};
use crate::tile::TerrellaBlock;
use crate::world::{TerrellaWorld, world, world_mut};
use core::ffi::c_char;
use terrella::blueprint::{BlockStyle, Textures};
use terrella::physics::{Obstacle, Obstacles};
use terrella::{Block, BlockId, BlockPos, BlockShape, ColumnPos, Face, Form};

/// The most boxes that a block is made of.
pub const TERRELLA_BLOCK_BOXES: usize = 9;

const _: () = assert!(TERRELLA_BLOCK_BOXES == Form::MAX_BOXES);

/// The form of a kind of block.
#[repr(u8)]
pub enum TerrellaShape {
    Cube,
    Slab,
    Stairs,
    Plant,
    Torch,
    Fence,
    Pane,
    Ladder,
    Door,
    OpenDoor,
    Lantern,
    Sign,
}

const _: () = assert!(TerrellaShape::Sign as usize + 1 == BlockShape::ALL.len());

/// One of a block's three textures.
#[repr(u8)]
pub enum TerrellaTexture {
    Top,
    Side,
    Bottom,
}

/// How a kind of block shines and looks.
#[repr(C)]
pub struct TerrellaBlockStyle {
    /// The lamp light that starts at it, from 0 to 15.
    pub light: u8,
    /// A `TerrellaShape`.
    pub shape: u8,
    /// Whether it tints what is behind it, as glass does.
    pub blended: bool,
    /// What a door becomes when it is opened or closed, or `TERRELLA_NONE`.
    pub swings_to: u16,
    /// Their names, by `TerrellaTexture`.
    pub textures: [[c_char; TERRELLA_NAME_CHARS]; 3],
}

impl TerrellaBlockStyle {
    fn new(style: BlockStyle, textures: Textures<'_>) -> Self {
        Self {
            light: style.light,
            shape: style.shape as u8,
            blended: style.blended,
            swings_to: style.swings_to.map_or(TERRELLA_NONE, |id| id.index() as u16),
            textures: textures.all().map(c_text),
        }
    }
}

/// A box within a block's space: x, y and z in sixteenths of a block.
#[repr(C)]
pub struct TerrellaCuboid {
    pub min: [u8; 3],
    pub max: [u8; 3],
}

/// The style of one kind of block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_block_style(
    blueprint: *const TerrellaBlueprint,
    id: u16,
    style: *mut TerrellaBlockStyle,
) -> TerrellaStatus {
    unsafe {
        answer(style, || {
            let blueprint = TerrellaBlueprint::get(blueprint)?;
            let id = BlockId::new(id.into()).ok_or(Status::NotFound)?;
            let textures = blueprint.block_textures(id).ok_or(Status::NotFound)?;
            Ok(TerrellaBlockStyle::new(blueprint.block_style(id), textures))
        })
    }
}

/// The style of a block, even one that only the save knows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_block_style(
    world: *const TerrellaWorld,
    block: TerrellaBlock,
    style: *mut TerrellaBlockStyle,
) -> TerrellaStatus {
    unsafe {
        answer(style, || {
            let (palette, id) = (self::world(world)?.palette(), Block::from_bits(block).id());
            Ok(TerrellaBlockStyle::new(palette.block_style(id), palette.block_textures(id)))
        })
    }
}

/// Writes the boxes that a ray picks a block by. Air and liquids have none, and `capacity` has to be
/// at least `TERRELLA_BLOCK_BOXES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_block_boxes(
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    boxes: *mut TerrellaCuboid,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let (world, pos) = (self::world(world)?, BlockPos::new(x, y, z)?);
            let out = buffer(boxes, capacity, Form::MAX_BOXES)?;
            let found = match world.obstacle(pos) {
                Obstacle::NotResident => return Err(Status::NotResident),
                Obstacle::None => return Ok(0),
                Obstacle::Passable | Obstacle::Solid => world.form(pos).boxes(),
            };
            for (out, it) in out.iter_mut().zip(found.clone()) {
                *out = TerrellaCuboid { min: it.min, max: it.max };
            }
            Ok(found.count())
        })
    }
}

/// The `TerrellaFace` to place a `TerrellaShape` with, for a builder who looks towards `heading` and
/// builds on the face `against` of another block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_shape_facing(
    shape: u8,
    against: u8,
    heading: u8,
    facing: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(facing, || {
            let (against, heading) = (one_of(&Face::ALL, against)?, one_of(&Face::ALL, heading)?);
            Ok(one_of(BlockShape::ALL, shape)?.facing_for(against, heading) as u8)
        })
    }
}

/// Opens or closes both halves of a door, given either.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_swing_door(
    world: *mut TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
) -> TerrellaStatus {
    call(|| Ok(unsafe { world_mut(world) }?.swing_door(BlockPos::new(x, y, z)?)?))
}

/// The y of the closed door that is in a walker's way on a tile, or `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_world_closed_door(
    world: *const TerrellaWorld,
    x: i32,
    z: i32,
    y: *mut i32,
) -> TerrellaStatus {
    unsafe {
        answer(y, || {
            let door = self::world(world)?.closed_door(ColumnPos::new(x, z)?);
            Ok(door.ok_or(Status::NotFound)?.y().into())
        })
    }
}
