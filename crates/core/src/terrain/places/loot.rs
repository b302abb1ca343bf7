//! What a generated chest holds until it is first changed.

use super::Chance;
use crate::blueprint::{ItemId, Places};
use crate::fixed::{draw, pick};
use crate::{BlockPos, hash::Key};

/// Steps of this many slots visit each of a chest's once, and spread the first few over it.
const STRIDE: usize = 11;

/// Draws the stacks of a loot table for the chest at `pos`, and hands over each with its slot.
pub(crate) fn roll(
    places: &Places,
    trees: Key,
    table: &str,
    pos: BlockPos,
    slots: usize,
    put: &mut dyn FnMut(usize, ItemId, u8),
) {
    debug_assert!(!slots.is_multiple_of(STRIDE));
    let chest = Chance::Loot.at(trees, pos.y().into(), [pos.x(), pos.z()]);
    let rows = places.loot().iter().filter(|row| row.name == table);
    let drawn = (0..).zip(rows).filter_map(|(index, row)| {
        let hash = trees.hash2(chest as i32, index);
        let spread = i32::from(row.max_count.saturating_sub(row.min_count)) + 1;
        let count = row.min_count + pick(hash >> 16, spread) as u8;
        (draw(hash) < row.chance.into()).then_some((row.item, count))
    });
    for (nth, (item, count)) in drawn.take(slots).enumerate() {
        put((pick(chest, slots as i32) as usize + nth * STRIDE) % slots, item, count);
    }
}
