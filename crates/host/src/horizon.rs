//! Samples a [`Horizon`] on worker threads.
//!
//! ```
//! use terrella::horizon::{Config, Horizon};
//! use terrella::{ColumnPos, Seed, blueprint::presets};
//! use terrella_host::{horizon::HorizonPool, pool::Pool};
//!
//! let (seed, blueprint) = (Seed(7), presets::PLANET.blueprint());
//! let config = Config { reach: 256, detail: 1 };
//! let mut memory = vec![0; config.words()];
//! let mut horizon = Horizon::new(&mut memory, config, seed, blueprint)?;
//! let mut pool = HorizonPool::new(seed, blueprint, Pool::default_workers())?;
//!
//! horizon.move_to(ColumnPos::new(500, 0)?);
//! while !pool.update(&mut horizon).is_done() {
//!     std::thread::yield_now(); // A game draws a frame here.
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crossbeam_channel::{Receiver, Sender, unbounded};
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{cmp::Reverse, io, thread};
use terrella::horizon::{Horizon, Samples, Tract};
use terrella::terrain::{Cache, Generator};
use terrella::{Progress, Seed, blueprint::Blueprint};

/// Threads that sample the tracts of one horizon, with the results that one thread gets.
///
/// The horizon stays on the game's thread, which never waits for them. They end when this is dropped.
#[derive(Debug)]
pub struct HorizonPool {
    jobs: Sender<Tract>,
    /// The workers' end of `jobs`, to take back what none of them has begun.
    queue: Receiver<Tract>,
    done: Receiver<Box<Samples>>,
    /// The tracts that are queued or under way.
    open: HashSet<Tract>,
}

impl HorizonPool {
    /// Starts workers for the horizon's own seed and blueprint, which it copies. It fails if a thread
    /// cannot be started.
    pub fn new(seed: Seed, blueprint: Blueprint<'_>, workers: NonZeroUsize) -> io::Result<Self> {
        let ((jobs, queue), (results, done)) = (unbounded(), unbounded());
        let parts = Arc::new(blueprint.parts().map(<[u8]>::to_vec));
        for index in 0..workers.get() {
            let (parts, jobs, results) = (Arc::clone(&parts), queue.clone(), results.clone());
            let thread = thread::Builder::new().name(format!("terrella-far-{index}"));
            thread.spawn(move || work(seed, &parts, &jobs, &results))?;
        }
        Ok(Self { jobs, queue, done, open: HashSet::new() })
    }

    /// Gives the horizon the tracts that are ready, and hands out those that it lacks, coarse and near
    /// ones first. Call it once a frame, after [`Horizon::move_to`]. It is done when none is lacking.
    pub fn update(&mut self, horizon: &mut Horizon<'_>) -> Progress {
        for samples in self.done.try_iter() {
            self.open.remove(&samples.tract());
            horizon.supply(&samples);
        }
        for tract in self.queue.try_iter() {
            self.open.remove(&tract);
        }
        let mut wanted: Vec<Tract> = horizon.wanted().collect();
        wanted.sort_by_key(|&tract| (Reverse(tract.step()), horizon.remoteness(tract)));
        for &tract in wanted.iter().filter(|&&tract| self.open.insert(tract)) {
            self.jobs.send(tract).expect("the pool holds a receiver itself");
        }
        if wanted.is_empty() { Progress::Done(()) } else { Progress::Pending }
    }
}

fn work(seed: Seed, parts: &[Vec<u8>; 2], jobs: &Receiver<Tract>, results: &Sender<Box<Samples>>) {
    let blueprint =
        Blueprint::from_parts(&parts[0], &parts[1]).expect("these are a blueprint's parts");
    let mut workspace = vec![0; Generator::workspace_words(&blueprint, Cache::Desktop)];
    let mut generator = Generator::new(seed, blueprint, &mut workspace)
        .expect("the workspace has the length that it asked for");
    for tract in jobs {
        if results.send(Box::new(Samples::take(tract, &mut generator))).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use terrella::horizon::{Config, Facet};
    use terrella::{Budget, ColumnPos, blueprint::presets};

    #[test]
    fn workers_follow_a_viewer_to_the_meshes_of_one_thread() {
        let (seed, blueprint) = (Seed(3), presets::PLANET.blueprint());
        let config = Config { reach: 300, detail: 1 };
        let mut memories = [(); 2].map(|()| vec![0; config.words()]);
        let [mut pooled, mut alone] = memories
            .each_mut()
            .map(|memory| Horizon::new(memory, config, seed, blueprint).unwrap());
        let mut pool = HorizonPool::new(seed, blueprint, NonZeroUsize::new(3).unwrap()).unwrap();
        let place = |step: i32| ColumnPos::new(90 * step, -50 * step).unwrap();
        for step in 0..=20 {
            pooled.move_to(place(step));
            _ = pool.update(&mut pooled);
        }
        while !pool.update(&mut pooled).is_done() {
            thread::sleep(std::time::Duration::from_millis(1));
        }

        let mut workspace = vec![0; Cache::Large.words()];
        let generator = &mut Generator::new(seed, blueprint, &mut workspace).unwrap();
        alone.move_to(place(20));
        assert!(alone.resume(generator, &mut { Budget::UNLIMITED }).is_done());
        let mesh = |horizon: &Horizon<'_>, slot| {
            let mut facets: Vec<Facet> = Vec::new();
            horizon.mesh(slot, |facet| facets.push(facet));
            (horizon.tract(slot).unwrap(), facets)
        };
        assert!((0..config.slots()).all(|slot| mesh(&pooled, slot) == mesh(&alone, slot)));
    }
}
