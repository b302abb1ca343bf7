//! Builds the desktop's starter, and plays it with piped keys.

use super::user::User;
use crate::capi::platform::Platform;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use xshell::cmd;

/// The last screen of a run.
#[derive(Debug, PartialEq)]
struct Screen {
    player: String,
    planks: usize,
    colours: usize,
}

pub fn check(user: &User, kit: &Path, platform: &Platform) -> Result<()> {
    let (shell, Platform { name, gcc, .. }) = (&user.shell, platform);
    let (source, build) = (kit.join("starters/desktop"), shell.create_dir(format!("game-{name}"))?);
    user.cmake(platform, &source, &build, &[])?;
    cmd!(shell, "make --always-make -C {source} PLATFORM={name} CC={gcc}")
        .env("CFLAGS", "-std=c99 -Wall -Wextra -pedantic -Werror")
        .read()?;

    let _inside = shell.push_dir(&build);
    let play = |folder: &Path, keys: &str| -> Result<Screen> {
        let output = user.program(platform, &folder.join("game")).stdin(keys).read()?;
        let screen = output.rsplit("\x1b[H").next().unwrap_or_default();
        let player = screen.lines().find_map(|line| line.strip_prefix("at ")?.split(' ').next());
        let colours = screen.split('\x1b').filter(|code| code.contains(";2;"));
        Ok(Screen {
            player: player.context("the starter drew no screen")?.into(),
            planks: screen.matches("==").count(),
            colours: BTreeSet::from_iter(colours).len(),
        })
    };
    let start = play(&build, "q")?;
    ensure!(start.colours > 3 && start.planks == 0, "the starter began with {start:?}");
    // A tree stands three steps east of the spawn, at 0,0.
    ensure!(play(&build, "dddq")?.player == "2,0", "the starter did not stop at a tree");
    let played = play(&build, "xdbdq")?;
    ensure!(played.player == "4,0" && played.planks > 0, "the starter came to {played:?}");
    let reopened = play(&source, "")?;
    ensure!(reopened == played, "the starter saved {played:?}, and opened {reopened:?}");
    Ok(())
}
