//! One number at a time. All other lanes are held to these.

use crate::{Lanes, Words};

impl Lanes for i16 {
    const COUNT: usize = 1;
    type Words = u32;

    binary! {
        add(a, b) = a.wrapping_add(b);
        sub(a, b) = a.wrapping_sub(b);
        sub_saturating(a, b) = a.saturating_sub(b);
        and(a, b) = a & b;
        or(a, b) = a | b;
        xor(a, b) = a ^ b;
        mul(a, b) = a.wrapping_mul(b);
        min(a, b) = Ord::min(a, b);
        min_unsigned(a, b) = (a as u16).min(b as u16) as i16;
        add_unsigned_saturating(a, b) = (a as u16).saturating_add(b as u16) as i16;
        sub_unsigned_saturating(a, b) = (a as u16).saturating_sub(b as u16) as i16;
        scale(a, b) = ((i32::from(a) * i32::from(b)) >> 16) as i16;
        scale_unsigned(a, b) = ((u32::from(a as u16) * u32::from(b as u16)) >> 16) as i16;
        less(a, b) = -i16::from(a < b);
        equal(a, b) = -i16::from(a == b);
    }

    shifts! {
        shl(a, BITS) = a << BITS;
        shr(a, BITS) = a >> BITS;
        shr_unsigned(a, BITS) = (a as u16 >> BITS) as i16;
    }

    #[inline(always)]
    fn splat(value: i16) -> Self {
        value
    }

    #[inline(always)]
    fn double(self) -> Self {
        self << 1
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        if self != 0 { yes } else { no }
    }

    #[inline(always)]
    fn bits(self, next: Self) -> u32 {
        u32::from(self != 0) | u32::from(next != 0) << 1
    }

    #[inline(always)]
    fn pick<const N: usize>(word: u32, _: Self, _: usize) -> [[Self; 2]; N] {
        [[word as i16, (word >> 16) as i16]; N]
    }
}

impl Words for u32 {
    const COUNT: usize = 1;

    binary! {
        add(a, b) = a.wrapping_add(b);
        xor(a, b) = a ^ b;
        mul(a, b) = a.wrapping_mul(b);
    }

    shifts! {
        shr(a, BITS) = a >> BITS;
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        table[(self >> 27) as usize]
    }
}
