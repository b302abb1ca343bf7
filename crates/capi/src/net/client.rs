//! A player in a world that another machine keeps.

use super::config::TerrellaClientConfig;
use super::intent::{TerrellaIntent, intent};
use super::report::{TerrellaNetEvent, TerrellaPlayer, TerrellaTraffic, list_players};
use crate::blueprint::TerrellaBlueprint;
use crate::handle::{Arena, Handle, bytes_for, handle_bytes};
use crate::life::entities::{TerrellaEntityInfo, list};
use crate::life::survivor::TerrellaSurvivor;
use crate::memory::{answer, array, budgeted, buffer, call};
use crate::sized::{self, growing};
use crate::status::{Result, Status, TerrellaStatus};
use crate::world::config::TerrellaConfig;
use crate::world::open::Site;
use crate::world::{TerrellaWorld, world, world_mut};
use core::ffi::c_void;
use core::ptr;
use terrella::{Blueprints, ChunkPos};
use terrella_net::{Client, ClientConfig, ClientState, Denial};

/// Plays in a host's world, of which it keeps a copy without a save.
pub struct TerrellaClient {
    client: Client<'static>,
    /// The world that it has opened. It is only compared, to refuse any other.
    world: *const TerrellaWorld,
    packet_bytes: u16,
}

impl Handle for TerrellaClient {
    const TAG: u32 = u32::from_le_bytes(*b"TrCl");
}

impl TerrellaClient {
    fn own<T>(&self, handle: *const TerrellaWorld, world: T) -> Result<T> {
        if self.world == handle { Ok(world) } else { Err(Status::WrongWorld) }
    }
}

unsafe fn client_mut<'a>(client: *mut TerrellaClient) -> Result<&'a mut Client<'static>> {
    unsafe { TerrellaClient::get_mut(client) }.map(|it| &mut it.client)
}

/// How far a client has come. When it loses its host, it goes back to connecting and joins again by
/// itself, with the world that it has.
#[repr(u8)]
pub enum TerrellaClientState {
    /// No host has answered. It keeps asking, so the game says when to give up.
    Connecting,
    /// It is learning what the world grows from, and fetching what it lacks.
    Fetching,
    /// It waits for the game to call `terrella_client_open`.
    Invited,
    /// It waits for its survivor.
    Entering,
    /// It is in the world.
    Playing,
    /// It has stopped for good.
    Refused,
}

/// How a client stands.
#[repr(C)]
pub struct TerrellaClientInfo {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    pub traffic: TerrellaTraffic,
    /// The bytes of blueprints and names that have been fetched.
    pub fetched_bytes: u32,
    /// Why it was refused, or 0.
    pub why: TerrellaStatus,
    /// Its seat at the host, once it has played.
    pub seat: u16,
    pub state: TerrellaClientState,
    /// The host's `TERRELLA_PROTOCOL` if that is why it was refused, or 0.
    pub host_protocol: u8,
    /// Once it is invited, the `dimension_count` that its world needs.
    pub dimension_count: u8,
    /// How many intents await the host's answer.
    pub pending: u8,
}

growing!(TerrellaClientInfo: traffic fetched_bytes why seat state host_protocol dimension_count
    pending);

/// The memory that a client with so many known blueprints needs, or 0 for a bad pointer or size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_bytes(
    config: *const TerrellaClientConfig,
    known_count: usize,
) -> usize {
    let known = known_count.saturating_mul(bytes_for::<TerrellaBlueprint>());
    unsafe { sized::read(config) }.map_or(0, |config| {
        handle_bytes::<TerrellaClient>(ClientConfig::from(config).words()).saturating_add(known)
    })
}

/// Sets a client up in `memory`, which looks for its host. It needs no closing.
///
/// With an `own` blueprint, its world has the game's ids, and the host's are matched to them by name.
/// With null, it takes the host's. A host need not send `own` or any of `known`. `nonce` is any number
/// that differs from run to run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_new(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaClientConfig,
    own: *const TerrellaBlueprint,
    known: *const TerrellaBlueprint,
    known_count: usize,
    nonce: u32,
    client: *mut *mut TerrellaClient,
) -> TerrellaStatus {
    unsafe {
        answer(client, || {
            let config = ClientConfig::from(sized::read(config)?);
            let current = (!own.is_null()).then(|| TerrellaBlueprint::get(own)).transpose()?;
            let known = TerrellaBlueprint::all(known, known_count)?;
            let mut arena = Arena::new(memory, bytes, 0)?;
            let blueprints = Blueprints { current, known: arena.take_copy(known)? };
            let client = Client::new(arena.take_words(), &config, blueprints, nonce)?;
            let packet_bytes = config.link.packet_bytes;
            Ok(arena.finish(TerrellaClient { client, world: ptr::null(), packet_bytes }))
        })
    }
}

/// A client's state and traffic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_info(
    client: *const TerrellaClient,
    info: *mut TerrellaClientInfo,
) -> TerrellaStatus {
    let describe = |TerrellaClient { client, .. }: &TerrellaClient| {
        let (state, denial) = match client.state() {
            ClientState::Connecting => (TerrellaClientState::Connecting, None),
            ClientState::Fetching => (TerrellaClientState::Fetching, None),
            ClientState::Invited => (TerrellaClientState::Invited, None),
            ClientState::Entering => (TerrellaClientState::Entering, None),
            ClientState::Playing => (TerrellaClientState::Playing, None),
            ClientState::Refused(why) => (TerrellaClientState::Refused, Some(why)),
        };
        TerrellaClientInfo {
            size: size_of::<TerrellaClientInfo>() as u32,
            traffic: client.traffic().into(),
            fetched_bytes: client.fetched_bytes(),
            why: denial.map_or(Status::Ok, Status::from),
            seat: client.id().0,
            state,
            host_protocol: if let Some(Denial::OtherVersion(it)) = denial { it } else { 0 },
            dimension_count: client.other_dimensions() as u8,
            pending: client.pending() as u8,
        }
    };
    unsafe { sized::answer(info, || TerrellaClient::get(client).map(describe)) }
}

