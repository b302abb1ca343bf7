//! The messages, as docs/wire-format.md lays them out. postcard is positional, so any change to these
//! types is a new version of the protocol.

pub(crate) mod edits;
mod intent;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use intent::CUSTOM_REACH;
pub use intent::{Intent, MAX_PENDING};
pub(crate) use values::stack_bits;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use terrella::DimensionId;
use terrella::blueprint::Blueprint;
use terrella::item::ItemStack;
use terrella::life::EntityId;
use terrella::mirror::Scope;

/// In place of a dimension, this names the blueprint of the host's game.
pub(crate) const GAME: u8 = DimensionId::COUNT as u8;
/// Other players' places travel in 32nds of a block.
pub(crate) const POSE_SHIFT: u32 = 11;
/// The most bytes of a message, apart from those that carry a blueprint.
pub(crate) const MAX_MESSAGE_BYTES: usize = 192;

/// The other side has sent what the protocol does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Malformed;

/// The message at the front of `bytes`, and its length.
#[inline(never)]
pub(crate) fn read<'m, T: Deserialize<'m>>(bytes: &'m [u8]) -> Result<(T, usize), Malformed> {
    let (message, rest) = postcard::take_from_bytes(bytes).map_err(|_| Malformed)?;
    Ok((message, bytes.len() - rest.len()))
}

/// What tells one blueprint from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Mark {
    /// The checksum of its definition, which in turn holds those of its images and models.
    pub sum: [u8; 4],
    pub len: u32,
}

impl Mark {
    pub fn of(blueprint: &Blueprint<'_>) -> Self {
        let sum = blueprint
            .definition()
            .get(4..)
            .and_then(<[u8]>::first_chunk)
            .copied()
            .unwrap_or_default();
        Self { sum, len: (blueprint.definition().len() + blueprint.images().len()) as u32 }
    }
}

/// From the host to a client. A `chunk` is an index into the client's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Down<'m> {
    Blueprint { which: u8, mark: Mark },
    Welcome { seed: [u8; 8], more_names: u32 },
    Bytes(&'m [u8]),
    Name { is_item: bool, name: &'m str },
    Done,
    Full,
    Entered { id: u16, radius: u8, slots: u8 },
    Moved { dimension: u8, feet: [i64; 3] },
    Clock(u64),
    Centre { dimension: u8, x: i32, z: i32 },
    Known(u8),
    Block { chunk: u16, column: u8, y: u8, block: [u8; 2] },
    Generated { chunk: u16, column: u8, y: u8 },
    Column { chunk: u16, column: u8, edits: &'m [u8] },
    Edits { chunk: u16, scope: Scope, from: u32, to: u32, edits: &'m [u8] },
    Check { chunk: u16, scope: Scope, sum: [u8; 4] },
    Slot(u8, #[serde(with = "values::stack")] ItemStack),
    Refused { number: u8, why: u8 },
    Status { done: u8, vitals: [u8; 5], is_creative: bool },
    Sight(u16, #[serde(borrow)] Sight<'m>),
    Joined { id: u16, name: &'m str },
    Left { id: u16, name: &'m str },
    Chat { name: &'m str, text: &'m str },
    GameData(&'m [u8]),
}

/// News of one of a client's slots for players, or for entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sight<'m> {
    Player {
        id: u16,
        name: &'m str,
        #[serde(with = "values::stack")]
        held: ItemStack,
    },
    Pose {
        feet: [i32; 3],
        yaw: u8,
        pitch: i8,
    },
    PlayerGone,
    Entity {
        #[serde(with = "values::entity")]
        id: EntityId,
        #[serde(with = "values::stack")]
        stack: ItemStack,
        traits: u8,
    },
    Step {
        x: i16,
        z: i16,
        step: Step,
    },
    EntityGone,
}

impl Sight<'_> {
    pub const CREATURE: u8 = 1;
    pub const WILD: u8 = 2;
}

/// How an entity comes to its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Step {
    pub y: u8,
    pub from_y: u8,
    /// A horizontal face, plus the flags below.
    pub way: u8,
    pub duration: u8,
}

impl Step {
    pub const FACING: u8 = 3;
    /// It has left the block behind it.
    pub const CAME: u8 = 4;
    pub const ALARMED: u8 = 8;
    /// A duration counts in two to this power of milliseconds.
    pub const DURATION_SHIFT: u32 = 5;
}

/// From a client to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Up<'m> {
    Want(Want),
    Enter {
        radius: u8,
        players: u16,
        entities: u16,
    },
    Arrived,
    Step {
        by: [i32; 3],
        yaw: u8,
        pitch: i8,
        slot: u8,
    },
    Hurt(u8),
    Act {
        /// The item that the intent takes or makes, plus one, or 0.
        item: u16,
        #[serde(borrow)]
        intent: Intent<'m>,
    },
    Mend {
        dimension: u8,
        x: i32,
        z: i32,
        scope: Scope,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Want {
    Blueprint(u8),
    AllNames,
    /// Those that follow the rows of the host's game.
    MoreNames,
}
