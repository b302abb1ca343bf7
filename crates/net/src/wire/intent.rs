//! What a client asks the host to do.

use super::values;
use crate::report::CUSTOM_BYTES;
use serde::{Deserialize, Serialize};
use terrella::life::EntityId;
use terrella::{Block, BlockPos, Face};

/// The most intents that may await the host's answer.
pub const MAX_PENDING: usize = 16;
/// The columns around an [`Intent::Custom`] in which the host takes a game's guess back.
pub(crate) const CUSTOM_REACH: i32 = 2;

/// What a player means to do. A `pos` lies in their dimension, and a `slot` in their bag unless it says
/// otherwise. Most are the calls of [`Life`](terrella::life::Life) of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are those of the calls")]
#[non_exhaustive]
pub enum Intent<'t> {
    /// Digs a block with what is in `slot`, once [`dig_ms`](terrella::life::Life::dig_ms) has passed.
    Dig {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        slot: u8,
    },
    /// Places one item.
    Place {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        #[serde(with = "values::face")]
        facing: Face,
        slot: u8,
    },
    /// Eats what is in `slot`, or uses it on a block. For food, name any block in reach.
    UseItem {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        slot: u8,
    },
    /// Opens or closes a door.
    Swing {
        #[serde(with = "values::pos")]
        pos: BlockPos,
    },
    /// Strikes a creature with what is in `slot`.
    Hit {
        #[serde(with = "values::entity")]
        id: EntityId,
        slot: u8,
    },
    /// Leaves items lying in a block.
    Throw {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        slot: u8,
        count: u8,
    },
    /// Comes back from death.
    Respawn,
    /// Moves items within the bag; see [`move_within`](terrella::item::Inventory::move_within).
    Move { from: u8, to: u8, count: u8 },
    /// Crafts a row of the game's recipes once; see [`craft_recipe`](terrella::item::Inventory::craft_recipe).
    Craft { recipe: u16 },
    /// Moves items from a chest's `slot` to the bag's slot `to`, or wherever they fit.
    Take {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        slot: u8,
        count: u8,
        to: Option<u8>,
    },
    /// Moves items from the bag's `slot` to a chest's slot `to`, or wherever they fit.
    Put {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        slot: u8,
        count: u8,
        to: Option<u8>,
    },
    /// Writes on a sign.
    Write {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        text: &'t str,
    },
    /// Sets any block, for a creative player.
    SetBlock {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        #[serde(with = "values::block")]
        block: Block,
    },
    /// Says a line to everyone.
    Say(&'t str),
    /// An action of the game's own, which the host's game gets as an [`Event::Custom`](crate::Event::Custom).
    /// The client's game may guess its outcome within two columns of `pos`, right after this.
    Custom {
        #[serde(with = "values::pos")]
        pos: BlockPos,
        bytes: [u8; CUSTOM_BYTES],
    },
}

impl Intent<'_> {
    /// The block that it acts on.
    pub(crate) const fn pos(&self) -> Option<BlockPos> {
        match *self {
            Self::Dig { pos, .. }
            | Self::Place { pos, .. }
            | Self::UseItem { pos, .. }
            | Self::Swing { pos }
            | Self::Throw { pos, .. }
            | Self::Take { pos, .. }
            | Self::Put { pos, .. }
            | Self::Write { pos, .. }
            | Self::SetBlock { pos, .. }
            | Self::Custom { pos, .. } => Some(pos),
            _ => None,
        }
    }

    /// The slot of the bag that it takes items from.
    pub(crate) const fn source(&self) -> Option<u8> {
        match *self {
            Self::Place { slot, .. }
            | Self::UseItem { slot, .. }
            | Self::Throw { slot, .. }
            | Self::Put { slot, .. }
            | Self::Move { from: slot, .. } => Some(slot),
            _ => None,
        }
    }
}
