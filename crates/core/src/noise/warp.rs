//! Domain warp: one noise pushes aside the places at which another is sampled.

use super::{
    Basis, Fbm, Frequency, fill_by_points,
    lanes::{Baseline, Lanes},
    octave::SamplePoint,
};
use crate::hash::Key;

/// Offsets along z are worked out this many at a time.
const RUN: usize = 16;

/// Bends any [`Fbm`] by two fields of Simplex noise, one for x and one for z.
#[derive(Clone, Copy, Debug)]
pub struct Warp {
    fields: [Fbm; 2],
    reach: u16,
}

impl Warp {
    /// A warp that moves a point by up to `reach` units along each axis.
    pub const fn new(key: Key, frequency: Frequency, octaves: u8, reach: u16) -> Self {
        let x = Fbm::new(key.layer(0), Basis::Simplex, frequency, octaves);
        Self { fields: [x, x.with_key(key.layer(1))], reach }
    }

    /// Where the warp moves (x, z), rounded down: for [`Worley`](super::Worley), or a map of yours.
    pub fn moved(&self, x: i32, z: i32) -> [i32; 2] {
        let point = self.point(x, z, self.pushes(x, z));
        [point.x, point.z]
    }

    /// The sample of `noise` at the moved point, which is kept to 1/256 of a unit.
    pub fn sample(&self, noise: &Fbm, x: i32, z: i32) -> i16 {
        noise.sample_point(&self.point(x, z, self.pushes(x, z)))
    }

    /// Fills `out` with rows of `width` samples, from (x, z) towards +x and +z. Moved points
    /// lie on no grid, so `noise` is sampled at each.
    pub fn fill(&self, noise: &Fbm, x: i32, z: i32, width: usize, out: &mut [i16]) {
        if Baseline::COUNT == 1 {
            return fill_by_points(x, z, width, out, &|x, z| self.sample(noise, x, z));
        }
        if width == 0 {
            return;
        }
        self.fields[0].fill(x, z, width, out);
        for (dz, row) in out.chunks_mut(width).enumerate() {
            let (mut x, z) = (x, z.wrapping_add(dz as i32));
            for run in row.chunks_mut(RUN) {
                let mut pushes_z = [0; RUN];
                self.fields[1].fill(x, z, RUN, &mut pushes_z[..run.len()]);
                for (sample, push_z) in run.iter_mut().zip(pushes_z) {
                    *sample = noise.sample_point(&self.point(x, z, [*sample, push_z]));
                    x = x.wrapping_add(1);
                }
            }
        }
    }

    fn pushes(&self, x: i32, z: i32) -> [i16; 2] {
        [self.fields[0].sample(x, z), self.fields[1].sample(x, z)]
    }

    fn point(&self, x: i32, z: i32, pushes: [i16; 2]) -> SamplePoint {
        let offset = |push: i16| (i32::from(push) * i32::from(self.reach)) >> 7;
        let (dx, dz) = (offset(pushes[0]), offset(pushes[1]));
        let (x, z) = (x.saturating_add(dx >> 8), z.saturating_add(dz >> 8));
        SamplePoint { x, z, beyond: [dx as u8, dz as u8] }
    }
}
