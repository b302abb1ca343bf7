//! Edits in a world that holds many already.

use crate::{Work, work::cpu_time};
use terrella::{Block, BlockPos, ColumnPos, Config, Seed, blueprint::presets, hash::Key};
use terrella_host::owned::OwnedWorld;

/// Its 33 × 33 chunks have room for the limit in the eight highest layers.
const CONFIG: Config = Config::desktop(16);
const SIDE: u32 = 33 * 16;
const EDITS: u32 = 10_000;

pub const NEARLY_EMPTY: u32 = 10_000;
/// The timed edits bring this to within a thousand of the limit.
pub const NEARLY_FULL: u32 = CONFIG.edits - EDITS - 1000;

fn place(column: u32, y: u32) -> BlockPos {
    let [x, z] = [column % SIDE, column / SIDE].map(|at| at as i32 - 16 * 16);
    BlockPos::new(x, y as i32, z).unwrap()
}

/// Places blocks all over the view of a world that has `held` edits. Taking them away is not timed.
pub fn scattered(held: u32) -> Work {
    let builder = OwnedWorld::builder(CONFIG).blueprint(presets::CLASSIC.blueprint());
    let mut world = builder.unsaved(Seed(1)).unwrap();
    let [log, brick, sand] =
        ["log", "brick", "sand"].map(|name| Block::new(world.palette().block_id(name).unwrap()));
    world.write(|world| {
        world.load_around(ColumnPos::ORIGIN).unwrap();
        let mut index = 0;
        while world.counters().edits < held {
            let (column, layer) = (index % (SIDE * SIDE), index / (SIDE * SIDE));
            world.set_block(place(column, 63 - layer), [log, brick][layer as usize % 2]).unwrap();
            index += 1;
        }
    });
    let columns =
        (0..EDITS as i32).map(|index| Key::new(Seed(1), 0).hash2(index, 0) % (SIDE * SIDE));
    let places: Vec<_> = columns.map(|column| place(column, 54)).collect();
    Work::self_timed(places.len(), move || {
        world.write(|world| {
            let time =
                cpu_time(|| places.iter().for_each(|&at| world.set_block(at, sand).unwrap()));
            places.iter().for_each(|&at| world.reset_block(at).unwrap());
            time
        })
    })
}
