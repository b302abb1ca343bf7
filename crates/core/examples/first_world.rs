//! Opens a world, walks east, builds a tower, and finds it again after the power was off.

use terrella::{Budget, Config, Seed, World, blueprint::presets, medium::Sram};

const CONFIG: Config = Config::new(4);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = vec![0; CONFIG.words()];
    let mut cartridge = vec![0; 32 * 1024];
    let mut sram = Sram::new(&mut cartridge);
    let (seed, blueprint) = (Seed::from_text("hello world")?, presets::PLANET.blueprint());

    let mut world = World::open_or_create(&mut memory, &CONFIG, seed, blueprint, &mut sram)?;
    let start = world.spawn()?;
    world.load_around(start)?;
    let mut player = start;
    for frame in 0..=600 {
        player = start.offset(frame / 12, 0)?;
        world.tick(player, 16, &mut Budget::default())?;
    }

    let log = world.block_id("log").ok_or("every preset has logs")?;
    let ground = world.tile(player).ok_or("the player has outrun the world")?.height;
    for y in ground..ground + 3 {
        world.set_block(player.at(y), log.into())?;
    }
    world.set_record(0, b"whatever the game wants saved with it")?;
    world.close()?;

    let mut world = World::open(&mut memory, &CONFIG, blueprint, &mut sram)?;
    world.load_around(player)?;
    assert_eq!(world.block(player.at(ground + 2)), Some(log.into()));
    println!("The tower at {player} is still there.");
    Ok(())
}
