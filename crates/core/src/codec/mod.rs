//! The bytes of saved records, as `docs/save-records.md` lays them out.

mod decode;
mod edit;
mod encode;
pub(crate) mod records;
#[cfg(test)]
mod tests;
mod v1;
mod v2;

pub(crate) use decode::Decoder;
pub use decode::{Malformed, decode_chunk};
pub use edit::{CHEST_SLOTS, Edit, SIGN_BYTES};
pub(crate) use edit::{Edits, Run};
pub use encode::encode_chunk;
pub(crate) use encode::{Encoder, chunk_bytes, chunk_bytes_after};

use serde::{Deserialize, Serialize};

/// The save format that this version writes. It reads every earlier one.
pub const FORMAT: u16 = 3;

/// The most bytes that a chunk's head or one of its tokens takes.
pub(crate) const MAX_TOKEN_BYTES: usize = 12;

/// Takes one value from the front of `bytes`.
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Malformed> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| Malformed)?;
    *bytes = rest;
    Ok(value)
}

/// Writes one value to the front of `out`, and returns its length, or 0 if it does not fit.
fn put<T: Serialize>(value: &T, out: &mut [u8]) -> usize {
    postcard::to_slice(value, out).map_or(0, |written| written.len())
}
