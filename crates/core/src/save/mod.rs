//! A world in the store: which key holds what, how much room is left, and the commits.

mod committer;
mod contents;
mod disk;
mod keys;
mod ledger;
mod order;
mod origin;
mod reader;
mod salvage;
mod schedule;
mod slots;

pub(crate) use committer::{Committer, Moment};
pub(crate) use disk::Disk;
pub use keys::SLOTS;
pub(crate) use keys::{Part, Place};
pub(crate) use ledger::Ledger;
pub(crate) use origin::{Library, RELEASED_PRESETS, SavedOrigin, origin_bytes};
pub(crate) use reader::ChunkReader;
pub(crate) use salvage::{Salvage, each_loss, mend_log};
pub(crate) use schedule::Schedule;
pub use slots::{SlotInfo, Slots};
