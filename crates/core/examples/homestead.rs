//! Writes a save for the Game Boy Advance game: a farm with crops, running water and 16 creatures.
//!
//! `cargo run --example homestead -- terrella.sav`

use terrella::item::ItemStack;
use terrella::life::{Life, LifeConfig, Locker, Survivor};
use terrella::{Block, Budget, Config, Seed, World, blueprint::presets, medium::Sram};

const CONFIG: Config = Config { derived: 1_024, saved_chunks: 640, ..Config::new(2) };
/// As in the game.
const LOCKER: Locker = Locker::Records { bag: 1, state: 3 };
const BAG: [(&str, u8); 6] =
    [("seeds", 16), ("water_bucket", 1), ("sword", 1), ("shovel", 1), ("planks", 32), ("roast", 8)];
/// The player starts in the middle. `w` is wheat, `~` a spring, `#` a fence, and a capital a creature.
const PLAN: [&str; 11] = [
    "#################",
    "#.S.S..V..wwwww.#",
    "#.........wwwww.#",
    "#.S.S..V..wwwww.#",
    "#.........wwwww.#",
    "#.D.D...........#",
    "#...........V.V.#",
    "#.D.D...........#",
    "#..........S..S.#",
    "#~..Z..........Z#",
    "#################",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: homestead FILE")?;
    let (mut chip, mut memory) = (vec![0xFF; 32 * 1024], vec![0; CONFIG.words()]);
    let (medium, planet) = (&mut Sram::new(&mut chip[..]), presets::PLANET.blueprint());
    let mut world = World::create(&mut memory, &CONFIG, Seed::from_text("hello")?, planet, medium)?;
    let mut life_memory = vec![0; Life::words(&LifeConfig::HANDHELD, &CONFIG)];
    let mut life = Life::new(&mut life_memory, &LifeConfig::HANDHELD, &mut world)?;
    let block = |name| planet.block_id(name).map(Block::new).ok_or("no such block");
    let item = |name| planet.item_id(name).ok_or("no such item");

    let start = world.spawn()?;
    world.load_around(start)?;
    let home = start.at(world.tile(start).ok_or("the start is not loaded")?.floor);
    for (dz, row) in (-5..).zip(PLAN) {
        for (dx, sign) in (-8..).zip(row.chars()) {
            let pos = home.offset(dx, 0, dz)?;
            let height = world.tile(pos.column()).ok_or("the farm is not loaded")?.height;
            world.clear_feature(pos.column())?;
            world.fill(pos, pos.column().at(height.max(pos.y())), Block::AIR)?;
            world.set_block(pos.offset(0, -1, 0)?, block("grass")?)?;
            match sign {
                '#' => world.set_block(pos, block("fence")?)?,
                'w' => world.set_block(pos, block("wheat_sprout")?)?,
                '~' => world.set_block(pos, block("water")?)?,
                'S' => _ = life.spawn(&mut world, pos, item("sheep")?)?,
                'D' => _ = life.spawn(&mut world, pos, item("deer")?)?,
                'V' => _ = life.spawn(&mut world, pos, item("villager")?)?,
                'Z' => _ = life.spawn(&mut world, pos, item("zombie")?)?,
                _ => {}
            }
        }
    }

    let mut farmer = Survivor::new(&world, LOCKER, 27, home);
    for (slot, (name, count)) in farmer.slots_mut().iter_mut().zip(BAG) {
        *slot = ItemStack::new(item(name)?, count);
    }
    farmer.store(&mut world)?;
    // The rules note when the wheat was sown. Then nearly two minutes pass, so it is soon ripe.
    life.update(&mut world, &mut [], &mut { Budget::UNLIMITED });
    world.update(118_000, &mut { Budget::UNLIMITED })?;
    world.close()?;
    Ok(std::fs::write(path, chip)?)
}
