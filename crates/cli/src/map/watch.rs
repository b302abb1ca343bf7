//! `map --watch`.

use crate::{output, world::WorldArgs};
use anyhow::Result;
use std::{
    io::{IsTerminal, stdout},
    path::PathBuf,
    thread::sleep,
    time::{Duration, SystemTime},
};

/// Polling a dozen files costs nothing, and also sees network drives and editors that rename.
const POLL: Duration = Duration::from_millis(150);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

fn stamps(world: &WorldArgs) -> Stamps {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    world.files().into_iter().map(|file| (file.clone(), stamp(&file))).collect()
}

/// Draws now and after every change. A fault in the blueprint leaves the last map in place.
pub fn watch(world: &WorldArgs, prints_map: bool, draw: impl Fn() -> Result<()>) -> Result<()> {
    let mut drawn = stamps(world);
    loop {
        if prints_map && stdout().is_terminal() {
            output::print(CLEAR_SCREEN)?;
        }
        match draw() {
            Ok(()) => output::note("drew the map; watching for changes (Ctrl-C stops)"),
            Err(_) if output::is_pipe_closed() => return Ok(()),
            Err(error) => output::note(format_args!("error: {error:#}\nwatching for changes")),
        }
        // Wait for a change, and then until the program that saves has finished.
        let mut seen = drawn.clone();
        loop {
            sleep(POLL);
            let before = std::mem::replace(&mut seen, stamps(world));
            if seen == before && seen != drawn {
                break;
            }
        }
        drawn = seen;
    }
}
