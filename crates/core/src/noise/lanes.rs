//! Arithmetic on one 16-bit number or on a vector of them. The noises' formulas are written over
//! [`Lanes`], so that a handheld and a desktop share them.

use bytemuck::Pod;

/// The widest lanes of this CPU.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) type Native = wide::i16x16;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(super) type Native = i16;

/// Arithmetic wraps unless it says otherwise. "Unsigned" reads the same bits as 0 to 65,535.
pub(super) trait Lanes: Pod {
    const COUNT: usize;

    fn splat(value: i16) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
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
    /// Returns `self`, which must not exceed `bound` as an unsigned number. Placed between two calls
    /// of `scale`, it too keeps the compiler from widening them.
    fn known_within(self, bound: Self) -> Self;
    /// `self × other / 65536`, rounded down.
    fn scale(self, other: Self) -> Self;
    fn scale_unsigned(self, other: Self) -> Self;
    fn shl<const BITS: u32>(self) -> Self;
    fn shr<const BITS: u32>(self) -> Self;
    fn shr_unsigned<const BITS: u32>(self) -> Self;
    /// −1 where `self` is less, else 0.
    fn less(self, other: Self) -> Self;
    /// Chooses by a result of [`less`](Self::less).
    fn select(self, yes: Self, no: Self) -> Self;

    #[inline(always)]
    fn splat_unsigned(value: u16) -> Self {
        Self::splat(value as i16)
    }

    #[inline(always)]
    fn as_slice(&self) -> &[i16] {
        bytemuck::cast_slice(core::slice::from_ref(self))
    }

    /// Adds to `out`, which is as long as the lanes or shorter.
    #[inline(always)]
    fn add_to(self, out: &mut [i16]) {
        if out.len() == Self::COUNT {
            let sum = self.add(bytemuck::pod_read_unaligned(bytemuck::cast_slice(out)));
            out.copy_from_slice(sum.as_slice());
        } else {
            for (sum, &lane) in out.iter_mut().zip(self.as_slice()) {
                *sum = sum.wrapping_add(lane);
            }
        }
    }
}

macro_rules! binary {
    ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $b: Self) -> Self {
            let $a = self;
            $result
        }
    )*};
}

macro_rules! shifts {
    ($($name:ident($a:ident, $bits:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name<const $bits: u32>(self) -> Self {
            let $a = self;
            $result
        }
    )*};
}

impl Lanes for i16 {
    const COUNT: usize = 1;

    binary! {
        add(a, b) = a.wrapping_add(b);
        sub(a, b) = a.wrapping_sub(b);
        sub_saturating(a, b) = a.saturating_sub(b);
        xor(a, b) = a ^ b;
        mul(a, b) = a.wrapping_mul(b);
        min(a, b) = Ord::min(a, b);
        min_unsigned(a, b) = (a as u16).min(b as u16) as i16;
        add_unsigned_saturating(a, b) = (a as u16).saturating_add(b as u16) as i16;
        sub_unsigned_saturating(a, b) = (a as u16).saturating_sub(b as u16) as i16;
        scale(a, b) = ((i32::from(a) * i32::from(b)) >> 16) as i16;
        scale_unsigned(a, b) = ((u32::from(a as u16) * u32::from(b as u16)) >> 16) as i16;
        known_within(a, _bound) = a;
        less(a, b) = -i16::from(a < b);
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
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector {
    use super::Lanes;
    use bytemuck::cast;
    use wide::{i16x16, u16x16};

    #[inline(always)]
    fn unsigned(lanes: i16x16) -> u16x16 {
        cast(lanes)
    }

    impl Lanes for i16x16 {
        const COUNT: usize = 16;

        binary! {
            add(a, b) = a + b;
            sub(a, b) = a - b;
            sub_saturating(a, b) = a.saturating_sub(b);
            xor(a, b) = a ^ b;
            mul(a, b) = a * b;
            min(a, b) = i16x16::min(a, b);
            min_unsigned(a, b) = cast(unsigned(a).min(unsigned(b)));
            add_unsigned_saturating(a, b) = cast(unsigned(a).saturating_add(unsigned(b)));
            sub_unsigned_saturating(a, b) = cast(unsigned(a).saturating_sub(unsigned(b)));
            scale(a, b) = a.mul_keep_high(b);
            scale_unsigned(a, b) = cast(unsigned(a).mul_keep_high(unsigned(b)));
            known_within(a, bound) = if cfg!(target_feature = "avx2") { a.min_unsigned(bound) } else { a };
            less(a, b) = a.simd_lt(b);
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
    }
}
