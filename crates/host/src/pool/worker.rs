//! What runs on a worker thread. It sees only copies, so the game can go on editing.

use super::ChunkMesh;
use crate::terrain::Terrain;
use crossbeam_channel::{Receiver, Sender};
use std::collections::HashMap;
use terrella::chunk::Chunk;
use terrella::light::Lighter;
use terrella::mesh::{Mesher, Options};
use terrella::terrain::{Cache, Generator};
use terrella::{ChunkPos, DimensionId, Edit, Palette, Surroundings, World};

/// How many chunks a worker's lighter remembers: three rings at a radius of 10, so that it reads each once.
const REMEMBERED_CHUNKS: usize = 256;

const FITS: &str = "the workspace has the length that it asked for";

/// A chunk of any dimension.
pub(super) type Place = (DimensionId, ChunkPos);

/// What a mesh is to hold.
#[derive(Clone, Copy)]
pub(super) struct Meshing {
    pub options: Options,
    pub is_lit: bool,
}

pub(super) enum Job {
    Generate(Place),
    Mesh(Place, Meshing, Snapshot),
}

impl Job {
    pub fn place(&self) -> Place {
        let (Self::Generate(place) | Self::Mesh(place, ..)) = *self;
        place
    }
}

pub(super) enum Done {
    Generated(DimensionId, Box<Chunk>),
    Meshed(ChunkMesh),
}

/// A chunk and its resident neighbours, each with its edits.
pub(super) struct Snapshot(Vec<(Chunk, Vec<Edit>)>);

impl Snapshot {
    pub fn around(world: &World<'_>, pos: ChunkPos) -> Self {
        let around = pos.around().filter_map(|near| world.chunk(near));
        let mut chunks = Vec::with_capacity(9);
        chunks.extend(around.map(|view| (*view.generated(), view.edits().collect())));
        Self(chunks)
    }

    fn surroundings<'v>(&'v self, palette: &'v Palette<'v>, pos: ChunkPos) -> Surroundings<'v> {
        Surroundings::new(|dx, dz| {
            let near = pos.offset(dx, dz).ok()?;
            let (chunk, edits) = self.0.iter().find(|(chunk, _)| chunk.pos() == near)?;
            Some(palette.view(chunk, edits))
        })
    }
}

pub(super) struct Worker {
    pub jobs: Receiver<Job>,
    pub done: Sender<Done>,
}

impl Worker {
    /// Works until the pool is dropped.
    pub fn run(self, terrains: &[Terrain<'_>]) {
        self.serve(terrains, self.jobs.iter());
    }

    pub fn serve(&self, terrains: &[Terrain<'_>], jobs: impl Iterator<Item = Job>) {
        let workspaces = |terrain: &Terrain<'_>| {
            let cache = Generator::workspace_words(&terrain.blueprint, Cache::Desktop);
            [cache, Mesher::workspace_words(terrain.palette.height()), 0]
                .map(|words| vec![0; words])
        };
        let mut workspaces: Vec<_> = terrains.iter().map(workspaces).collect();
        // A dimension's lighter takes its memory when the first lit mesh is asked for.
        let (mut tools, mut unlit, mut lighters) = (HashMap::new(), HashMap::new(), HashMap::new());
        for (terrain, [cache, workspace, for_light]) in terrains.iter().zip(&mut workspaces) {
            let generator = Generator::new(terrain.seed, terrain.blueprint, cache).expect(FITS);
            let mesher = terrain.palette.mesher(workspace).expect(FITS);
            tools.insert(terrain.dimension, (generator, mesher, &terrain.palette));
            unlit.insert(terrain.dimension, for_light);
        }
        for job in jobs {
            let (dimension, pos) = job.place();
            let (generator, mesher, palette) =
                tools.get_mut(&dimension).expect("a pool serves only its own world");
            let done = match job {
                Job::Generate(_) => {
                    let mut chunk = Box::new(Chunk::EMPTY);
                    generator.generate(pos, &mut chunk);
                    Done::Generated(dimension, chunk)
                }
                Job::Mesh(_, Meshing { options, is_lit }, snapshot) => {
                    if is_lit && let Some(workspace) = unlit.remove(&dimension) {
                        *workspace =
                            vec![0; Lighter::workspace_words(palette.height(), REMEMBERED_CHUNKS)];
                        lighters.insert(dimension, palette.lighter(workspace).expect(FITS));
                    }
                    let blocks = &mut snapshot.surroundings(palette, pos);
                    let lighter = lighters.get_mut(&dimension).filter(|_| is_lit);
                    let light = lighter.map(|lighter| lighter.light(blocks));
                    let (solid, water, lit) = Default::default();
                    let mut mesh = ChunkMesh { dimension, pos, solid, water, lit };
                    mesher.mesh(options, blocks, |quad| match light {
                        Some(light) => light.shade(quad, |piece| mesh.lit.push(piece)),
                        None if quad.is_water() => mesh.water.push(quad),
                        None => mesh.solid.push(quad),
                    });
                    Done::Meshed(mesh)
                }
            };
            if self.done.send(done).is_err() {
                return;
            }
        }
    }
}
