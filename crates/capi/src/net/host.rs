//! The authority over a shared world.

use super::config::TerrellaHostConfig;
use super::report::{TerrellaNetEvent, TerrellaPlayer, TerrellaTraffic, list_players};
use crate::blueprint::TERRELLA_NONE;
use crate::handle::{Arena, Handle, handle_bytes};
use crate::life::handle::{TerrellaLife, living_mut};
use crate::life::survivor::{TerrellaSurvivor, survivor};
use crate::memory::{answer, array, budgeted, buffer, call, text};
use crate::sized;
use crate::status::{Result, Status, TerrellaStatus};
use crate::world::viewers::TerrellaViewer;
use crate::world::{TerrellaWorld, world, world_mut};
use core::ffi::{c_char, c_void};
use core::ptr;
use terrella::{BlockPos, World};
use terrella_net::{Host, HostConfig, PlayerId, Refusal};

/// Shares one world with clients. It holds nothing that has to be saved. Make a new one whenever a world
/// is opened.
pub struct TerrellaHost {
    host: Host<'static>,
    /// Only compared, to refuse any other world.
    world: *const TerrellaWorld,
    seats: u16,
    packet_bytes: u16,
}

impl Handle for TerrellaHost {
    const TAG: u32 = u32::from_le_bytes(*b"TrHo");
}

impl TerrellaHost {
    fn player(&self, seat: u16) -> Result<PlayerId> {
        self.host.name(PlayerId(seat)).map(|_| PlayerId(seat)).ok_or(Status::NoSuchPlayer)
    }

    unsafe fn world<'a>(&self, handle: *mut TerrellaWorld) -> Result<&'a mut World<'static>> {
        let world = unsafe { world_mut(handle) }?;
        if self.world == handle { Ok(world) } else { Err(Status::WrongWorld) }
    }
}

unsafe fn seated<'a>(
    host: *mut TerrellaHost,
    seat: u16,
) -> Result<(&'a mut TerrellaHost, PlayerId)> {
    let host = unsafe { TerrellaHost::get_mut(host) }?;
    host.player(seat).map(|id| (host, id))
}

/// One survivor for each seat, which lie within the host.
#[repr(C)]
pub struct TerrellaSurvivors {
    pub seats: *mut TerrellaSurvivor,
    pub count: usize,
}

/// The memory that a host needs, or 0 for a bad pointer or size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_bytes(config: *const TerrellaHostConfig) -> usize {
    unsafe { sized::read(config) }
        .map_or(0, |config| handle_bytes::<TerrellaHost>(HostConfig::from(config).words()))
}

/// Sets a host without players up in `memory`. New ones begin at (x, y, z) in the first dimension. The
/// world's configuration needs `events`. Before closing the world, call `terrella_host_store`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_new(
    memory: *mut c_void,
    bytes: usize,
    config: *const TerrellaHostConfig,
    world: *const TerrellaWorld,
    x: i32,
    y: i32,
    z: i32,
    host: *mut *mut TerrellaHost,
) -> TerrellaStatus {
    unsafe {
        answer(host, || {
            let (config, home) = (HostConfig::from(sized::read(config)?), BlockPos::new(x, y, z)?);
            let (open, mut arena) = (self::world(world)?, Arena::new(memory, bytes, 0)?);
            let host = Host::new(arena.take_words(), &config, open, home)?;
            let (seats, packet_bytes) = (config.players, config.link.packet_bytes);
            Ok(arena.finish(TerrellaHost { host, world, seats, packet_bytes }))
        })
    }
}

/// Gives a client a seat. The caller vouches for the name, of 1 to 16 bytes: whoever has it gets the
/// survivor that was saved under it. The seat stays through timeouts, until it is disconnected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_connect(
    host: *mut TerrellaHost,
    name: *const c_char,
    seat: *mut u16,
) -> TerrellaStatus {
    unsafe { answer(seat, || Ok(TerrellaHost::get_mut(host)?.host.connect(text(name)?)?.0)) }
}

