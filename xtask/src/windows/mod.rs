//! Builds the host's and the command line's tests for Windows, and runs them under Wine.

use crate::targets::tools::{self, Tool};
use crate::targets::wine::{self, TARGET};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

/// These spend minutes under Wine on terrain and tables, and ask nothing new of the system.
const SLOW_TESTS: [&str; 6] = [
    "overworld::",
    "labels::",
    "recipes::",
    "the_designers_page",
    "after_a_move",
    "does_not_fit_the_game",
];

#[derive(clap::Args)]
pub struct Args {
    /// Runs only the tests whose names contain one of these, even the slow ones
    filters: Vec<String>,
}

pub fn run(shell: &Shell, Args { filters }: Args) -> Result<()> {
    tools::require(shell, wine::TOOLS)?;
    wine::prepare(shell, &shell.current_dir())?;
    let folder = shell.create_dir("target/windows")?.canonicalize()?;

    let mut cargo = cmd!(shell, "cargo test --target {TARGET} --target-dir {folder}");
    let std = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    if !Path::new(&std).is_dir() {
        tools::require(shell, [Tool::RustSource])?;
        cargo = cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
    }
    let skipped = SLOW_TESTS.into_iter().filter(|_| filters.is_empty());
    cargo
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", wine::COMMAND.join(" "))
        // insta cannot ask cargo for this from within Wine.
        .env("INSTA_WORKSPACE_ROOT", shell.current_dir())
        .args(["--config=profile.dev.opt-level=0", "--config=profile.dev.debug=false"])
        .arg("--config=profile.dev.package.terrella.opt-level=1")
        .args(["--no-fail-fast", "-pterrella-host", "-pterrella-cli", "--lib", "--test=cli", "--"])
        .args(skipped.flat_map(|name| ["--skip", name]))
        .args(&filters)
        .run()?;
    Ok(())
}
