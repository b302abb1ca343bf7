//! The rules of play. They change the world only through a [`Transaction`](crate::Transaction).

mod doors;
mod features;
mod items;
mod regrowth;
mod tiles;

pub(crate) use features::reset_chunk;
pub use regrowth::Regrowth;
