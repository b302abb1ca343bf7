//! Level rectangles of Simplex noise in three dimensions, on a CPU with vectors.

use super::{GRADIENTS, Level, finish, for_each_level};
use crate::noise::{
    lanes::{Baseline, Cpu, Lanes},
    octave::{Octave, Octaves, SamplePoint},
    simplex::{
        offsets,
        vector::{Corners, row_between, sum, words_of},
    },
    vector::{self, LANES, Line, Noise, add_row},
};

static GRADIENT_WORDS: [[u32; 32]; 2] =
    [words_of(&GRADIENTS, [0, 2]), words_of(&GRADIENTS, [1, 1])];

/// Fills a rectangle at the height y, a tile at a time.
pub(in crate::noise) fn fill_on(
    cpu: Cpu,
    octaves: &Octaves,
    [x, y, z]: [i32; 3],
    width: usize,
    out: &mut [i16],
) {
    if width == 0 {
        return;
    }
    out.fill(0);
    for (index, band) in out.chunks_mut(width.saturating_mul(LANES)).enumerate() {
        for start in (0..width.min(band.len())).step_by(LANES) {
            let (x, z) = (x.wrapping_add(start as i32), z.wrapping_add((index * LANES) as i32));
            octaves.for_each(&mut |octave| {
                let sums = sum_levels(cpu, octave, &SamplePoint::new(x, z), y);
                for (row, sum) in band[start..].chunks_mut(width).zip(sums) {
                    let length = LANES.min(width - start).min(row.len());
                    finish(octave, sum).add_to(&mut row[..length]);
                }
            });
        }
    }
}

fn sum_levels(cpu: Cpu, octave: &Octave, first: &SamplePoint, y: i32) -> [Baseline; LANES] {
    let mut sums = [Baseline::splat(0); LANES];
    for_each_level(octave, first, y, &mut |level, grid| {
        vector::fill(cpu, LANES, bytemuck::cast_slice_mut(&mut sums), || (*level, *grid));
    });
    sums
}

impl Noise<4> for Level {
    type State<V: Lanes> = Corners<V>;
    type Sample = i16;

    #[inline(always)]
    fn row<V: Lanes>(within: V) -> [V; 4] {
        row_between(offsets(within))
    }

    #[inline(always)]
    fn advance<V: Lanes>(&self, lines: &Corners<V>, line: &Line<V>) -> Corners<V> {
        let [[left_x, left_z], [right_x, right_z]] = line.corners(Some(&GRADIENT_WORDS[0]));
        let [[left_y, _], [right_y, _]] = line.corners(Some(&GRADIENT_WORDS[1]));
        let [past, short] = offsets(line.places.within);
        let left = self.seen_from([left_x, left_y, left_z], past);
        [lines[1], [left, self.seen_from([right_x, right_y, right_z], short)]]
    }

    #[inline(always)]
    fn emit<V: Lanes>(&self, states: &[Corners<V>], row: [V; 4], _: i32, out: &mut [i16]) {
        add_row(
            states,
            out,
            #[inline(always)]
            |lines| sum(lines, row),
        );
    }
}
