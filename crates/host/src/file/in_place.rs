//! Replacing a file's contents within the file itself, so that a power cut leaves the old or the
//! new. It needs no rename and no second file.
//!
//! The new contents are *parked* behind the old, and count from the moment that a trailer says so.
//! Then they are *settled*: copied to the front, and the rest is cut off.

use std::{borrow::Cow, ops::Range};

/// Ends the trailer, after the offset and the length of the parked contents.
const PARKED: &[u8; 8] = b"TRLparkd";
/// Begins a file that was empty, so that half-parked contents do not pass for a foreign file.
const EMPTY: &[u8; 8] = b"TRLempty";
const TRAILER_BYTES: usize = 16;

/// One call on the file.
#[derive(Debug)]
pub(super) enum Call<'b> {
    Write { offset: usize, bytes: Cow<'b, [u8]> },
    Truncate { bytes: usize },
    Sync,
}

/// The calls that make `new` the contents of a settled file of `old_bytes`.
pub(super) fn park(old_bytes: usize, new: &[u8]) -> Vec<Call<'_>> {
    let mut calls = Vec::new();
    if old_bytes == 0 {
        calls.extend([Call::Write { offset: 0, bytes: EMPTY.into() }, Call::Sync]);
    }
    let offset = old_bytes.max(new.len()).max(EMPTY.len());
    let [start, length] = [offset, new.len()].map(|number| (number as u32).to_le_bytes());
    let trailer = [&start[..], &length, PARKED].concat();
    calls.extend([
        Call::Write { offset, bytes: new.into() },
        Call::Sync,
        Call::Write { offset: offset + new.len(), bytes: trailer.into() },
        Call::Sync,
    ]);
    calls
}

/// The calls that leave nothing but `contents` in the file that they are parked in.
pub(super) fn settle(contents: &[u8]) -> [Call<'_>; 4] {
    [
        Call::Write { offset: 0, bytes: contents.into() },
        Call::Sync,
        Call::Truncate { bytes: contents.len() },
        Call::Sync,
    ]
}

/// The part of a file that counts. That is all of it, once it is settled.
pub(super) fn contents(file: &[u8]) -> Range<usize> {
    // A torn write may leave zeros for any of its bytes.
    let is_torn_mark = file.len() <= EMPTY.len()
        && file.iter().zip(EMPTY).all(|(&byte, &meant)| byte == meant || byte == 0);
    let is_empty = is_torn_mark || file.starts_with(EMPTY);
    parked(file).unwrap_or(0..if is_empty { 0 } else { file.len() })
}

/// Cuts a file's bytes down to their [`contents`].
pub(super) fn keep_contents(file: &mut Vec<u8>) {
    let contents = contents(file);
    file.truncate(contents.end);
    file.drain(..contents.start);
}

fn parked(file: &[u8]) -> Option<Range<usize>> {
    let (before, trailer) = file.split_last_chunk::<TRAILER_BYTES>()?;
    let [start, length] = *trailer.strip_suffix(PARKED)?.as_chunks().0 else { return None };
    let [start, length] = [start, length].map(|number| u32::from_le_bytes(number) as usize);
    (length <= start && start.checked_add(length)? == before.len()).then_some(start..before.len())
}
