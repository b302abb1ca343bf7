//! Why a host refuses an intent, or a client.

use terrella::EditError;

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
