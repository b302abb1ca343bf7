//! What lanes can do.

use bytemuck::Pod;

/// One 16-bit number, or a vector of them.
///
/// Arithmetic wraps unless it says otherwise. "Unsigned" reads the same bits as 0 to 65,535. A mask
/// is −1 or 0 in each lane.
#[expect(missing_docs, reason = "the plain operations are what their names say")]
pub trait Lanes: Pod {
    /// 1 or 16.
    const COUNT: usize;
    /// The 32-bit numbers that go with them.
    type Words: Words;

    fn splat(value: i16) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn min_unsigned(self, other: Self) -> Self;
    fn add_unsigned_saturating(self, other: Self) -> Self;
    fn sub_unsigned_saturating(self, other: Self) -> Self;
    fn sub_saturating(self, other: Self) -> Self;
    /// Doubles a number within ±2^14. Unlike a shift, the compiler cannot see through it: it would
    /// widen to 32 bits a `scale` that it can merge with its neighbour, or whose operand is shared.
    fn double(self) -> Self;
    /// `self × other / 65536`, rounded down.
    fn scale(self, other: Self) -> Self;
    fn scale_unsigned(self, other: Self) -> Self;
    fn shl<const BITS: u32>(self) -> Self;
    fn shr<const BITS: u32>(self) -> Self;
    fn shr_unsigned<const BITS: u32>(self) -> Self;
    /// The mask of where `self` is less.
    fn less(self, other: Self) -> Self;
    /// The mask of where the two are equal.
    fn equal(self, other: Self) -> Self;
    /// Chooses by a mask.
    fn select(self, yes: Self, no: Self) -> Self;
    /// A bit for each lane of two masks, from the lowest of `self` to the highest of `next`.
    fn bits(self, next: Self) -> u32;
    /// The low and high halves of `N` words in a row, from the one that each lane of `first` names.
    /// `last + N` must not exceed the words, and a lane outside `0..=last` gets any number.
    fn pick<const N: usize>(words: Self::Words, first: Self, last: usize) -> [[Self; 2]; N];

    #[inline(always)]
    fn splat_unsigned(value: u16) -> Self {
        Self::splat(value as i16)
    }

    /// A bit for each word that is not zero.
    #[inline(always)]
    fn nonzero(words: &[u64; 16]) -> u16 {
        words.iter().rev().fold(0, |set, &word| set << 1 | u16::from(word != 0))
    }

    /// The first `COUNT` of `numbers`.
    #[inline(always)]
    fn load(numbers: &[i16]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers[..Self::COUNT]))
    }

    #[inline(always)]
    fn as_slice(&self) -> &[i16] {
        bytemuck::cast_slice(core::slice::from_ref(self))
    }

    /// Adds to `out`, which is as long as the lanes or shorter.
    #[inline(always)]
    fn add_to(self, out: &mut [i16]) {
        if out.len() == Self::COUNT {
            out.copy_from_slice(self.add(Self::load(out)).as_slice());
        } else {
            for (sum, &lane) in out.iter_mut().zip(self.as_slice()) {
                *sum = sum.wrapping_add(lane);
            }
        }
    }
}

/// One 32-bit number, or a vector of them, with what a hash needs. Arithmetic wraps.
#[expect(missing_docs, reason = "the plain operations are what their names say")]
pub trait Words: Pod {
    /// 1 or 8.
    const COUNT: usize;

    fn splat(value: u32) -> Self;
    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn shr<const BITS: u32>(self) -> Self;
    /// The entry that the top five bits of each word name.
    fn look_up(self, table: &[u32; 32]) -> Self;

    /// The first `COUNT` of `words`.
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::COUNT]))
    }

    #[inline(always)]
    fn store(self, out: &mut [u32]) {
        out[..Self::COUNT].copy_from_slice(bytemuck::cast_slice(&[self]));
    }
}
