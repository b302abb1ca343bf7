//! `terrella locate`, and `terrella find`, which does the same over many seeds.

use crate::{
    area::parse_column,
    blueprint::BlueprintArgs,
    output::{self, Output},
    progress::{self, Progress},
    world::WorldArgs,
};
use anyhow::{Context, Result, bail, ensure};
use std::{io::Write, ops::Range};
use terrella::{ColumnPos, blueprint::Blueprint};
use terrella_export::search::{self, Reach, SeedMatch, Wish};
use terrella_host::input::csv_text;

/// Print X,Z of the nearest place of a kind
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  terrella locate --seed 7 spawn
  terrella locate --seed 7 taiga --near -4000,250
  terrella locate --save game.sav town")]
pub struct Args {
    /// spawn, town, dungeon, landmark, river, or the name of a biome, pin or structure
    what: String,
    /// The column to search from
    #[arg(long, value_name = "X,Z", default_value = "0,0", allow_hyphen_values = true, value_parser = parse_column)]
    near: ColumnPos,
    /// Give up this many blocks away [default: 4096, or 32768 on a planet; 16384 for spawn]
    #[arg(long, value_name = "BLOCKS", value_parser = parse_blocks)]
    within: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
}

fn parse_blocks(text: &str) -> Result<u32> {
    let [plain, planet] = [Reach::PLAIN, Reach::PLANET].map(|reach| reach.most_blocks);
    let blocks = text.trim().parse().ok().filter(|blocks| *blocks <= planet);
    blocks.with_context(|| {
        format!("expected a distance from 0 to {plain} blocks, or {planet} on a planet")
    })
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { what, near, within, world } = self;
        let mut loaded = world.load()?;
        let world = loaded.world(None, 0)?;
        let wish = Wish::new(world.blueprint(), &what, within)?;
        let within = wish.within_blocks();
        let spinner = progress::spinner();
        let found = world.with_generator(|generator| wish.find(generator, near));
        drop(spinner);
        output::print(
            found.with_context(|| {
                format!("{what} was not found within {within} blocks of {near}")
            })?,
        )
    }
}

/// Search for seeds that have certain places near the spawn point
#[derive(clap::Args)]
#[command(after_help = "\
Prints CSV: the seed, its spawn point, and the blocks from there to each place.

Examples:
  terrella find --has town:150 --has river:40
  terrella find --preset classic --has desert,jungle,snow --within 300 --count 3")]
pub struct FindArgs {
    /// town, dungeon, landmark, river, a biome or a structure, with an optional distance of its own; may be repeated
    #[arg(long, value_name = "WHAT[:BLOCKS]", required = true, value_delimiter = ',')]
    has: Vec<String>,
    /// The distance for places that have none of their own
    #[arg(long, value_name = "BLOCKS", default_value_t = 256, value_parser = parse_blocks)]
    within: u32,
    /// The seeds to try, from A up to but not including B
    #[arg(long, value_name = "A..B", default_value = "0..10000", allow_hyphen_values = true, value_parser = parse_seeds)]
    seeds: Range<i64>,
    /// Stop after this many seeds are found
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    blueprint: BlueprintArgs,
}

fn parse_seeds(text: &str) -> Result<Range<i64>> {
    let (first, end) = text.split_once("..").context("expected a range such as 0..1000")?;
    let seeds = first.trim().parse()?..end.trim().parse()?;
    ensure!(!seeds.is_empty(), "the range holds no seed");
    Ok(seeds)
}

impl FindArgs {
    pub fn run(self) -> Result<()> {
        let bytes = self.blueprint.load()?;
        let blueprint = Blueprint::parse(&bytes)?;
        let wishes = self.has.iter().map(|text| self.wish(blueprint, text));
        let (names, wishes): (Vec<_>, Vec<_>) = wishes.collect::<Result<_>>()?;
        let names = Vec::from_iter(names.into_iter().map(csv_text));
        let mut header = Some(format!("seed,x,z,{}\n", names.join(",")));

        let (progress, mut out) = (Progress::new(), Output::open(None)?);
        let print = |SeedMatch { seed, spawn, distances, .. }| {
            let distances = String::from_iter(distances.iter().map(|blocks| format!(",{blocks}")));
            writeln!(out, "{}{seed},{spawn}{distances}", header.take().unwrap_or_default())?;
            progress.suspend(|| out.flush())
        };
        let (seeds, count) = (self.seeds.clone(), self.count as usize);
        let found = search::find_seeds(blueprint, &wishes, seeds, count, &progress, print)?;
        if found == 0 {
            bail!(
                "no seed in {:?} has all of that; allow more blocks or other --seeds",
                self.seeds
            );
        }
        Ok(())
    }

    /// A wish with its name.
    fn wish<'a>(&self, blueprint: Blueprint, text: &'a str) -> Result<(&'a str, Wish)> {
        let (name, within_blocks) = match text.rsplit_once(':') {
            Some((name, blocks)) => {
                (name, parse_blocks(blocks).with_context(|| format!("--has {text}"))?)
            }
            None => (text, self.within),
        };
        Ok((name.trim(), Wish::new(blueprint, name, Some(within_blocks))?))
    }
}
