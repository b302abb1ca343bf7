//! Warped fractal land: shelves, plains, and ranges that rise inland.

use crate::blueprint::Setting;
use crate::fixed::{FULL, divided, lerp, scale, smoothstep};
use crate::terrain::{
    params::{BLOCK, Params},
    space::GridCell,
};

impl Params<'_> {
    /// The fine height of the continent at a cell's site, which lies at block (x, z).
    pub(in crate::terrain) fn continent_at(&self, at: GridCell, x: i32, z: i32) -> i32 {
        // One slow field both warps the land and gathers it into continents.
        let realm = i32::from(self.drift.sample(x, z));
        let reach = (self.get(Setting::LandCells) * self.get(Setting::CellSize)) >> 2;
        let (x, z) = (x + ((realm * reach) >> 15), z - ((realm * reach) >> 16));
        let inland =
            (i32::from(self.land_noise.sample(x, z)) * 13 / 16 + realm * 11 / 32 - self.coast) >> 3;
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
}

/// Adds small hills to ground that is spanned between three sites. `part` is how far the dry ones
/// raise it above the sea, or the wet ones lower it, and this is how much of that they may take.
/// Neither part changes its sign, so the coast grows ragged while the waters stay joined as the
/// graph has them.
#[inline]
pub(in crate::terrain) fn room_for_hills(part: i32) -> i32 {
    part.min(BLOCK / 2 + ((part.min(64 * BLOCK) * part) >> 15))
}

/// A sample of the detail noise, as a weight between −1 and 1.
#[inline]
pub(in crate::terrain) fn wobble(detail: i16, roughness: i32) -> i32 {
    divided::<5>(scale(detail.into(), roughness)).clamp(-FULL * 7 / 8, FULL * 7 / 8)
}
