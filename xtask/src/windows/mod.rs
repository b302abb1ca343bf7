//! Builds the host's and the command line's tests for Windows, and runs them under Wine.

use crate::targets::tools::{self, Tool};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

const TARGET: &str = "x86_64-pc-windows-gnu";
const LINKER: &str = "x86_64-w64-mingw32-gcc";
/// Debian's Wine reserves no addresses before it starts. A heap that is placed at random now and
/// then covers one that Windows fixes, and that process fails to start.
const WINE: [&str; 3] = ["setarch", "--addr-no-randomize", "wine"];
/// These spend minutes under Wine on terrain and tables, and ask nothing new of the system.
const SLOW_TESTS: [&str; 3] = ["overworld::", "the_designers_page", "a_planets_map"];

#[derive(clap::Args)]
pub struct Args {
    /// Runs only the tests whose names contain one of these, even the slow ones
    filters: Vec<String>,
}

pub fn run(shell: &Shell, Args { filters }: Args) -> Result<()> {
    let programs = [("wine", "wine wine64"), (LINKER, "gcc-mingw-w64-x86-64-win32")];
    tools::require(shell, programs.map(|(name, package)| Tool::Program { name, package }))?;
    let folder = shell.create_dir("target/windows")?.canonicalize()?;
    shell.set_var("WINEPREFIX", folder.join("wine"));
    shell.set_var("WINEDEBUG", "-all");
    // Wine would offer to download its .NET and its browser, and would add to the desktop's menus.
    shell.set_var("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    shell.cmd(WINE[0]).args(&WINE[1..]).arg("wineboot").ignore_stderr().run()?;
    let library = folder.join("wine/drive_c/windows/system32/bcryptprimitives.dll");
    if !library.exists() {
        cmd!(shell, "{LINKER} -shared xtask/src/windows/process_prng.c -o {library}").run()?;
    }

    let mut cargo = cmd!(shell, "cargo test --target {TARGET} --target-dir {folder}");
    let std = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    if !Path::new(&std).is_dir() {
        tools::require(shell, [Tool::RustSource])?;
        cargo = cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
    }
    let skipped = SLOW_TESTS.into_iter().filter(|_| filters.is_empty());
    cargo
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", WINE.join(" "))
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
