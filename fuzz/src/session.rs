//! A real session between a host and a client, in which the fuzzer rewrites what one side sends.

use crate::patch;
use terrella::blueprint::presets;
use terrella::item::{ItemId, ItemStack};
use terrella::physics::{ONE, Vector};
use terrella::{Block, BlockPos, Blueprints, Face, LocalColumn, Seed, World};
use terrella_harness::together::{Arena, Guest, Server, Sizes};
use terrella_net::{HostConfig, Intent, Link, PRESETS};

const FRAME_MS: u32 = 100;
/// The kind of a packet that has a segment after a header of five bytes.
const SEGMENT: u8 = 9;

/// The side whose input is tampered with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Victim {
    Host,
    Client,
}

struct Session<'a> {
    server: Server<'a>,
    guest: Guest<'a>,
    victim: Victim,
    link: Link,
}

impl Session<'_> {
    /// Runs one frame. `tamper` gets the first packet to the victim that has a segment.
    fn frame(&mut self, tamper: &dyn Fn(&mut Vec<u8>)) {
        let (seat, mut tamper, mut out) = (self.guest.seat.unwrap(), Some(tamper), [0; 1400]);
        let mut carry = |to: Victim, packet: &[u8]| {
            assert!(packet.len() <= self.link.packet_bytes.into());
            let mut packet = packet.to_vec();
            tamper
                .take_if(|_| to == self.victim && packet[0] == SEGMENT)
                .inspect(|tamper| tamper(&mut packet));
            packet
        };
        while let len @ 1.. = self.guest.client.send(&mut out) {
            self.server.host.receive(seat, &carry(Victim::Host, &out[..len]));
        }
        self.server.tick(FRAME_MS);
        while let len @ 1.. = self.server.host.send(seat, &mut out) {
            self.guest.client.receive(&carry(Victim::Client, &out[..len]));
        }
        self.guest.tick(FRAME_MS);
    }

    /// Has both sides do something that takes messages.
    fn stir(&mut self, choice: u8) {
        let Self {
            server, guest: Guest { client, world: Some(world), seat: Some(seat), .. }, ..
        } = self
        else {
            return;
        };
        let (feet, slot) = (client.survivor().feet(), choice >> 6);
        client.survivor_mut().set_feet(feet.offset(Vector::new(ONE / 2, 0, 0)));
        let Ok(pos) = client.survivor().block().offset(0, -1, (choice >> 4 & 3).into()) else {
            return;
        };
        let intent = match choice & 7 {
            0 => Intent::Dig { pos, slot },
            1 => Intent::Place { pos, facing: Face::East, slot },
            2 => Intent::Put { pos, slot, count: 2, to: None },
            3 => Intent::Take { pos, slot, count: 2, to: Some(1) },
            4 => Intent::Write { pos, text: "a sign" },
            5 => Intent::Throw { pos, slot, count: 1 },
            6 => Intent::Say("a line"),
            _ => Intent::Custom { pos, bytes: [choice; 8] },
        };
        // Neither side's refusals matter here.
        let _ = client.act(world, intent);
        if let Some(survivor) = server.host.survivor_mut(*seat) {
            survivor.slots_mut()[usize::from(slot)] =
                ItemStack::new(ItemId(3 + u16::from(slot)), 9);
        }
        if choice & 8 != 0 {
            let _ = server.world.fill(
                pos,
                pos.offset(2, 3, 1).unwrap_or(pos),
                Block::from_bits((choice >> 4).into()),
            );
            let _ = server.world.set_chunk_data(pos.chunk(), slot, &[choice; 9]);
        }
    }

    /// Reads all that the client's game could, since that is where a bad value would strike.
    fn look(&self) {
        let (client, Some(world)) = (&self.guest.client, &self.guest.world) else { return };
        client.players().for_each(|player| _ = std::hint::black_box(player));
        client
            .entities(world)
            .for_each(|entity| _ = std::hint::black_box(entity.position(world.clock_ms())));
        let chunks = (0..9).flat_map(|at| world.centre().offset(at % 3 - 1, at / 3 - 1));
        for view in chunks.filter_map(|chunk| world.chunk(chunk)).filter(|view| view.is_edited()) {
            view.fill(&mut vec![Block::AIR; world.height().chunk_blocks()]);
            for at in LocalColumn::all() {
                std::hint::black_box((view.tile(at), view.chest(at.at(59)), view.sign(at.at(59))));
            }
        }
    }
}

/// After a byte of settings, the input is a list of frames: how to tamper, what to do, a length, and bytes.
pub fn play(victim: Victim, input: &[u8]) {
    let Some((&settings, mut input)) = input.split_first() else { return };
    let link = if settings & 1 == 0 { Link::INTERNET } else { Link::CABLE };
    let mut sizes =
        Sizes::new(HostConfig { link, creative: settings & 2 != 0, ..HostConfig::INTERNET }, 1, 1);
    (sizes.host_world.edits, sizes.client_world.edits, sizes.client.download_bytes) =
        (512, 128, 8192);
    let mut words = vec![0; sizes.server_words() + sizes.guest_words()];
    let arena = &mut Arena { words: &mut words, dimensions: &mut [] };
    let (config, classic) = (&sizes.host_world, presets::CLASSIC.blueprint());
    let world = World::new(arena.take(config.words()), config, Seed(7), classic).unwrap();
    let mut server = Server::new(arena, &sizes, world, BlockPos::new(14, 60, 14).unwrap());
    let choices = [
        classic.into(),
        Blueprints { current: None, known: &PRESETS },
        Blueprints::default(),
        presets::CELLS.blueprint().into(),
    ];
    let mut guest = Guest::new(arena, &sizes, "guest", choices[usize::from(settings >> 2 & 3)], 1);
    guest.seat = server.host.connect("guest").ok();
    let mut session = Session { server, guest, victim, link };
    // The tampering may begin at any point of joining.
    (0..settings >> 4).for_each(|_| session.frame(&|_| {}));
    while let Some((&[how, choice, len], rest)) = input.split_first_chunk() {
        let bytes;
        (bytes, input) = rest.split_at(rest.len().min(len.into()));
        session.stir(choice);
        match (how & 3, victim) {
            (3, Victim::Host) => session.server.host.receive(session.guest.seat.unwrap(), bytes),
            (3, Victim::Client) => session.guest.client.receive(bytes),
            _ => {}
        }
        session.frame(&|packet| {
            let mut messages = packet.split_off(5);
            match how & 3 {
                0 => messages = bytes.to_vec(),
                1 => messages.extend(bytes),
                2 => patch(&mut messages, bytes),
                _ => {}
            }
            packet.extend(messages);
        });
    }
    (0..3).for_each(|_| session.frame(&|_| {}));
    session.look();
}
