//! The nine chunks that light spreads through, and the part of them that is kept.

use crate::CHUNK_SIDE;
use core::ops::Range;

/// Columns along a side of a chunk with its ring.
pub(super) const LIT_SIDE: usize = CHUNK_SIDE + 2;
pub(super) const LIT_COLUMNS: usize = LIT_SIDE * LIT_SIDE;
/// Columns along a side of the nine chunks.
pub(super) const SIDE: usize = 3 * CHUNK_SIDE;
/// The columns along either axis whose light is kept: the middle chunk and its ring.
pub(super) const KEPT: Range<usize> = CHUNK_SIDE - 1..CHUNK_SIDE - 1 + LIT_SIDE;

pub(super) type WideRow = [u64; SIDE];
/// One slab of the nine chunks, by z and x.
pub(super) type Grid = [WideRow; SIDE];
