//! What a host or a client tells its game.

use crate::text::{Line, Name};
use bytemuck::{Pod, Zeroable};
use terrella::item::ItemStack;
use terrella::physics::Point;
use terrella::{BlockPos, DimensionId, EditError};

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

/// Why a host refused an intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[repr(u8)]
#[non_exhaustive]
pub enum Refusal {
    /// The place is beyond [`HostConfig::reach`](crate::HostConfig::reach), or the host has moved the player.
    #[error("that is out of reach")]
    TooFar = 1,
    /// The player acts, digs or talks faster than is allowed.
    #[error("that was too fast")]
    TooFast,
    /// The slot holds another item than the client thought, or the creature is gone.
    #[error("that is no longer there")]
    Gone,
    /// Only a creative player may do that, or the host's game forbids it.
    #[error("that is not allowed")]
    NotAllowed,
    /// The rules do not let that be done to this block or with this item.
    #[error("that cannot be done")]
    Impossible,
    /// The host's memory or save has no room for it, or its chunk is not there yet.
    #[error("the host has no room for that")]
    NoRoom,
    /// The player has to respawn first.
    #[error("the player is dead")]
    Dead,
    /// Only air and liquids give way to a placed block.
    #[error("a block is in the way")]
    Occupied,
    /// A crop needs soil under it.
    #[error("that grows only on soil")]
    NoSoil,
    /// A block that stands needs its floor or its wall.
    #[error("nothing there would hold that")]
    NoSupport,
    /// The items do not fit the bag or the chest.
    #[error("there is no room for the items")]
    NoRoomForItems,
    /// The item places no block, or there is no use for it now.
    #[error("that cannot be done with this item")]
    WrongItem,
}

impl Refusal {
    /// Every reason.
    pub const ALL: &[Self] = {
        use Refusal::*;
        &[
            TooFar,
            TooFast,
            Gone,
            NotAllowed,
            Impossible,
            NoRoom,
            Dead,
            Occupied,
            NoSoil,
            NoSupport,
            NoRoomForItems,
            WrongItem,
        ]
    };

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|&why| why as u8 == code)
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        use EditError::*;
        match error {
            NotResident | MemoryFull | MediumFull | RecordsFull | TooManyNames | Save(_) => {
                Self::NoRoom
            }
            Dead => Self::Dead,
            Occupied => Self::Occupied,
            NoSoil => Self::NoSoil,
            NoSupport => Self::NoSupport,
            NoRoomForItems => Self::NoRoomForItems,
            WrongItem | NothingToPlace => Self::WrongItem,
            _ => Self::Impossible,
        }
    }
}

/// Why a client cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Denial {
    /// The host has another [`PROTOCOL`](crate::PROTOCOL).
    #[error("the host speaks version {0} of the protocol, and this game version {own}", own = crate::PROTOCOL)]
    OtherVersion(u8),
    /// The host's world has no viewer or chunks left, or its save no room for another player.
    #[error("the host has no room for another player")]
    Full,
    /// The host's blueprints and names pass [`ClientConfig::download_bytes`](crate::ClientConfig::download_bytes).
    #[error("the host's blueprints and names do not fit the room for downloads")]
    NoRoom,
    /// The host has come back with another world. A new client can join that.
    #[error("the host now has another world")]
    OtherWorld,
    /// The host has sent what the protocol does not allow.
    #[error("the host has sent a malformed message")]
    Malformed,
}

/// An [`Event`] as a plain value, which waits in a ring.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Note {
    pos: [i32; 3],
    pub id: PlayerId,
    pub kind: u8,
    number: u8,
    pub name: Name,
    pub text: Line,
    bytes: [u8; CUSTOM_BYTES],
}

impl Note {
    pub const JOINED: u8 = 0;
    pub const LEFT: u8 = 1;
    pub const CHAT: u8 = 2;
    const CUSTOM: u8 = 3;
    const REFUSED: u8 = 4;

    pub fn new(kind: u8, id: PlayerId, name: Name) -> Self {
        Self { kind, id, name, ..Self::zeroed() }
    }

    pub fn chat(name: Name, text: Line) -> Self {
        Self { kind: Self::CHAT, name, text, ..Self::zeroed() }
    }

    pub fn custom(id: PlayerId, number: u8, pos: BlockPos, bytes: [u8; CUSTOM_BYTES]) -> Self {
        Self {
            kind: Self::CUSTOM,
            id,
            number,
            pos: [pos.x(), pos.y().into(), pos.z()],
            bytes,
            ..Self::zeroed()
        }
    }

    pub fn refused(number: u8, why: Refusal) -> Self {
        Self { kind: Self::REFUSED, number, pos: [why as i32, 0, 0], ..Self::zeroed() }
    }

    pub fn event(&self) -> Option<Event> {
        let Self { pos: [x, y, z], id, name, text, bytes, number, .. } = *self;
        Some(match self.kind {
            Self::JOINED => Event::Joined(id, name),
            Self::LEFT => Event::Left(id, name),
            Self::CHAT => Event::Chat { from: name, text },
            Self::CUSTOM => {
                Event::Custom { from: id, pos: BlockPos::new(x, y, z).ok()?, bytes, number }
            }
            _ => Event::Refused { number, why: Refusal::from_code(x as u8)? },
        })
    }
}
