//! A second of a living world with many creatures.

use crate::Work;
use terrella::life::{Life, LifeConfig, Locker, Survivor};
use terrella::{Budget, ColumnPos, Config, Seed, World, blueprint::presets, hash::Key};

const CONFIG: Config = Config::desktop(8);
const SIZES: LifeConfig = LifeConfig { wild: 0, radius: u8::MAX, ..LifeConfig::DESKTOP };
/// They begin within so many blocks of the survivor, and the world reaches twice as far.
const REACH: u32 = 64;
const FRAMES: usize = 60;

/// Frames among so many saved creatures, of which one in ten is hostile.
pub fn wandering(count: i32) -> Work {
    let (memory, planet) = (vec![0; CONFIG.words()].leak(), presets::PLANET.blueprint());
    let mut world = World::new(memory, &CONFIG, Seed(1), planet).unwrap();
    let mut life =
        Life::new(vec![0; Life::words(&SIZES, &CONFIG)].leak(), &SIZES, &mut world).unwrap();
    let middle = world.spawn().unwrap();
    world.load_around(middle).unwrap();
    let floor = |world: &World, column: ColumnPos| column.at(world.tile(column).unwrap().floor);
    for index in 0..count {
        let [dx, dz] = [0, 1].map(|axis| {
            (Key::new(Seed(1), 0).hash2(index, axis) % (2 * REACH)) as i32 - REACH as i32
        });
        let pos = floor(&world, middle.offset(dx, dz).unwrap());
        let kind = planet.item_id(if index % 10 == 0 { "zombie" } else { "sheep" }).unwrap();
        life.spawn(&mut world, pos, kind).unwrap();
    }
    let mut survivors =
        [Survivor::new(&world, Locker::Records { bag: 0, state: 1 }, 36, floor(&world, middle))];
    Work::self_timed(FRAMES, move || {
        crate::work::cpu_time(|| {
            for _ in 0..FRAMES {
                survivors[0].vitals.health = survivors[0].vitals.full;
                world.tick(middle, 16, &mut { Budget::UNLIMITED }).unwrap();
                life.update(&mut world, &mut survivors, &mut { Budget::UNLIMITED });
            }
            assert_eq!(life.entity_count(), count as usize);
        })
    })
}
