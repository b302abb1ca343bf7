//! The project's own jobs, run as `cargo xtask JOB`.

mod bench;
mod fuzz;
mod soak;
mod targets;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Job {
    /// Plays simulated sessions with power cuts against a plain model
    Soak(soak::Args),
    /// Runs the core on five bare-metal targets, and holds it to its sizes and cycles
    Targets(targets::Args),
    /// Measures Terrella beside its peers
    Bench(bench::Args),
    /// Fuzzes every reader of untrusted bytes
    Fuzz(fuzz::Args),
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match Job::parse() {
        Job::Soak(args) => soak::run(&shell, args),
        Job::Targets(args) => targets::run(&shell, args),
        Job::Bench(args) => bench::run(&shell, args),
        Job::Fuzz(args) => fuzz::run(&shell, args),
    }
}
