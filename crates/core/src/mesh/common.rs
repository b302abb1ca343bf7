//! Sorts columns of nothing but air, water and opaque blocks, which most are, with vectors.

use super::looks::{ColumnBits, Looks, SLAB};
use crate::{Block, BlockId};
use terrella_lanes::Lanes;

const RANGES: usize = 4;

/// Which ids are common, as numbers or with each in all lanes of a vector.
#[derive(Clone, Copy)]
pub(super) struct Common<V = i16> {
    /// The id of the blueprint's water, or −1 if that is not see-through.
    water: V,
    /// Ranges that hold every other kind. Adding the first number moves a range's start to
    /// `i16::MIN`, so that one comparison with the second tests both its ends.
    rare: [[V; 2]; RANGES],
}

impl Common {
    pub fn new(looks: &Looks) -> Self {
        let water = looks.water().map_or(-1, |id| id.index() as i16);
        let is_rare = |&id: &i16| !looks.of(Block::from_bits(id as u16)).is_opaque() && id != water;
        let (mut ranges, mut count) = ([[-1; 2]; RANGES + 1], 0);
        for id in (1..BlockId::COUNT as i16).filter(is_rare) {
            (ranges[count], count) = ([id; 2], count + 1);
            // Joining the two nearest takes in the fewest common blocks.
            let gap = |&index: &usize| ranges[index][0] - ranges[index - 1][1];
            if let Some(index) = (1..count).min_by_key(gap).filter(|_| count > RANGES) {
                ranges[index - 1][1] = ranges[index][1];
                ranges.copy_within(index + 1.., index);
                count -= 1;
            }
        }
        let [rare @ .., _] = ranges
            .map(|[first, last]| [i16::MIN.wrapping_sub(first), i16::MIN + (last - first + 1)]);
        Self { water, rare }
    }

    #[inline(always)]
    pub fn splat<V: Lanes>(&self) -> Common<V> {
        let mut rare = [[V::splat(0); 2]; RANGES];
        for (lanes, &number) in rare.as_flattened_mut().iter_mut().zip(self.rare.as_flattened()) {
            *lanes = V::splat(number);
        }
        Common { water: V::splat(self.water), rare }
    }
}

impl<V: Lanes> Common<V> {
    /// The bits of a column, unless it may hold a rare block.
    #[inline(always)]
    pub fn bits(&self, blocks: &[Block; SLAB]) -> Option<ColumnBits> {
        let mut ids = vectors::<V, 4>(blocks);
        for ids in &mut ids {
            *ids = ids.and(V::splat(BlockId::COUNT as i16 - 1));
        }
        let ([a, b, c, d], mut rare) = (ids, V::splat(0));
        for [shift, end] in self.rare {
            let least = a.add(shift).min(b.add(shift)).min(c.add(shift).min(d.add(shift)));
            rare = rare.or(least.less(end));
        }
        let (air, wet) = (bits_of(ids, V::splat(0)), bits_of(ids, self.water));
        (rare.bits(rare) == 0).then_some(ColumnBits {
            opaque: !(air | wet),
            wet,
            clear: 0,
            lone_lists: 0,
        })
    }
}

/// A bit for each of 64 ids that is `id`.
#[inline(always)]
fn bits_of<V: Lanes>([a, b, c, d]: [V; 4], id: V) -> u64 {
    u64::from(equal_bits([a, b], [id; 2])) | u64::from(equal_bits([c, d], [id; 2])) << 32
}

/// The first `N` vectors of `blocks`.
#[inline(always)]
pub(super) fn vectors<V: Lanes, const N: usize>(blocks: &[Block]) -> [V; N] {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&blocks[..N * V::COUNT]))
}

/// A bit for each lane in which the two are equal.
#[inline(always)]
pub(super) fn equal_bits<V: Lanes>(a: [V; 2], b: [V; 2]) -> u32 {
    a[0].equal(b[0]).bits(a[1].equal(b[1]))
}
