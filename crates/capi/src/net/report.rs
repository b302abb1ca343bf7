//! What a host or a client tells its game.

use crate::item::TerrellaStack;
use crate::memory::{Listing, c_text};
use crate::physics::TerrellaPoint;
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::TerrellaBlockPlace;
use bytemuck::cast;
use core::ffi::c_char;
use terrella_net::{CHAT_BYTES, CUSTOM_BYTES, Event, GAME_DATA_BYTES, NAME_BYTES, Player, Traffic};

/// Room for any player's name and its NUL.
pub const TERRELLA_PLAYER_NAME_CHARS: usize = 17;
/// Room for any line of chat and its NUL. Packets under 150 bytes carry only its first 64 bytes.
pub const TERRELLA_CHAT_CHARS: usize = 121;
/// The bytes of an intent of the game's own.
pub const TERRELLA_CUSTOM_BYTES: usize = 8;
/// The most bytes of `terrella_host_set_game_data`.
pub const TERRELLA_GAME_DATA_BYTES: usize = 64;

const _: () = assert!(TERRELLA_PLAYER_NAME_CHARS == NAME_BYTES + 1);
const _: () = assert!(TERRELLA_CHAT_CHARS == CHAT_BYTES + 1);
const _: () = assert!(TERRELLA_CUSTOM_BYTES == CUSTOM_BYTES);
const _: () = assert!(TERRELLA_GAME_DATA_BYTES == GAME_DATA_BYTES);

/// A player, as others see them.
#[repr(C)]
pub struct TerrellaPlayer {
    /// The middle of their base, smoothed between the reports.
    pub feet: TerrellaPoint,
    /// What is in their hand.
    pub held: TerrellaStack,
    pub seat: u16,
    pub dimension: u8,
    /// The way that they face, in 256ths of a turn. The game says where 0 is.
    pub yaw: u8,
    /// How far they look up, likewise.
    pub pitch: i8,
    pub name: [c_char; TERRELLA_PLAYER_NAME_CHARS],
}

/// Writes as many players as fit, and gives the number of all.
pub(super) unsafe fn list_players(
    players: impl Iterator<Item = Player>,
    out: *mut TerrellaPlayer,
    capacity: usize,
) -> Result<usize> {
    let mut listing = unsafe { Listing::new(out, capacity) }?;
    for Player { id, name, dimension, pose, held, .. } in players {
        listing.push(TerrellaPlayer {
            feet: pose.feet.into(),
            held: cast(held),
            seat: id.0,
            dimension: dimension.0,
            yaw: pose.yaw,
            pitch: pose.pitch,
            name: c_text(&name),
        });
    }
    Ok(listing.count)
}

/// What an event of a host or a client is about.
#[repr(u8)]
pub enum TerrellaNetEventKind {
    /// The player `name` has come into the world, in `seat`.
    Joined,
    /// The player `name` has left it.
    Left,
    /// `name` has said `text`. The name is empty for the host itself.
    Chat,
    /// On a host: the player in `seat` intends `bytes` at `block`, as their intent `number`. Its reach and
    /// rate are checked.
    Custom,
    /// On a client: the host has refused the intent `number` for the reason `why`, and its guess is
    /// being taken back.
    Refused,
    /// On a client: the host has put the survivor at `feet` in `dimension`, on joining, respawning or
    /// after a step that it refused. Take the world's viewer there.
    Moved,
}

/// Something that has happened. The fields that its kind does not use are 0.
#[repr(C)]
pub struct TerrellaNetEvent {
    pub feet: TerrellaPoint,
    pub block: TerrellaBlockPlace,
    pub why: TerrellaStatus,
    pub seat: u16,
    pub kind: TerrellaNetEventKind,
    pub dimension: u8,
    pub number: u8,
    pub bytes: [u8; TERRELLA_CUSTOM_BYTES],
    pub name: [c_char; TERRELLA_PLAYER_NAME_CHARS],
    pub text: [c_char; TERRELLA_CHAT_CHARS],
}

impl TerrellaNetEvent {
    fn new(kind: TerrellaNetEventKind, seat: u16, name: &str) -> Self {
        Self {
            feet: TerrellaPoint { x: 0, y: 0, z: 0 },
            block: Default::default(),
            why: Status::Ok,
            seat,
            kind,
            dimension: 0,
            number: 0,
            bytes: [0; CUSTOM_BYTES],
            name: c_text(name),
            text: c_text(""),
        }
    }

    /// Takes the next event of a kind that C knows.
    pub(super) fn next(take: impl FnMut() -> Option<Event>) -> Result<Self> {
        core::iter::from_fn(take).find_map(Self::of).ok_or(Status::NotFound)
    }

    fn of(event: Event) -> Option<Self> {
        use TerrellaNetEventKind as Kind;
        Some(match event {
            Event::Joined(id, name) => Self::new(Kind::Joined, id.0, &name),
            Event::Left(id, name) => Self::new(Kind::Left, id.0, &name),
            Event::Chat { from, text } => {
                Self { text: c_text(&text), ..Self::new(Kind::Chat, 0, &from) }
            }
            Event::Custom { from, pos, bytes, number } => {
                Self { block: pos.into(), bytes, number, ..Self::new(Kind::Custom, from.0, "") }
            }
            Event::Refused { number, why } => {
                Self { number, why: why.into(), ..Self::new(Kind::Refused, 0, "") }
            }
            Event::Moved { dimension, feet } => {
                Self { dimension: dimension.0, feet: feet.into(), ..Self::new(Kind::Moved, 0, "") }
            }
            _ => return None,
        })
    }
}

/// What has gone over one side of a connection. The totals wrap around.
#[repr(C)]
pub struct TerrellaTraffic {
    pub sent_bytes: u32,
    pub received_bytes: u32,
    /// Packets that were sent again because no acknowledgement came.
    pub resends: u32,
    /// Bytes of the messages that carried edits. Only a host counts them.
    pub terrain_bytes: u32,
    /// How often a part of a chunk had drifted, and was asked for again.
    pub mends: u32,
    /// The smoothed time from sending to acknowledgement.
    pub round_trip_ms: u32,
    /// The time since the other side was last heard.
    pub silence_ms: u32,
}

impl From<Traffic> for TerrellaTraffic {
    fn from(it: Traffic) -> Self {
        Self {
            sent_bytes: it.sent_bytes,
            received_bytes: it.received_bytes,
            resends: it.resends,
            terrain_bytes: it.terrain_bytes,
            mends: it.mends,
            round_trip_ms: it.round_trip_ms,
            silence_ms: it.silence_ms,
        }
    }
}
