//! The square of chunks that a host keeps a client informed of. Both sides have a byte for each.

use bytemuck::{Pod, Zeroable};
use terrella::{ChunkPos, ColumnPos, DimensionId, LocalColumn};

/// The greatest radius of a client's view.
pub const MAX_RADIUS: u8 = 32;

pub(crate) const fn chunks_within(radius: u8) -> usize {
    (2 * radius as usize + 1).pow(2)
}

/// A chunk of one dimension, as a plain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Site {
    pub x: i32,
    pub z: i32,
    pub dimension: u32,
}

impl Site {
    /// Far from every chunk.
    pub const NOWHERE: Self = Self { x: 0, z: 0, dimension: u32::MAX };

    pub fn new(dimension: DimensionId, chunk: ChunkPos) -> Self {
        Self { x: chunk.x(), z: chunk.z(), dimension: dimension.0.into() }
    }

    pub fn dimension(self) -> DimensionId {
        DimensionId(self.dimension as u8)
    }

    /// There is none beyond the world's edge.
    pub fn chunk(self) -> Option<ChunkPos> {
        ChunkPos::new(self.x, self.z).ok()
    }

    /// The chunks of its dimension that have columns within a small `reach` of one, each with the first
    /// and the last of those.
    pub fn around(
        self,
        middle: ColumnPos,
        reach: i32,
    ) -> impl Iterator<Item = (Self, [LocalColumn; 2])> {
        let chunks = move |at: i32| (at - reach) >> 4..=(at + reach) >> 4;
        chunks(middle.z())
            .flat_map(move |z| chunks(middle.x()).map(move |x| Self { x, z, ..self }))
            .map(move |site| {
                let (x, z) = (middle.x() - (site.x << 4), middle.z() - (site.z << 4));
                (
                    site,
                    [-reach, reach].map(|by| {
                        LocalColumn::wrapping((x + by).clamp(0, 15), (z + by).clamp(0, 15))
                    }),
                )
            })
    }

    pub fn distance(self, other: Self) -> u32 {
        let across = self.x.abs_diff(other.x).max(self.z.abs_diff(other.z));
        if self.dimension == other.dimension { across } else { u32::MAX }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Square {
    pub centre: Site,
    pub radius: u32,
}

impl Square {
    pub const fn nowhere(radius: u8) -> Self {
        Self { centre: Site::NOWHERE, radius: radius as u32 }
    }

    pub const fn len(&self) -> usize {
        chunks_within(self.radius as u8)
    }

    const fn side(&self) -> i32 {
        2 * self.radius as i32 + 1
    }

    pub fn is_placed(&self) -> bool {
        self.centre != Site::NOWHERE
    }

    /// Where a chunk lies in it, row by row. Messages name chunks by this.
    pub fn index(&self, site: Site) -> Option<usize> {
        let (dx, dz) = (site.x - self.centre.x, site.z - self.centre.z);
        (self.is_placed() && site.distance(self.centre) <= self.radius)
            .then(|| self.index_at(dx, dz))
    }

    fn index_at(&self, dx: i32, dz: i32) -> usize {
        ((dz + self.radius as i32) * self.side() + dx + self.radius as i32) as usize
    }

    fn site_at(&self, dx: i32, dz: i32) -> Site {
        Site { x: self.centre.x + dx, z: self.centre.z + dz, ..self.centre }
    }

    pub fn site(&self, index: usize) -> Option<Site> {
        let (radius, at) = (self.radius as i32, index as i32);
        (self.is_placed() && index < self.len())
            .then(|| self.site_at(at % self.side() - radius, at / self.side() - radius))
    }

    /// The chunks of a ring, from one of them on.
    pub fn ring(self, ring: u32, first: u32) -> impl Iterator<Item = (usize, Site)> {
        (first..(8 * ring).max(1)).map(move |step| {
            let (ring, along) = (ring as i32, (step / 4) as i32 - ring as i32);
            let (dx, dz) =
                [(along, -ring), (ring, along), (-along, ring), (-ring, -along)][step as usize % 4];
            (self.index_at(dx, dz), self.site_at(dx, dz))
        })
    }

    /// Moves it, and each chunk's byte with it. A chunk that comes gets `fresh`, and `left` hears of each that goes.
    pub fn move_to(
        &mut self,
        centre: Site,
        bytes: &mut [u8],
        fresh: u8,
        left: &mut dyn FnMut(Site, u8),
    ) {
        let (old, radius) = (*self, self.radius as i32);
        self.centre = centre;
        // The bytes move within their array, so the side towards which they move goes first.
        let way = if (centre.z, centre.x) > (old.centre.z, old.centre.x) { 1 } else { -1 };
        for dz in (-radius..=radius).map(|dz| dz * way) {
            for dx in (-radius..=radius).map(|dx| dx * way) {
                let index = self.index_at(dx, dz);
                if old.is_placed() && self.index(old.site_at(dx, dz)).is_none() {
                    left(old.site_at(dx, dz), bytes[index]);
                }
                bytes[index] = old.index(self.site_at(dx, dz)).map_or(fresh, |index| bytes[index]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn bytes_follow_their_chunks_and_rings_cover_the_square() {
        let (mut rng, mut square, mut bytes) =
            (fastrand::Rng::with_seed(3), Square::nowhere(3), [0; 49]);
        let mark = |site: Site| ((site.x * 16 + site.z) % 255 + 1) as u8;
        for _ in 0..500 {
            let (old, mut gone) = (square, 0);
            let centre = Site { x: rng.i32(3..12), z: rng.i32(3..12), dimension: rng.u32(..9) / 8 };
            square.move_to(centre, &mut bytes, 0, &mut |site, byte| {
                assert!(byte == mark(site) && site.distance(centre) > 3);
                gone += 1;
            });
            assert!(!old.is_placed() || gone == bytes.iter().filter(|&&byte| byte == 0).count());
            let mut seen = BTreeSet::new();
            for (index, site) in (0..4).flat_map(|ring| square.ring(ring, 0)) {
                assert_eq!((square.site(index), square.index(site)), (Some(site), Some(index)));
                assert_eq!(bytes[index], old.index(site).map_or(0, |_| mark(site)));
                bytes[index] = mark(site);
                seen.insert(index);
            }
            assert_eq!(seen.len(), 49);
        }
    }
}
