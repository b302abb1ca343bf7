//! Finds the pieces over a column from a chunk's notes.

use super::{Dungeon, Piece};
use crate::blueprint::{Placement, Places};
use crate::{LocalColumn, chunk::Chunk, hash::Key};
use core::ops::Range;

/// Visits the pieces that may have blocks within `ys` of a column, with the part of `ys` in which
/// they count. Where two overlap, the one that is visited later wins.
#[inline(never)]
pub(in crate::terrain) fn each_piece<'a>(
    places: &Places<'a>,
    trees: Key,
    chunk: &Chunk,
    at: LocalColumn,
    ys: Range<i32>,
    visit: &mut dyn FnMut(&Piece<'a>, Range<i32>),
) {
    let here = [at.x(), at.z()].map(i32::from);
    for placed in chunk.placed().filter(|placed| placed.may_cover(here)) {
        let Some(piece) = &mut Piece::new(places, placed) else { continue };
        if piece.structure.placement == Placement::Entrance {
            let dungeon = Dungeon::new(places, trees, chunk.pos(), piece, placed.detail);
            dungeon.each_piece(here, ys.clone(), &mut |piece| visit(piece, ys.clone()));
        } else if piece.rect().gap(here) == 0 {
            let is_wall = piece.structure.placement == Placement::Wall;
            let least = if is_wall { piece.drape(chunk.column(at)) } else { 0 };
            visit(piece, ys.start.max(least)..ys.end);
        }
    }
}
