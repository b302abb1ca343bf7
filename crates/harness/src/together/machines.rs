//! A host and a client, each with its world and rules, run as a game would run them.

use super::network::{Weather, Wire};
use terrella::life::{Life, LifeConfig, Locker, Survivor};
use terrella::{BlockPos, Blueprints, Budget, Config, Dimension, World};
use terrella_net::{Client, ClientConfig, ClientState, Event, Host, HostConfig, PlayerId};

/// What machines take their memory from.
pub struct Arena<'a> {
    /// The words that are left.
    pub words: &'a mut [u32],
    /// The same for dimensions.
    pub dimensions: &'a mut [Dimension<'a>],
}

impl<'a> Arena<'a> {
    /// One that lasts for as long as the program.
    pub fn leaked(words: usize) -> Self {
        let dimensions = (0..64).map(|_| Dimension::saved()).collect::<Vec<_>>().leak();
        Self { words: vec![0; words].leak(), dimensions }
    }

    /// Takes so many words.
    pub fn take(&mut self, words: usize) -> &'a mut [u32] {
        self.words.split_off_mut(..words).expect("the arena is large enough")
    }

    /// Takes so many dimensions.
    pub fn take_dimensions(&mut self, count: usize) -> &'a mut [Dimension<'a>] {
        self.dimensions.split_off_mut(..count).expect("the arena has enough dimensions")
    }
}

/// The configurations of a host and of its clients.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is named for what it configures")]
pub struct Sizes {
    pub host: HostConfig,
    pub host_world: Config,
    pub life: LifeConfig,
    pub client: ClientConfig,
    pub client_world: Config,
    /// The units that each of a frame's calls gets.
    pub budget: u32,
}

impl Sizes {
    /// For so many clients with this radius, over the link of `host`.
    pub fn new(host: HostConfig, players: u16, radius: u8) -> Self {
        let world = Config { derived: 1024, update_bytes: 1 << 14, ..Config::new(radius) };
        let shared = Config {
            events: 256,
            edits: 8192 + 64 * u32::from(players),
            autosave_ms: 2000,
            ..world
        };
        Self {
            host: HostConfig { players, radius, players_in_sight: 32, ..host },
            host_world: Config { saved_chunks: 4096, ..shared }.with_viewers(players + 1),
            life: LifeConfig { entities: 256, ..LifeConfig::HANDHELD },
            client: ClientConfig {
                link: host.link,
                download_bytes: 1 << 16,
                radius,
                ..ClientConfig::INTERNET
            },
            client_world: world,
            budget: u32::MAX,
        }
    }

    /// What a [`Guest`] takes of an arena.
    pub fn guest_words(&self) -> usize {
        self.client.words()
            + self.client_world.words()
            + Life::words(&self.life, &self.client_world)
    }

    /// What a [`Server`] takes of an arena, with its world.
    pub fn server_words(&self) -> usize {
        self.host.words() + self.host_world.words() + Life::words(&self.life, &self.host_world)
    }
}

/// A host's machine.
#[allow(missing_docs, reason = "each is named for its type")]
pub struct Server<'a> {
    pub world: World<'a>,
    pub life: Life<'a>,
    pub host: Host<'a>,
    /// What has happened, until the caller takes it away.
    pub events: Vec<Event>,
    budget: u32,
}

impl<'a> Server<'a> {
    /// Shares a world, in which new players begin at `home`.
    pub fn new(arena: &mut Arena<'a>, sizes: &Sizes, mut world: World<'a>, home: BlockPos) -> Self {
        let life = Life::new(
            arena.take(Life::words(&sizes.life, &sizes.host_world)),
            &sizes.life,
            &mut world,
        )
        .unwrap();
        let host = Host::new(arena.take(sizes.host.words()), &sizes.host, &world, home).unwrap();
        Self { world, life, host, events: Vec::new(), budget: sizes.budget }
    }

    /// Does one frame's work. A medium that fails is the caller's to notice.
    pub fn tick(&mut self, elapsed_ms: u32) {
        let Self { world, life, host, events, budget } = self;
        let _ = world.update(elapsed_ms, &mut Budget::new(*budget));
        life.update(world, host.survivors_mut(), &mut Budget::new((*budget).min(1 << 20)));
        host.update(world, life, elapsed_ms, &mut Budget::new(*budget));
        events.extend(std::iter::from_fn(|| host.next_event()));
    }

