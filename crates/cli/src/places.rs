//! `terrella places`.

use crate::{area::AreaArgs, output, progress, world::WorldArgs};
use anyhow::{Result, ensure};
use terrella_export::places::{Listed, list};
use terrella_host::input::csv_text;

const DEFAULT_SIZE: [u32; 2] = [2_048; 2];
const MAX_SIDE_BLOCKS: u32 = 65_536;

/// List the towns, dungeons, structures, rivers, ranges and seas of an area, as CSV
#[derive(clap::Args)]
#[command(after_help = "\
Prints x,y,z,kind,name. The kind is town, dungeon, river, range, sea or a structure's name. One stands
at x,y,z in a town's centre, in a building's door, or where the label of anything else goes.

Examples:
  terrella places --seed 7 --preset planet
  terrella places --seed 7 --blueprint island --origin -500,-500 --size 1000x1000")]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    area: AreaArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.world.load()?;
        let area = self.area.resolve(DEFAULT_SIZE, || loaded.spawn())?;
        ensure!(
            area.width().max(area.depth()) <= MAX_SIDE_BLOCKS,
            "places are listed for at most {MAX_SIDE_BLOCKS} blocks on a side"
        );
        let spinner = progress::spinner();
        let places = list(&loaded.world(None, 0)?, area)?;
        drop(spinner);
        let row = |Listed { x, y, z, kind, name, .. }: Listed| {
            format!("\n{x},{y},{z},{},{}", csv_text(&kind), csv_text(&name))
        };
        output::print(format_args!(
            "x,y,z,kind,name{}",
            String::from_iter(places.into_iter().map(row))
        ))
    }
}
