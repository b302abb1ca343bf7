//! Simplex noise in two dimensions.
//!
//! The lattice of equilateral triangles is laid with one side along x: rows of corners, every other
//! one shifted by half a side. Distances then split into a part for x and a part for z.

use super::{
    fbm::Kernel,
    lattice::{Phase, scale, scale_unsigned, wide_product},
    octave::Octave,
};

pub(super) static KERNEL: Kernel = Kernel { sample, add };

/// A triangle's side in units of its height, which is how far a corner reaches: 2/√3 × 2^15.
const SIDE: u16 = 37837;

/// Unit vectors in 32 directions, none along an axis.
#[rustfmt::skip]
static GRADIENTS: [[i16; 2]; 32] = [[32609, 3212], [31356, 9512], [28898, 15446], [25329, 20787], [20787, 25329], [15446, 28898], [9512, 31356], [3212, 32609], [-3212, 32609], [-9512, 31356], [-15446, 28898], [-20787, 25329], [-25329, 20787], [-28898, 15446], [-31356, 9512], [-32609, 3212], [-32609, -3212], [-31356, -9512], [-28898, -15446], [-25329, -20787], [-20787, -25329], [-15446, -28898], [-9512, -31356], [-3212, -32609], [3212, -32609], [9512, -31356], [15446, -28898], [20787, -25329], [25329, -20787], [28898, -15446], [31356, -9512], [32609, -3212]];

fn row_step(step: u32) -> u32 {
    step.saturating_add(wide_product(step, 0x279a_7459).1)
}

#[inline(always)]
fn square(distance: u16) -> u16 {
    scale_unsigned(distance << 1, distance << 1)
}

#[inline(always)]
fn finish(octave: &Octave, sum: i16) -> i16 {
    let extra = scale(octave.amplitude, 12_100);
    let sum = sum << 3;
    octave.shape_signed((scale(sum, octave.amplitude) << 1).wrapping_add(scale(sum, extra)))
}

fn sample(octave: &Octave, x: i32, z: i32) -> i16 {
    let (x, z) = (octave.phase_x(x), octave.phase_z(z, row_step(octave.step)));
    let dz = (z.within() >> 1) as i16;
    let near = row_sum(octave, x, z.cell, dz);
    let far = row_sum(octave, x, z.cell.wrapping_add(1), dz - i16::MAX);
    finish(octave, near.wrapping_add(far))
}

fn row_sum(octave: &Octave, x: Phase, cell_z: i32, dz: i16) -> i16 {
    let x = x.plus((cell_z as u32) << 31);
    let row = octave.key.row(cell_z);
    let room = !square(dz.unsigned_abs());
    let left = scale_unsigned(x.within(), SIDE);
    let corner = |cell: i32, distance: u16, sign: i16| {
        let distance = distance.min(i16::MAX as u16);
        let falloff = room.saturating_sub(square(distance));
        if falloff == 0 {
            return 0;
        }
        let [gx, gz] = GRADIENTS[(row.hash(cell) >> 27) as usize];
        let slope = scale(gx, distance as i16 * sign).wrapping_add(scale(gz, dz)) << 1;
        let squared = scale_unsigned(falloff, falloff);
        scale(slope, (scale_unsigned(squared, squared) >> 1) as i16)
    };
    corner(x.cell, left, 1).wrapping_add(corner(x.cell.wrapping_add(1), SIDE - left, -1))
}

fn add(octave: &Octave, x: i32, z: i32, width: usize, out: &mut [i16]) {
    for (dz, row) in out.chunks_mut(width).enumerate() {
        for (dx, sum) in row.iter_mut().enumerate() {
            let (x, z) = (x.wrapping_add(dx as i32), z.wrapping_add(dz as i32));
            *sum = sum.wrapping_add(sample(octave, x, z));
        }
    }
}
