//! Generation and meshing on worker threads.
//!
//! ```
//! use terrella::{Budget, ColumnPos, Config, Seed, blueprint::presets};
//! use terrella_host::{owned::OwnedWorld, pool::Pool};
//!
//! let builder = OwnedWorld::builder(Config::desktop(2)).blueprint(presets::CONTINENT.blueprint());
//! let mut world = builder.unsaved(Seed(7))?;
//! let mut pool = Pool::for_owned(&mut world, Pool::default_workers())?;
//!
//! let mut meshes = std::collections::HashMap::new();
//! while meshes.len() < 25 {
//!     world.write(|world| {
//!         let ticked = world.tick(ColumnPos::ORIGIN, 16, &mut Budget::new(50_000));
//!         meshes.extend(pool.update(world).into_iter().map(|mesh| (mesh.pos, mesh)));
//!         meshes.retain(|&pos, _| world.is_resident(pos));
//!         ticked
//!     })?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(test)]
mod tests;
mod viewer;
mod worker;

use crate::{owned::OwnedWorld, terrain::Terrain};
use crossbeam_channel::{Receiver, Sender, unbounded};
use std::collections::HashSet;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::{io, thread};
use terrella::light::LitQuad;
use terrella::mesh::{Options, Quad};
use terrella::{ChunkPos, ChunkState, DimensionId, World};
use viewer::{Viewer, nearest};
use worker::{Done, Job, Meshing, Place, Snapshot, Worker};

/// More than a worker does in a frame, yet few enough that their snapshots stay small.
const QUEUED_JOBS_PER_WORKER: usize = 512;

/// The visible faces of one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkMesh {
    /// The chunk's dimension.
    pub dimension: DimensionId,
    /// The chunk.
    pub pos: ChunkPos,
    /// All faces but those of liquids. [`List::within`](terrella::mesh::List::within) tells their lists apart.
    pub solid: Vec<Quad>,
    /// See-through faces of liquids.
    pub water: Vec<Quad>,
    /// With [`Pool::set_lit`], every face with its light, list after list for
    /// [`LitQuad::of_list`]. The two above are then empty.
    pub lit: Vec<LitQuad>,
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
    is_lit: bool,
    /// The viewers that the queue is sorted for.
    viewers: Vec<Viewer>,
    generating: HashSet<Place>,
    /// A chunk has one mesh under way at most, so an older mesh never overtakes a newer one.
    being_meshed: HashSet<Place>,
    /// The workers that keep an owned world alive. They end once the channels above are dropped.
    _sharers: Joined,
    scope: PhantomData<&'a ()>,
}