/// Seats a player of the host's own, with a copy of their survivor. From then on the game moves the one
/// that `terrella_host_survivor` gives, and their viewer, as it does without a host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_seat_local(
    host: *mut TerrellaHost,
    name: *const c_char,
    survivor: *const TerrellaSurvivor,
    seat: *mut u16,
) -> TerrellaStatus {
    unsafe {
        answer(seat, || {
            let (name, survivor) = (text(name)?, *self::survivor(survivor)?);
            Ok(TerrellaHost::get_mut(host)?.host.seat_local(name, survivor)?.0)
        })
    }
}

/// The seat of the player of exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_seat_of(
    host: *const TerrellaHost,
    name: *const c_char,
    seat: *mut u16,
) -> TerrellaStatus {
    unsafe {
        answer(seat, || {
            let (it, name) = (TerrellaHost::get(host)?, text(name)?);
            let has_it =
                |&seat: &u16| it.host.name(PlayerId(seat)).is_some_and(|own| *own == *name);
            (0..it.seats).find(has_it).ok_or(Status::NoSuchPlayer)
        })
    }
}

/// Puts a player into the world's next commit, takes them out of the world, and frees their seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_disconnect(
    host: *mut TerrellaHost,
    world: *mut TerrellaWorld,
    seat: u16,
) -> TerrellaStatus {
    call(|| unsafe {
        let (it, id) = seated(host, seat)?;
        it.world(world).map(|world| it.host.disconnect(id, world))
    })
}

/// Takes in a packet from a seat's client. It is only copied; `terrella_host_update` acts on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_receive(
    host: *mut TerrellaHost,
    seat: u16,
    packet: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (it, id) = seated(host, seat)?;
        array(packet.cast(), length).map(|packet| it.host.receive(id, packet))
    })
}

/// Writes the next packet for a seat's client. `capacity` is at least the link's `packet_bytes`. Call it
/// after each update until `*length` is 0, or whenever the wire is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_send(
    host: *mut TerrellaHost,
    seat: u16,
    into: *mut c_void,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(length, || {
            let (it, id) = seated(host, seat)?;
            Ok(it.host.send(id, buffer(into.cast(), capacity, it.packet_bytes.into())?))
        })
    }
}

/// Does one frame's work, after those of the world and the rules. It tells the clients what has changed,
/// and carries out what they have sent. It stops within `*budget_units` and a step of each of the two,
/// and leaves there what remains.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_update(
    host: *mut TerrellaHost,
    life: *mut TerrellaLife,
    world: *mut TerrellaWorld,
    elapsed_ms: u32,
    budget_units: *mut u32,
) -> TerrellaStatus {
    call(|| unsafe {
        let it = TerrellaHost::get_mut(host)?;
        it.world(world)?;
        let (life, world) = living_mut(life, world)?;
        budgeted(budget_units, |budget| it.host.update(world, life, elapsed_ms, budget))
    })
}

/// Takes the next event, or gives `TERRELLA_STATUS_NOT_FOUND`. Take all of them after each update, since
/// unread ones are overwritten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_next_event(
    host: *mut TerrellaHost,
    event: *mut TerrellaNetEvent,
) -> TerrellaStatus {
    unsafe {
        answer(event, || {
            let it = TerrellaHost::get_mut(host)?;
            TerrellaNetEvent::next(|| it.host.next_event())
        })
    }
}

/// Refuses the intent of an event of the kind `CUSTOM`, before the next update. `why` is a status that a
/// refusal can have, such as `TERRELLA_STATUS_NOT_ALLOWED` or `TERRELLA_STATUS_IMPOSSIBLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_refuse(
    host: *mut TerrellaHost,
    seat: u16,
    number: u8,
    why: i32,
) -> TerrellaStatus {
    call(|| {
        let (it, id) = unsafe { seated(host, seat) }?;
        let found = Refusal::ALL.iter().find(|&&refusal| Status::from(refusal) as i32 == why);
        found.map(|&why| it.host.refuse(id, number, why)).ok_or(Status::BadArgument)
    })
}

/// Sets what a seat's client reads with `terrella_client_game_data`, such as the gold or the weather: up to
/// `TERRELLA_GAME_DATA_BYTES`. Only a change is sent, so call it in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_set_game_data(
    host: *mut TerrellaHost,
    seat: u16,
    bytes: *const c_void,
    length: usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let (it, id) = seated(host, seat)?;
        it.host.set_game_data(id, array(bytes.cast(), length)?).map_err(|_| Status::BadArgument)
    })
}

