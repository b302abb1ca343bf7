//! Reading and writing single postcard values.

use serde::{Deserialize, Serialize};

/// The most bytes that a chunk's head or one of its tokens takes.
pub(crate) const MAX_TOKEN_BYTES: usize = 20;

/// The bytes are not a record that Terrella writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the record is malformed")]
pub struct Malformed;

pub(super) fn require(holds: bool) -> Result<(), Malformed> {
    if holds { Ok(()) } else { Err(Malformed) }
}

/// Takes one value from the front of `bytes`.
pub(super) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Malformed> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| Malformed)?;
    *bytes = rest;
    Ok(value)
}

/// Writes one value to the front of `out`, which has room for it, and returns its length.
pub(super) fn put<T: Serialize>(value: &T, out: &mut [u8]) -> usize {
    let written = postcard::to_slice(value, out);
    debug_assert!(written.is_ok());
    written.map_or(0, |written| written.len())
}
