//! Where a coordinate lies on a lattice.

use crate::hash::Key;

/// Lattice cells per coordinate unit, in units of 2^-32, so always under one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frequency(pub u32);

impl Frequency {
    /// So many cells in so many units: `ratio(1, 50)` is 0.02. One or more gives the highest.
    pub const fn ratio(cells: u32, units: u32) -> Self {
        if cells >= units {
            return Self(u32::MAX);
        }
        // Long division, since a small CPU's routine for 64 bits takes much code and stack.
        let (mut quotient, mut rest, mut bit) = (0, cells, 1 << 31);
        while bit > 0 {
            let to_units = units - rest;
            (quotient, rest) = if rest >= to_units {
                (quotient | bit, rest - to_units)
            } else {
                (quotient, 2 * rest)
            };
            bit >>= 1;
        }
        Self(quotient)
    }
}

/// Half a cell.
pub(super) const HALF: u32 = 1 << 31;

/// A place along one axis of a lattice.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub cell: i32,
    pub fraction: u32,
}

impl Phase {
    /// `coordinate × step + shift`, exactly.
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub fn at(coordinate: i32, step: u32, shift: u32) -> Self {
        let (fraction, high) = wide_product(coordinate as u32, step);
        let cell = high.wrapping_sub(if coordinate < 0 { step } else { 0 }) as i32;
        Self { cell, fraction }.plus(shift)
    }

    /// The place so many steps on.
    #[inline]
    pub fn after(self, steps: u32, step: u32) -> Self {
        let (fraction, cells) = wide_product(steps, step);
        Self { cell: self.cell.wrapping_add(cells as i32), ..self }.plus(fraction)
    }

    #[inline]
    pub fn plus(self, step: u32) -> Self {
        let (fraction, carry) = self.fraction.overflowing_add(step);
        Self { cell: self.cell.wrapping_add(carry as i32), fraction }
    }

    /// The top 16 bits of the fraction, which are all that shape a sample.
    #[inline]
    pub fn within(self) -> i16 {
        (self.fraction >> 16) as i16
    }
}

/// Where a rectangle lies on a lattice.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub key: Key,
    pub first: [Phase; 2],
    pub steps: [u32; 2],
    pub width: usize,
}

/// The low and high word of a product.
#[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
pub(super) fn wide_product(a: u32, b: u32) -> (u32, u32) {
    if cfg!(target_arch = "arm") {
        product_by_halves(a, b)
    } else {
        let product = u64::from(a) * u64::from(b);
        (product as u32, (product >> 32) as u32)
    }
}

/// Thumb has no long multiply, and the library routine for it costs three times as much as this.
#[inline(always)]
fn product_by_halves(a: u32, b: u32) -> (u32, u32) {
    let (a_low, a_high, b_low, b_high) = (a & 0xffff, a >> 16, b & 0xffff, b >> 16);
    let (low, first, second) = (a.wrapping_mul(b), a_high * b_low, a_low * b_high);
    // The carry is found from the low word, since the compiler turns the usual way into that call.
    let carry = ((first & 0xffff) + (second & 0xffff) + (!low >> 16)) >> 16;
    (low, a_high * b_high + (first >> 16) + (second >> 16) + carry)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_ratios_and_phases_are_exact() {
        let words = [0, 1, 0xffff, 0x1_0000, 0x7fff_ffff, 0x8000_0000, 0x9e37_79b9, u32::MAX];
        for (a, b) in words.into_iter().flat_map(|a| words.map(|b| (a, b))) {
            assert_eq!(product_by_halves(a, b), wide_product(a, b));
            if a < b {
                assert_eq!(
                    u64::from(Frequency::ratio(a, b).0),
                    (u64::from(a) << 32) / u64::from(b)
                );
            }
            let (phase, exact) =
                (Phase::at(a as i32, b, 9), i64::from(a as i32) * i64::from(b) + 9);
            assert_eq!((phase.cell, phase.fraction), ((exact >> 32) as i32, exact as u32));
        }
    }
}
