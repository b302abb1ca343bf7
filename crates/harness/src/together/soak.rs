//! Plays a host and its clients through bad weather and power cuts, lets all calm down, and compares.

use super::compare::differences;
use super::machines::{Arena, Guest, Server, Sizes, step};
use super::model::{GOODS, Model, YARD_LENGTH, YARD_Y, goods};
use super::network::Weather;
use super::player::Player;
use crate::media::{After, Fault, FaultyMedium, Hardware};
use crate::{Dice, Tally};
use terrella::blueprint::{Blueprint, presets};
use terrella::item::ItemStack;
use terrella::life::{Life, LifeConfig};
use terrella::{Block, BlockPos, Blueprints, Budget, ColumnPos, Config, Seed, World};
use terrella_net::{GAME_DATA_BYTES, HostConfig, Link, PRESETS};

const FRAME_MS: u32 = 50;
const BLUEPRINT: Blueprint<'static> = presets::CLASSIC.blueprint();
/// A seed whose land lies well below the yard.
const SEED: Seed = Seed(7);
/// How often each client's program can start again.
const RESTARTS: usize = 3;
const CALM_FRAMES: u32 = 120_000 / FRAME_MS;

struct Soak<'a, 'd> {
    dice: Dice<'d>,
    sizes: Sizes,
    medium: FaultyMedium,
    arena: Arena<'a>,
    guests: Vec<Guest<'a>>,
    players: Vec<Player>,
    model: Model,
    /// Whether anything is done that only the checks for drift can mend.
    has_drift: bool,
    /// What the host's game tells every client.
    game_data: Vec<u8>,
    tally: Tally,
}

fn roll_sizes(dice: &mut Dice<'_>, players: u16) -> Sizes {
    let timeout_ms = dice.pick(&[3000, 15_000, u32::MAX]);
    let small = Link { packet_bytes: 200, window: 3, bytes_per_second: 20_000, timeout_ms };
    let link = Link { timeout_ms, ..dice.pick(&[Link::CABLE, Link::INTERNET, small]) };
    let mut sizes = Sizes::new(
        HostConfig { link, slots: 8, ..HostConfig::INTERNET },
        players,
        dice.pick(&[1, 1, 2]),
    );
    sizes.host_world.events = dice.pick(&[4, 256, 256]);
    (sizes.host.players_in_sight, sizes.client.players) = (players, players);
    sizes.life.entities = sizes.life.entities.max(64 * players);
    (sizes.host.entities, sizes.client.entities) = (sizes.life.entities, sizes.life.entities);
    sizes.budget = dice.pick(&[500 * u32::from(players), u32::MAX]);
    sizes
}

/// Plays one session with so many clients, a frame for each time that `goes_on`. Any violation is a panic.
pub fn simulate(mut dice: Dice<'_>, players: u16, mut goes_on: impl FnMut() -> bool) -> Tally {
    let sizes = roll_sizes(&mut dice, players);
    let mut words = vec![0; sizes.guest_words() * usize::from(players) * (1 + RESTARTS)];
    let mut soak = Soak {
        medium: FaultyMedium::new(
            dice.pick(&[Hardware::File, Hardware::Sram(1 << 18)]),
            dice.below(u32::MAX).into(),
        ),
        arena: Arena { words: &mut words, dimensions: &mut [] },
        guests: Vec::new(),
        players: (0..players.into()).map(Player::new).collect(),
        model: Model::default(),
        has_drift: dice.one_in(4),
        game_data: Vec::new(),
        tally: Tally::default(),
        dice,
        sizes,
    };
    soak.guests = (0..players.into()).map(|index| soak.start_guest(index)).collect();
    while !soak.run_host(&mut goes_on) {
        soak.tally.count(Tally::POWER_CUTS);
        soak.medium.restart();
        soak.model.fall_back();
        soak.check_save();
        // An answer of the last host's that arrives now tells nothing of the next one's world.
        soak.players.iter_mut().for_each(Player::doubt);
        soak.guests.iter_mut().for_each(|guest| guest.seat = None);
    }
    soak.check_save();
    soak.tally
}

