//! What runs on a worker thread. It sees only copies, so the game can go on editing.

use super::ChunkMesh;
use crossbeam_channel::{Receiver, Sender};
use terrella::blueprint::Blueprint;
use terrella::chunk::Chunk;
use terrella::mesh::{Mesher, Options};
use terrella::terrain::{Cache, Generator};
use terrella::{ChunkPos, Edit, Palette, Seed, Surroundings, World, WorldHeight};

pub(super) enum Job {
    Generate(ChunkPos),
    Mesh(ChunkPos, Options, Snapshot),
}

impl Job {
    pub fn pos(&self) -> ChunkPos {
        let (Self::Generate(pos) | Self::Mesh(pos, ..)) = *self;
        pos
    }
}

pub(super) enum Done {
    Generated(Box<Chunk>),
    Meshed(ChunkMesh),
}

/// A chunk and its resident neighbours, each with its edits.
pub(super) struct Snapshot(Vec<(Chunk, Vec<Edit>)>);

impl Snapshot {
    pub fn around(world: &World<'_>, pos: ChunkPos) -> Self {
        let around = (0..9).filter_map(|n| world.chunk(pos.offset(n % 3 - 1, n / 3 - 1).ok()?));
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

pub(super) struct Worker<'a> {
    seed: Seed,
    terrain: Blueprint<'a>,
    blueprint: Blueprint<'a>,
    height: WorldHeight,
    palette: Palette<'a>,
    jobs: Receiver<Job>,
    done: Sender<Done>,
}

impl<'a> Worker<'a> {
    pub fn new(world: &World<'a>, jobs: Receiver<Job>, done: Sender<Done>) -> Self {
        Self {
            seed: world.seed(),
            terrain: world.terrain_blueprint(),
            blueprint: world.blueprint(),
            height: world.height(),
            palette: *world.palette(),
            jobs,
            done,
        }
    }

    /// Works until the pool is dropped.
    pub fn run(self) {
        self.serve(self.jobs.iter());
    }

    pub fn serve(&self, jobs: impl Iterator<Item = Job>) {
        let mut cache = vec![0; Generator::workspace_words(&self.terrain, Cache::Desktop)];
        let mut generator = Generator::new(self.seed, self.terrain, &mut cache)
            .expect("the workspace has the length that it asked for");
        let mut workspace = vec![0; Mesher::workspace_words(self.height)];
        let mut mesher = Mesher::with_height(&self.blueprint, self.height, &mut workspace)
            .expect("the workspace has the length that it asked for");
        for job in jobs {
            let done = match job {
                Job::Generate(pos) => {
                    let mut chunk = Box::new(Chunk::EMPTY);
                    generator.generate(pos, &mut chunk);
                    Done::Generated(chunk)
                }
                Job::Mesh(pos, options, snapshot) => {
                    let mut mesh = ChunkMesh { pos, solid: Vec::new(), water: Vec::new() };
                    mesher.mesh(options, &mut snapshot.surroundings(&self.palette, pos), |quad| {
                        if quad.is_water() { &mut mesh.water } else { &mut mesh.solid }.push(quad);
                    });
                    Done::Meshed(mesh)
                }
            };
            if self.done.send(done).is_err() {
                return;
            }
        }
    }

    /// Lets a test play the part of the thread.
    #[cfg(test)]
    pub fn take_jobs(&self) -> Vec<Job> {
        self.jobs.try_iter().collect()
    }
}
