//! Chooses the pictures for a tile, by the names in the world's blueprint.

use crate::material::Material;
use crate::pictures::{Ground, Prop, Tall};
use heapless::Vec;
use terrella::{
    BiomeId, Block, BlockId, Feature, Tile, World,
    blueprint::{ResourceDef, Shape},
};

/// Rows of a table beyond these get a plain look.
const ROWS: usize = 64;
const BLOCK_ROWS: usize = 96;
/// Water this deep is drawn darker.
const DEEP_BLOCKS: u8 = 3;
/// How far a roof is taken to be above its floor.
pub const HOUSE_BLOCKS: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Nothing,
    Prop(Prop),
    Tall(Tall),
}

/// How a tile is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Look {
    pub ground: Ground,
    /// The first y above what is seen.
    pub level: u8,
    pub thing: Thing,
}

impl Look {
    pub const OPEN_SEA: Self = Self { ground: Ground::DeepWater, level: 0, thing: Thing::Nothing };

    pub fn with(ground: Ground, level: u8, prop: Option<Prop>) -> Self {
        Self { ground, level, thing: prop.map_or(Thing::Nothing, Thing::Prop) }
    }

    pub fn has(self, prop: Prop) -> bool {
        self.thing == Thing::Prop(prop)
    }

    /// Ground of a higher rank laps over its neighbours.
    #[inline]
    pub fn rank(self) -> u32 {
        u32::from(self.level) << 8 | self.ground as u32
    }

    pub fn is_water(self) -> bool {
        self.ground <= Ground::Water
    }
}

/// The look of each block, biome and resource of one world.
#[derive(Default)]
pub struct Looks {
    blocks: Vec<Material, BLOCK_ROWS>,
    grasses: Vec<Ground, ROWS>,
    resources: Vec<Thing, ROWS>,
}

impl Looks {
    pub fn new(world: &World) -> Self {
        let terrain = world.terrain_blueprint();
        let blocks = (0..world.palette().block_count().min(BLOCK_ROWS)).filter_map(BlockId::new);
        Self {
            blocks: blocks.map(|id| Material::new(world, id)).collect(),
            grasses: terrain.biomes().iter().take(ROWS).map(|biome| grass_of(biome.name)).collect(),
            resources: terrain.resources().iter().take(ROWS).map(thing_of).collect(),
        }
    }

    #[inline]
    pub fn material(&self, block: Block) -> &Material {
        self.blocks.get(block.id().index()).unwrap_or(&Material::PLAIN)
    }

    /// Grass has the colour of its biome.
    pub fn ground(&self, material: &Material, biome: BiomeId) -> Ground {
        match material.ground {
            Ground::Grass => *self.grasses.get(biome.index()).unwrap_or(&Ground::Grass),
            ground => ground,
        }
    }

    pub fn water(depth: u8) -> Ground {
        if depth >= DEEP_BLOCKS { Ground::DeepWater } else { Ground::Water }
    }

    /// The top of a column, with what the player has put there.
    fn of_surface(&self, tile: &Tile) -> Look {
        let (top, floor) = (self.material(tile.top), self.material(tile.ground));
        let ground_of = |material| match self.ground(material, tile.biome) {
            // The sandstone of the badlands is not laid in courses.
            Ground::Adobe if tile.feature.is_none() => Ground::Dirt,
            ground => ground,
        };
        match (tile.water, top.fitting()) {
            (Some(_), _) if top.mark.is_some() => Look::with(Ground::Stone, tile.height, top.mark),
            (Some(_), _) if is_puddle(tile) => Look::with(Ground::Water, tile.height, None),
            (Some(level), _) => Look::with(Self::water(level - tile.height), level, None),
            (None, None) => Look::with(ground_of(top), tile.height, top.mark),
            // The crown of a tree that has grown from a sapling.
            (None, Some(Prop::Bush)) => {
                let thing = match tile.object.map(|block| self.material(block).fitting()) {
                    None | Some(Some(Prop::Bush)) => Thing::Nothing,
                    Some(Some(prop)) => Thing::Prop(prop),
                    Some(None) => Thing::Tall(Tall::RoundTree),
                };
                Look { ground: ground_of(floor), level: tile.floor, thing }
            }
            (None, Some(prop)) => {
                let built = tile.object.map(|block| self.material(block)).filter(|it| it.bears());
                let level = tile.height.saturating_sub(1 + u8::from(prop == Prop::Door));
                Look::with(ground_of(built.unwrap_or(floor)), level, Some(prop))
            }
        }
    }

    /// Buildings are only sketched, as the map needs them.
    pub fn of(&self, tile: &Tile) -> Look {
        let bare = self.of_surface(tile);
        let Look { ground, level, .. } = bare;
        match tile.feature {
            None | Some(Feature::Road) => bare,
            Some(Feature::Town) if ground == Ground::Gravel => {
                Look { ground: Ground::Paving, ..bare }
            }
            Some(Feature::Structure) => match tile.object.map(|block| self.material(block)) {
                Some(material) if material.bears() => Look { ground: material.ground, ..bare },
                _ => bare,
            },
            Some(Feature::Bridge) => {
                Look { ground: Ground::Planks, level: level.saturating_add(1), ..bare }
            }
            Some(Feature::House) => {
                Look { ground: Ground::Roof, level: level.saturating_add(HOUSE_BLOCKS), ..bare }
            }
            Some(Feature::Landmark | Feature::Pin(_)) => {
                Look { thing: Thing::Tall(Tall::Tower), ..bare }
            }
            Some(Feature::Resource(row)) => Look {
                thing: *self.resources.get(usize::from(row)).unwrap_or(&Thing::Prop(Prop::Rock)),
                ..bare
            },
            Some(_) if tile.blocked => Look { thing: Thing::Prop(Prop::Rock), ..bare },
            Some(_) => bare,
        }
    }
}

/// Whether its water comes from a bucket or a ditch, and is waded through.
pub fn is_puddle(tile: &Tile) -> bool {
    (tile.edited || tile.top.flow() > 0) && tile.water == tile.height.checked_add(1)
}

fn grass_of(biome: &str) -> Ground {
    match biome {
        "tropical_rain_forest" | "temperate_rain_forest" | "jungle" | "swamp" => Ground::LushGrass,
        "grassland" | "plains" => Ground::DryGrass,
        "taiga" | "shrubland" => Ground::ColdGrass,
        _ => Ground::Grass,
    }
}

fn thing_of(resource: ResourceDef) -> Thing {
    match (resource.shape, resource.name) {
        (Shape::RoundTree, _) => Thing::Tall(Tall::RoundTree),
        (Shape::ConeTree, _) => Thing::Tall(Tall::ConeTree),
        (Shape::FlatTree, _) => Thing::Tall(Tall::FlatTree),
        (Shape::SlimTree, _) => Thing::Prop(Prop::Sapling),
        (Shape::Vein | Shape::Spawn, _) | (_, "kelp" | "coral") => Thing::Nothing,
        (Shape::Object, "flower") => Thing::Prop(Prop::Flowers),
        (Shape::Object, "bush" | "reeds") => Thing::Prop(Prop::Bush),
        (Shape::Object, "cactus") => Thing::Prop(Prop::Cactus),
        (Shape::Object, "iron" | "gold") => Thing::Prop(Prop::Ore),
        (Shape::Object, _) => Thing::Prop(Prop::Rock),
    }
}
