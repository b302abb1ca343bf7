//! Chooses the pictures for a tile, by the world's blueprint.

use crate::contract::{MOST_BLOCKS, MOST_RESOURCES};
use crate::material::{self, Kin, Material};
use crate::pictures::{Ground, Prop, Tall};
use crate::tints::Tints;
use heapless::Vec;
use terrella::{
    BiomeId, Block, BlockId, Feature, Terrain, Tile, World,
    blueprint::{Blueprint, ResourceDef, Setting, Shape},
};

const MOST_BIOMES: usize = 128;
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

/// The look of each block, biome and resource of one world. Rows that only a save has may get a plain one.
#[derive(Default)]
pub struct Looks {
    blocks: Vec<Material, MOST_BLOCKS>,
    grasses: Vec<Ground, MOST_BIOMES>,
    resources: Vec<Thing, MOST_RESOURCES>,
    is_ocean_barred: bool,
    /// The other pins are marked by a tower.
    spawn_pin: Option<u8>,
}

impl Looks {
    /// Forgets the last world, and gives the spare pictures the colours of this one.
    pub fn learn(&mut self, world: &World) {
        let (terrain, tints) = (&world.terrain_blueprint(), &mut Tints::default());
        let ids = (0..world.palette().block_count().min(MOST_BLOCKS)).filter_map(BlockId::new);
        self.blocks.clear();
        self.blocks.extend(ids.map(|id| Material::new(world, id)));
        let mut is_spread = [false; MOST_BLOCKS];
        for id in widespread_blocks(&world.blueprint()) {
            if let Some(material) = self.blocks.get_mut(id.index())
                && !core::mem::replace(&mut is_spread[id.index()], true)
            {
                material.spread(world, id, tints);
            }
        }
        self.grasses.clear();
        self.grasses.extend(terrain.biomes().iter().take(MOST_BIOMES).map(|it| grass_of(it.name)));
        self.resources.clear();
        let resources = terrain.resources().iter().take(MOST_RESOURCES);
        self.resources.extend(resources.map(|it| thing_of(terrain, it, tints)));
        self.is_ocean_barred = !terrain.is_passable(Terrain::Ocean, None);
        let spawn_pin = terrain.places().pins().iter().position(|pin| pin.is_spawn);
        self.spawn_pin = spawn_pin.map(|row| row as u8);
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

    /// A liquid of this depth, where `top` is the ground of its block.
    pub fn water(top: Ground, depth: u8) -> Ground {
        match (top == Ground::OwnLiquid, depth >= DEEP_BLOCKS) {
            (true, true) => Ground::OwnDeepLiquid,
            (true, false) => Ground::OwnLiquid,
            (false, true) => Ground::DeepWater,
            (false, false) => Ground::Water,
        }
    }

    /// Whether the player stays off a tile's water.
    pub fn bars_boats(&self, tile: &Tile) -> bool {
        self.material(tile.top).is_harmful || tile.terrain == Terrain::Ocean && self.is_ocean_barred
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
            (Some(_), _) if is_puddle(tile) => {
                Look::with(Self::water(top.ground, 0), tile.height, None)
            }
            (Some(level), _) => {
                Look::with(Self::water(top.ground, level - tile.height), level, None)
            }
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
            Some(Feature::Pin(row)) if self.spawn_pin == Some(row) => bare,
            Some(Feature::Landmark | Feature::Pin(_)) => {
                Look { thing: Thing::Tall(Tall::Tower), ..bare }
            }
            // What grows under water is not seen.
            Some(Feature::Resource(_)) if bare.is_water() => bare,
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

/// The blocks that cover the world, in the order in which they get a colour of their own.
fn widespread_blocks<'a>(blueprint: &Blueprint<'a>) -> impl Iterator<Item = BlockId> + use<'a> {
    let block = |setting| BlockId::new(blueprint.setting(setting) as usize).unwrap_or_default();
    let biomes = blueprint.biomes().unnamed().iter();
    ([Setting::OceanBlock, Setting::WaterBlock].map(block).into_iter())
        .chain(biomes.clone().map(|biome| biome.top))
        .chain([Setting::RoadBlock, Setting::StoneBlock].map(block))
        .chain(biomes.map(|biome| biome.soil))
}

fn thing_of(terrain: &Blueprint, resource: ResourceDef, tints: &mut Tints) -> Thing {
    let mut tree = |tree| {
        let crown = terrain.block(resource.crown);
        let own = crown.filter(|crown| !Kin::of(resource.crown, crown).has_colour);
        Thing::Tall(own.map_or(tree, |crown| tints.tree(tree, crown.colour)))
    };
    match resource.shape {
        Shape::RoundTree => tree(Tall::RoundTree),
        Shape::ConeTree => tree(Tall::ConeTree),
        Shape::FlatTree => tree(Tall::FlatTree),
        Shape::SlimTree => Thing::Prop(Prop::Sapling),
        Shape::Vein | Shape::Spawn => Thing::Nothing,
        _ => Thing::Prop(object_of(terrain, resource.block)),
    }
}

fn object_of(terrain: &Blueprint, id: BlockId) -> Prop {
    let Some(def) = terrain.block(id) else { return Prop::Rock };
    match Kin::of(id, &def).name {
        "reeds" | "needles" => Prop::Bush,
        "cactus" => Prop::Cactus,
        name if name.ends_with("leaves") => Prop::Bush,
        name if name.ends_with("_ore") || def.name.ends_with("_ore") => Prop::Ore,
        _ if !def.solid => Prop::Flowers,
        _ if material::rules_of(terrain, id).hurts > 0 => Prop::Cactus,
        _ if !def.opaque => Prop::Bush,
        _ => Prop::Rock,
    }
}
