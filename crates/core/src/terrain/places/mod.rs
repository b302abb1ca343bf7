//! Towns, dungeons and structures: where they may lie, and what a chunk's note of one stands for.
//!
//! The pipeline decides what is built, and leaves a [`Placed`](crate::chunk::Placed) for each piece
//! in the chunk. All else is worked out from that and the blueprint, when it is asked for.

mod dungeon;
mod loot;
mod natural;
mod piece;
mod place;
mod rect;
mod site;
mod town;
mod visit;

pub(super) use dungeon::Dungeon;
pub(crate) use loot::roll as roll_loot;
pub use natural::NaturalPlace;
pub(super) use piece::{Choice, Piece, door_of, footprint};
pub use place::{NaturalKind, Place, PlaceId, PlaceKind};
pub(super) use place::{each_place, place_at};
pub(super) use rect::Rect;
pub(super) use site::{Grid, Ground, Site, Stand};
pub(super) use town::Town;
pub(super) use visit::each_piece;

use crate::hash::Key;

/// What a place is hashed for. Each is a layer of the trees' key, which [`Blocks`](super::Blocks)
/// has as well as the pipeline. These numbers are part of every saved world.
#[derive(Clone, Copy)]
pub(super) enum Chance {
    TownSize = 1_000,
    Room = 1_001,
    TreeTurn = 1_002,
    /// One for each side.
    Link = 1_004,
    /// One for each y.
    Loot = 1_256,
    /// One for each row of the structures.
    Site = 1_512,
    /// One for each thing that a town tries to build in a chunk.
    Lot = 2_048,
}

impl Chance {
    #[inline(never)]
    pub fn at(self, trees: Key, nth: i32, [x, z]: [i32; 2]) -> u32 {
        trees.hash3(x, self as i32 + nth, z)
    }
}