impl<'a> Soak<'a, '_> {
    fn start_guest(&mut self, index: usize) -> Guest<'a> {
        let blueprints = self.dice.pick(&[
            BLUEPRINT.into(),
            Blueprints { current: None, known: &PRESETS },
            Blueprints::default(),
        ]);
        // A handheld that starts again may well have the same nonce.
        let seed = self.dice.below(4) + 4 * index as u32;
        Guest::new(
            &mut self.arena,
            &self.sizes,
            &format!("player {index}"),
            blueprints,
            seed.into(),
        )
    }

    /// Runs a host from its start until the power goes, or until the session has ended well.
    fn run_host(&mut self, goes_on: &mut dyn FnMut() -> bool) -> bool {
        let (mut words, mut medium) = (vec![0; self.sizes.server_words()], self.medium.clone());
        let arena = &mut Arena { words: &mut words, dimensions: &mut [] };
        let config = &self.sizes.host_world;
        let world =
            World::open_or_create(arena.take(config.words()), config, SEED, BLUEPRINT, &mut medium)
                .unwrap();
        let server =
            &mut Server::new(arena, &self.sizes, world, BlockPos::new(16, YARD_Y, 13).unwrap());
        if self.model.lockers.is_empty() {
            self.hand_out_goods(server);
        }
        if !self.dice.one_in(4) {
            self.medium.arm(
                Fault::PowerCut,
                After::Syncs(self.dice.below(40).into(), self.dice.below(12).into()),
            );
        }
        while goes_on() {
            self.stir(server);
            self.frame(server);
            if self.medium.is_off() {
                return false;
            }
        }
        self.medium.heal();
        self.calm_down(server);
        server.host.store(&mut server.world).unwrap();
        server.world.close().unwrap();
        true
    }

    fn hand_out_goods(&mut self, server: &mut Server<'_>) {
        self.run_until(server, "the players to join", |guests, _| {
            guests.iter().all(Guest::is_ready)
        });
        let stacks = GOODS.map(|(name, count)| ItemStack::new(goods(&BLUEPRINT, name), count));
        let seats = self.guests.iter().filter_map(|guest| guest.seat);
        self.model.lockers = seats
            .map(|seat| server.equip(seat, |it| it.slots_mut()[..4].copy_from_slice(&stacks)))
            .collect();
        server.world.commit().unwrap();
    }

    fn frame(&mut self, server: &mut Server<'_>) {
        for seat in self.guests.iter().filter_map(|guest| guest.seat) {
            server.host.set_game_data(seat, &self.game_data).unwrap();
        }
        step(server, &mut self.guests, FRAME_MS);
        server.events.clear();
        for (guest, player) in self.guests.iter_mut().zip(&mut self.players) {
            player.listen(guest, &mut self.model, &mut self.tally);
        }
    }

    fn run_until(
        &mut self,
        server: &mut Server<'_>,
        what: &str,
        is_done: impl Fn(&[Guest<'_>], &Server<'_>) -> bool,
    ) {
        for frame in 0..CALM_FRAMES {
            self.frame(server);
            if frame % 40 == 39 && is_done(&self.guests, server) {
                return;
            }
        }
        let all = self.guests.iter().map(|guest| (&guest.name, differences(server, guest)));
        panic!(
            "two calm minutes were not enough for {what}: {:#?}",
            Vec::from_iter(all.filter(|it| !it.1.is_empty()))
        );
    }

    /// Has the players, the network and the host's game do one frame's mischief.
    fn stir(&mut self, server: &mut Server<'_>) {
        for index in 0..self.guests.len() {
            let Self { dice, guests, players, model, tally, .. } = self;
            let (guest, player) = (&mut guests[index], &mut players[index]);
            player.walk(guest, FRAME_MS, dice);
            // A burst is more than the host allows.
            for _ in 0..if dice.one_in(200) { 20 } else { u32::from(dice.one_in(8)) } {
                player.act(guest, model, dice, tally);
            }
            if dice.one_in(150) {
                let wild = Weather {
                    loss: dice.below(40),
                    doubling: 20,
                    delay_ms: 0,
                    jitter_ms: dice.below(600),
                    straying: 20,
                };
                guest.set_weather(dice.pick(&[
                    Weather::CALM,
                    Weather::CALM,
                    Weather::BAD,
                    wild,
                    wild,
                    Weather::PARTED,
                ]));
                if dice.one_in(8) {
                    guest.up.weather = Weather::CALM;
                }
            }
            if let Some(seat) = guest.seat.take_if(|_| dice.one_in(1500)) {
                server.host.disconnect(seat, &mut server.world);
                tally.count("disconnects");
            }
            if let Some(world) = guest.world.as_mut().filter(|_| self.has_drift && dice.one_in(300))
            {
                let pos =
                    guest.client.survivor().block().offset(dice.around(8), -4, dice.around(8));
                if pos.is_ok_and(|pos| {
                    guest.client.is_known(pos.chunk())
                        && world.set_block(pos, Block::from_bits(13)).is_ok()
                }) {
                    tally.count("blocks that drifted");
                }
            }
            if dice.one_in(2000) && self.arena.words.len() >= self.sizes.guest_words() {
                player.forget(model);
                tally.count("clients that started again");
                let fresh = self.start_guest(index);
                let old = std::mem::replace(&mut self.guests[index], fresh);
                let guest = &mut self.guests[index];
                (guest.seat, guest.up, guest.down) = (old.seat, old.up, old.down);
            }
        }
        if self.dice.one_in(25) {
            self.edit_as_host(server);
        } else if self.dice.one_in(50) {
            let len = self.dice.below(GAME_DATA_BYTES as u32 + 1);
            self.game_data = (0..len).map(|_| self.dice.byte()).collect();
        }
    }

    /// Changes what lies south of the yard, where no player reaches. A refusal is as good as a change.
    fn edit_as_host(&mut self, server: &mut Server<'_>) {
        let (dice, world) = (&mut self.dice, &mut server.world);
        let column =
            ColumnPos::new(dice.below(YARD_LENGTH as u32) as i32, 22 + dice.below(14) as i32)
                .unwrap();
        let (pos, block) =
            (column.at(10 + dice.below(30) as u8), Block::from_bits(dice.pick(&[0, 0, 2, 13])));
        let result = match dice.below(8) {
            0 | 1 => world.fill(
                pos,
                pos.offset(dice.around(5), dice.around(8), dice.below(5) as i32).unwrap(),
                block,
            ),
            2 => world.set_chunk_data(
                pos.chunk(),
                dice.below(4) as u8,
                &Vec::from_iter((0..dice.below(300)).map(|_| dice.byte())),
            ),
            3 => (0..16).try_for_each(|dx| world.clear_feature(column.offset(dx, 0)?)),
            4 if pos.chunk().z() == 2 => world.reset_chunk(pos.chunk()),
            5 => (0..12).try_for_each(|dy| world.reset_block(pos.offset(0, dy, 0)?)),
            _ => (0..dice.below(30)).try_for_each(|_| {
                world.set_block(pos.offset(dice.around(1), dice.around(5), 0)?, block)
            }),
        };
        self.tally.add("changes of the host's own", result.is_ok().into());
    }

    fn calm_down(&mut self, server: &mut Server<'_>) {
        self.guests.iter_mut().for_each(|guest| guest.set_weather(Weather::CALM));
        // Stray packets may still come for so long.
        (0..9000 / FRAME_MS).for_each(|_| self.frame(server));
        self.run_until(server, "the clients to agree with the host", |guests, server| {
            guests
                .iter()
                .all(|guest| guest.client.pending() == 0 && differences(server, guest).is_empty())
        });
        self.guests.iter().for_each(|it| assert_eq!(it.client.game_data(), self.game_data));
        let mends = self.guests.iter().map(|guest| guest.client.traffic().mends).sum::<u32>();
        assert!(self.has_drift || mends == 0, "the clients drifted {mends} times by themselves");
        self.tally.add("mends", mends.into());
        self.tally.add(
            "packets sent again",
            self.guests.iter().map(|it| u64::from(it.client.traffic().resends)).sum(),
        );
        self.tally.add("views compared", self.guests.len() as u64);
    }

    /// Opens a copy of the save, and holds it to the model.
    fn check_save(&mut self) {
        let config = Config { edits: 1 << 15, ..Config::new(3) };
        let rules = LifeConfig { radius: 3, entities: 8192, ..LifeConfig::HANDHELD };
        let (mut words, mut more) =
            (vec![0; config.words()], vec![0; Life::words(&rules, &config)]);
        let mut medium = self.medium.fork(0);
        let mut world = World::open(&mut words, &config, BLUEPRINT, &mut medium).unwrap();
        let mut life = Life::new(&mut more, &rules, &mut world).unwrap();
        world.load_around(ColumnPos::new(YARD_LENGTH / 2, 16).unwrap()).unwrap();
        while !life.is_settled(&world) {
            life.update(&mut world, &mut [], &mut Budget::new(1 << 20));
        }
        self.model.check(&mut world, &life);
        self.tally.count("saves in which every item was counted");
    }
}
