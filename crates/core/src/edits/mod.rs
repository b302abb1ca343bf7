//! How chunks differ from generated terrain, in fixed memory.
//!
//! Nothing here knows how terrain is made or how a save is laid out.

mod arena;
mod column;
mod derived;
mod edit;
mod journal;
mod memo;
mod sorted;
mod table;

pub(crate) use arena::ListId;
pub(crate) use column::{ColumnPatch, fill_span, runs_for};
pub(crate) use derived::Derived;
#[cfg(feature = "life")]
pub(crate) use derived::Layer;
pub(crate) use edit::Memo;
pub use edit::{CHEST_SLOTS, CHUNK_DATA_BYTES, Edit, SIGN_BYTES};
pub(crate) use edit::{EditKind, KeptTile, Piece, Regrowth, Run, Section};
pub(crate) use sorted::Edits;
pub(crate) use table::{EditTable, List, Role};
