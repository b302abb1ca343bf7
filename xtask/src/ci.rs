//! Every check that a change has to pass.

use crate::{Job, studio, targets};
use anyhow::{Result, ensure};
use clap::Parser;
use std::{env, iter::from_fn, path::Path, sync::Mutex, thread, time::Instant};
use xshell::{Shell, cmd};

/// The workspaces that build for the desktop. `capi`, `studio` and `targets` lint their own.
const WORKSPACES: [&str; 3] = [".", "crates/bench", "fuzz"];

#[derive(Clone, Copy)]
enum Check {
    Lints,
    /// The arguments of `cargo`.
    Cargo(&'static str),
    /// Those of the soak, as `cargo test` has built it. `cargo run` would build it again.
    Soak(&'static str),
    /// The arguments of `cargo xtask`.
    Job(&'static str),
}

/// The checks of a lane share their builds, and run one after another. The lanes that can keep all
/// cores busy come last.
const LANES: [&[Check]; 6] = [
    &[
        Check::Cargo("test"),
        Check::Cargo("test --test cli -- --ignored exports"),
        Check::Soak("--seeds 1000..1150"),
        Check::Soak("--living --seeds 1000..1040"),
        Check::Soak("--players 3 --seeds 1000..1020"),
        Check::Cargo("test -p terrella-sandbox -p terrella-server --tests --no-run"),
    ],
    &[Check::Job("studio --test")],
    &[
        Check::Job("capi"),
        Check::Job("windows"),
        Check::Job("dist --check --only linux,gba,playdate,cortex-m0"),
    ],
    &[Check::Job("fuzz --seconds 5")],
    // The studio and Wine have hashes of their own. The other platforms that are left for a release
    // have the word size and byte order of one that is run.
    &[Check::Job("targets --skip wasm,windows,ds,playstation,n64,armv7,consoles")],
    &[Check::Lints],
];

/// These tests wait for real sockets, so nothing runs beside them.
const ALONE: Check = Check::Cargo("test -p terrella-sandbox -p terrella-server --tests");

/// Runs all checks, even after one has failed, and lists them with their times.
pub fn run(shell: &Shell) -> Result<()> {
    let (root, lanes) = (&shell.current_dir(), &Mutex::new(LANES.into_iter()));
    let next_lane = || lanes.lock().expect("no lane panics").next();
    // Much of a lane uses one core or waits, so it takes two more of them to keep all cores busy.
    let mut outcomes: Vec<_> = thread::scope(|scope| {
        let work = || Vec::from_iter(from_fn(next_lane).flatten().map(|check| check.attempt(root)));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers = Vec::from_iter((0..cores + 2).map(|_| scope.spawn(work)));
        workers.into_iter().flat_map(|worker| worker.join().expect("no lane panics")).collect()
    });
    outcomes.push(ALONE.attempt(root));
    outcomes.iter().for_each(|outcome| eprintln!("{}", outcome.line));
    ensure!(outcomes.iter().all(|outcome| outcome.has_passed), "a check has failed");
    Ok(())
}

struct Outcome {
    has_passed: bool,
    line: String,
}

impl Check {
    fn attempt(self, root: &Path) -> Outcome {
        let start = Instant::now();
        let result = self.run(root);
        let name = match self {
            Self::Lints => "the lints".into(),
            Self::Cargo(arguments) => format!("cargo {arguments}"),
            Self::Soak(arguments) => format!("soak {arguments}"),
            Self::Job(arguments) => format!("cargo xtask {arguments}"),
        };
        let line = match &result {
            Ok(()) => format!("== passed in {} s: {name}", start.elapsed().as_secs()),
            Err(error) => format!("== FAILED: {name}: {error:#}"),
        };
        eprintln!("{line}");
        Outcome { has_passed: result.is_ok(), line }
    }

    fn run(self, root: &Path) -> Result<()> {
        let shell = Shell::new()?;
        shell.change_dir(root);
        match self {
            Self::Lints => lints(&shell),
            Self::Cargo(arguments) => Ok(shell.cmd("cargo").args(arguments.split(' ')).run()?),
            Self::Soak(arguments) => {
                let soak = env::current_exe()?.with_file_name("soak");
                Ok(shell.cmd(soak).args(arguments.split(' ')).run()?)
            }
            Self::Job(arguments) => {
                Job::parse_from(["xtask"].into_iter().chain(arguments.split(' '))).run()
            }
        }
    }
}

fn lints(shell: &Shell) -> Result<()> {
    let target = shell.current_dir().join("target");
    let shared_target = shell.push_env("CARGO_TARGET_DIR", &target);
    // Clippy links nothing, so libFuzzer need not be compiled for it.
    let no_fuzzer = shell.push_env("CUSTOM_LIBFUZZER_PATH", "/none/libfuzzer.a");
    for workspace in WORKSPACES {
        let _inside = shell.push_dir(workspace);
        cmd!(shell, "cargo fmt --all --check").run()?;
        cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    }
    cmd!(shell, "cargo check --workspace").run()?;
    let docs = cmd!(shell, "cargo doc --no-deps --workspace --lib");
    docs.env("RUSTDOCFLAGS", "-D warnings").run()?;
    drop((shared_target, no_fuzzer));
    targets::lint(shell)?;
    studio::lint(shell)
}
