//! A cache that wraps around a square, so that no two cells within its side share a slot.

use crate::terrain::space::GridCell;
use bytemuck::{Pod, Zeroable};

/// The words of an entry that say which cell it holds.
const KEY_WORDS: usize = 2;

pub(super) struct GridCache<'m, T> {
    words: &'m mut [u32],
    side_bits: u32,
    value: core::marker::PhantomData<T>,
}

/// No cell has a key of all zeros, so zeroed memory is an empty cache.
fn key(cell: GridCell) -> [u32; KEY_WORDS] {
    [cell.x as u32 ^ 1 << 31, cell.z as u32]
}

impl<'m, T: Pod> GridCache<'m, T> {
    const ENTRY_WORDS: usize = KEY_WORDS + size_of::<T>() / size_of::<u32>();

    pub const fn words(side_bits: u32) -> usize {
        Self::ENTRY_WORDS << (2 * side_bits)
    }

    pub fn new(words: &'m mut [u32], side_bits: u32) -> Self {
        debug_assert!(words.len() == Self::words(side_bits));
        Self { words, side_bits, value: core::marker::PhantomData }
    }

    /// The cache at the front of some words, and those that are left.
    #[inline]
    pub fn split_off(words: &'m mut [u32], side_bits: u32) -> Option<(Self, &'m mut [u32])> {
        let (own, rest) = words.split_at_mut_checked(Self::words(side_bits))?;
        Some((Self::new(own, side_bits), rest))
    }

    pub fn side(&self) -> i32 {
        1 << self.side_bits
    }

    #[inline]
    fn start(&self, cell: GridCell) -> usize {
        let mask = self.side() - 1;
        ((cell.z & mask) << self.side_bits | cell.x & mask) as usize * Self::ENTRY_WORDS
    }

    #[inline]
    pub fn get(&self, cell: GridCell) -> Option<&T> {
        let entry = &self.words[self.start(cell)..][..Self::ENTRY_WORDS];
        let [x, z] = key(cell);
        (entry[0] == x && entry[1] == z)
            .then(|| bytemuck::from_bytes(bytemuck::cast_slice(&entry[KEY_WORDS..])))
    }

    /// The value of a cell. If its slot held another cell, it is taken over and zeroed.
    pub fn entry(&mut self, cell: GridCell) -> &mut T {
        let start = self.start(cell);
        let (held, value) = self.words[start..][..Self::ENTRY_WORDS].split_at_mut(KEY_WORDS);
        let (value, [x, z]) =
            (bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(value)), key(cell));
        if held[0] != x || held[1] != z {
            (held[0], held[1], *value) = (x, z, Zeroable::zeroed());
        }
        value
    }
}
