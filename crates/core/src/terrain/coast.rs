//! Where fractal noise has to be cut to leave a given share of it under the sea.

use crate::fixed::{FULL, WHOLE, lerp, root, scale, weight};
use crate::noise::ONE;

/// The standard deviation of one octave of Simplex noise.
const SIMPLEX_SPREAD: i32 = 17_600;
/// The value below which 0, 10, … 50 % of fractal noise lies, in standard deviations.
const QUANTILES: [i32; 6] = [-10_200, -5_480, -3_800, -2_440, -1_200, 0];

/// The value of the land noise below which `ocean_share` of it lies.
pub(super) fn coast(ocean_share: i32, octaves: i32, persistence: i32) -> i32 {
    match ocean_share {
        0 => return -2 * ONE,
        WHOLE => return 2 * ONE,
        _ => {}
    }
    let (mut strength, mut sum, mut squares) = (FULL, 0, 0);
    for _ in 0..octaves {
        (sum, squares) = (sum + strength, squares + strength * strength);
        strength = scale(strength, persistence);
    }
    let spread = SIMPLEX_SPREAD * root(squares) / sum.max(1);
    let tenths = weight(ocean_share.min(WHOLE - ocean_share)) * 10;
    let index = ((tenths / FULL) as usize).min(4);
    let below =
        scale(spread, lerp(QUANTILES[index], QUANTILES[index + 1], tenths - index as i32 * FULL));
    if ocean_share <= WHOLE / 2 { below } else { -below }
}
