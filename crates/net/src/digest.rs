//! The sums by which drift is noticed.

use crate::ids::{Ids, Way};
use crate::wire::stack_bits;
use terrella::mirror::{Scope, Shared};
use terrella::{Block, Budget, ChunkView, LocalColumn};

/// What it costs to work out the blocks under one run, and to add up any other edit.
const RUN_UNITS: u32 = 30;
const EDIT_UNITS: u32 = 2;

/// Folds a word into a hash.
pub(crate) const fn mix(hash: u32, word: u32) -> u32 {
    let mixed = (hash ^ word).wrapping_add(0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35).rotate_left(16)
}

pub(crate) fn of_bytes(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(mix(hash, bytes.len() as u32), |hash, &byte| mix(hash, byte.into()))
}

/// The sum of a scope, in the host's ids. Of a run it counts only the blocks that differ from the
/// generated ones, so it is the same however the two sides have cut their runs.
#[inline(never)]
pub(crate) fn of_scope(
    view: &ChunkView<'_>,
    scope: Scope,
    ids: &Ids<'_>,
    budget: &mut Budget,
) -> u32 {
    let mut sum = 0u32;
    let mut add = |key: u32, value: u32| sum = sum.wrapping_add(mix(mix(0, key), value));
    for edit in view.shared(scope, 0) {
        budget.spend(EDIT_UNITS);
        match (edit, ids.edit(Way::ToHost, edit)) {
            (Shared::Run { column, first, last, block }, Shared::Run { block: hosts, .. }) => {
                let mut generated = [Block::AIR; 32];
                for bottom in (first..=last).step_by(generated.len()) {
                    let generated = &mut generated[..usize::from((last - bottom).min(31)) + 1];
                    view.fill_under_runs(LocalColumn::from_index(column).at(bottom), generated);
                    budget.spend(RUN_UNITS);
                    for (y, _) in
                        (bottom..=last).zip(generated).filter(|(_, under)| **under != block)
                    {
                        add(
                            Shared::Run { column, first: y, last: y, block }.key(),
                            hosts.bits().into(),
                        );
                    }
                }
            }
            (_, Shared::Stack(key, stack)) => add(key, stack_bits(stack)),
            (_, Shared::Plain(key, value)) => add(key, value),
            (_, Shared::Run { .. }) => {}
        }
    }
    sum
}
