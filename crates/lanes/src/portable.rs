//! The vectors of the `wide` crate: SSE2 or NEON, or what the program was compiled for.

use crate::{Lanes, Words};
use bytemuck::cast;
use wide::{i16x16, i64x4, u16x16, u32x8};

#[inline(always)]
fn unsigned(lanes: i16x16) -> u16x16 {
    cast(lanes)
}

impl Lanes for i16x16 {
    const COUNT: usize = 16;
    type Words = u32x8;

    binary! {
        add(a, b) = a + b;
        sub(a, b) = a - b;
        sub_saturating(a, b) = a.saturating_sub(b);
        and(a, b) = a & b;
        or(a, b) = a | b;
        xor(a, b) = a ^ b;
        mul(a, b) = a * b;
        min(a, b) = i16x16::min(a, b);
        min_unsigned(a, b) = cast(unsigned(a).min(unsigned(b)));
        add_unsigned_saturating(a, b) = cast(unsigned(a).saturating_add(unsigned(b)));
        sub_unsigned_saturating(a, b) = cast(unsigned(a).saturating_sub(unsigned(b)));
        scale(a, b) = a.mul_keep_high(b);
        scale_unsigned(a, b) = cast(unsigned(a).mul_keep_high(unsigned(b)));
        less(a, b) = a.simd_lt(b);
        equal(a, b) = a.simd_eq(b);
    }

    shifts! {
        shl(a, BITS) = a << BITS;
        shr(a, BITS) = a >> BITS;
        shr_unsigned(a, BITS) = cast(unsigned(a) >> BITS);
    }

    #[inline(always)]
    fn splat(value: i16) -> Self {
        i16x16::splat(value)
    }

    #[inline(always)]
    fn double(self) -> Self {
        self.saturating_add(self)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        i16x16::select(self, yes, no)
    }

    #[inline(always)]
    fn bits(self, next: Self) -> u32 {
        self.to_bitmask() | next.to_bitmask() << 16
    }

    #[inline(always)]
    fn nonzero(words: &[u64; 16]) -> u16 {
        let zero = |&four: &[u64; 4]| i64x4::splat(0).simd_eq(cast::<_, i64x4>(four)).to_bitmask();
        !words.as_chunks().0.iter().rev().fold(0, |set, four| set << 4 | zero(four) as u16)
    }

    /// SSE2 cannot shuffle by a vector, so each word is offered to the lanes in turn.
    #[inline(always)]
    fn pick<const N: usize>(words: u32x8, first: Self, last: usize) -> [[Self; 2]; N] {
        let words = words.to_array().map(|word| [word as i16, (word >> 16) as i16]);
        let mut picked = [[Self::splat(0); 2]; N];
        let mut take = |window: &[[i16; 2]], reached: Self| {
            for (lanes, &half) in picked.as_flattened_mut().iter_mut().zip(window.as_flattened()) {
                *lanes = Lanes::select(reached, Self::splat(half), *lanes);
            }
        };
        take(&words[..N], Self::splat(-1));
        let mut passed = Self::splat(0);
        for window in words[1..last + N].windows(N) {
            take(window, passed.less(first));
            passed += Self::splat(1);
        }
        picked
    }
}

impl Words for u32x8 {
    const COUNT: usize = 8;

    binary! {
        add(a, b) = a + b;
        xor(a, b) = a ^ b;
        mul(a, b) = a * b;
    }

    shifts! {
        shr(a, BITS) = a >> BITS;
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        u32x8::splat(value)
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        Self::from_array(self.to_array().map(|word| word.look_up(table)))
    }
}
