//! Coordinate hashes: random bits that depend only on a seed, a salt and a place.
//!
//! ```
//! use terrella::{Seed, hash::Key};
//!
//! const TREASURE: Key = Key::new(Seed(7), 1);
//! let chests = (0..1000).filter(|&x| TREASURE.hash2(x, -40) % 100 == 0).count();
//! assert!((1..30).contains(&chests));
//! ```

use crate::Seed;

/// One independent layer of randomness within a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    low: u32,
    high: u32,
}

impl Key {
    /// The layer `salt` of the world `seed`. Keys that differ in any bit share nothing.
    pub const fn new(seed: Seed, salt: u32) -> Self {
        // A Feistel network: for one salt, no two seeds give the same key.
        let (mut low, mut high) = (seed.0 as u32, (seed.0 >> 32) as u32);
        let mut round = 0;
        while round < 4 {
            let round_key = Row(salt ^ GOLDEN_RATIO).hash(round);
            (low, high) = (high ^ Row(round_key).hash(low as i32), low);
            round += 1;
        }
        Self { low, high }
    }

    /// The seed that [`Self::new`] made it of with this salt.
    pub(crate) fn seed(self, salt: u32) -> Seed {
        let (mut low, mut high) = (self.low, self.high);
        for round in (0..4).rev() {
            let round_key = Row(salt ^ GOLDEN_RATIO).hash(round);
            (low, high) = (high, low ^ Row(round_key).hash(high as i32));
        }
        Seed(i64::from(high) << 32 | i64::from(low))
    }

    /// 32 random bits for a column. Any subset of them is as good as another.
    #[inline]
    pub const fn hash2(self, x: i32, z: i32) -> u32 {
        self.row(z).hash(x)
    }

    /// 32 random bits for a block.
    #[inline]
    pub const fn hash3(self, x: i32, y: i32, z: i32) -> u32 {
        self.layer(y).hash2(x, z)
    }

    /// Fills `out` with [`hash2`](Self::hash2) of a rectangle, row by row from (x, z).
    pub fn fill2(self, x: i32, z: i32, width: usize, out: &mut [u32]) {
        if width == 0 {
            return;
        }
        for (dz, hashes) in out.chunks_mut(width).enumerate() {
            let row = self.row(z.wrapping_add(dz as i32));
            for (dx, hash) in hashes.iter_mut().enumerate() {
                *hash = row.hash(x.wrapping_add(dx as i32));
            }
        }
    }

    /// Fills `out` with [`hash3`](Self::hash3) of a level rectangle, row by row from (x, y, z).
    pub fn fill3(self, x: i32, y: i32, z: i32, width: usize, out: &mut [u32]) {
        self.layer(y).fill2(x, z, width, out);
    }

    /// The half of a hash that a whole row shares. z is mixed before x is added, because a plain
    /// sum of multiples of x and z would repeat the world every 65,536 cells or so.
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub(crate) const fn row(self, z: i32) -> Row {
        let bits = (z as u32 ^ self.low).wrapping_mul(MIX_A);
        let bits = (bits ^ bits >> 16).wrapping_add(self.high).wrapping_mul(MIX_B);
        Row(bits ^ bits >> 15)
    }

    /// The key of one height.
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub(crate) const fn layer(self, y: i32) -> Self {
        let Row(bits) = self.row(y);
        Self { low: self.high ^ bits, high: bits }
    }

    /// An unrelated key, for two additions.
    #[inline]
    pub(crate) const fn next(self) -> Self {
        Self {
            low: self.low.wrapping_add(GOLDEN_RATIO),
            high: self.high.wrapping_add(ROOT_TWO_FRACTION),
        }
    }

    /// Two random words, which [`next`](Self::next) spreads evenly.
    #[inline]
    pub(crate) const fn words(self) -> [u32; 2] {
        [self.low, self.high]
    }
}

/// A [`Key`] with z mixed in.
#[derive(Clone, Copy)]
pub(crate) struct Row(u32);

impl Row {
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub(crate) const fn hash(self, x: i32) -> u32 {
        let bits = self.0.wrapping_add(x as u32);
        let bits = (bits ^ bits >> 16).wrapping_mul(MIX_A);
        // The row goes in again, or every row would be a shifted copy of every other.
        let bits = (bits ^ bits >> 15).wrapping_add(self.0).wrapping_mul(MIX_B);
        bits ^ bits >> 15
    }

    /// The hashes of the cells from `x` on, side by side.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub(crate) fn hashes<W: terrella_lanes::Words>(self, x: i32) -> W {
        let bits = W::splat(self.0.wrapping_add(x as u32)).add(W::load(&[0, 1, 2, 3, 4, 5, 6, 7]));
        let bits = bits.xor(bits.shr::<16>()).mul(W::splat(MIX_A));
        let bits = bits.xor(bits.shr::<15>()).add(W::splat(self.0)).mul(W::splat(MIX_B));
        bits.xor(bits.shr::<15>())
    }
}

// The multipliers of a low-bias mixer from Chris Wellons' hash prospector (public domain).
const MIX_A: u32 = 0x21f0_aaad;
const MIX_B: u32 = 0x735a_2d97;
const GOLDEN_RATIO: u32 = 0x9e37_79b9;
const ROOT_TWO_FRACTION: u32 = 0x6a09_e667;
