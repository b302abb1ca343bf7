//! Times the core on the GBA. The argument is `JOB PRESET`, and for ticks also the save chip.
//!
//! Each timed call prints `span UNITS CYCLES`.
#![no_std]
#![no_main]

mod walk;

use board::Line;
use terrella::{Budget, blueprint::presets};

const MEMORY_WORDS: usize = 40 * 1024;
/// Stops a job after one step.
const ONE_STEP: Budget = Budget::new(1);

board::program!(main);

fn main() {
    let memory = board::static_words!(MEMORY_WORDS);
    let mut words = board::argument().split(' ');
    let job = words.next();
    let preset = words.next().and_then(presets::by_name).expect("a preset is named");
    let blueprint = preset.blueprint();
    match job {
        Some("chunks") => walk::run(blueprint, 4, Budget::UNLIMITED, memory),
        Some("steps") => walk::run(blueprint, 1, ONE_STEP, memory),
        _ => panic!("no such job"),
    }
}

/// Times `work`, which is given a copy of `budget`.
fn span<T>(mut budget: Budget, work: impl FnOnce(&mut Budget) -> T) -> T {
    let (result, cycles) = board::timed(|| work(&mut budget));
    Line::new("span").number(budget.spent_units()).number(cycles).print();
    result
}
