//! A host's tick with scattered players.
//!
//! Real clients play once, and what they send is recorded. Each run plays that to a new host, which answers as
//! the first did. So the clients, who would have machines of their own, do not share its caches.

use crate::{Work, work::cpu_time};
use terrella::blueprint::{Blueprint, presets};
use terrella::item::ItemStack;
use terrella::life::LifeConfig;
use terrella::physics::{ONE, Point, Vector};
use terrella::{BlockPos, Config, DimensionId, Face, Seed, World, hash::Key, medium::Sram};
use terrella_harness::together::{Arena, Guest, Server, Sizes};
use terrella_net::{HostConfig, Intent, PlayerId};

/// A tick of a host that runs at 20 a second.
pub const TICK_MS: u32 = 50;
const PLANET: Blueprint<'static> = presets::PLANET.blueprint();
const RADIUS: u8 = 4;
/// The side of the square over which the players are scattered.
const LAND_BLOCKS: u32 = 16_384;
/// They walk above the land, so that nothing is in their way.
const Y: i32 = 125;
/// The players join, are scattered, and begin to walk.
const SCATTER_TICK: usize = 30;
const WALK_TICK: usize = 60;
/// In so many, every player crosses three borders of chunks, and there are two commits.
const TIMED_TICKS: usize = 240;

/// The packets that reach the host before one tick.
type Packets = Vec<(PlayerId, Vec<u8>)>;

fn sizes(players: u16) -> Sizes {
    let world = Config { derived: 1 << 16, autosave_ms: 5000, ..Config::desktop(RADIUS) };
    let life = LifeConfig { radius: 2, ..LifeConfig::DESKTOP };
    Sizes {
        host_world: world.with_viewers(players + 1),
        life,
        ..Sizes::new(HostConfig::INTERNET, players, RADIUS)
    }
}

fn with_host<T>(sizes: &Sizes, play: impl FnOnce(&mut Server<'_>) -> T) -> T {
    let (mut words, mut chip) = (vec![1; sizes.server_words()], vec![1; 16 << 20]);
    let (arena, medium) =
        (&mut Arena { words: &mut words, dimensions: &mut [] }, &mut Sram::new(&mut chip));
    let world = World::create(
        arena.take(sizes.host_world.words()),
        &sizes.host_world,
        Seed(7),
        PLANET,
        medium,
    );
    let server = &mut Server::new(arena, sizes, world.unwrap(), BlockPos::new(0, Y, 0).unwrap());
    (0..sizes.host.players)
        .for_each(|seat| _ = server.host.connect(&format!("player {seat}")).unwrap());
    play(server)
}

fn tick(
    server: &mut Server<'_>,
    number: usize,
    packets: &Packets,
    answer: &mut dyn FnMut(usize, &[u8]),
) {
    let (seats, mut out) = (server.host.survivors_mut().len() as u16, [0; 1400]);
    for seat in (0..seats).filter(|_| number == SCATTER_TICK) {
        let [x, z] =
            [0, 1].map(|axis| (Key::new(Seed(1), 0).hash2(seat.into(), axis) % LAND_BLOCKS) as i32);
        let place = BlockPos::new(x, Y, z).unwrap();
        server.equip(PlayerId(seat), |survivor| {
            survivor.enter(DimensionId::FIRST, Point::floor_centre(place));
            survivor.slots_mut()[0] = ItemStack::new(PLANET.item_id("planks").unwrap(), 64);
        });
    }
    packets.iter().for_each(|(seat, packet)| server.host.receive(*seat, packet));
    server.tick(TICK_MS);
    server.events.clear();
    for seat in 0..seats {
        while let len @ 1.. = server.host.send(PlayerId(seat), &mut out) {
            answer(seat.into(), &out[..len]);
        }
    }
}

fn walk_and_build(guest: &mut Guest<'_>, builds: bool, placed: &mut Option<BlockPos>) {
    let survivor = guest.client.survivor_mut();
    survivor.set_feet(survivor.feet().offset(Vector::new(4 * ONE / 20, 0, 0)));
    if builds {
        let pos = survivor.block().offset(2, 0, 1).unwrap();
        let intent = match placed.take() {
            Some(pos) => Intent::Dig { pos, slot: 1 },
            None => Intent::Place { pos: *placed.insert(pos), facing: Face::North, slot: 0 },
        };
        guest.client.act(guest.world.as_mut().unwrap(), intent).unwrap();
    }
}

/// Gives what the clients have sent, and how many bytes the host has answered.
fn record(sizes: &Sizes) -> (Vec<Packets>, usize) {
    let small = Sizes {
        client_world: Config { radius: 1, ..sizes.client_world },
        life: LifeConfig::HANDHELD,
        ..*sizes
    };
    let mut words = vec![0; small.guest_words() * usize::from(sizes.host.players)];
    let arena = &mut Arena { words: &mut words, dimensions: &mut [] };
    let guest = |seat: u16| (Guest::new(arena, &small, "", PLANET.into(), seat.into()), None);
    let (mut guests, mut answered) = (Vec::from_iter((0..sizes.host.players).map(guest)), 0);
    let script = with_host(sizes, |server| {
        Vec::from_iter((0..WALK_TICK + TIMED_TICKS).map(|number| {
            let (mut packets, mut out) = (Packets::new(), [0; 1400]);
            for (seat, (guest, placed)) in guests.iter_mut().enumerate() {
                if number >= WALK_TICK {
                    walk_and_build(guest, (number + seat) % 20 == 0, placed);
                }
                guest.tick(TICK_MS);
                while let len @ 1.. = guest.client.send(&mut out) {
                    packets.push((PlayerId(seat as u16), out[..len].to_vec()));
                }
            }
            tick(server, number, &packets, &mut |seat, packet| {
                guests[seat].0.client.receive(packet);
                answered += packet.len();
            });
            packets
        }))
    });
    (script, answered)
}

/// So many players walk over `planet`, far from each other, and each places or digs a block every second.
/// All that the host does is timed: its packets, its world with terrain and commits, its rules and its update.
pub fn host_ticks(players: u16) -> Work {
    let sizes = sizes(players);
    let (script, recorded_bytes) = record(&sizes);
    Work::self_timed(TIMED_TICKS, move || {
        with_host(&sizes, |server| {
            let mut bytes = 0;
            let mut play = |numbers: std::ops::Range<usize>| {
                numbers.for_each(|number| {
                    tick(server, number, &script[number], &mut |_, packet| bytes += packet.len())
                });
            };
            play(0..WALK_TICK);
            let time = cpu_time(|| play(WALK_TICK..script.len()));
            assert_eq!(bytes, recorded_bytes, "the host has answered otherwise");
            time
        })
    })
}
