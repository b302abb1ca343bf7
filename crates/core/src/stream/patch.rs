//! How placing one block changes the runs of its column.

use crate::codec::{Edit, Edits, Run};
use crate::{Block, LocalPos};
use core::ops::Range;

/// The runs that replace those with `keys`: one below the block, one at it and one above, at most.
pub(crate) struct ColumnPatch {
    pub keys: Range<u32>,
    pub runs: heapless::Vec<Edit, 3>,
}

/// The patch that puts `block` at `at`, whose y lies within `generated`.
///
/// Runs are as long as they can be, and hold nothing that the generator would put there anyway,
/// except that a run of air goes straight through caves.
#[inline(never)]
pub(crate) fn place_block(
    edits: &Edits<'_>,
    generated: &[Block],
    at: LocalPos,
    block: Block,
) -> ColumnPatch {
    let mut blocks = [Block::AIR; 256];
    let blocks = &mut blocks[..generated.len()];
    blocks.copy_from_slice(generated);
    edits.overlay(at.column, blocks);
    let y = usize::from(at.y);
    blocks[y] = block;

    let is_air = |block: &&Block| **block == Block::AIR;
    let run_at = |y: usize| edits.run_at(at.column.at(u8::try_from(y).ok()?));
    let low = match blocks[..y].iter().rev().take_while(is_air).count() {
        0 => run_at(y.wrapping_sub(1)).map_or(y, |run| run.first.into()),
        air => y - air,
    };
    let high = match blocks[y + 1..].iter().take_while(is_air).count() {
        0 => run_at(y + 1).map_or(y, |run| run.last.into()),
        air => y + air,
    };

    let needs_no_run = |at: usize| at == y && block == generated[y] && block != Block::AIR;
    let (mut runs, mut start) = (heapless::Vec::new(), low);
    while start <= high {
        let mut end = start;
        if !needs_no_run(start) {
            while end < high && blocks[end + 1] == blocks[start] && !needs_no_run(end + 1) {
                end += 1;
            }
            let whole = Run::exact(at.column.index() as u8, start as u8, end as u8, blocks[start]);
            if let Some(run) = without_generated_air(whole, &generated[start..=end]) {
                // Only three stretches of equal blocks lie between `low` and `high`.
                let _ = runs.push(run.into());
            }
        }
        start = end + 1;
    }
    ColumnPatch { keys: Edit::run_keys(at.column, low as u8..=high as u8), runs }
}

fn without_generated_air(run: Run, generated: &[Block]) -> Option<Run> {
    if run.block != Block::AIR {
        return Some(run);
    }
    let first = generated.iter().position(|&block| block != Block::AIR)? as u8;
    let last = generated.iter().rposition(|&block| block != Block::AIR)? as u8;
    Some(Run { first: run.first + first, last: run.first + last, ..run })
}
