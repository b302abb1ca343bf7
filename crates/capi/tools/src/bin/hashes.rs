//! Prints the hashes of `tests/hashes.c`, worked out through the Rust API.

use anyhow::{Context, Result};
use terrella::blueprint::presets;
use terrella::chunk::Chunk;
use terrella::hash::Key;
use terrella::item::ItemStack;
use terrella::medium::Sram;
use terrella::mesh::{Mesher, Options};
use terrella::noise::{Basis, Fbm, Frequency, Simplex3, Warp, Worley};
use terrella::terrain::{Cache, Generator};
use terrella::{Block, Budget, ChunkPos, ColumnPos, Config, Seed, WORLD_LIMIT, World};

const FAR: i32 = WORLD_LIMIT - 160;

/// FNV-1a over whole words.
fn report(name: &str, words: impl IntoIterator<Item = u32>) {
    let hash = words
        .into_iter()
        .fold(0x811c_9dc5, |hash: u32, word| (hash ^ word).wrapping_mul(0x0100_0193));
    println!("{name} {hash:08x}");
}

fn noise(seed: Seed) {
    let (key, frequency) = (Key::new(seed, 1), Frequency::ratio(1, 50));
    let mut words = vec![key.hash2(-1, FAR), key.hash3(-1, 2, FAR)];
    let mut add = |fill: &dyn Fn(&mut [i16])| {
        let mut samples = [0; 128];
        fill(&mut samples);
        words.extend(samples.map(|sample| sample as u32));
    };
    for basis in [Basis::Value, Basis::Simplex, Basis::Worley] {
        add(&|out| Fbm::new(key, basis, frequency, 4).fill(-8, FAR, 16, out));
    }
    let ridged = Fbm::new(key, Basis::Simplex, frequency, 4).ridged();
    add(&|out| Warp::new(key, frequency, 4, 30).fill(&ridged, -8, FAR, 16, out));
    add(&|out| Simplex3::new(key, frequency, 4).ridged().fill(-8, 5, FAR, 16, out));
    let cell = Worley::new(key, frequency).sample(-8, FAR);
    words.extend([cell.id, cell.nearest as u32, cell.second as u32]);
    report("noise", words);
}

fn terrain(seed: Seed) -> Result<()> {
    for preset in presets::ALL {
        let mut workspace = vec![0; Cache::Small.words()];
        let mut generator = Generator::new(seed, preset.blueprint(), &mut workspace)?;
        let mut blocks = vec![Block::AIR; preset.blueprint().height().chunk_blocks()];
        let (mut chunk, mut words) = (Chunk::EMPTY, Vec::new());
        for pos in [ChunkPos::new(-1, 0)?, ChunkPos::new(FAR / 16, -FAR / 16)?] {
            generator.generate(pos, &mut chunk);
            for it in chunk.columns() {
                let bytes =
                    [it.height(), it.water().unwrap_or(0), it.terrain() as u8, it.biome().0];
                words.push(u32::from_le_bytes(bytes));
            }
            generator.blocks().fill_chunk(&chunk, &|_| false, &mut blocks);
            words.extend(blocks.iter().map(|block| u32::from(block.bits())));
        }
        report(preset.name(), words);
    }
    Ok(())
}

/// Walks east from the spawn, digging and building, and gives the last place.
fn play(world: &mut World<'_>) -> Result<ColumnPos> {
    let (mut player, mut bag) = (world.spawn()?, [ItemStack::EMPTY; 8]);
    let log = world.block_id("log").context("the preset has logs")?;
    for step in 0..40 {
        player = player.offset(1, 0)?;
        world.tick(player, 16, &mut Budget::default())?;
        while !world.is_loaded() || world.is_saving() {
            world.tick(player, 0, &mut Budget::default())?;
        }
        let ground = world.tile(player).context("the player's chunk is resident")?.height;
        world.set_block(player.at(ground - 1), log.into())?;
        if step % 2 == 0 {
            world.dig(player.at(ground - 1), 1, &mut bag)?;
        }
        world.set_record(0, &[step])?;
        if step % 16 == 0 {
            world.request_commit();
        }
    }
    Ok(player)
}

fn session(seed: Seed) -> Result<()> {
    let (config, blueprint) = (Config::new(1), presets::CONTINENT.blueprint());
    let (mut memory, mut chip) = (vec![0; config.words()], vec![0xFF; 32 * 1024]);
    let mut medium = Sram::new(&mut chip);
    let mut world = World::create(&mut memory, &config, seed, blueprint, &mut medium)?;
    let player = play(&mut world)?;
    world.close()?;
    report("save", chip.iter().map(|&byte| byte.into()));

    let mut medium = Sram::new(&mut chip);
    let mut world = World::open(&mut memory, &config, blueprint, &mut medium)?;
    world.load_around(player)?;
    let mut words = Vec::new();
    for dx in -15..=0 {
        let tile = world.tile(player.offset(dx, 0)?).context("the walk's end is resident")?;
        words.extend([u32::from(tile.top.bits()), tile.height.into(), tile.edited.into()]);
    }
    let mut bag = [ItemStack::EMPTY; 8];
    world.inventory(1, &mut bag);
    words.extend([bag[0].count(), world.record(0).context("it was set")?[0]].map(u32::from));
    report("reopened", words);

    // Batches order their quads by the buffer's size, so this hash is a sum.
    let mut workspace = vec![0; Mesher::workspace_words(world.height())];
    let (mut mesher, mut sum) = (Mesher::new(&blueprint, &mut workspace)?, 0_u32);
    let options = Options { occlusion: true, ..Options::DEFAULT };
    mesher.mesh(options, &mut world.surroundings(player.chunk()), |quad| {
        for vertex in quad.vertices() {
            let [x, y, z] = vertex.position.map(i32::from);
            let salt = u32::from(quad.block().bits()) << 8
                | (quad.face() as u32) << 4
                | u32::from(vertex.occlusion) << 1
                | u32::from(quad.is_water());
            sum = sum.wrapping_add(Key::new(Seed(0), salt).hash3(x, y, z));
        }
    });
    report("mesh", [sum]);
    Ok(())
}

fn main() -> Result<()> {
    let seed = Seed::from_text("hello world")?;
    report("seed", [seed.0 as u32, (seed.0 >> 32) as u32]);
    noise(seed);
    terrain(seed)?;
    session(seed)
}
