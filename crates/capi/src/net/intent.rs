//! What a player means to do.

use super::report::TERRELLA_CUSTOM_BYTES;
use crate::life::entities::TerrellaEntityId;
use crate::life::handle::{TerrellaLife, living_mut};
use crate::life::survivor::{TerrellaSurvivor, survivor_mut};
use crate::memory::{call, one_of, text, value};
use crate::status::{Result, TerrellaStatus};
use crate::tile::{TerrellaBlock, TerrellaBlockPlace};
use crate::world::TerrellaWorld;
use bytemuck::cast;
use core::ffi::c_char;
use terrella::{Block, Face};
use terrella_net::Intent;

/// What an intent does, with the fields that it uses. A `slot` is the bag's unless it says otherwise.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum TerrellaIntentKind {
    /// Digs `at` with what is in `slot`, once `terrella_dig_time` has passed.
    Dig,
    /// Places one item of `slot` `at` a block, with a `facing`.
    Place,
    /// Eats what is in `slot`, or uses it `at` a block. For food, name any block in reach.
    UseItem,
    /// Opens or closes the door `at` a block.
    Swing,
    /// Strikes `entity` with what is in `slot`.
    Hit,
    /// Leaves `count` items of `slot` lying `at` a block.
    Throw,
    /// Comes back from death.
    Respawn,
    /// Moves `count` items from `slot` to the slot `to`.
    Move,
    /// Crafts `recipe` once.
    Craft,
    /// Moves `count` items from `slot` of the chest `at` a block into the bag.
    Take,
    /// Moves `count` items from `slot` into the chest `at` a block.
    Put,
    /// Writes `text` on the sign `at` a block.
    Write,
    /// Sets any `block` `at` a place, for a creative player.
    SetBlock,
    /// Says `text` to everyone.
    Say,
    /// An action of the game's own, whose `bytes` the host's game gets as an event. The client's game
    /// may guess its outcome within two columns of `at`, right after this.
    Custom,
}

const KINDS: [TerrellaIntentKind; TerrellaIntentKind::Custom as usize + 1] = {
    use TerrellaIntentKind::*;
    [
        Dig, Place, UseItem, Swing, Hit, Throw, Respawn, Move, Craft, Take, Put, Write, SetBlock,
        Say, Custom,
    ]
};

/// What a player means to do. Fill in a zeroed one.
#[repr(C)]
pub struct TerrellaIntent {
    /// A `TerrellaIntentKind`.
    pub kind: u8,
    pub slot: u8,
    pub count: u8,
    pub to: u8,
    /// Whether items that are taken or put go to the slot `to`, and not wherever they fit.
    pub aimed: bool,
    /// A `TerrellaFace`.
    pub facing: u8,
    pub recipe: u16,
    /// A block in the player's dimension.
    pub at: TerrellaBlockPlace,
    pub entity: TerrellaEntityId,
    pub block: TerrellaBlock,
    pub bytes: [u8; TERRELLA_CUSTOM_BYTES],
    pub text: *const c_char,
}

pub(super) unsafe fn intent<'t>(intent: *const TerrellaIntent) -> Result<Intent<'t>> {
    use TerrellaIntentKind as Kind;
    let it = unsafe { value(intent) }?;
    let (slot, count, to) = (it.slot, it.count, it.aimed.then_some(it.to));
    let (pos, text) = (it.at.checked(), || unsafe { text(it.text) });
    Ok(match one_of(&KINDS, it.kind)? {
        Kind::Dig => Intent::Dig { pos: pos?, slot },
        Kind::Place => Intent::Place { pos: pos?, facing: one_of(&Face::ALL, it.facing)?, slot },
        Kind::UseItem => Intent::UseItem { pos: pos?, slot },
        Kind::Swing => Intent::Swing { pos: pos? },
        Kind::Hit => Intent::Hit { id: cast(it.entity), slot },
        Kind::Throw => Intent::Throw { pos: pos?, slot, count },
        Kind::Respawn => Intent::Respawn,
        Kind::Move => Intent::Move { from: slot, to: it.to, count },
        Kind::Craft => Intent::Craft { recipe: it.recipe },
        Kind::Take => Intent::Take { pos: pos?, slot, count, to },
        Kind::Put => Intent::Put { pos: pos?, slot, count, to },
        Kind::Write => Intent::Write { pos: pos?, text: text()? },
        Kind::SetBlock => Intent::SetBlock { pos: pos?, block: Block::from_bits(it.block) },
        Kind::Say => Intent::Say(text()?),
        Kind::Custom => Intent::Custom { pos: pos?, bytes: it.bytes },
    })
}

/// Does it as a host would, without the checks of reach and rate. So a game can play alone, or as a
/// host's own player, through the same intents. Those that say or are the game's own do nothing here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_intent_apply(
    intent: *const TerrellaIntent,
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    survivor: *mut TerrellaSurvivor,
) -> TerrellaStatus {
    call(|| unsafe {
        let (life, world) = living_mut(life, world)?;
        Ok(self::intent(intent)?.apply(world, life, survivor_mut(survivor)?)?)
    })
}
