//! Takes the index of a kind of noise and a square's side, and prints the nanoseconds of its best run.

use cpu_time::ThreadTime;
use terrella_bench_quick::{Kind, aligned, squares};

/// The first warms the caches.
const RUNS: usize = 5;

fn main() {
    let [kind, side] = [1, 2].map(|index| {
        std::env::args()
            .nth(index)
            .and_then(|text| text.parse::<usize>().ok())
            .expect("two numbers")
    });
    let out = aligned(side * side);
    let times = (0..RUNS).map(|_| {
        let start = ThreadTime::now();
        squares(Kind::ALL[kind], side, out);
        start.elapsed()
    });
    println!("{}", times.min().unwrap_or_default().as_nanos());
}
