//! Generation and meshing on worker threads.
//!
//! ```
//! use terrella::{Budget, ColumnPos, Config, Seed, World, blueprint::presets};
//! use terrella_host::pool::Pool;
//!
//! let config = Config::desktop(2);
//! let memory = vec![0; config.words()].leak();
//! let mut world = World::new(memory, &config, Seed(7), presets::CONTINENT.blueprint())?;
//! let mut pool = Pool::new(&mut world, Pool::default_workers())?;
//!
//! let mut meshes = std::collections::HashMap::new();
//! while meshes.len() < 25 {
//!     world.tick(ColumnPos::ORIGIN, 16, &mut Budget::new(50_000))?;
//!     meshes.extend(pool.update(&mut world).into_iter().map(|mesh| (mesh.pos, mesh)));
//!     meshes.retain(|&pos, _| world.is_resident(pos));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod tests;
mod worker;

use crossbeam_channel::{Receiver, Sender, unbounded};
use std::collections::HashSet;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::{io, thread};
use terrella::mesh::{Options, Quad};
use terrella::{ChunkPos, ChunkState, World};
use worker::{Done, Job, Snapshot, Worker};

/// More than a worker does in a frame, yet few enough that their snapshots stay small.
const QUEUED_JOBS_PER_WORKER: usize = 512;

/// The visible faces of one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkMesh {
    /// The chunk.
    pub pos: ChunkPos,
    /// Faces to draw first.
    pub solid: Vec<Quad>,
    /// See-through faces of liquids.
    pub water: Vec<Quad>,
}

/// Threads that generate and mesh the chunks of one world, with the results that one thread gets.
///
/// The world stays on the game's thread, which never waits for them. They end when the pool is
/// dropped; [`World::set_generating`] then gives the work back to the world's ticks.
#[derive(Debug)]
pub struct Pool<'a> {
    jobs: Sender<Job>,
    /// The workers' end of `jobs`, to take back what none of them has begun.
    queue: Receiver<Job>,
    done: Receiver<Done>,
    queue_limit: usize,
    meshing: Option<Options>,
    /// The centre that the queue is sorted for.
    centre: ChunkPos,
    generating: HashSet<ChunkPos>,
    /// A chunk has one mesh under way at most, so an older mesh never overtakes a newer one.
    being_meshed: HashSet<ChunkPos>,
    scope: PhantomData<&'a ()>,
}

impl Pool<'static> {
    /// Takes over the generation of a world that lives as long as the program, and meshes it with
    /// the default options. It fails if a thread cannot be started.
    pub fn new(world: &mut World<'static>, workers: NonZeroUsize) -> io::Result<Self> {
        Self::start(world, workers, |thread, worker| thread.spawn(|| worker.run()).map(drop))
    }

    /// A worker for each core but the game's own, and at least one.
    pub fn default_workers() -> NonZeroUsize {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        NonZeroUsize::new(cores - 1).unwrap_or(NonZeroUsize::MIN)
    }
}

impl<'a> Pool<'a> {
    /// The same as [`new`](Pool::new), for a world whose memory outlives only a [`thread::scope`].
    pub fn scoped<'w: 'a>(
        scope: &'a thread::Scope<'a, '_>,
        world: &mut World<'w>,
        workers: NonZeroUsize,
    ) -> io::Result<Self> {
        Self::start(world, workers, |thread, worker| {
            thread.spawn_scoped(scope, || worker.run()).map(drop)
        })
    }

    fn start<'w>(
        world: &mut World<'w>,
        workers: NonZeroUsize,
        mut spawn: impl FnMut(thread::Builder, Worker<'w>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let ((jobs, queue), (results, done)) = (unbounded(), unbounded());
        for index in 0..workers.get() {
            let thread = thread::Builder::new().name(format!("terrella-{index}"));
            spawn(thread, Worker::new(world, queue.clone(), results.clone()))?;
        }
        world.set_generating(false);
        Ok(Self {
            jobs,
            queue,
            done,
            queue_limit: QUEUED_JOBS_PER_WORKER * workers.get(),
            meshing: Some(Options::DEFAULT),
            centre: world.centre(),
            generating: HashSet::new(),
            being_meshed: HashSet::new(),
            scope: PhantomData,
        })
    }

