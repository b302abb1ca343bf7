//! Times the core on the GBA. The argument is `JOB PRESET CHIP`.
//!
//! Each timed call prints `span UNITS CYCLES`.
#![no_std]
#![no_main]

mod play;
mod walk;

use board::Line;
use terrella::{Budget, blueprint::presets};

/// Stops a job after one step.
const ONE_STEP: Budget = Budget::new(1);

board::program!(main);

fn main() {
    let memory = board::static_words!(play::CONFIG.words());
    let mut words = board::argument().split(' ');
    let job = words.next();
    let preset = words.next().and_then(presets::by_name).expect("a preset is named");
    let blueprint = preset.blueprint();
    let chip = words.next().expect("a chip is named");
    let mut ticks =
        |budget| check::with_chip(chip, |chip| play::run(blueprint, budget, memory, chip));
    match job {
        Some("ticks") => ticks(Budget::DEFAULT),
        Some("tick-steps") => ticks(ONE_STEP),
        // The other presets take a shorter walk.
        Some("chunks")
            if ![presets::PLANET, presets::CONTINENT, presets::CLASSIC].contains(&preset) =>
        {
            walk::run(blueprint, 1, Budget::UNLIMITED, memory)
        }
        Some("chunks") => walk::run(blueprint, 4, Budget::UNLIMITED, memory),
        Some("steps") => walk::run(blueprint, 1, ONE_STEP, memory),
        Some("town-steps") => walk::visit_towns(blueprint, ONE_STEP, memory),
        Some("towns") => walk::visit_towns(blueprint, Budget::UNLIMITED, memory),
        _ => panic!("no such job"),
    }
}

/// Times `work`, which is given a copy of `budget`.
fn span<T>(mut budget: Budget, work: impl FnOnce(&mut Budget) -> T) -> T {
    let (result, cycles) = board::timed(|| work(&mut budget));
    Line::new("span").number(budget.spent_units()).number(cycles).print();
    result
}
