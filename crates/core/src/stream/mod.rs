//! The chunks around the player and their edits, in fixed memory.
//!
//! Nothing here knows how terrain is made or how a save is laid out.

mod heap;
mod lists;
mod patch;
mod spiral;
mod window;

pub(crate) use lists::{EditLists, ListHead, ListId, Role};
pub(crate) use patch::{ColumnPatch, place_block};
pub(crate) use window::{Queue, Slot, Stage, Window};