/// Takes in a packet from the host. It is only copied; `terrella_client_update` acts on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_receive(
    client: *mut TerrellaClient,
    packet: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        client_mut(client)?.receive(array(packet.cast(), length)?);
        Ok(())
    })
}

/// Writes the next packet for the host. `capacity` is at least the link's `packet_bytes`. Call it after
/// each update until `*length` is 0, or whenever the wire is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_send(
    client: *mut TerrellaClient,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(length, || {
            let it = TerrellaClient::get_mut(client)?;
            Ok(it.client.send(buffer(into.cast(), capacity, it.packet_bytes.into())?))
        })
    }
}

/// Opens the copy of the host's world in `memory`, once the client is invited. The client's own memory
/// has to outlive it.
///
/// All edits of the square stay in memory, so `config` needs room for them. Its `dimension_count` is at
/// least that of `terrella_client_info`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_open(
    client: *mut TerrellaClient,
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaConfig,
    world: *mut *mut TerrellaWorld,
) -> TerrellaStatus {
    unsafe {
        answer(world, || {
            let it = TerrellaClient::get_mut(client)?;
            if it.client.state() != ClientState::Invited {
                return Err(Status::WrongState);
            } else if usize::from(sized::read(config)?.dimension_count)
                < it.client.other_dimensions()
            {
                return Err(Status::NoSuchDimension);
            }
            let opened = Site::new(memory, bytes, config)?
                .open_with(|words, config, dimensions| it.client.open(words, config, dimensions));
            // There is no save here, so what is damaged is the host's blueprint.
            let cause =
                |status| if status == Status::Damaged { Status::BadBlueprint } else { status };
            opened.inspect(|&handle| it.world = handle).map_err(cause)
        })
    }
}

/// Does one frame's work: acts on what the host has sent, and tells it where the survivor is. `world` is
/// null until it is open. It stops within `*budget_units` and one step, and leaves there what remains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_update(
    client: *mut TerrellaClient,
    world: *mut TerrellaWorld,
    elapsed_ms: u32,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let it = TerrellaClient::get_mut(client)?;
        let world = it.own(world, (!world.is_null()).then(|| world_mut(world)).transpose()?)?;
        budgeted(budget_units, |budget| it.client.update(world, elapsed_ms, budget))
    })
}

/// Sends an intent and shows its likely outcome at once. `*number` counts up and wraps around, and a
/// refusal names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_act(
    client: *mut TerrellaClient,
    world: *mut TerrellaWorld,
    intent: *const TerrellaIntent,
    number: *mut u8,
) -> TerrellaStatus {
    unsafe {
        answer(number, || {
            let it = TerrellaClient::get_mut(client)?;
            let world = it.own(world, world_mut(world)?)?;
            Ok(it.client.act(world, self::intent(intent)?)?)
        })
    }
}

/// Takes the next event, or gives `TERRELLA_STATUS_NOT_FOUND`. Take all of them after each update, since
/// unread ones are overwritten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_next_event(
    client: *mut TerrellaClient,
    event: *mut TerrellaNetEvent,
) -> TerrellaStatus {
    unsafe {
        answer(event, || {
            let client = client_mut(client)?;
            TerrellaNetEvent::next(|| client.next_event())
        })
    }
}

/// Its survivor, which lies within the client and is nobody until that first plays. Its bag shows the
/// guesses. The host is told of its steps and of the health that it loses, so a walker can move it. Any
/// other change lasts only until the host's next word.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_survivor(
    client: *mut TerrellaClient,
    survivor: *mut *mut TerrellaSurvivor,
) -> TerrellaStatus {
    unsafe { answer(survivor, || Ok(ptr::from_mut(client_mut(client)?.survivor_mut()).cast())) }
}

/// Says where the player looks, and which slot is in their hand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_set_look(
    client: *mut TerrellaClient,
    yaw: u8,
    pitch: i8,
    held_slot: u8,
) -> TerrellaStatus {
    call(|| unsafe { client_mut(client) }.map(|client| client.set_look(yaw, pitch, held_slot)))
}

/// Copies what the host's game has last set for this client. At first its length is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_game_data(
    client: *const TerrellaClient,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(length, || {
            let bytes = TerrellaClient::get(client)?.client.game_data();
            buffer(into.cast(), capacity, bytes.len())?.copy_from_slice(bytes);
            Ok(bytes.len())
        })
    }
}

/// Lists the other players in sight. `*count` counts them all, even if only `capacity` fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_players(
    client: *const TerrellaClient,
    players: *mut TerrellaPlayer,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            list_players(TerrellaClient::get(client)?.client.players(), players, capacity)
        })
    }
}

/// Like `terrella_client_players`, for the entities in sight. Their steps are timed by this world's
/// clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_entities(
    client: *const TerrellaClient,
    world: *const TerrellaWorld,
    entities: *mut TerrellaEntityInfo,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || {
            let it = TerrellaClient::get(client)?;
            list(it.client.entities(it.own(world, self::world(world)?)?), entities, capacity)
        })
    }
}

/// Whether a chunk of the survivor's dimension has all of the host's edits. Until then it shows generated
/// terrain, so do not let the player walk in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_client_knows_chunk(
    client: *const TerrellaClient,
    chunk_x: i32,
    chunk_z: i32,
    known: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(known, || {
            Ok(TerrellaClient::get(client)?.client.is_known(ChunkPos::new(chunk_x, chunk_z)?))
        })
    }
}
