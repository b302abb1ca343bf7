//! The project's own jobs, run as `cargo xtask JOB`.

mod bench;
mod capi;
mod ci;
mod dist;
mod fuzz;
mod gallery;
mod soak;
mod studio;
mod targets;
mod windows;

use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Job {
    /// Plays simulated sessions with power cuts against a plain model
    Soak(soak::Args),
    /// Runs the core on consoles and other machines, and holds it to its sizes and cycles
    Targets(targets::Args),
    /// Builds the Game Boy Advance game
    Gba(targets::game::Args),
    /// Builds the studio, a web page for designers, and the npm package
    Studio(studio::Args),
    /// Tests the C library from C and C++ under valgrind
    Capi(capi::Args),
    /// Writes a release into target/dist
    Dist(dist::Args),
    /// Runs the host's and the command line's tests for Windows, under Wine
    Windows(windows::Args),
    /// Measures Terrella beside its peers
    Bench(bench::Args),
    /// Fuzzes every reader of untrusted bytes
    Fuzz(fuzz::Args),
    /// Draws the pictures of the presets in the docs
    Gallery,
    /// Runs every check that a change has to pass
    Ci,
}

impl Job {
    /// Runs in a shell of its own, at the top of the repository.
    fn run(self) -> anyhow::Result<()> {
        let shell = &Shell::new()?;
        shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        match self {
            Self::Soak(args) => soak::run(shell, args),
            Self::Targets(args) => targets::run(shell, args),
            Self::Gba(args) => targets::game::run(shell, args),
            Self::Studio(args) => studio::run(shell, args),
            Self::Capi(args) => capi::run(shell, args),
            Self::Dist(args) => dist::run(shell, args),
            Self::Windows(args) => windows::run(shell, args),
            Self::Bench(args) => bench::run(shell, args),
            Self::Fuzz(args) => fuzz::run(shell, args),
            Self::Gallery => gallery::run(shell),
            Self::Ci => ci::run(shell),
        }
    }
}

fn main() -> anyhow::Result<()> {
    Job::parse().run()
}
