//! Where a coordinate lies on a lattice, and the 16-bit arithmetic that all noises share.

/// Lattice cells per coordinate unit, in units of 2^-32, so always under one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frequency(pub u32);

impl Frequency {
    /// So many cells in so many units: `ratio(1, 50)` is 0.02. One or more gives the highest.
    pub const fn ratio(cells: u32, units: u32) -> Self {
        if cells >= units {
            return Self(u32::MAX);
        }
        Self((((cells as u64) << 32) / units as u64) as u32)
    }
}

/// A place along one axis of a lattice.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub cell: i32,
    pub fraction: u32,
}

impl Phase {
    /// `coordinate × step + shift`, exactly.
    #[inline]
    pub fn at(coordinate: i32, step: u32, shift: u32) -> Self {
        let (fraction, high) = wide_product(coordinate as u32, step);
        let cell = high.wrapping_sub(if coordinate < 0 { step } else { 0 }) as i32;
        Self { cell, fraction }.plus(shift)
    }

    #[inline]
    pub fn plus(self, step: u32) -> Self {
        let (fraction, carry) = self.fraction.overflowing_add(step);
        Self { cell: self.cell.wrapping_add(carry as i32), fraction }
    }

    /// The part of the fraction that shapes a sample.
    #[inline]
    pub fn within(self) -> u16 {
        (self.fraction >> 16) as u16
    }
}

/// The low and high word of a product.
#[inline]
pub(super) fn wide_product(a: u32, b: u32) -> (u32, u32) {
    if cfg!(target_arch = "arm") {
        product_by_halves(a, b)
    } else {
        let product = u64::from(a) * u64::from(b);
        (product as u32, (product >> 32) as u32)
    }
}

/// Thumb has no long multiply, and the library routine for it costs three times as much as this.
#[inline]
fn product_by_halves(a: u32, b: u32) -> (u32, u32) {
    let (a_low, a_high, b_low, b_high) = (a & 0xffff, a >> 16, b & 0xffff, b >> 16);
    let first = a_high * b_low + ((a_low * b_low) >> 16);
    let second = a_low * b_high + (first & 0xffff);
    (a.wrapping_mul(b), a_high * b_high + (first >> 16) + (second >> 16))
}

/// `a × b / 65536`, rounded down: one instruction for a whole vector.
#[inline(always)]
pub(super) fn scale(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b)) >> 16) as i16
}

/// [`scale`] without signs.
#[inline(always)]
pub(super) fn scale_unsigned(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}
