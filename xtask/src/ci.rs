//! Every check that a change has to pass.

use crate::{Job, targets};
use anyhow::{Context, Result};
use clap::Parser;
use std::{thread, time::Instant};
use xshell::{Shell, cmd};

/// The workspaces that build for the desktop. `capi` and `targets` lint their own.
const WORKSPACES: [&str; 3] = [".", "crates/bench", "fuzz"];

pub fn run(shell: &Shell) -> Result<()> {
    stage("lints", || lints(shell))?;
    for (name, arguments) in [
        ("tests", "test"),
        ("the sandbox and the server", "test -p terrella-sandbox -p terrella-server --tests"),
        ("other people's readers", "test --test cli -- --ignored exports"),
        ("soak", "run --bin soak -- --seeds 1000..1150"),
        ("the living soak", "run --bin soak -- --living --seeds 1000..1040"),
        ("the soak of several players", "run --bin soak -- --players 3 --seeds 1000..1020"),
    ] {
        stage(name, || Ok(cmd!(shell, "cargo").args(arguments.split(' ')).run()?))?;
    }
    stage("bare metal", || job("targets"))?;
    // Each of these three leaves a core idle for much of its time.
    thread::scope(|scope| {
        let fuzzing = scope.spawn(|| stage("fuzzing", || job("fuzz --seconds 5")));
        let windows = scope.spawn(|| stage("Windows", || job("windows")));
        stage("C library", || job("capi"))?;
        windows.join().expect("no stage panics")?;
        fuzzing.join().expect("no stage panics")
    })
}

fn stage(name: &str, check: impl FnOnce() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    check().with_context(|| format!("{name}: failed"))?;
    eprintln!("== {name}: passed in {} s", start.elapsed().as_secs());
    Ok(())
}

fn job(flags: &str) -> Result<()> {
    Job::parse_from(["xtask"].into_iter().chain(flags.split(' '))).run()
}

fn lints(shell: &Shell) -> Result<()> {
    let target = shell.current_dir().join("target");
    let shared_target = shell.push_env("CARGO_TARGET_DIR", &target);
    for workspace in WORKSPACES {
        let _inside = shell.push_dir(workspace);
        cmd!(shell, "cargo fmt --all --check").run()?;
        cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    }
    cmd!(shell, "cargo check --workspace").run()?;
    let docs = cmd!(shell, "cargo doc --no-deps --workspace --lib");
    docs.env("RUSTDOCFLAGS", "-D warnings").run()?;
    drop(shared_target);
    targets::lint(shell)
}
