//! Sessions in a living world. Its rules keep some counts the same whatever happens, so after any power cut
//! the save must hold exactly what the survivors began with.

mod census;
mod day;
mod meadow;
mod oracle;

pub use meadow::{FLOOR, block, item, meadow, plain};
pub use oracle::assert_settled;

use crate::media::{FaultyMedium, Hardware};
use crate::{Dice, Tally};
use census::Census;
use day::{Day, LOCKERS, TIMERS};
use terrella::life::{Life, LifeConfig, Survivor};
use terrella::terrain::{Cache, Generator};
use terrella::{
    Budget, ChunkPos, ColumnPos, Config, Dimension, DimensionId, OpenError, Opening, Seed, World,
};

/// A medium, and the game that plays on it.
struct Camp {
    seed: Seed,
    medium: FaultyMedium,
    config: Config,
    life: LifeConfig,
    tick_units: u32,
    tally: Tally,
    /// The last number that a creature was tagged with.
    tag: u32,
}

/// Plays a session that the dice choose, for as long as `goes_on` and the dice last.
pub fn simulate(mut dice: Dice, mut goes_on: impl FnMut() -> bool) -> Tally {
    let mut camp = Camp::roll(&mut dice);
    let mut is_over = false;
    while !is_over {
        camp.switch_on(|day| {
            while day.is_on() {
                is_over = dice.is_spent() || !goes_on();
                if is_over || !day.act(&mut dice) {
                    break;
                }
            }
        });
    }
    camp.switch_on(|_| {});
    camp.inspect();
    camp.tally
}

impl Camp {
    fn roll(dice: &mut Dice) -> Self {
        let blueprint = meadow::ledgered();
        let bank_bytes =
            blueprint.definition().len() as u32 + dice.pick(&[1_200, 2_000, 6_000, 6_000]);
        let hardware = match dice.below(4) {
            0 => Hardware::File,
            1 => Hardware::Nor {
                bytes: 2 * bank_bytes.next_multiple_of(1024),
                sector_bytes: 1024,
                write_bytes: 4,
            },
            _ => Hardware::Sram(2 * bank_bytes.next_multiple_of(4)),
        };
        let config = Config {
            edits: dice.pick(&[150, 400, 2_000, 2_000]),
            edited_chunks: dice.pick(&[14, 40, 40]),
            derived: dice.pick(&[40, 2_000]),
            generator_bytes: 8 * Generator::workspace_words(&blueprint, Cache::Small) as u32,
            update_bytes: 2_000,
            autosave_ms: dice.pick(&[300, 120_000]),
            unload_delay_ms: dice.pick(&[0, 5_000]),
            viewers: 2,
            chunks: 10,
            ..Config::new(1)
        };
        let entities = dice.pick(&[4, 16, 64]);
        let life = LifeConfig {
            entities,
            wild: entities / 2,
            radius: dice.pick(&[0, 1, 1]),
            ..LifeConfig::HANDHELD
        };
        let (seed, tick_units) =
            (Seed(dice.around(1 << 30).into()), dice.pick(&[200, 2_000, 20_000]));
        let medium = FaultyMedium::new(hardware, seed.0 as u64);
        Self { seed, medium, config, life, tick_units, tally: Tally::default(), tag: 0 }
    }

    fn open<T>(
        &self,
        medium: &FaultyMedium,
        config: &Config,
        play: impl FnOnce(&mut World) -> T,
    ) -> Result<T, OpenError> {
        let (memory, medium) = (&mut vec![0; config.words()], &mut medium.clone());
        let beyond = &mut [Dimension::new(terrella::blueprint::presets::CLASSIC.blueprint())];
        let opening = Opening::new(config, meadow::ledgered()).dimensions(beyond);
        Ok(play(&mut opening.open_or_create(memory, self.seed, medium)?))
    }

    /// One spell with the power on. It begins with counting what the save holds.
    fn switch_on(&mut self, play: impl FnOnce(&mut Day)) {
        let (mut tally, mut tag) = (std::mem::take(&mut self.tally), self.tag);
        let played = self.open(&self.medium, &self.config, |world| {
            let load = |locker| Survivor::load(world, locker, 18).expect("nothing has failed yet");
            let saved = LOCKERS.map(load);
            if saved.iter().any(Option::is_some) {
                let mut census = Census::of_save(&self.medium);
                saved.iter().flatten().for_each(|survivor| census.add_stacks(survivor.slots()));
                census.assert_whole(LOCKERS.len() as i64);
                let [set, rung] = day::timer_counts(world.record(TIMERS));
                assert_eq!(census.timers + u32::from(rung), set.into(), "the timers");
                tally.count("saves counted");
            }
            let memory = &mut vec![0xA5A5_A5A5; Life::words(&self.life, &self.config)];
            let life = Life::new(memory, &self.life, world).expect("the memory was sized for it");
            play(&mut Day::begin(
                world,
                life,
                saved,
                (&self.medium, self.tick_units),
                &mut tally,
                &mut tag,
            ));
        });
        played.expect("the save opens");
        tally.count(if self.medium.is_off() { Tally::POWER_CUTS } else { "other restarts" });
        (self.tally, self.tag) = (tally, tag);
        self.medium.restart();
    }

    /// Lets a copy of the save settle with memory to spare, and compares its liquids with a plain flood.
    fn inspect(&mut self) {
        let config = Config {
            derived: 1 << 14,
            edits: 1 << 13,
            generator_bytes: self.config.generator_bytes,
            ..Config::new(3)
        };
        let life = LifeConfig { flow: 1 << 14, ..LifeConfig::HANDHELD };
        let flowing = self.open(&self.medium.fork(0), &config, |world| {
            let memory = &mut vec![0; Life::words(&life, &config)];
            let mut life = Life::new(memory, &life, world).expect("the memory was sized for it");
            world.enter(DimensionId::FIRST, ColumnPos::ORIGIN).expect("every world has it");
            world.load_around(ColumnPos::ORIGIN).expect("the medium is sound");
            while !life.is_settled(world) {
                life.update(world, &mut [], &mut Budget::new(self.tick_units));
            }
            // Without ample room, stone stays derived and wool may have to wait.
            let has_room = world.counters().room_bytes > Some(2_500);
            let chunks = [(0, 0), (-1, 0), (0, -1), (-1, -1)]
                .map(|(x, z)| ChunkPos::new(x, z).expect("it is near the origin"));
            chunks
                .into_iter()
                .filter(|_| has_room)
                .map(|chunk| assert_settled(world, chunk) as u64)
                .sum()
        });
        self.tally.add("flowing blocks compared", flowing.expect("the save opens"));
    }
}
