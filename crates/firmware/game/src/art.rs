//! The tiles and palettes that the build script in `art/` drew.

use crate::pictures::{Edge, Ground};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

/// The row of [`MAP_COLOURS`] after those of the grounds.
pub const WOODS: usize = Ground::ALL.len();

/// The four map entries of a ground that has `edge` in every quarter.
pub fn edged(ground: Ground, edge: Edge, drops: bool) -> &'static [u16; 4] {
    &GROUND_EDGES[ground as usize][usize::from(drops) * Edge::ALL.len() + edge as usize]
}
