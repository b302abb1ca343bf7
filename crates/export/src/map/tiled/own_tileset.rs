//! A designer's own tileset, whose tiles are found by their classes and terrains.

use super::{
    tileset::{SIDES, Tile},
    tileset_reader::{self, Tileset, TilesetError},
};
use crate::world::World;
use std::collections::HashMap;
use terrella::BiomeId;
use terrella_author::input::Names;

/// A tileset that a designer has made in Tiled.
pub struct OwnTileset {
    set: Tileset,
}

/// One of the designer's tiles that can stand for one of Terrella's.
#[derive(Clone, Copy)]
struct Candidate {
    id: u32,
    /// The terrain that it shows around what it stands for, unless it is transparent there.
    backdrop: Option<usize>,
}

/// Which of the designer's tiles stand for each of Terrella's.
pub struct Matches {
    candidates: HashMap<Tile, Vec<Candidate>>,
    /// The terrain of each biome's ground.
    grounds: HashMap<BiomeId, usize>,
}

pub enum Match {
    Id(u32),
    /// The tileset has this biome but no fringe for it, and Terrella's would clash.
    LeftOut,
    Lacking,
}

impl OwnTileset {
    /// Reads a `.tsx` or a `.tsj`.
    pub fn parse(bytes: &[u8]) -> Result<Self, TilesetError> {
        tileset_reader::read(bytes).map(|set| Self { set })
    }

    pub(super) fn tile_size(&self) -> [usize; 2] {
        [self.set.tilewidth, self.set.tileheight]
    }

    /// The way from its file to its picture.
    pub fn image(&self) -> &str {
        &self.set.image
    }

    pub(super) fn matches(&self, world: &World, tiles: impl Iterator<Item = Tile>) -> Matches {
        let tiles = Vec::from_iter(tiles.map(|tile| (tile, tile.names(world))));
        let names = Names::new("name", tiles.iter().flat_map(|(_, names)| names));
        let number = |name: &str| names.position(name);
        let mut classes: HashMap<usize, Vec<Candidate>> = HashMap::new();
        for tile in &self.set.tiles {
            if let Some(class) = number(&tile.class) {
                classes.entry(class).or_default().push(Candidate { id: tile.id, backdrop: None });
            }
        }
        let terrains = self.terrains(&number);

        let mut matches = Matches { candidates: HashMap::new(), grounds: HashMap::new() };
        for (tile, names) in tiles {
            let mut numbers = names.into_iter().filter_map(number);
            let known = numbers.find(|it| classes.contains_key(it) || terrains.contains_key(it));
            let Some(name) = known else { continue };
            let of_class = classes.get(&name).cloned();
            let of_terrain = |mask| terrains.get(&name).map(|pieces| nearest(pieces, mask));
            let found = match tile {
                Tile::Fringe(_, mask) => Some(of_terrain(mask).unwrap_or_default()),
                _ if tile.mask().is_some() => tile.mask().and_then(of_terrain).or(of_class),
                _ => of_class.or_else(|| of_terrain(u8::MAX)),
            };
            if let Tile::Ground(biome) = tile {
                matches.grounds.insert(biome, name);
            }
            matches.candidates.extend(found.map(|found| (tile, found)));
        }
        matches
    }

    /// The tiles that have a part of each terrain, by the number of its name.
    fn terrains(&self, number: &dyn Fn(&str) -> Option<usize>) -> HashMap<usize, Vec<Piece>> {
        /// Stands for a terrain that the world has no name for.
        const FOREIGN: usize = usize::MAX;
        let mut terrains: HashMap<usize, Vec<Piece>> = HashMap::new();
        for set in &self.set.wangsets {
            let names =
                Vec::from_iter(set.colors.iter().map(|it| number(&it.name).unwrap_or(FOREIGN)));
            let counted = match set.kind.as_str() {
                "corner" => !SIDES,
                "edge" => SIDES,
                _ => u8::MAX,
            };
            for tile in &set.wangtiles {
                let around = tile.wangid.map(|colour| names.get(colour.checked_sub(1)?).copied());
                for (first, name) in around.into_iter().enumerate() {
                    let Some(name) = name.filter(|_| !around[..first].contains(&name)) else {
                        continue;
                    };
                    let bits = (0..8).filter(|&bit| around[bit] == Some(name));
                    let backdrop = around.into_iter().flatten().find(|&other| other != name);
                    terrains.entry(name).or_default().push(Piece {
                        candidate: Candidate { id: tile.tileid, backdrop },
                        mask: bits.fold(0, |mask, bit| mask | 1 << bit),
                        counted,
                    });
                }
            }
        }
        terrains
    }
}

/// A tile of a terrain set, seen as a part of one of its terrains.
struct Piece {
    candidate: Candidate,
    /// The sides and corners that have the terrain, and those that its set tells apart.
    mask: u8,
    counted: u8,
}

/// The pieces that differ the least from a mask.
fn nearest(pieces: &[Piece], mask: u8) -> Vec<Candidate> {
    let misses = |piece: &Piece| {
        // A set of corners cannot show a stream that is one tile wide, but for filling the tile.
        let wanted = if mask & piece.counted == 0 { u8::MAX } else { mask };
        ((piece.mask ^ wanted) & piece.counted).count_ones()
    };
    let least = pieces.iter().map(misses).min();
    pieces.iter().filter(|piece| Some(misses(piece)) == least).map(|it| it.candidate).collect()
}

impl Matches {
    /// The tile to lay on this biome's ground. `hash` draws one of several that are equally good.
    pub fn find(&self, tile: Tile, biome: BiomeId, hash: u32) -> Match {
        let Some(candidates) = self.candidates.get(&tile) else { return Match::Lacking };
        let ground = self.grounds.get(&biome).copied();
        let draw = |is_fit: &dyn Fn(&&Candidate) -> bool| {
            let mut fit = candidates.iter().filter(is_fit);
            fit.nth((hash as usize).checked_rem(fit.clone().count())?)
        };
        let seamless = draw(&|it| it.backdrop.is_none() || it.backdrop == ground);
        let found = match tile {
            Tile::Fringe(other, _) if self.grounds.get(&other) == ground.as_ref() => None,
            Tile::Fringe(..) => seamless,
            _ => seamless.or_else(|| draw(&|_| true)),
        };
        found.map_or(Match::LeftOut, |found| Match::Id(found.id))
    }
}
