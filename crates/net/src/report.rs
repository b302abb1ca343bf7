//! What a host or a client tells its game.

use crate::refusal::Refusal;
use crate::text::{Line, Name};
use bytemuck::{Pod, Zeroable};
use terrella::item::ItemStack;
use terrella::physics::Point;
use terrella::{BlockPos, DimensionId};

/// The bytes of an [`Intent::Custom`](crate::Intent::Custom).
pub const CUSTOM_BYTES: usize = 8;

/// One of a host's seats. It goes to another player once this one is disconnected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct PlayerId(pub u16);

/// Where a player stands and looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// The middle of their base.
    pub feet: Point,
    /// The way that they face, in 256ths of a turn. The game says where 0 is.
    pub yaw: u8,
    /// How far they look up, likewise.
    pub pitch: i8,
}

/// A player, as others see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// Their seat.
    pub id: PlayerId,
    /// What they are called.
    pub name: Name,
    /// The dimension that they are in.
    pub dimension: DimensionId,
    /// Where they are, smoothed between the reports.
    pub pose: Pose,
    /// What is in their hand.
    pub held: ItemStack,
}

/// Something that has happened. Take all of them after each `update`; unread ones are overwritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A player has come into the world. [`Host::is_new`](crate::Host::is_new) tells their first time from
    /// a return.
    Joined(PlayerId, Name),
    /// A player has left it.
    Left(PlayerId, Name),
    /// A line of chat.
    Chat {
        /// Who said it. It is empty for the host itself.
        from: Name,
        /// What they said.
        text: Line,
    },
    /// On a host: a player's [`Intent::Custom`](crate::Intent::Custom), whose reach and rate are checked.
    /// Carry it out before the next update, or [`refuse`](crate::Host::refuse) it.
    Custom {
        /// Whose it is.
        from: PlayerId,
        /// Where it acts, in that player's dimension.
        pos: BlockPos,
        /// What it says.
        bytes: [u8; CUSTOM_BYTES],
        /// What [`Client::act`](crate::Client::act) gave for it.
        number: u8,
    },
    /// On a client: the host has refused an intent, and its guess is being taken back.
    Refused {
        /// What [`Client::act`](crate::Client::act) gave for it.
        number: u8,
        /// The reason.
        why: Refusal,
    },
    /// On a client: the host has put its survivor here, on joining, respawning or after a step that it
    /// refused. [`Survivor::move_viewer`](terrella::life::Survivor::move_viewer) follows by itself.
    Moved {
        /// The survivor's dimension.
        dimension: DimensionId,
        /// Its place.
        feet: Point,
    },
}
