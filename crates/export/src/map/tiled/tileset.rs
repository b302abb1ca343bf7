//! The tiles of a Tiled map, and their names.

use crate::{map::palette::is_tree, world::World};
use terrella::{BiomeId, BlockId, Feature, Terrain, blueprint::ZoneDef};

pub const COLUMNS: usize = 16;
/// The bits of a mask that are no corners.
pub const SIDES: u8 = 0b0101_0101;
/// The eight neighbours in the order of a mask's bits, which is also Tiled's: clockwise from north.
pub const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Something that spreads over many tiles, and has a rim where it ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Surface {
    Water(Terrain),
    Road,
    Bridge,
    Roof,
}

impl Surface {
    pub const ALL: [Self; 6] = [
        Self::Water(Terrain::Ocean),
        Self::Water(Terrain::Lake),
        Self::Water(Terrain::River),
        Self::Road,
        Self::Bridge,
        Self::Roof,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Water(terrain) => terrain.name(),
            Self::Road => "road",
            Self::Bridge => "bridge",
            Self::Roof => "house",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tile {
    Ground(BiomeId),
    /// With the mask of the neighbours that continue it, from [`canonical`].
    Transition(Surface, u8),
    /// The edge of a biome, where it reaches into another. The mask is from [`Tile::fringe`].
    Fringe(BiomeId, u8),
    /// The brink of a drop. The mask is from [`Tile::cliff`].
    Cliff(u8),
    Object(Feature),
    Block(BlockId),
    Door,
    Blocked,
}

/// A corner counts only between two sides that do, which leaves 47 masks.
pub fn canonical(mask: u8) -> u8 {
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

/// Every tile, in the order of the ids that a new map gives them.
pub fn tiles(world: &World) -> Vec<Tile> {
    let masks = || (0..=u8::MAX).filter(|&mask| canonical(mask) == mask);
    let within = |bits: u8| (1..=u8::MAX).filter(move |mask| mask & !bits == 0);
    let biomes = (0..world.blueprint.biomes().len()).map(|row| BiomeId(row as u8));
    let resources = (0..world.blueprint.resources().len()).map(|row| Feature::Resource(row as u16));
    let mut tiles: Vec<Tile> = Surface::ALL
        .into_iter()
        .flat_map(|surface| masks().map(move |mask| Tile::Transition(surface, mask)))
        .collect();
    tiles.extend([Tile::Door, Tile::Object(Feature::Landmark), Tile::Object(Feature::Pin(0))]);
    tiles.extend(biomes.clone().map(Tile::Ground));
    tiles.extend(resources.map(Tile::Object));
    tiles.extend(within(SIDES).map(Tile::cliff).chain([Tile::Blocked]));
    tiles.extend(biomes.flat_map(|biome| within(!SIDES).map(move |at| Tile::fringe(biome, at))));
    tiles.extend((1..world.palette.block_count()).filter_map(BlockId::new).map(Tile::Block));
    tiles
}

impl Tile {
    /// The fringe of a biome that lies at these neighbours: it has every corner that one of them
    /// touches, and the sides between those corners.
    pub fn fringe(biome: BiomeId, neighbours: u8) -> Self {
        let corners =
            (neighbours | neighbours.rotate_left(1) | neighbours.rotate_right(1)) & !SIDES;
        Self::Fringe(biome, corners | corners.rotate_left(1) & corners.rotate_right(1))
    }

    /// The cliff that drops at these sides: it has those, and the corners at their ends.
    pub fn cliff(sides: u8) -> Self {
        Self::Cliff(sides | sides.rotate_left(1) | sides.rotate_right(1))
    }

    /// The sides and corners that it covers, if it is one of a terrain set.
    pub fn mask(self) -> Option<u8> {
        match self {
            Self::Transition(_, mask) | Self::Fringe(_, mask) | Self::Cliff(mask) => Some(mask),
            _ => None,
        }
    }

    /// The name of what it shows.
    pub fn type_name<'a>(self, world: &World<'a>) -> &'a str {
        match self {
            Self::Ground(biome) | Self::Fringe(biome, _) => {
                world.blueprint.biome(biome).map_or("", |biome| biome.name)
            }
            Self::Transition(surface, _) => surface.name(),
            Self::Cliff(_) => "cliff",
            Self::Object(Feature::Pin(_)) => "pin",
            Self::Object(feature) => world.blueprint.feature_name(feature),
            Self::Block(id) => world.palette.block_def(id).name,
            Self::Door => "door",
            Self::Blocked => "blocked",
        }
    }

    /// What tells it from the other tiles of its type.
    pub fn role(self, world: &World) -> String {
        match self {
            Self::Ground(_) => "ground".to_owned(),
            Self::Transition(_, mask) | Self::Cliff(mask) => format!("edge {mask}"),
            Self::Fringe(_, mask) => format!("fringe {mask}"),
            Self::Block(_) => "block".to_owned(),
            Self::Object(Feature::Resource(row)) => {
                let resource = world.blueprint.resources().get(row.into());
                let biome = resource.and_then(|row| world.blueprint.biome(row.biome?));
                biome.map_or("object".to_owned(), |biome| format!("object in {}", biome.name))
            }
            Self::Object(_) | Self::Door | Self::Blocked => "object".to_owned(),
        }
    }

    /// The names under which a designer's tileset may have it, from the best on.
    pub fn names<'a>(self, world: &World<'a>) -> Vec<&'a str> {
        let blueprint = world.blueprint;
        let block = |id: BlockId| blueprint.block(id).map(|block| block.name);
        let plainer = match self {
            Self::Ground(biome) | Self::Fringe(biome, _) => {
                blueprint.biome(biome).and_then(|biome| block(biome.top))
            }
            Self::Transition(Surface::Water(_), _) => Some("water"),
            Self::Object(Feature::Resource(row)) => blueprint
                .resources()
                .get(row.into())
                .and_then(|row| if is_tree(row.shape) { Some("tree") } else { block(row.block) }),
            _ => None,
        };
        let is_bed =
            |zone: ZoneDef| Self::Ground(zone.biome) == self && zone.terrain != Terrain::Land;
        let water = blueprint.zones().iter().any(is_bed).then_some("water");
        [self.type_name(world)].into_iter().chain(plainer).chain(water).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_47_masks_and_a_corner_needs_both_its_sides() {
        assert_eq!((0..=u8::MAX).filter(|&mask| canonical(mask) == mask).count(), 47);
        assert_eq!(canonical(0b1000_0011), 0b0000_0001);
        assert_eq!(canonical(0b1100_0011), 0b1100_0001);
    }
}
