//! What A and B do to the tile in front of the player.

use crate::bag;
use crate::console::{Console, key};
use crate::material::Form;
use crate::message::Message;
use crate::pictures::Prop;
use crate::status::{self, Field};
use crate::text::Ink;
use crate::view::View;
use terrella::{Block, BlockId, BlockPos, ChunkState, ColumnPos, EditError, World};

const MATERIALS: [&str; 7] = ["planks", "brick", "stone", "sand", "grass", "water", "torch"];

pub struct Tools {
    material: usize,
    /// The block of each material, since finding one by name takes much of a frame.
    blocks: [Option<BlockId>; MATERIALS.len()],
}

impl Tools {
    pub fn new(world: &World) -> Self {
        Self { material: 0, blocks: MATERIALS.map(|name| world.block_id(name)) }
    }

    /// Follows the keys for one frame. Returns whether a block was dug or built.
    #[inline(never)]
    pub fn update(
        &mut self,
        console: &Console,
        world: &mut World,
        view: &View,
        target: Option<ColumnPos>,
        message: &mut Message,
    ) -> bool {
        if console.pressed(key::L | key::R) {
            let step = if console.pressed(key::R) { 1 } else { MATERIALS.len() - 1 };
            self.material = (self.material + step) % MATERIALS.len();
            message.say("A builds with");
            message.put(15, Ink::Bright, MATERIALS[self.material]);
        }
        let Some(at) = target.filter(|_| console.pressed(key::A | key::B)) else { return false };
        let inside = view.spot(at.x(), at.z()).map(|spot| spot.inside);
        let fitting = inside.filter(|look| look.has(Prop::Chest) || look.has(Prop::Sign));
        let result = match (fitting, view.depth()) {
            (Some(look), _) if console.pressed(key::A) => {
                look_into(world, at.at(look.level), message).map(|()| false)
            }
            (_, Some(depth)) => {
                self.tend_torch(world, view, at.at(depth.y), console.pressed(key::A)).map(|()| true)
            }
            _ if console.pressed(key::A) => self.build(world, view, at).map(|()| true),
            _ => dig(world, at).map(|()| true),
        };
        let has_no_room = world.chunk_state(at.chunk()) == ChunkState::NoRoom;
        match result {
            Ok(_) => {}
            Err(EditError::MediumFull) => message.say("The save is full."),
            Err(EditError::MemoryFull) => message.say("Too much is built near here."),
            Err(_) if has_no_room => message.say("Too much is built near here."),
            Err(_) => message.say("That cannot be done here."),
        }
        result == Ok(true)
    }

    /// Puts a block on a tile. On water it makes a jetty, and water itself makes a pond.
    fn build(&self, world: &mut World, view: &View, at: ColumnPos) -> Result<(), EditError> {
        let tile = world.tile(at).ok_or(EditError::NotResident)?;
        let block = self.blocks[self.material].ok_or(EditError::UnknownBlock)?;
        if tile.feature.is_some() || view.looks.is_torch(tile.top) {
            Err(EditError::Occupied)
        } else if tile.water.is_some() && view.looks.is_torch(block.into()) {
            Err(EditError::WrongBlock)
        } else if tile.water.is_some() || world.block_def(block).liquid {
            world.set_top(at, block.into())
        } else {
            world.set_block(at.at(tile.height), block.into())
        }
    }

    /// In a dungeon only torches are placed and taken, so the way out cannot be lost.
    fn tend_torch(
        &self,
        world: &mut World,
        view: &View,
        at: BlockPos,
        places: bool,
    ) -> Result<(), EditError> {
        let old = view.looks.material(world.block(at).ok_or(EditError::NotResident)?);
        let torch = self.blocks[MATERIALS.len() - 1].ok_or(EditError::UnknownBlock)?;
        match old.form {
            Form::Open if places => world.set_block(at, torch.into()),
            Form::Fitting(Prop::Torch) if !places => world.set_block(at, Block::AIR),
            _ => Err(EditError::WrongBlock),
        }
    }
}

/// Reads a sign, or empties a chest into the bag.
#[inline(never)]
fn look_into(world: &mut World, at: BlockPos, message: &mut Message) -> Result<(), EditError> {
    if let Some(text) = world.sign(at) {
        message.say(if text.is_empty() { "The sign is blank." } else { &text });
    } else {
        message.say(&bag::loot(world, at)?);
        status::set(Field::Items, bag::count(world));
    }
    Ok(())
}

/// Fells what stands on a tile, or else takes its top block.
fn dig(world: &mut World, at: ColumnPos) -> Result<(), EditError> {
    let tile = world.tile(at).ok_or(EditError::NotResident)?;
    match tile {
        _ if tile.feature.is_some() => world.clear_feature(at),
        _ if tile.water.is_some() && !tile.edited || tile.height <= 1 => Err(EditError::WrongBlock),
        _ => world.set_top(at, Block::AIR),
    }
}
