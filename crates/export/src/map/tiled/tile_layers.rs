//! The tiles of one column of a Tiled map. They are read from its blocks, as a 2D game's are.

use super::tileset::{self, AROUND, SIDES, Surface, Tile};
use crate::{
    map::{band::Row, sample::Walker},
    world::World,
};
use terrella::{BiomeId, BlockId, Feature, Terrain, blueprint::Setting};

/// From the bottom up.
pub const LAYERS: [&str; 9] =
    ["ground", "transitions", "water", "roads", "cliffs", "blocks", "features", "doors", COLLISION];
pub const COLLISION: &str = "collision";
/// A walker jumps one block, and no more.
const CLIFF_BLOCKS: u8 = 2;

pub struct Stack {
    /// The biome that shows under the others.
    pub biome: BiomeId,
    pub tiles: [Option<Tile>; LAYERS.len()],
}

/// What the tiles of a column follow from.
struct Spot {
    terrain: Terrain,
    biome: BiomeId,
    feature: Option<Feature>,
    walker: Walker,
}

impl Spot {
    fn at(row: Row, index: i32, down: i32) -> Self {
        let (sample, walker) = (row.at(index, down), row.notes(index, down).walker);
        Self { terrain: sample.terrain, biome: sample.biome, feature: sample.feature, walker }
    }
}

fn is_wet(sample: &Spot) -> bool {
    sample.terrain != Terrain::Land
}

/// The blocks that the tiles for grounds and roads stand for.
pub struct Grounds {
    /// By biome.
    tops: Vec<BlockId>,
    road: Option<BlockId>,
}

impl Grounds {
    pub fn of(world: &World) -> Self {
        let road = BlockId::new(world.blueprint.setting(Setting::RoadBlock) as usize);
        let tops = world.blueprint.biomes().iter().map(|biome| world.game_id(biome.top));
        Self { tops: tops.collect(), road: road.map(|road| world.game_id(road)) }
    }

    fn is_paved(&self, sample: &Spot) -> bool {
        match sample.feature {
            Some(Feature::Bridge) => true,
            Some(Feature::Road | Feature::Town) => Some(sample.walker.ground) == self.road,
            _ => false,
        }
    }

    /// Whether its biome's tile lies under it, and not that of a block.
    fn is_natural(&self, sample: &Spot) -> bool {
        is_wet(sample)
            || self.is_paved(sample)
            || sample.walker.ground == self.tops[sample.biome.index()]
    }
}

pub fn stack(row: Row, index: i32, grounds: &Grounds) -> Stack {
    let (sample, walker) = (&Spot::at(row, index, 0), row.notes(index, 0).walker);
    let around = AROUND.map(|(east, down)| Spot::at(row, index + east, down));
    let around = around.each_ref();
    let mask = |holds: &dyn Fn(&Spot) -> bool| {
        (0..).zip(around).fold(0, |mask, (bit, other)| mask | u8::from(holds(other)) << bit)
    };
    let transition = |surface, continues: &dyn Fn(&Spot) -> bool| {
        Tile::Transition(surface, tileset::canonical(mask(continues)))
    };
    // What shows beyond the water's rim is the land beside it.
    let bank =
        around.iter().step_by(2).chain(&around).find(|other| is_wet(sample) && !is_wet(other));
    let biome = bank.unwrap_or(&sample).biome;
    let (is_natural, is_paved) = (grounds.is_natural(sample), |it: &Spot| grounds.is_paved(it));
    let ground = if is_natural { Tile::Ground(biome) } else { Tile::Block(walker.ground) };

    // Of two biomes, the later in the table reaches into the other.
    let highest = around.iter().filter(|other| !is_wet(other)).map(|other| other.biome).max();
    let fringe = highest
        .filter(|&other| other > biome && is_natural)
        .map(|other| Tile::fringe(other, mask(&|beside| beside.biome == other && !is_wet(beside))));
    let drops =
        SIDES & mask(&|other| walker.floor.saturating_sub(other.walker.floor) >= CLIFF_BLOCKS);
    let road =
        if sample.feature == Some(Feature::Bridge) { Surface::Bridge } else { Surface::Road };
    let feature = match sample.feature {
        Some(Feature::House) => {
            Some(transition(Surface::Roof, &|other| other.feature == Some(Feature::House)))
        }
        Some(Feature::Pin(_)) => Some(Tile::Object(Feature::Pin(0))),
        Some(feature @ (Feature::Landmark | Feature::Resource(_))) => Some(Tile::Object(feature)),
        _ => walker.overhead.map(Tile::Block),
    };
    let is_drawn = walker.is_door || matches!(feature, Some(Tile::Object(_)));
    let tiles = [
        Some(ground),
        fringe,
        is_wet(sample).then(|| transition(Surface::Water(sample.terrain), &is_wet)),
        is_paved(sample).then(|| transition(road, &is_paved)),
        (drops != 0).then(|| Tile::cliff(drops)),
        walker.object.filter(|_| !is_drawn).map(Tile::Block),
        feature,
        walker.is_door.then_some(Tile::Door),
        walker.is_blocked.then_some(Tile::Blocked),
    ];
    Stack { biome, tiles }
}
