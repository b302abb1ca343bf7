//! Value noise: a random height at each lattice corner, blended along x and then along z.

#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub(super) mod scalar;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) mod vector;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
use scalar::add;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use vector::add;

use super::{
    lanes::Lanes,
    octave::{BasisCode, Octave, SamplePoint},
};
use bytemuck::Zeroable;

pub(super) static CODE: BasisCode = BasisCode { sample, add };

/// Smoothstep less a half, in units of 2^-16. Centred, it fits a signed 16-bit multiply.
#[inline(always)]
fn weight<V: Lanes>(within: V) -> V {
    // With c = t − ½, smoothstep − ½ is c + c × 2t(1 − t).
    let centred = within.xor(V::splat(i16::MIN));
    let bulge = within.scale_unsigned(within.xor(V::splat(-1))).double();
    centred.add(centred.scale(bulge))
}

/// The way from one height to another.
#[derive(Clone, Copy, Zeroable)]
struct Ramp<V> {
    middle: V,
    rise: V,
}

impl<V: Lanes> Ramp<V> {
    #[inline(always)]
    fn new(from: V, to: V) -> Self {
        let rise = to.sub(from);
        Self { middle: to.sub(rise.shr::<1>()), rise }
    }

    #[inline(always)]
    fn at(self, weight: V) -> V {
        self.middle.add(self.rise.scale(weight))
    }
}

#[inline(always)]
fn height(octave: &Octave, hash: u32) -> i16 {
    ((hash >> 16) as i16).scale_unsigned(octave.amplitude)
}

fn sample(octave: &Octave, point: &SamplePoint) -> i16 {
    let [x, z] = octave.phases(point, octave.step);
    let (mut near, mut far) = (0, 0);
    for line in 0..2 {
        let row = octave.key.row(z.cell.wrapping_add(line));
        let (left, right) = (row.hash(x.cell), row.hash(x.cell.wrapping_add(1)));
        (near, far) =
            (far, Ramp::new(height(octave, left), height(octave, right)).at(weight(x.within())));
    }
    let sample = Ramp::new(near, far).at(weight(z.within()));
    if octave.is_ridged() { octave.ridge(sample) } else { sample }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weight_is_smoothstep_and_a_ramp_stays_between_its_ends() {
        for within in 0..=u16::MAX {
            let (t, weight) = (f64::from(within) / 65536.0, weight(within as i16));
            let exact = (t * t * (3.0 - 2.0 * t) - 0.5) * 65536.0;
            assert!((f64::from(weight) - exact).abs() < 3.0, "{within}");
            for (from, to) in [(0, i16::MAX), (i16::MAX, 0), (0, 1), (1, 0)] {
                assert!((0..=Ord::max(from, to)).contains(&Ramp::new(from, to).at(weight)));
            }
        }
    }
}
