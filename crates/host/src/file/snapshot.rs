//! Reading a whole save into memory, as it was at one moment.

use super::in_place;
use std::{
    fs::File,
    io::{self, ErrorKind, Read, Seek},
    ops::Range,
    path::Path,
    time::{Duration, Instant},
};
use terrella::{medium::Geometry, store};

/// How much of a file with a damaged first frame is searched for signs of a save.
const MAX_SEARCHED_BYTES: u64 = 256 << 20;
/// Twice the largest save, since one may be parked behind another.
const MAX_FILE_BYTES: u64 = 4 << 30;
/// The note of a growing file's length, which is all that an append rewrites.
const LENGTH_NOTE: Range<usize> = 16..32;
/// How long a reader waits for a moment in which nothing is rewritten.
const PATIENCE: Duration = Duration::from_secs(10);

/// Reads all of a file, unless it is large and no save.
pub(super) fn read_all(mut file: &File) -> io::Result<Vec<u8>> {
    let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
    bytes.reserve(length.min(MAX_SEARCHED_BYTES) as usize);
    file.rewind()?;
    file.take(MAX_SEARCHED_BYTES).read_to_end(&mut bytes)?;
    if length > MAX_FILE_BYTES || length > MAX_SEARCHED_BYTES && store::identify(&bytes).is_none() {
        return Err(io::Error::new(ErrorKind::InvalidData, "this is not a Terrella save"));
    }
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a save that a writer may be changing. What it gives could have been left by a power cut,
/// so it is as sound as the file. If the writer never pauses, the error is `WouldBlock`.
pub(super) fn take(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut first = read_all(&file)?;
    let started = Instant::now();
    loop {
        let second = read_all(&file)?;
        if has_only_grown(&first, &second) {
            in_place::keep_contents(&mut first);
            return Ok(first);
        }
        if started.elapsed() > PATIENCE {
            return Err(ErrorKind::WouldBlock.into());
        }
        first = second;
    }
}

pub(super) fn has_only_grown(first: &[u8], second: &[u8]) -> bool {
    match (first.split_at_checked(LENGTH_NOTE.start), first.get(LENGTH_NOTE.end..)) {
        (Some((head, _)), Some(log)) if store::identify(head) == Some(Geometry::File) => {
            let later_log = second.get(LENGTH_NOTE.end..).unwrap_or_default();
            second.starts_with(head) && later_log.starts_with(log)
        }
        _ => first == second,
    }
}
