//! Searches of the generated land, run to their end.

use crate::{
    error::{Error, Result},
    job::{Job, Steps},
    parallel,
    world::with_generator,
};
use std::ops::Range;
use terrella::{
    BiomeId, Budget, ColumnPos, Progress, Seed,
    blueprint::{Blueprint, Placement},
    chunk::Chunk,
    terrain::{Generator, Search, Target},
};
use terrella_author::input::Names;

const PLACES: [(&str, Target); 5] = [
    ("spawn", Target::Spawn),
    ("town", Target::Town),
    ("dungeon", Target::Dungeon),
    ("landmark", Target::Landmark),
    ("river", Target::River),
];

/// How far searches go in a kind of world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// Where a search gives up by default.
    pub usual_blocks: u32,
    /// A farther one would take too long.
    pub most_blocks: u32,
}

impl Reach {
    /// That of any world but a planet.
    pub const PLAIN: Self = Self { usual_blocks: 4_096, most_blocks: 16_384 };
    /// A planet's climates lie far apart, and its searches leap.
    pub const PLANET: Self = Self { usual_blocks: 32_768, most_blocks: 65_536 };

    /// That of a blueprint.
    pub fn of(blueprint: Blueprint<'_>) -> Self {
        if blueprint.is_planet() { Self::PLANET } else { Self::PLAIN }
    }
}

/// Something to look for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// A kind of place, a biome or a structure.
    Generated(Target),
    /// A pin, which is found at any distance.
    Pin(ColumnPos),
}

impl Goal {
    /// All that can be looked for in a blueprint's worlds, by name.
    pub fn all(blueprint: Blueprint<'_>) -> Vec<(&str, Self)> {
        let mut goals = PLACES.map(|(name, target)| (name, Self::Generated(target))).to_vec();
        for (row, biome) in (0..).zip(blueprint.biomes().iter()) {
            goals.push((biome.name, Self::Generated(Target::Biome(BiomeId(row)))));
        }
        for pin in blueprint.pins().iter() {
            goals.extend(ColumnPos::new(pin.x, pin.z).map(|at| (pin.name, Self::Pin(at))));
        }
        let structures = (0..).zip(blueprint.places().structures().iter());
        for (row, structure) in structures.filter(|(_, it)| it.placement != Placement::Tree) {
            if goals.iter().all(|(name, _)| *name != structure.name) {
                goals.push((structure.name, Self::Generated(Target::Structure(row))));
            }
        }
        goals
    }
}

/// A goal, and how far away it may be.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    goal: Goal,
    within_blocks: u32,
}

impl Wish {
    /// Takes a name of [`Goal::all`], as a person types it, and a distance within the [`Reach`].
    /// Without one, a spawn point is looked for as far as a game looks, and all else as far as usual.
    pub fn new(blueprint: Blueprint<'_>, name: &str, within_blocks: Option<u32>) -> Result<Self> {
        let (goals, Reach { usual_blocks, most_blocks: most }) =
            (Goal::all(blueprint), Reach::of(blueprint));
        let names = Names::new("place or biome", goals.iter().map(|(name, _)| name));
        let goal = goals[names.find(name.trim())?].1;
        let is_spawn = matches!(goal, Goal::Generated(Target::Spawn));
        let within_blocks =
            within_blocks.unwrap_or(if is_spawn { Search::SPAWN_BLOCKS } else { usual_blocks });
        if within_blocks > most {
            return Err(Error::TooFar { most, is_planet: blueprint.is_planet() });
        }
        Ok(Self { goal, within_blocks })
    }

    /// How far away it may be.
    pub fn within_blocks(self) -> u32 {
        self.within_blocks
    }

    /// The nearest column that grants it.
    pub fn find(self, generator: &mut Generator, near: ColumnPos) -> Option<ColumnPos> {
        match self.goal {
            Goal::Generated(target) => nearest(generator, target, near, self.within_blocks),
            Goal::Pin(at) => Some(at),
        }
    }
}

/// A seed that grants all wishes, seen from its spawn point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeedMatch {
    /// The seed.
    pub seed: Seed,
    /// Its spawn point.
    pub spawn: ColumnPos,
    /// The blocks from there to each goal.
    pub distances: Vec<u32>,
}

/// Gives `take` the first `count` seeds that grant all wishes, in order, and says how many there were.
pub fn find_seeds(
    blueprint: Blueprint<'_>,
    wishes: &[Wish],
    mut seeds: Range<i64>,
    count: usize,
    job: &dyn Job,
    mut take: impl FnMut(SeedMatch) -> std::io::Result<()>,
) -> Result<usize> {
    let (mut steps, mut found) = (Steps::begin(job, seeds.end.abs_diff(seeds.start))?, 0);
    while !seeds.is_empty() && found < count {
        // In batches, so that the first seeds are found whatever the number of cores.
        let batch: Vec<i64> = seeds.by_ref().take(16 * parallel::thread_count()).collect();
        let matches = parallel::map(&batch, |&seed| examine(Seed(seed), blueprint, wishes));
        for matched in matches.into_iter().flatten().take(count - found) {
            take(matched)?;
            found += 1;
        }
        steps.advance(batch.len() as u64)?;
    }
    Ok(found)
}

fn examine(seed: Seed, blueprint: Blueprint<'_>, wishes: &[Wish]) -> Option<SeedMatch> {
    with_generator(seed, blueprint, |generator| {
        let spawn = spawn(generator)?;
        let distances = wishes.iter().map(|wish| {
            let blocks = distance(spawn, wish.find(generator, spawn)?);
            (blocks <= f64::from(wish.within_blocks)).then_some(blocks.round() as u32)
        });
        Some(SeedMatch { seed, spawn, distances: distances.collect::<Option<_>>()? })
    })
}

/// The blocks from one column to another, as the crow flies.
pub fn distance(from: ColumnPos, to: ColumnPos) -> f64 {
    f64::from(from.x().abs_diff(to.x())).hypot(from.z().abs_diff(to.z()).into())
}

/// Where a new player begins.
pub fn spawn(generator: &mut Generator) -> Option<ColumnPos> {
    nearest(generator, Target::Spawn, ColumnPos::ORIGIN, Search::SPAWN_BLOCKS)
}

pub(crate) fn nearest(
    generator: &mut Generator,
    target: Target,
    near: ColumnPos,
    within_blocks: u32,
) -> Option<ColumnPos> {
    let (mut search, mut scratch) = (Search::new(target, near, within_blocks), Chunk::EMPTY);
    loop {
        let mut budget = Budget::UNLIMITED;
        if let Progress::Done(found) = search.resume(generator, &mut scratch, &mut budget) {
            return found.ok();
        }
    }
}
