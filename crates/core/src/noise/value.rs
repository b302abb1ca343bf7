//! Value noise: a random height at each lattice corner, blended along x and then along z.

use super::{
    fbm::Kernel,
    lanes::Lanes,
    octave::{Octave, Point},
    sheet::{self, Grid, Line, Sheet},
};
use bytemuck::Zeroable;

pub(super) static KERNEL: Kernel = Kernel { sample, add };

const STRIP: usize = sheet::strip_vectors(20);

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
    fn end(self) -> V {
        self.middle.add(self.rise.shr::<1>())
    }

    #[inline(always)]
    fn at(self, weight: V) -> V {
        self.middle.add(self.rise.scale(weight))
    }
}

struct Value<'a>(&'a Octave);

impl<'a> Value<'a> {
    #[inline(always)]
    fn new(octave: &'a Octave, first: &Point, width: usize) -> (Self, Grid) {
        let Octave { key, step, .. } = *octave;
        (Self(octave), Grid { key, first: octave.phases(first, step), steps: [step; 2], width })
    }
}

#[inline(always)]
fn height(octave: &Octave, hash: u32) -> i16 {
    ((hash >> 16) as i16).scale_unsigned(octave.amplitude)
}

impl<V: Lanes> Sheet<V, 1> for Value<'_> {
    type State = Ramp<V>;
    type Sample = i16;

    #[inline(always)]
    fn ease(within: V) -> V {
        weight(within)
    }

    #[inline(always)]
    fn corner(&self, hash: u32) -> [i16; 1] {
        [height(self.0, hash)]
    }

    #[inline(always)]
    fn advance(&self, ramp: &Ramp<V>, line: Line<V, 1>) -> Ramp<V> {
        let [[left], [right]] = line.corners();
        Ramp::new(ramp.end(), Ramp::new(left, right).at(line.places.within))
    }

    #[inline(always)]
    fn emit(&self, ramps: &[Ramp<V>], weight: i16, _: i32, out: &mut [i16]) {
        let weight = V::splat(weight);
        if self.0.ridged {
            sheet::add_row(ramps, out, |ramp| self.0.ridge(ramp.at(weight)));
        } else {
            sheet::add_row(ramps, out, |ramp| ramp.at(weight));
        }
    }
}

fn sample(octave: &Octave, point: &Point) -> i16 {
    let [x, z] = octave.phases(point, octave.step);
    let along_x = |cell_z: i32| {
        let row = octave.key.row(cell_z);
        let (left, right) = (row.hash(x.cell), row.hash(x.cell.wrapping_add(1)));
        Ramp::new(height(octave, left), height(octave, right)).at(weight(x.within()))
    };
    let sample = Ramp::new(along_x(z.cell), along_x(z.cell.wrapping_add(1))).at(weight(z.within()));
    if octave.ridged { octave.ridge(sample) } else { sample }
}

fn add(octave: &Octave, first: &Point, width: usize, out: &mut [i16]) {
    let (sheet, grid) = Value::new(octave, first, width);
    sheet::fill::<_, 1, STRIP, { sheet::line_corners(STRIP) }>(&sheet, &grid, out);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalar_strips_agree_with_points() {
        sheet::assert_scalar_strips_agree(&KERNEL, Value::new);
    }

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
