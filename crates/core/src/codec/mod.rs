//! The bytes of saved records, as `docs/save-records.md` lays them out.

mod decode;
mod encode;
mod head;
pub(crate) mod records;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use decode::Decoder;
pub use decode::decode_chunk;
pub use encode::encode_chunk;
pub(crate) use encode::{Encoder, Stretch, Token};
pub(crate) use wire::MAX_TOKEN_BYTES;
pub use wire::Malformed;

use crate::edits::{Edit, EditKind};

/// The save format that this version writes. It reads every earlier one.
pub const FORMAT: u16 = 3;

/// The root from which the gap to the next cleared feature is counted.
fn first_root_after(last: Option<Edit>) -> usize {
    match last.map(Edit::kind) {
        Some(EditKind::Cleared(last)) => last.index() + 1,
        _ => 0,
    }
}
