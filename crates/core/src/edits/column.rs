//! How changing blocks changes the runs of their column.

use super::{Edit, Edits, Run};
use crate::{Block, LocalColumn};
use core::ops::{Range, RangeInclusive};

/// The runs that replace those with `keys`: at most one below the change, one at it and one above.
pub(crate) struct ColumnPatch {
    pub keys: Range<u32>,
    pub runs: heapless::Vec<Edit, 3>,
    /// Whether it puts back what was generated.
    pub is_undo: bool,
}

/// The patch that fills `ys` with `block`, unless that is there already. `ys` lies within `generated`,
/// and `blocks` is scratch of the same length.
#[inline(never)]
pub(crate) fn fill_span(
    edits: &Edits<'_>,
    generated: &[Block],
    blocks: &mut [Block],
    at: LocalColumn,
    ys: RangeInclusive<u8>,
    block: Block,
) -> Option<ColumnPatch> {
    blocks.copy_from_slice(generated);
    edits.overlay(at, 0, blocks);
    let (bottom, end) = (usize::from(*ys.start()), usize::from(*ys.end()) + 1);
    let is_filled = |blocks: &[Block]| blocks[bottom..end].iter().all(|&found| found == block);
    if is_filled(blocks) {
        return None;
    }
    blocks[bottom..end].fill(block);

    let is_air = |block: &&Block| **block == Block::AIR;
    let run_at = |y: usize| edits.run_at(at.at(u8::try_from(y).ok()?));
    let low = match blocks[..bottom].iter().rev().take_while(is_air).count() {
        0 => run_at(bottom.wrapping_sub(1)).map_or(bottom, |run| run.first.into()),
        air => bottom - air,
    };
    let high = match blocks[end..].iter().take_while(is_air).count() {
        0 => run_at(end).map_or(end - 1, |run| run.last.into()),
        air => end - 1 + air,
    };
    let mut runs = heapless::Vec::new();
    runs_for(at, low as u8, &blocks[low..=high], &generated[low..=high], &mut |run| {
        let pushed = runs.push(run.into());
        debug_assert!(pushed.is_ok(), "only three stretches of equal blocks lie between the ends");
    });
    let keys = Edit::run_keys(at, low as u8..=high as u8);
    Some(ColumnPatch { keys, runs, is_undo: is_filled(generated) })
}

/// Hands `each` the runs that turn `generated` into `wanted`, both of which start at y = `bottom`.
///
/// A run is a whole stretch of equal blocks, unless the generator has all of it. So a run of air goes
/// straight through caves, and a filled box has the same span in every column.
pub(crate) fn runs_for(
    at: LocalColumn,
    bottom: u8,
    wanted: &[Block],
    generated: &[Block],
    each: &mut dyn FnMut(Run),
) {
    let mut start = 0;
    for stretch in wanted.chunk_by(|a, b| a == b) {
        let (block, under) = (stretch[0], &generated[start..start + stretch.len()]);
        let y = |offset: usize| bottom + (start + offset) as u8;
        let differs = |&found: &Block| found != block;
        if let Some(first) = under.iter().position(differs) {
            let mut run = Run::exact(at.index() as u8, y(0), y(stretch.len() - 1), block);
            if block == Block::AIR {
                (run.first, run.last) =
                    (y(first), y(under.iter().rposition(differs).unwrap_or(first)));
            }
            each(run);
        }
        start += stretch.len();
    }
}
