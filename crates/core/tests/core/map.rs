//! A square of generated columns and blocks, to make assertions about.

use std::collections::{HashMap, HashSet};
use terrella::blueprint::{Blueprint, Setting, Source, presets::SOURCES};
use terrella::terrain::{Cache, Generator, Survey};
use terrella::{
    Block, CHUNK_COLUMNS, ChunkPos, Column, ColumnPos, LocalColumn, Seed, chunk::Chunk,
};

pub const CONTINENT: Source = SOURCES[0];
pub const CLASSIC: Source = SOURCES[1];
pub const PROVINCES: Source = SOURCES[2];
pub const CELLS: Source = SOURCES[3];
pub const PATCHWORK: Source = SOURCES[4];
pub const PLANET: Source = SOURCES[5];

/// The origin, below zero, and the world's far corner.
pub const CORNERS: [Place; 3] = [(0, 0), (-70_000, -1_024), ((1 << 30) - 1_024, -(1 << 30))];

pub const SIDES: [Place; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub const AROUND: [Place; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub type Place = (i32, i32);

pub fn built(source: Source) -> Blueprint<'static> {
    source.encode(vec![0; source.encoded_len()].leak()).unwrap()
}

pub fn tuned(source: Source, changes: &[(Setting, i32)]) -> Blueprint<'static> {
    built(Source { settings: source.settings.with(changes), ..source })
}

pub fn generator(seed: i64, blueprint: Blueprint<'static>, cache: Cache) -> Generator<'static> {
    // Whatever was in the memory before must not matter.
    let workspace = vec![0xdead_beef; Generator::workspace_words(&blueprint, cache)];
    Generator::new(Seed(seed), blueprint, workspace.leak()).unwrap()
}

pub fn at((x, z): Place) -> ColumnPos {
    ColumnPos::new(x, z).unwrap()
}

pub struct Map {
    pub generator: Generator<'static>,
    pub blueprint: Blueprint<'static>,
    corner: Place,
    side: i32,
    surveys: Vec<Survey>,
    chunks: HashMap<ChunkPos, Chunk>,
}

impl Map {
    /// The corner is rounded down to a chunk's, and the side is a whole number of chunks.
    pub fn new(seed: i64, blueprint: Blueprint<'static>, corner: Place, side: i32) -> Self {
        let mut generator = generator(seed, blueprint, Cache::Large);
        let (first, mut chunks) = (at(corner).chunk(), HashMap::new());
        let mut surveys = vec![Survey::default(); (side * side) as usize];
        for (x, z) in (0..side / 16).flat_map(|z| (0..side / 16).map(move |x| (x, z))) {
            let (pos, mut chunk) = (first.offset(x, z).unwrap(), Chunk::EMPTY);
            let mut of_chunk = [Survey::default(); CHUNK_COLUMNS];
            generator.survey_chunk(pos, &mut chunk, &mut of_chunk);
            for (row, line) in of_chunk.chunks(16).enumerate() {
                surveys[((z * 16 + row as i32) * side + x * 16) as usize..][..16]
                    .copy_from_slice(line);
            }
            chunks.insert(pos, chunk);
        }
        Self {
            generator,
            blueprint,
            corner: (first.corner().x(), first.corner().z()),
            side,
            surveys,
            chunks,
        }
    }

    pub fn around(seed: i64, blueprint: Blueprint<'static>, (x, z): Place, side: i32) -> Self {
        Self::new(seed, blueprint, (x - side / 2, z - side / 2), side)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let ((x, z), side) = (self.corner, self.side);
        (z..z + side).flat_map(move |z| (x..x + side).map(move |x| (x, z)))
    }

    /// Columns from the place to the map's edge; negative outside.
    pub fn margin(&self, (x, z): Place) -> i32 {
        let (x, z) = (x - self.corner.0, z - self.corner.1);
        x.min(z).min(self.side - 1 - x.max(z))
    }

    pub fn survey(&self, (x, z): Place) -> Survey {
        self.surveys[((z - self.corner.1) * self.side + x - self.corner.0) as usize]
    }

    pub fn column(&self, place: Place) -> Column {
        self.survey(place).column
    }

    pub fn biome(&self, place: Place) -> &'static str {
        self.blueprint.biome(self.column(place).biome()).unwrap().name
    }

    pub fn feature(&self, place: Place) -> &'static str {
        self.column(place).feature().map_or("", |feature| self.blueprint.feature_name(feature))
    }

    pub fn chunk(&self, place: Place) -> (&Chunk, LocalColumn) {
        (&self.chunks[&at(place).chunk()], at(place).local())
    }

    pub fn blocks(&self, place: Place) -> Vec<Block> {
        let (chunk, local) = self.chunk(place);
        let mut blocks = vec![Block::AIR; self.blueprint.height().blocks()];
        self.generator.blocks().fill_column(chunk, local, &|_| false, &mut blocks);
        blocks
    }

    pub fn block(&self, name: &str) -> Block {
        self.blueprint.block_id(name).unwrap().into()
    }

    pub fn share(&self, among: impl Fn(Place) -> bool, holds: impl Fn(Place) -> bool) -> f64 {
        let counted = self.places().filter(|&place| among(place));
        let (hits, all) =
            counted.fold((0, 0), |(hits, all), place| (hits + u32::from(holds(place)), all + 1));
        f64::from(hits) / f64::from(all)
    }

    pub fn beside(&self, (x, z): Place, steps: &'static [Place]) -> impl Iterator<Item = Place> {
        steps.iter().map(move |(dx, dz)| (x + dx, z + dz)).filter(|&place| self.margin(place) >= 0)
    }

    /// Every place that can be reached from the starts, with the steps that it takes.
    pub fn flood(
        &self,
        starts: impl IntoIterator<Item = Place>,
        may_step: impl Fn(Place, Place) -> bool,
    ) -> HashMap<Place, u32> {
        let mut queue: std::collections::VecDeque<_> = starts.into_iter().collect();
        let mut reached: HashMap<_, _> = queue.iter().map(|&start| (start, 0)).collect();
        while let Some(from) = queue.pop_front() {
            for to in self.beside(from, &AROUND).filter(|&to| may_step(from, to)) {
                let steps = reached[&from] + 1;
                reached.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    steps
                });
            }
        }
        reached
    }

    /// The connected patches of the places that `belongs` holds for.
    pub fn patches(&self, belongs: impl Fn(Place) -> bool) -> Vec<Vec<Place>> {
        let (mut seen, mut patches) = (HashSet::new(), Vec::new());
        for start in self.places().filter(|&place| belongs(place)) {
            if !seen.contains(&start) {
                let patch: Vec<_> = self.flood([start], |_, to| belongs(to)).into_keys().collect();
                seen.extend(patch.iter().copied());
                patches.push(patch);
            }
        }
        patches
    }
}