    /// Sets what meshes hold, or with `None` only generates. A change has every chunk meshed anew.
    pub fn set_meshing(&mut self, world: &mut World<'_>, options: Option<Options>) {
        if std::mem::replace(&mut self.meshing, options) != options {
            world.mark_all_meshes_stale();
        }
    }

    /// Gives the world the chunks that are ready, hands out new work nearest first, and returns the
    /// meshes that are ready. Call it once a frame, after [`World::tick`], with the pool's own world.
    ///
    /// Each mesh replaces the chunk's earlier one. If the chunk was edited meanwhile, another follows.
    pub fn update(&mut self, world: &mut World<'_>) -> Vec<ChunkMesh> {
        let meshes = self.collect(world);
        let has_moved = std::mem::replace(&mut self.centre, world.centre()) != self.centre;
        if has_moved || self.to_generate(world).chain(self.to_mesh(world)).next().is_some() {
            self.requeue(world);
        }
        meshes
    }

    /// Whether the whole square is loaded and every mesh has been returned.
    pub fn is_idle(&self, world: &World<'_>) -> bool {
        world.is_loaded() && self.being_meshed.is_empty() && self.to_mesh(world).next().is_none()
    }

    /// Jobs that are queued or under way, for a debug panel.
    pub fn open_jobs(&self) -> usize {
        self.generating.len() + self.being_meshed.len()
    }

    fn collect(&mut self, world: &mut World<'_>) -> Vec<ChunkMesh> {
        let mut meshes = Vec::new();
        for done in self.done.try_iter() {
            match done {
                Done::Generated(chunk) => {
                    self.generating.remove(&chunk.pos());
                    world.supply_chunk(&chunk);
                }
                Done::Meshed(mesh) => {
                    self.being_meshed.remove(&mesh.pos);
                    if world.is_resident(mesh.pos) {
                        world.count_quads(mesh.solid.len() + mesh.water.len());
                        meshes.push(mesh);
                    }
                }
            }
        }
        meshes
    }

    fn to_generate(&self, world: &World<'_>) -> impl Iterator<Item = ChunkPos> {
        world.wanted_chunks().filter(|pos| !self.generating.contains(pos))
    }

    fn to_mesh(&self, world: &World<'_>) -> impl Iterator<Item = ChunkPos> {
        let stale = self.meshing.into_iter().flat_map(|_| world.stale_meshes());
        stale.filter(|&pos| !self.being_meshed.contains(&pos) && !world.awaits_neighbours(pos))
    }

    /// Takes the queue back, drops what is out of date, adds what is new and sorts it all.
    fn requeue(&mut self, world: &mut World<'_>) {
        let mut jobs: Vec<Job> = self.queue.try_iter().collect();
        jobs.retain(|job| match *job {
            Job::Generate(pos) if world.chunk_state(pos) != ChunkState::Queued => {
                !self.generating.remove(&pos)
            }
            Job::Mesh(pos, ..) if !world.is_resident(pos) || world.is_mesh_stale(pos) => {
                !self.being_meshed.remove(&pos)
            }
            _ => true,
        });

        // A full queue admits only jobs that are nearer than its farthest.
        let (centre, limit) = (self.centre, self.queue_limit);
        let farthest = jobs.iter().map(|job| job.pos().distance(centre)).max();
        let horizon = farthest.filter(|_| jobs.len() >= limit).unwrap_or(u32::MAX);
        let is_near = |pos: &ChunkPos| pos.distance(centre) < horizon;
        let wanted: Vec<_> = self.to_generate(world).take_while(is_near).take(limit).collect();
        let stale: Vec<_> = self.to_mesh(world).take_while(is_near).take(limit).collect();

        self.generating.extend(&wanted);
        self.being_meshed.extend(&stale);
        for (pos, options) in stale.into_iter().filter_map(|pos| Some((pos, self.meshing?))) {
            world.mark_meshed(pos);
            jobs.push(Job::Mesh(pos, options, Snapshot::around(world, pos)));
        }
        jobs.extend(wanted.into_iter().map(Job::Generate));
        jobs.sort_by_key(|job| job.pos().distance(centre));
        for job in jobs {
            self.jobs.send(job).expect("the pool holds a receiver itself");
        }
    }
}