impl Pool<'static> {
    /// Takes over the generation of a world that lives as long as the program, and meshes it with
    /// the default options. It fails if a thread cannot be started.
    pub fn new(world: &mut World<'static>, workers: NonZeroUsize) -> io::Result<Self> {
        Self::start(world, workers, |thread, worker, world| {
            let terrains = Terrain::all(world);
            thread.spawn(move || worker.run(&terrains)).map(drop)
        })
    }

    /// A pool for an [`OwnedWorld`]. The workers read its blueprints, so its memory and its file are
    /// released when both it and the pool have been dropped.
    pub fn for_owned(world: &mut OwnedWorld, workers: NonZeroUsize) -> io::Result<Self> {
        let (shared, mut sharers) = (world.share_terrains(), Joined::default());
        let pool = world.write(|world| {
            Self::start(world, workers, |thread, worker, _| {
                let shared = shared.clone();
                sharers.0.push(thread.spawn(move || worker.run(shared.terrains()))?);
                Ok(())
            })
        })?;
        Ok(Self { _sharers: sharers, ..pool })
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
        Self::start(world, workers, |thread, worker, world| {
            let terrains = Terrain::all(world);
            thread.spawn_scoped(scope, move || worker.run(&terrains)).map(drop)
        })
    }

    fn start<'w>(
        world: &mut World<'w>,
        workers: NonZeroUsize,
        mut spawn: impl FnMut(thread::Builder, Worker, &World<'w>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let ((jobs, queue), (results, done)) = (unbounded(), unbounded());
        for index in 0..workers.get() {
            let thread = thread::Builder::new().name(format!("terrella-{index}"));
            spawn(thread, Worker { jobs: queue.clone(), done: results.clone() }, world)?;
        }
        world.set_generating(false);
        Ok(Self {
            jobs,
            queue,
            done,
            queue_limit: QUEUED_JOBS_PER_WORKER * workers.get(),
            meshing: Some(Options::DEFAULT),
            is_lit: false,
            viewers: Vec::new(),
            generating: HashSet::new(),
            being_meshed: HashSet::new(),
            _sharers: Joined::default(),
            scope: PhantomData,
        })
    }

    /// Sets what meshes hold, or with `None` only generates. A change has every chunk meshed anew.
    pub fn set_meshing(&mut self, world: &mut World<'_>, options: Option<Options>) {
        if std::mem::replace(&mut self.meshing, options) != options {
            world.mark_all_meshes_stale();
        }
    }

    /// Sets whether meshes carry light, in [`ChunkMesh::lit`]. A change has every chunk meshed anew.
    pub fn set_lit(&mut self, world: &mut World<'_>, is_lit: bool) {
        world.set_lit(is_lit);
        if std::mem::replace(&mut self.is_lit, is_lit) != is_lit {
            world.mark_all_meshes_stale();
        }
    }

    /// Gives the world the chunks that are ready, hands out new work, and returns the meshes that are
    /// ready. Call it once a frame, after [`World::tick`] or [`World::update`], with the pool's own
    /// world. The viewers take turns, and each is served nearest first.
    ///
    /// Each mesh replaces the chunk's earlier one. If the chunk was edited meanwhile, another follows.
    pub fn update(&mut self, world: &mut World<'_>) -> Vec<ChunkMesh> {
        // Ticks with a small budget would leave the workers idle for many frames.
        world.finish_moves();
        let selected = world.selected();
        let viewers = Viewer::all(world);
        let meshes = self.collect(world, &viewers);
        let mut lacks_work = |viewer: &Viewer| {
            let world = viewer.select(world);
            self.to_generate(world).chain(self.to_mesh(world)).next().is_some()
        };
        if viewers != self.viewers || viewers.iter().any(&mut lacks_work) {
            self.requeue(world, &viewers);
        }
        self.viewers = viewers;
        world.select(selected).expect("no viewer has been removed");
        meshes
    }

    /// Whether every viewer's square is loaded and every mesh has been returned.
    pub fn is_idle(&self, world: &World<'_>) -> bool {
        let lacks_meshes = self.meshing.is_some() && world.has_stale_meshes();
        world.is_loaded() && self.being_meshed.is_empty() && !lacks_meshes
    }

    /// Jobs that are queued or under way, for a debug panel.
    pub fn open_jobs(&self) -> usize {
        self.generating.len() + self.being_meshed.len()
    }

    fn collect(&mut self, world: &mut World<'_>, viewers: &[Viewer]) -> Vec<ChunkMesh> {
        let mut meshes = Vec::new();
        for done in self.done.try_iter() {
            match done {
                Done::Generated(dimension, chunk) => {
                    let place = (dimension, chunk.pos());
                    self.generating.remove(&place);
                    let viewer = &viewers[nearest(viewers, place)];
                    if viewer.dimension == dimension {
                        viewer.select(world).supply_chunk(&chunk);
                    }
                }
                Done::Meshed(mesh) => {
                    let place = (mesh.dimension, mesh.pos);
                    self.being_meshed.remove(&place);
                    if state(world, place) == ChunkState::Resident {
                        world.count_quads(mesh.solid.len() + mesh.water.len() + mesh.lit.len());
                        meshes.push(mesh);
                    }
                }
            }
        }
        meshes
    }

    /// What the selected viewer lacks, and no job makes yet.
    fn to_generate(&self, world: &World<'_>) -> impl Iterator<Item = Place> {
        let wanted = world.wanted_chunks().map(|pos| (world.dimension_id(), pos));
        wanted.filter(|place| !self.generating.contains(place))
    }

    fn to_mesh(&self, world: &World<'_>) -> impl Iterator<Item = Place> {
        let stale = self.meshing.into_iter().flat_map(|_| world.stale_meshes());
        let stale = stale.map(|pos| (world.dimension_id(), pos));
        stale
            .filter(|place| !self.being_meshed.contains(place) && !world.awaits_neighbours(place.1))
    }

    /// Takes the queue back, drops what is out of date, adds what is new and sorts it all.
    fn requeue(&mut self, world: &mut World<'_>, viewers: &[Viewer]) {
        let jobs: Vec<Job> = self.queue.try_iter().collect();
        // The viewer who was next stays next, or the first would get all of a slow worker's time.
        let next = jobs.first().map_or(0, |job| nearest(&self.viewers, job.place()));
        let mut lanes: Vec<Vec<Job>> = viewers.iter().map(|_| Vec::new()).collect();
        for job in jobs {
            let (place, lane) = (job.place(), nearest(viewers, job.place()));
            let world = viewers[lane].select(world);
            let is_stale = world.dimension_id() == place.0 && world.is_mesh_stale(place.1);
            match (&job, state(world, place)) {
                (Job::Generate(_), ChunkState::Queued) => lanes[lane].push(job),
                (Job::Generate(_), _) => _ = self.generating.remove(&place),
                (Job::Mesh(..), ChunkState::Resident) if !is_stale => lanes[lane].push(job),
                (Job::Mesh(..), _) => _ = self.being_meshed.remove(&place),
            }
        }
        for (viewer, lane) in viewers.iter().zip(&mut lanes) {
            self.top_up(viewer.select(world), lane, self.queue_limit.div_ceil(viewers.len()));
        }
        lanes.rotate_left(next % viewers.len());
        let mut turns: Vec<_> = lanes.into_iter().flat_map(|lane| (0u32..).zip(lane)).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        for (_, job) in turns {
            self.jobs.send(job).expect("the pool holds a receiver itself");
        }
    }

    /// Adds to the jobs of the selected viewer, and sorts them nearest first.
    fn top_up(&mut self, world: &mut World<'_>, jobs: &mut Vec<Job>, limit: usize) {
        // A full lane admits only jobs that are nearer than its farthest.
        let centre = world.centre();
        let distance = |(_, pos): Place| pos.distance(centre);
        let farthest = jobs.iter().map(|job| distance(job.place())).max();
        let horizon = farthest.filter(|_| jobs.len() >= limit).unwrap_or(u32::MAX);
        let is_near = |&place: &Place| distance(place) < horizon;
        let wanted: Vec<_> = self.to_generate(world).take_while(is_near).take(limit).collect();
        let stale: Vec<_> = self.to_mesh(world).take_while(is_near).take(limit).collect();

        self.generating.extend(&wanted);
        self.being_meshed.extend(&stale);
        for (place, options) in stale.into_iter().filter_map(|place| Some((place, self.meshing?))) {
            world.mark_meshed(place.1);
            let meshing = Meshing { options, is_lit: self.is_lit };
            jobs.push(Job::Mesh(place, meshing, Snapshot::around(world, place.1)));
        }
        jobs.extend(wanted.into_iter().map(Job::Generate));
        jobs.sort_by_key(|job| distance(job.place()));
    }
}

fn state(world: &World<'_>, (dimension, pos): Place) -> ChunkState {
    world.dimension(dimension).map_or(ChunkState::Outside, |view| view.chunk_state(pos))
}

/// Threads that are waited for when this is dropped.
#[derive(Debug, Default)]
struct Joined(Vec<thread::JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        // A worker's panic has been printed already.
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}
