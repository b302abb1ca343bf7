//! The bytes of saved records, as `docs/save-records.md` lays them out.

mod decode;
mod encode;
pub(crate) mod records;
#[cfg(test)]
mod tests;
mod v1;
mod v2;
mod v3;
mod wire;

pub(crate) use decode::Decoder;
pub use decode::decode_chunk;
pub use encode::encode_chunk;
pub(crate) use encode::{Encoder, Stretch, Token};
pub(crate) use wire::MAX_TOKEN_BYTES;
pub use wire::Malformed;

/// The save format that this version writes. It reads every earlier one.
pub const FORMAT: u16 = 3;
