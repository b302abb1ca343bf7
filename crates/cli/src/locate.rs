//! `terrella locate`, and `terrella find`, which does the same over many seeds.

use crate::{
    area::parse_column,
    blueprint::BlueprintArgs,
    output,
    search::{DEFAULT_WITHIN_BLOCKS, nearest, spawn},
    world::{WorldArgs, with_generator},
};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::ops::Range;
use terrella::{
    BiomeId, ColumnPos, Seed,
    blueprint::{Blueprint, Placement},
    terrain::{Generator, Target},
};
use terrella_host::input::{Names, csv_text};

const MAX_WITHIN_BLOCKS: u32 = 16_384;
/// A planet's climates lie far apart, and its searches leap.
const PLANET_WITHIN_BLOCKS: u32 = 32_768;
const MAX_PLANET_WITHIN_BLOCKS: u32 = 65_536;
const PLACES: [(&str, Target); 5] = [
    ("spawn", Target::Spawn),
    ("town", Target::Town),
    ("dungeon", Target::Dungeon),
    ("landmark", Target::Landmark),
    ("river", Target::River),
];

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
    /// Give up this many blocks away [default: 4096, or 32768 on a planet]
    #[arg(long, value_name = "BLOCKS", value_parser = parse_blocks)]
    within: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
}

fn parse_blocks(text: &str) -> Result<u32> {
    let blocks = text.trim().parse().ok().filter(|blocks| *blocks <= MAX_PLANET_WITHIN_BLOCKS);
    blocks.with_context(|| format!("expected a distance from 0 to {MAX_WITHIN_BLOCKS} blocks, or {MAX_PLANET_WITHIN_BLOCKS} on a planet"))
}

/// Refuses a distance that would take too long in this kind of world.
fn in_reach(blueprint: Blueprint, blocks: u32) -> Result<u32> {
    ensure!(
        blocks <= MAX_WITHIN_BLOCKS || blueprint.is_planet(),
        "expected a distance from 0 to {MAX_WITHIN_BLOCKS} blocks; only a planet is searched farther"
    );
    Ok(blocks)
}

/// Something to look for.
#[derive(Clone, Copy)]
enum Goal {
    Generated(Target),
    Pin(ColumnPos),
}

impl Goal {
    fn named(blueprint: Blueprint, name: &str) -> Result<Self> {
        let mut goals = PLACES.map(|(name, target)| (name, Self::Generated(target))).to_vec();
        for (row, biome) in (0..).zip(blueprint.biomes().iter()) {
            goals.push((biome.name, Self::Generated(Target::Biome(BiomeId(row)))));
        }
        for pin in blueprint.pins().iter() {
            goals.push((pin.name, Self::Pin(ColumnPos::new(pin.x, pin.z)?)));
        }
        let structures = (0..).zip(blueprint.places().structures().iter());
        for (row, structure) in structures.filter(|(_, it)| it.placement != Placement::Tree) {
            if goals.iter().all(|(name, _)| *name != structure.name) {
                goals.push((structure.name, Self::Generated(Target::Structure(row))));
            }
        }
        let names = Names::new("place or biome", goals.iter().map(|(name, _)| name));
        Ok(goals[names.find(name.trim())?].1)
    }

    fn find(self, generator: &mut Generator, near: ColumnPos, within: u32) -> Option<ColumnPos> {
        match self {
            Self::Generated(target) => nearest(generator, target, near, within),
            Self::Pin(at) => Some(at),
        }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { what, near, within, world } = self;
        let mut loaded = world.load()?;
        let world = loaded.world(None, 0)?;
        let goal = Goal::named(world.blueprint, &what)?;
        let default =
            if world.blueprint.is_planet() { PLANET_WITHIN_BLOCKS } else { DEFAULT_WITHIN_BLOCKS };
        let within = in_reach(world.blueprint, within.unwrap_or(default))?;
        let spinner = output::spinner();
        let found = world.with_generator(|generator| goal.find(generator, near, within))?;
        drop(spinner);
        output::print(
            found.with_context(|| format!("{what} is not within {within} blocks of {near}"))?,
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

struct Condition<'a> {
    name: &'a str,
    goal: Goal,
    within_blocks: u32,
}

impl FindArgs {
    pub fn run(self) -> Result<()> {
        let bytes = self.blueprint.load()?;
        let blueprint = Blueprint::parse(&bytes)?;
        let conditions = self.has.iter().map(|text| self.condition(blueprint, text));
        let conditions = conditions.collect::<Result<Vec<_>>>()?;
        let names = conditions.iter().map(|condition| csv_text(condition.name));
        let header = format!("seed,x,z,{}", names.collect::<Vec<_>>().join(","));

        let progress = output::progress(self.seeds.end.abs_diff(self.seeds.start));
        let (mut seeds, mut found) = (self.seeds.clone(), 0);
        while !seeds.is_empty() && found < self.count {
            // In batches, so that the first seeds are found whatever the number of cores.
            let batch: Vec<i64> = seeds.by_ref().take(16 * rayon::current_num_threads()).collect();
            let rows = batch.par_iter().map(|&seed| examine(Seed(seed), blueprint, &conditions));
            let rows = rows.collect::<Result<Vec<_>>>()?;
            for row in rows.into_iter().flatten().take((self.count - found) as usize) {
                let text = if found == 0 { format!("{header}\n{row}") } else { row };
                progress.suspend(|| output::print(text))?;
                found += 1;
            }
            progress.inc(batch.len() as u64);
        }
        if found == 0 {
            bail!(
                "no seed in {:?} has all of that; allow more blocks or other --seeds",
                self.seeds
            );
        }
        Ok(())
    }

    fn condition<'a>(&self, blueprint: Blueprint, text: &'a str) -> Result<Condition<'a>> {
        let (name, within_blocks) = match text.rsplit_once(':') {
            Some((name, blocks)) => {
                (name, parse_blocks(blocks).with_context(|| format!("--has {text}"))?)
            }
            None => (text, self.within),
        };
        let within_blocks = in_reach(blueprint, within_blocks)?;
        Ok(Condition { name: name.trim(), goal: Goal::named(blueprint, name)?, within_blocks })
    }
}

/// The seed's row of results, if it meets every condition.
fn examine(seed: Seed, blueprint: Blueprint, conditions: &[Condition]) -> Result<Option<String>> {
    with_generator(seed, blueprint, |generator| {
        let spawn = spawn(generator)?;
        let mut row = format!("{seed},{spawn}");
        for Condition { goal, within_blocks, .. } in conditions {
            let at = goal.find(generator, spawn, *within_blocks)?;
            let blocks =
                f64::from(at.x().abs_diff(spawn.x())).hypot(at.z().abs_diff(spawn.z()).into());
            if blocks > f64::from(*within_blocks) {
                return None;
            }
            row += &format!(",{blocks:.0}");
        }
        Some(row)
    })
}
