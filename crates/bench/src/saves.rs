//! The bytes that an edited chunk takes.

use terrella::{
    Block, Config, LocalColumn, Seed, World, blueprint::presets, hash::Key, medium::Sram,
};

const EDITS: usize = 100;
const SEEDS: i64 = 32;

/// For the chunk at the spawn of each seed, on average: all that its commit writes, and the size
/// of its blocks under zstd at level 3.
pub fn scattered_edits() -> anyhow::Result<[f64; 2]> {
    let config = Config::new(0);
    let (mut memory, mut totals) = (vec![0; config.words()], [0.0; 2]);
    for seed in (0..SEEDS).map(Seed) {
        let mut chip = vec![0; 32 * 1024];
        let (mut sram, blueprint) = (Sram::new(&mut chip), presets::CONTINENT.blueprint());
        let mut world = World::create(&mut memory, &config, seed, blueprint, &mut sram)?;
        let spawn = world.spawn()?;
        world.load_around(spawn)?;
        world.commit()?;
        let written_before = world.counters().written_bytes;

        let kinds =
            ["air", "stone", "log", "sand"].map(|name| world.block_id(name).unwrap().into());
        let (key, mut edited) = (Key::new(seed, 0), Vec::new());
        for [column, y, kind, _] in (0..).map(|index| key.hash2(index, 0).to_le_bytes()) {
            let column = spawn.chunk().column(LocalColumn::from_index(column))?;
            let at = column.at((usize::from(y) % world.height().blocks()) as u8);
            let block = kinds[usize::from(kind) % kinds.len()];
            if world.block(at) != Some(block) && !edited.contains(&at) {
                world.set_block(at, block)?;
                edited.push(at);
            }
            if edited.len() == EDITS {
                break;
            }
        }
        world.commit()?;
        totals[0] += (world.counters().written_bytes - written_before) as f64;

        let mut blocks = vec![Block::AIR; world.height().chunk_blocks()];
        world.chunk(spawn.chunk()).unwrap().fill(&mut blocks);
        // A byte a block is enough for these, and packs better than two.
        let bytes: Vec<u8> = blocks.iter().map(|block| block.bits() as u8).collect();
        totals[1] += zstd::bulk::compress(&bytes, 3)?.len() as f64;
    }
    Ok(totals.map(|total| total / SEEDS as f64))
}
