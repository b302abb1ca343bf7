//! Every check that a change has to pass.

use crate::{Job, targets};
use anyhow::Result;
use clap::Parser;
use std::time::Instant;
use xshell::{Shell, cmd};

/// The workspaces that build for the desktop. `capi` and `targets` lint their own.
const WORKSPACES: [&str; 3] = [".", "crates/bench", "fuzz"];

pub fn run(shell: &Shell) -> Result<()> {
    let job =
        |flags: &str| Job::parse_from(["xtask"].into_iter().chain(flags.split(' '))).run(shell);
    let stages: [(&str, &dyn Fn() -> Result<()>); 8] = [
        ("lints", &|| lints(shell)),
        ("tests", &|| Ok(cmd!(shell, "cargo test").run()?)),
        ("the sandbox's tests", &|| {
            Ok(cmd!(shell, "cargo test --workspace --bin terrella-sandbox").run()?)
        }),
        ("other people's readers", &|| {
            Ok(cmd!(shell, "cargo test --test cli -- --ignored exports").run()?)
        }),
        ("soak", &|| Ok(cmd!(shell, "cargo run --bin soak -- --seeds 1000..1200").run()?)),
        ("bare metal", &|| job("targets")),
        ("C library", &|| job("capi")),
        ("fuzzing", &|| job("fuzz --seconds 5")),
    ];
    for (name, stage) in stages {
        let start = Instant::now();
        stage()?;
        eprintln!("== {name}: passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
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
