//! Holds the C library to exporting its own functions and nothing else.

use anyhow::{Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// The routines that `own_routines.c` calls on every machine.
pub const GAME_ROUTINES: [&str; 4] = ["fmod", "cbrt", "sqrt", "memcpy"];

/// The global names that a library defines.
pub fn names(shell: &Shell, nm: &str, library: &Path) -> Result<Vec<String>> {
    let flags = ["--extern-only", "--defined-only", "--format=just-symbols"];
    let names = cmd!(shell, "{nm} {flags...} {library}").ignore_stderr().read()?;
    Ok(names.lines().map(String::from).collect())
}

/// Fails if the library defines a global name that could replace one of the game's.
pub fn check(shell: &Shell, nm: &str, library: &Path) -> Result<()> {
    let names = names(shell, nm, library)?;
    let (ours, foreign): (Vec<_>, Vec<_>) =
        names.iter().map(String::as_str).partition(|name| name.starts_with("terrella_"));
    ensure!(ours.contains(&"terrella_world_tick"), "nm listed nothing");
    ensure!(foreign.is_empty(), "{} exports {}", library.display(), foreign.join(", "));
    Ok(())
}
