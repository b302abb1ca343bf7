//! Warped fractal land: shelves, plains, and ranges that rise inland.

use crate::blueprint::{Setting, WHOLE};
use crate::fixed::{FULL, lerp, scale, smoothstep, weight};
use crate::noise::ONE;
use crate::terrain::plan::{BLOCK, Plan};

/// The standard deviation of one octave of Simplex noise.
const SIMPLEX_SPREAD: i32 = 17_600;
/// The value below which 0, 10, … 50 % of fractal noise lies, in standard deviations.
const QUANTILES: [i32; 6] = [-11_000, -5_400, -3_640, -2_300, -1_120, 0];

/// The value of the land noise below which `ocean_share` of it lies.
pub(in crate::terrain) fn coast(ocean_share: i32, octaves: i32, persistence: i32) -> i32 {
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
    let spread = SIMPLEX_SPREAD * (squares as u32).isqrt() as i32 / sum.max(1);
    let tenths = weight(ocean_share.min(WHOLE - ocean_share)) * 10;
    let index = ((tenths / FULL) as usize).min(4);
    let below =
        scale(spread, lerp(QUANTILES[index], QUANTILES[index + 1], tenths - index as i32 * FULL));
    if ocean_share <= WHOLE / 2 { below } else { -below }
}

impl Plan<'_> {
    /// The fine height of the continent at a site.
    pub(super) fn continent_at(&self, x: i32, z: i32) -> i32 {
        let reach = self.get(Setting::LandCells) * self.get(Setting::CellSize) / 8;
        let drift = |x, z| (i32::from(self.drift.sample(x, z)) * reach) >> 15;
        let (east, south) = (drift(x, z), drift(z + 7_777_777, x - 3_333_333));
        let (x, z) = (x + east, z + south);
        // A far slower field gathers the landmasses into continents and empties whole oceans.
        let realm = i32::from(self.drift.sample(x / 4 - 5_555_555, z / 4));
        let inland = (i32::from(self.land.sample(x, z)) * 7 / 8 + realm * 5 / 16 - self.coast) >> 3;
        if inland < 0 {
            let depth = (-inland * 2).min(FULL);
            let shelf = scale(depth, 2 * FULL - depth);
            return lerp(
                self.shore() - BLOCK / 4,
                self.height_at(0).min(self.shore() - BLOCK),
                shelf,
            );
        }
        let inland = inland.min(FULL);
        let plains = scale(inland, FULL * 2 / 5);
        let crest = i32::from(self.ranges.sample(x, z)) >> 3;
        let range = scale(scale(crest, crest), crest * 3 / 2);
        let mountains =
            scale(scale(range, smoothstep(inland * 3)), self.weight(Setting::Mountains));
        lerp(self.shore() + BLOCK / 8, self.top().max(self.shore() + BLOCK), plains + mountains)
    }

    /// Adds small hills to ground that was spanned between sites. They shrink towards the coast,
    /// so the water there is shaped as the graph has it.
    #[inline]
    pub(in crate::terrain) fn roughen(&self, ground: i32, detail: i16) -> i32 {
        let above = (ground - self.shore()).abs();
        let room = (above * 3 / 2).min(3 * BLOCK + above / 2);
        ground
            + scale((room * (i32::from(detail) - ONE / 2)) >> 15, self.weight(Setting::Roughness))
    }
}
