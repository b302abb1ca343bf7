//! Warped fractal land: shelves, plains, and ranges that rise inland.

use crate::blueprint::{Setting, WHOLE};
use crate::fixed::{FULL, lerp, root, scale, smoothstep, weight};
use crate::noise::ONE;
use crate::terrain::{
    plan::{BLOCK, Plan},
    space::Cell,
};

/// The standard deviation of one octave of Simplex noise.
const SIMPLEX_SPREAD: i32 = 17_600;
/// The value below which 0, 10, … 50 % of fractal noise lies, in standard deviations.
const QUANTILES: [i32; 6] = [-10_200, -5_480, -3_800, -2_440, -1_200, 0];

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
    let spread = SIMPLEX_SPREAD * root(squares) / sum.max(1);
    let tenths = weight(ocean_share.min(WHOLE - ocean_share)) * 10;
    let index = ((tenths / FULL) as usize).min(4);
    let below =
        scale(spread, lerp(QUANTILES[index], QUANTILES[index + 1], tenths - index as i32 * FULL));
    if ocean_share <= WHOLE / 2 { below } else { -below }
}

impl Plan<'_> {
    /// The fine height of the continent at a cell's site, which lies at block (x, z).
    pub(super) fn continent_at(&self, at: Cell, x: i32, z: i32) -> i32 {
        // One slow field both warps the land and gathers it into continents.
        let realm = i32::from(self.drift.sample(x, z));
        let reach = (self.get(Setting::LandCells) * self.get(Setting::CellSize)) >> 2;
        let (x, z) = (x + ((realm * reach) >> 15), z - ((realm * reach) >> 16));
        let inland =
            (i32::from(self.land.sample(x, z)) * 13 / 16 + realm * 11 / 32 - self.coast) >> 3;
        // Near the coast each site is nudged, which breaks it into bays, capes and islands.
        let nearness = smoothstep(FULL - (inland + FULL / 20).abs() * 4);
        let nudge =
            if nearness > 0 { i32::from(self.detail.sample(at.x * 2, at.z * 2)) / 40 } else { 0 };
        let inland = inland + scale(nudge, nearness);
        if inland < 0 {
            let depth = (-inland * 2).min(FULL);
            let shelf = scale(depth, 2 * FULL - depth);
            let floor = self.height_at(0).min(self.shore() - BLOCK);
            return lerp(self.shore() - BLOCK / 2, floor, shelf);
        }
        let inland = inland.min(FULL);
        // The land climbs soon behind the shore, so even a narrow one has rivers that fall.
        let behind = (inland * 6).min(FULL);
        let plains = scale(inland, FULL * 5 / 16) + scale(behind, 2 * FULL - behind) / 8;
        // Shifted by the land's own height, the ranges wind instead of running straight.
        let wind = scale(reach, inland);
        let ridge = i32::from(self.ranges.sample(x - wind, z + wind)) >> 3;
        let crest = smoothstep((ridge - FULL * 15 / 32) * 13 / 8);
        let range = scale(scale(crest, FULL * 5 / 4), smoothstep(inland * 5 / 2));
        let mountains = scale(range, self.weight(Setting::Mountains));
        // The highest peaks are squeezed rather than cut off.
        let height = plains + mountains;
        let height = height.min(FULL * 4 / 5 + (height - FULL * 4 / 5) * 3 / 8);
        lerp(self.shore() + BLOCK / 2, self.top().max(self.shore() + BLOCK), height)
    }

    /// Adds small hills to ground that is spanned between three sites, given how far the dry ones
    /// raise it above the sea and the wet ones lower it. Neither part changes its sign, so the
    /// coast grows ragged while the waters stay joined as the graph has them.
    #[inline]
    pub(in crate::terrain) fn roughen(&self, raised: i32, lowered: i32, wobble: i32) -> i32 {
        let room = |part: i32| part.min(BLOCK / 2 + ((part.min(64 * BLOCK) * part) >> 15));
        self.shore() + raised - lowered + scale(room(raised) + room(lowered), wobble)
    }

    /// The detail noise at a node, as a weight between −1 and 1.
    #[inline]
    pub(in crate::terrain) fn wobble(&self, (x, z): (i32, i32)) -> i32 {
        let wobble = scale(self.detail.sample(x, z).into(), self.weight(Setting::Roughness)) / 5;
        wobble.clamp(-FULL * 7 / 8, FULL * 7 / 8)
    }
}
