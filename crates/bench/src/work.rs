//! A piece of work that can be repeated, and how two of them are timed.

use cpu_time::ThreadTime;
use std::time::{Duration, Instant};

/// How long sides are raced, at least.
const RACE: Duration = Duration::from_secs(3);
const LEAST_ROUNDS: usize = 5;

/// Work that is the same on every run.
pub struct Work {
    /// How many samples, chunks or blocks one run makes.
    pub items: usize,
    /// Does the work once, and says how long it took.
    pub run: Box<dyn FnMut() -> Duration>,
}

impl Work {
    /// Work on one thread, timed by that thread's CPU time.
    pub fn new(items: usize, mut run: impl FnMut() + 'static) -> Self {
        Self::self_timed(items, move || cpu_time(&mut run))
    }

    /// Work that leaves its preparation out of the time.
    pub fn self_timed(items: usize, run: impl FnMut() -> Duration + 'static) -> Self {
        Self { items, run: Box::new(run) }
    }
}

pub fn cpu_time(run: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    run();
    start.elapsed()
}

/// The best nanoseconds an item of each side. They take turns, so all meet the same machine, and
/// the best run is the one that other programs disturbed least.
pub fn race<const N: usize>(mut sides: [Work; N]) -> [f64; N] {
    let (start, mut best, mut rounds) = (Instant::now(), [f64::INFINITY; N], 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < RACE {
        for (best, side) in best.iter_mut().zip(&mut sides) {
            *best = best.min((side.run)().as_nanos() as f64 / side.items as f64);
        }
        rounds += 1;
    }
    best
}
