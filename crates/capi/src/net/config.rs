//! What a transport carries, and the sizes and limits of hosts and clients.

use crate::sized::{self, growing};
use crate::status::TerrellaStatus;
use terrella_net::{ClientConfig, HostConfig, Link, PROTOCOL};

/// The version of the protocol. A host and its clients must have the same.
pub const TERRELLA_PROTOCOL: u8 = 1;

const _: () = assert!(TERRELLA_PROTOCOL == PROTOCOL);

/// What a transport can carry. Where the two sides differ, the lower of each holds.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaLink {
    /// The longest packet: 96 to 1,400.
    pub packet_bytes: u16,
    /// How many packets may await their acknowledgement: 2 to 32. Each takes two packets of memory.
    pub window: u16,
    /// The most that is sent in each direction: 500 or more.
    pub bytes_per_second: u32,
    /// The silence after which the other side counts as gone. With `UINT32_MAX` it never does.
    pub timeout_ms: u32,
}

/// The sizes and limits of a host. Start from one of the two `terrella_host_config_` calls.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaHostConfig {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    /// What the transport carries for each client.
    pub link: TerrellaLink,
    /// The seats, with those of local players. Beside its first viewer, the world needs one for each of
    /// the others.
    pub players: u16,
    /// The most other players that one client is told of, nearest first.
    pub players_in_sight: u16,
    /// The same for entities.
    pub entities: u16,
    /// The greatest radius of a client's square, up to 32. It gets less if the world's pool has no room.
    pub radius: u8,
    /// The chunks from a client's centre within which it is told of entities.
    pub entity_radius: u8,
    /// The slots of a new player's bag.
    pub slots: u8,
    /// The blocks from a player's eyes within which they may act.
    pub reach: u8,
    /// The blocks a second that a player may move along an axis, falling aside. A creative one has four
    /// times that.
    pub max_speed: u8,
    /// The intents a second that a player may keep up.
    pub max_intents: u8,
    /// Whether players are creative when they join.
    pub creative: bool,
    /// Whether the game is seen from above. Then heights do not count for reach and speed, and it is left
    /// to the clients to keep out of walls.
    pub is_flat: bool,
}

growing!(TerrellaHostConfig: link players players_in_sight entities radius entity_radius slots
    reach max_speed max_intents creative is_flat);

/// The sizes of a client. Start from one of the two `terrella_client_config_` calls.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TerrellaClientConfig {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    /// What the transport carries.
    pub link: TerrellaLink,
    /// Room for the blueprints and the names that the client lacks. It needs none if it has the host's
    /// blueprints, and the host's world has no other names.
    pub download_bytes: u32,
    /// The most other players in sight, at 80 bytes each.
    pub players: u16,
    /// The most entities in sight, at 28 bytes each.
    pub entities: u16,
    /// The radius that it asks the host for: that of its world, or less.
    pub radius: u8,
}

growing!(TerrellaClientConfig: link download_bytes players entities radius);

/// Converts both ways between two structs that have the same fields, beside the `$size` of C's.
macro_rules! twins {
    ($C:ident $(+ $size:ident)?, $Rust:ident: $($field:ident),+) => {
        impl From<$Rust> for $C {
            fn from(from: $Rust) -> Self {
                Self { $($size: size_of::<Self>() as u32,)? $($field: from.$field.into()),+ }
            }
        }

        impl From<$C> for $Rust {
            fn from(from: $C) -> Self {
                Self { $($field: from.$field.into()),+ }
            }
        }
    };
}

twins!(TerrellaLink, Link: packet_bytes, window, bytes_per_second, timeout_ms);
twins!(TerrellaClientConfig + size, ClientConfig: link, download_bytes, players, entities, radius);
twins!(TerrellaHostConfig + size, HostConfig: link, players, players_in_sight, entities, radius, entity_radius,
    slots, reach, max_speed, max_intents, creative, is_flat);

/// For two handhelds on a link cable, which play from above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_config_cable_into(
    config: *mut TerrellaHostConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(HostConfig::CABLE.into())) }
}

/// For a desktop's server with 16 players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_config_internet_into(
    config: *mut TerrellaHostConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(HostConfig::INTERNET.into())) }
}

/// For a handheld whose host runs the same game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_config_cable_into(
    config: *mut TerrellaClientConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(ClientConfig::CABLE.into())) }
}

/// For a desktop, with 16 MiB for downloads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_config_internet_into(
    config: *mut TerrellaClientConfig,
) -> TerrellaStatus {
    unsafe { sized::answer(config, || Ok(ClientConfig::INTERNET.into())) }
}
