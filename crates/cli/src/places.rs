//! `terrella places`.

use crate::area::{Area, AreaArgs};
use crate::output;
use crate::world::{World, WorldArgs};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use terrella::{ColumnPos, chunk::Chunk};
use terrella_host::input::csv_text;

const DEFAULT_SIZE: [u32; 2] = [2_048; 2];
const MAX_SIDE_BLOCKS: u32 = 65_536;
/// Each core takes squares of so many blocks.
const SQUARE_BLOCKS: usize = 4_096;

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

/// A place, as a list or a map gives it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed {
    pub z: i32,
    pub x: i32,
    pub y: u8,
    pub kind: String,
    pub name: String,
}

/// The places of an area, from north to south.
pub fn list(world: &World, area: Area) -> Result<Vec<Listed>> {
    let starts = |first: i32, last: i32| (first..=last).step_by(SQUARE_BLOCKS);
    let squares = starts(area.first.z(), area.last.z())
        .flat_map(|z| starts(area.first.x(), area.last.x()).map(move |x| [x, z]));
    let squares = Vec::from_iter(squares).into_par_iter().map(|[x, z]| {
        let end = |at: i32, last: i32| last.min(at + SQUARE_BLOCKS as i32 - 1);
        let corners =
            [ColumnPos::new(x, z)?, ColumnPos::new(end(x, area.last.x()), end(z, area.last.z()))?];
        world.with_generator(|generator| {
            let (blocks, mut found) = (*generator.blocks(), Vec::new());
            generator.each_place(corners, &mut { Chunk::EMPTY }, &mut |place, y| {
                let (kind, name) = (
                    place.kind_name(&world.blueprint).into(),
                    blocks.place_name(&place).as_str().into(),
                );
                found.push(Listed { x: place.pos.x(), y, z: place.pos.z(), kind, name });
            });
            found
        })
    });
    let mut all = Vec::from_iter(squares.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    all.sort();
    Ok(all)
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.world.load()?;
        let area = self.area.resolve(DEFAULT_SIZE, || loaded.spawn())?;
        ensure!(
            area.width().max(area.depth()) <= MAX_SIDE_BLOCKS,
            "places are listed for at most {MAX_SIDE_BLOCKS} blocks on a side"
        );
        let spinner = output::spinner();
        let places = list(&loaded.world(None, 0)?, area)?;
        drop(spinner);
        let row = |Listed { x, y, z, kind, name }: Listed| {
            format!("\n{x},{y},{z},{},{}", csv_text(&kind), csv_text(&name))
        };
        output::print(format_args!(
            "x,y,z,kind,name{}",
            String::from_iter(places.into_iter().map(row))
        ))
    }
}