/// Whether a client's player has joined this world for the first time. Hand out what players begin with on
/// their event `JOINED`, before the world's next update: then each gets it exactly once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_is_new(
    host: *const TerrellaHost,
    seat: u16,
    is_new: *mut bool,
) -> TerrellaStatus {
    unsafe {
        answer(is_new, || {
            let it = TerrellaHost::get(host)?;
            Ok(it.host.is_new(it.player(seat)?))
        })
    }
}

/// The viewer that the host has added for a client who is in the world. Select it for the calls that act in
/// a viewer's dimension, and then the game's own again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_viewer(
    host: *const TerrellaHost,
    seat: u16,
    viewer: *mut TerrellaViewer,
) -> TerrellaStatus {
    unsafe {
        answer(viewer, || {
            let found = TerrellaHost::get(host)?.host.viewer(PlayerId(seat));
            found.map(bytemuck::cast).ok_or(Status::NoSuchPlayer)
        })
    }
}

/// Says a line to everyone, for the player in a seat, or with `TERRELLA_NONE` as the host itself. It
/// comes back as an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_say(
    host: *mut TerrellaHost,
    seat: u16,
    line: *const c_char,
) -> TerrellaStatus {
    call(|| unsafe {
        let it = TerrellaHost::get_mut(host)?;
        let from = (seat != TERRELLA_NONE).then(|| it.player(seat)).transpose()?;
        Ok(it.host.say(from, text(line)?)?)
    })
}

/// Lists the players who are in the world. `*count` counts them all, even if only `capacity` fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_players(
    host: *const TerrellaHost,
    players: *mut TerrellaPlayer,
    capacity: usize,
    count: *mut usize,
) -> TerrellaStatus {
    unsafe {
        answer(count, || list_players(TerrellaHost::get(host)?.host.players(), players, capacity))
    }
}

/// The survivors, for `terrella_life_update`. They stay where they are for as long as the host does. That
/// of a player who is not in the world is nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_survivors(
    host: *mut TerrellaHost,
    survivors: *mut TerrellaSurvivors,
) -> TerrellaStatus {
    unsafe {
        answer(survivors, || {
            let all = TerrellaHost::get_mut(host)?.host.survivors_mut();
            Ok(TerrellaSurvivors { count: all.len(), seats: all.as_mut_ptr().cast() })
        })
    }
}

/// The survivor of a player who is in the world. Their client is told of whatever the game changes in it,
/// so `terrella_survivor_enter` takes them through a portal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_survivor(
    host: *mut TerrellaHost,
    seat: u16,
    survivor: *mut *mut TerrellaSurvivor,
) -> TerrellaStatus {
    unsafe {
        answer(survivor, || {
            let found = TerrellaHost::get_mut(host)?.host.survivor_mut(PlayerId(seat));
            Ok(ptr::from_mut(found.ok_or(Status::NoSuchPlayer)?).cast())
        })
    }
}

/// Says where a local player looks, and which slot is in their hand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_set_look(
    host: *mut TerrellaHost,
    seat: u16,
    yaw: u8,
    pitch: i8,
    held_slot: u8,
) -> TerrellaStatus {
    call(|| {
        unsafe { seated(host, seat) }.map(|(it, id)| it.host.set_look(id, yaw, pitch, held_slot))
    })
}

/// Puts every player into the world's next commit, with their last steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_store(
    host: *const TerrellaHost,
    world: *mut TerrellaWorld,
) -> TerrellaStatus {
    call(|| unsafe {
        let it = TerrellaHost::get(host)?;
        Ok(it.host.store(it.world(world)?)?)
    })
}

/// What has gone to and from a seat's client.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_host_traffic(
    host: *const TerrellaHost,
    seat: u16,
    traffic: *mut TerrellaTraffic,
) -> TerrellaStatus {
    unsafe {
        answer(traffic, || {
            let it = TerrellaHost::get(host)?;
            Ok(it.host.traffic(it.player(seat)?).into())
        })
    }
}
