//! Hosts and clients, as games use them.

mod figures;
mod joining;
mod own_rules;
mod playing;

use terrella::blueprint::{Blueprint, presets};
use terrella::item::ItemStack;
use terrella::physics::{ONE, Point, Vector};
use terrella::{Block, BlockPos, Blueprints, Seed, World};
use terrella_harness::together::{Arena, Guest, Server, Sizes, differences, simulate, step};
use terrella_harness::{Dice, Tally};
use terrella_net::{Event, HostConfig, Intent, PRESETS, PlayerId, Refusal};

const FRAME_MS: u32 = 20;
const CLASSIC: Blueprint<'static> = presets::CLASSIC.blueprint();
const PLANET: Blueprint<'static> = presets::PLANET.blueprint();
const ANY_PRESET: Blueprints<'static, 'static> = Blueprints { current: None, known: &PRESETS };

fn sizes(radius: u8) -> Sizes {
    Sizes::new(HostConfig::INTERNET, 3, radius)
}

/// A host and its clients.
struct Party {
    arena: Arena<'static>,
    sizes: Sizes,
    server: Server<'static>,
    guests: Vec<Guest<'static>>,
    home: BlockPos,
}

impl Party {
    fn new(sizes: Sizes, blueprint: Blueprint<'static>) -> Self {
        Self::of(sizes, |arena| {
            World::new(arena.take(sizes.host_world.words()), &sizes.host_world, Seed(7), blueprint)
                .unwrap()
        })
    }

    /// The host's own viewer stays at the spawn point.
    fn of(sizes: Sizes, open: impl FnOnce(&mut Arena<'static>) -> World<'static>) -> Self {
        let mut arena = Arena::leaked(2 * sizes.server_words() + 6 * sizes.guest_words());
        let mut world = open(&mut arena);
        let spawn = world.spawn().unwrap();
        world.load_around(spawn).unwrap();
        let home = spawn.at(world.tile(spawn).unwrap().floor);
        Self {
            server: Server::new(&mut arena, &sizes, world, home),
            arena,
            sizes,
            guests: Vec::new(),
            home,
        }
    }

    /// One of `classic` with so many players in it.
    fn playing(players: usize) -> Self {
        let mut party = Self::new(sizes(1), CLASSIC);
        ["Ada", "Bo", "Cy"][..players].iter().for_each(|name| party.join(name));
        party
    }

    fn invite(
        &mut self,
        name: &str,
        blueprints: Blueprints<'static, 'static>,
    ) -> &mut Guest<'static> {
        let seed = self.arena.words.len() as u64;
        self.guests.push(Guest::new(&mut self.arena, &self.sizes, name, blueprints, seed));
        self.guests.last_mut().unwrap()
    }

    fn join(&mut self, name: &str) {
        self.invite(name, ANY_PRESET);
        self.agree();
    }

    fn seat(&self, guest: usize) -> PlayerId {
        self.guests[guest].seat.unwrap()
    }

    fn run(&mut self, ms: u32) {
        (0..ms / FRAME_MS).for_each(|_| step(&mut self.server, &mut self.guests, FRAME_MS));
    }

    /// Gives the time until something is so, which has to be within a minute.
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u32 {
        let found = (0..60_000)
            .step_by(FRAME_MS as usize)
            .find(|_| is_so(self) || (self.run(FRAME_MS), false).1);
        found.unwrap_or_else(|| panic!("it never came about: {:#?}", self.differences()))
    }

    fn differences(&self) -> Vec<String> {
        self.guests.iter().flat_map(|guest| differences(&self.server, guest)).collect()
    }

    /// Runs until every client sees what the host has, without having been mended.
    #[track_caller]
    fn agree(&mut self) {
        let mends =
            |party: &Self| party.guests.iter().map(|it| it.client.traffic().mends).sum::<u32>();
        let before = mends(self);
        let has_agreed = (0..100).any(|_| {
            self.run(300);
            self.guests.iter().all(|it| it.client.pending() == 0) && self.differences().is_empty()
        });
        assert!(has_agreed, "{:#?}", self.differences());
        assert_eq!(mends(self), before, "a client drifted");
    }

    fn block(&self, name: &str) -> Block {
        self.server.world.block_id(name).unwrap().into()
    }

    fn stack(&self, name: &str, count: u8) -> ItemStack {
        ItemStack::new(self.server.world.palette().item_id(name).unwrap(), count)
    }

    fn give(&mut self, guest: usize, items: &[(&str, u8)]) {
        let stacks = Vec::from_iter(items.iter().map(|&(name, count)| self.stack(name, count)));
        self.server
            .equip(self.seat(guest), |it| it.slots_mut()[..stacks.len()].copy_from_slice(&stacks));
        self.agree();
    }

    fn near(&self, dx: i32, dy: i32, dz: i32) -> BlockPos {
        self.home.offset(dx, dy, dz).unwrap()
    }

    fn world(&self, guest: usize) -> &World<'static> {
        self.guests[guest].world.as_ref().unwrap()
    }

    fn act(&mut self, guest: usize, intent: Intent<'_>) -> u8 {
        let Guest { client, world, .. } = &mut self.guests[guest];
        client.act(world.as_mut().unwrap(), intent).unwrap()
    }

    fn refusals(&mut self, guest: usize) -> Vec<Refusal> {
        let why = |event| if let Event::Refused { why, .. } = event { Some(why) } else { None };
        self.guests[guest].events.drain(..).filter_map(why).collect()
    }

    fn feet(&self, guest: usize) -> Point {
        self.guests[guest].client.survivor().feet()
    }

    /// Walks one frame's way to the east, at five blocks a second.
    fn stride(&mut self, guest: usize) {
        let feet = self.feet(guest).offset(Vector::new(5 * ONE / 1000 * FRAME_MS as i32, 0, 0));
        self.guests[guest].client.survivor_mut().set_feet(feet);
        self.run(FRAME_MS);
    }

    /// Puts a player above all land.
    fn lift(&mut self, guest: usize) {
        let top = (self.server.world.height().blocks() - 2) as u8;
        let feet = Point::floor_centre(self.home.column().at(top));
        self.server.host.teleport(self.seat(guest), terrella::DimensionId::FIRST, feet);
        self.agree();
    }
}

#[test]
fn sessions_with_bad_weather_and_power_cuts_end_in_agreement() {
    let mut tally = Tally::default();
    for seed in 0..8 {
        let mut frames = 0..2000;
        tally += simulate(Dice::seeded(seed), 2 + seed as u16 % 3, || frames.next().is_some());
    }
    for event in
        [Tally::POWER_CUTS, "intents refused", "disconnects", "clients that started again", "mends"]
    {
        assert!(tally.get(event) > 0, "no {event} in\n{tally}");
    }
}
