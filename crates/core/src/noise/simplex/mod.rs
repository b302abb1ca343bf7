//! Simplex noise in two dimensions.
//!
//! The lattice of equilateral triangles is laid with one side along x: lines of corners, every
//! other one shifted by half a side. Distances then split into a part for x and a part for z.
//! They are measured in a corner's reach, which is a triangle's height and counts as 2^15.

mod point;
#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) mod scalar;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) mod vector;

use point::sample;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
use scalar::add;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use vector::add;

use super::{
    lanes::Lanes,
    lattice::wide_product,
    octave::{BasisCode, Octave, SamplePoint},
};
use bytemuck::Zeroable;

pub(super) static CODE: BasisCode = BasisCode { sample, add };
/// The same noise without the code for fast rectangles.
pub(super) static POINT_CODE: BasisCode = BasisCode { sample, add: add_by_points };

/// A triangle's side: 2/√3 × 2^15.
const SIDE: u16 = 37_837;
/// 2/√3 − 1, in units of 2^-32.
const SIDE_LESS_HEIGHT: u32 = 0x279a_7459;

/// Unit vectors in 32 directions, none along an axis.
#[rustfmt::skip]
static GRADIENTS: [[i16; 2]; 32] = [
    [32609, 3212], [31356, 9512], [28898, 15446], [25329, 20787],
    [20787, 25329], [15446, 28898], [9512, 31356], [3212, 32609],
    [-3212, 32609], [-9512, 31356], [-15446, 28898], [-20787, 25329],
    [-25329, 20787], [-28898, 15446], [-31356, 9512], [-32609, 3212],
    [-32609, -3212], [-31356, -9512], [-28898, -15446], [-25329, -20787],
    [-20787, -25329], [-15446, -28898], [-9512, -31356], [-3212, -32609],
    [3212, -32609], [9512, -31356], [15446, -28898], [20787, -25329],
    [25329, -20787], [28898, -15446], [31356, -9512], [32609, -3212],
];

/// The offsets of a sample from the corners before and after it, a side apart; at most a reach.
#[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
pub(super) fn offsets<V: Lanes>(within: V) -> [V; 2] {
    let (side, reach) = (V::splat_unsigned(SIDE), V::splat(i16::MAX));
    let past = within.scale_unsigned(side);
    [past.min_unsigned(reach), V::splat(0).sub(side.sub(past).min_unsigned(reach))]
}

/// An offset's square, unsigned, with the reach as 2^16.
#[inline(always)]
pub(super) fn square<V: Lanes>(offset: V) -> V {
    let length = V::splat(0).sub(offset.min(V::splat(0).sub(offset))).shl::<1>();
    length.scale_unsigned(length)
}

/// What a corner gives a column, as far as it does not depend on z.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Corner<V> {
    /// The square of the distance to the column.
    pub distance: V,
    /// The gradient times the offset to the column.
    pub slope: V,
    pub gradient_z: V,
}

impl<V: Lanes> Corner<V> {
    /// (1 − distance²)⁴ × slope, in units of 2^-14. `room` is 1 − dz².
    #[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
    pub fn at(&self, dz: V, room: V) -> V {
        let falloff = room.sub_unsigned_saturating(self.distance);
        let squared = falloff.scale_unsigned(falloff);
        let slope = self.slope.add(self.gradient_z.scale(dz)).shl::<1>();
        slope.scale(squared.scale_unsigned(squared).shr_unsigned::<1>())
    }
}

#[inline(always)]
fn line_offsets(within: i16) -> [i16; 2] {
    let past = within.shr_unsigned::<1>();
    [past, past - i16::MAX]
}

#[cfg_attr(thumbv4t, inline(always))]
fn line_step(step: u32) -> u32 {
    step.saturating_add(wide_product(step, SIDE_LESS_HEIGHT).1)
}

/// Scales a sum of corners, which peaks at 0.228, to the octave's amplitude.
#[cfg_attr(any(thumbv4t, target_pointer_width = "64"), inline(always))]
fn finish<V: Lanes>(octave: &Octave, sum: V) -> V {
    let most = sum.shl::<3>().scale(V::splat(octave.amplitude)).double();
    let sample = most.add(sum.shl::<2>().double().scale(V::splat(octave.amplitude.scale(12_100))));
    if octave.is_ridged() { octave.ridge_signed(sample) } else { sample }
}

#[inline(always)]
fn gradient(hash: u32) -> [i16; 2] {
    GRADIENTS[(hash >> 27) as usize]
}

fn add_by_points(octave: &Octave, first: &SamplePoint, width: usize, out: &mut [i16]) {
    for (dz, row) in (0..).zip(out.chunks_mut(width)) {
        for (dx, sum) in (0..).zip(row) {
            let (x, z) = (first.x.wrapping_add(dx), first.z.wrapping_add(dz));
            *sum = sum.wrapping_add(sample(octave, &SamplePoint { x, z, ..*first }));
        }
    }
}
