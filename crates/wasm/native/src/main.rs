//! `terrella-native PRESET SEED RADIUS` loads the chunks around the spawn point of a new world, as the
//! benchmark does in a browser, and prints the milliseconds of CPU time that this takes.

use anyhow::{Context, Result, bail};
use cpu_time::ThreadTime;
use terrella::{Config, World, blueprint::presets};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [preset, seed, radius] = arguments.as_slice() else {
        bail!("usage: terrella-native PRESET SEED RADIUS");
    };
    let blueprint = presets::by_name(preset).context("there is no such preset")?.blueprint();
    let config = Config::desktop(radius.parse()?);
    // Not zeros, so that the system maps the pages now, and not while the clock runs.
    let mut memory = vec![1; config.words()];
    let mut world = World::new(&mut memory, &config, seed.parse()?, blueprint)?;
    let spawn = world.spawn()?;
    let start = ThreadTime::now();
    world.load_around(spawn)?;
    println!("{}", start.elapsed().as_secs_f64() * 1000.0);
    Ok(())
}