    /// Changes the survivor of a player who is in the world, and stores it.
    pub fn equip(&mut self, id: PlayerId, change: impl FnOnce(&mut Survivor)) -> Locker {
        let survivor = self.host.survivor_mut(id).expect("the player is in the world");
        change(survivor);
        survivor.store(&mut self.world).unwrap();
        survivor.locker()
    }
}

/// A client's machine, with its wires.
pub struct Guest<'a> {
    /// The player's name.
    pub name: String,
    /// Its seat at the present host.
    pub seat: Option<PlayerId>,
    /// The client.
    pub client: Client<'a>,
    /// Its world, once that is open.
    pub world: Option<World<'a>>,
    /// What has happened, until the caller takes it away.
    pub events: Vec<Event>,
    /// To the host.
    pub up: Wire,
    /// From the host.
    pub down: Wire,
    life: Option<Life<'a>>,
    arena: Arena<'a>,
    sizes: Sizes,
}

impl<'a> Guest<'a> {
    /// One that can have one more dimension, if the arena has any. `seed` is its nonce and its luck.
    pub fn new(
        arena: &mut Arena<'a>,
        sizes: &Sizes,
        name: &str,
        blueprints: Blueprints<'a, 'a>,
        seed: u64,
    ) -> Self {
        let dimensions = arena.take_dimensions(arena.dimensions.len().min(1));
        let mut arena = Arena { words: arena.take(sizes.guest_words()), dimensions };
        Self {
            name: name.into(),
            seat: None,
            client: Client::new(
                arena.take(sizes.client.words()),
                &sizes.client,
                blueprints,
                seed as u32,
            )
            .unwrap(),
            world: None,
            events: Vec::new(),
            up: Wire::new(seed),
            down: Wire::new(!seed),
            life: None,
            arena,
            sizes: *sizes,
        }
    }

    /// Sets the weather of both wires.
    pub fn set_weather(&mut self, weather: Weather) {
        (self.up.weather, self.down.weather) = (weather, weather);
    }

    /// Whether it is in the world, and has all within eight blocks of its player.
    pub fn is_ready(&self) -> bool {
        let has = |chunk| {
            self.client.is_known(chunk)
                && self.world.as_ref().is_some_and(|world| world.is_resident(chunk))
        };
        let feet = self.client.survivor().block().column();
        let around = |at: i32| feet.offset(8 * (at % 3 - 1), 8 * (at / 3 - 1)).map(|it| it.chunk());
        self.client.state() == ClientState::Playing && (0..9).flat_map(around).all(has)
    }

    /// Does one frame's work, without its wires.
    pub fn tick(&mut self, elapsed_ms: u32) {
        let Self { client, world, life, arena, sizes, events, .. } = self;
        if client.state() == ClientState::Invited && !arena.words.is_empty() {
            let (memory, dimensions) =
                (arena.take(sizes.client_world.words()), std::mem::take(&mut arena.dimensions));
            let memory_of_life = std::mem::take(&mut arena.words);
            *world = client.open(memory, &sizes.client_world, dimensions).ok();
            *life =
                world.as_mut().and_then(|world| Life::new(memory_of_life, &sizes.life, world).ok());
        }
        let budget = Budget::new(sizes.budget);
        if let Some(world) = world.as_mut().filter(|_| client.survivor().is_present()) {
            client.survivor().move_viewer(world).unwrap();
            world.update(elapsed_ms, &mut { budget }).unwrap();
            life.iter_mut()
                .for_each(|life| life.follow(world, &mut Budget::new(sizes.budget.min(1 << 20))));
        }
        client.update(world.as_mut(), elapsed_ms, &mut { budget });
        events.extend(std::iter::from_fn(|| client.next_event()));
    }
}

/// Runs a host and its clients for one frame. A client without a seat is given one.
pub fn step(server: &mut Server<'_>, guests: &mut [Guest<'_>], elapsed_ms: u32) {
    for guest in guests.iter_mut() {
        let seat = *guest.seat.get_or_insert_with(|| server.host.connect(&guest.name).unwrap());
        guest.up.fill(|out| guest.client.send(out));
        guest.up.deliver(elapsed_ms, |packet| server.host.receive(seat, packet));
    }
    server.tick(elapsed_ms);
    for guest in guests {
        guest.down.fill(|out| guest.seat.map_or(0, |seat| server.host.send(seat, out)));
        guest.down.deliver(elapsed_ms, |packet| guest.client.receive(packet));
        guest.tick(elapsed_ms);
    }
}
