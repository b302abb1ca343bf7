//! Where the rings lie around a viewer, and which slot holds which tract.

use super::Slot;
use crate::memory::words_of;
use crate::{CHUNK_SIDE, ChunkPos, ColumnPos, WORLD_LIMIT};
use core::ops::Range;

/// Cells along one side of a tract.
pub const TRACT_CELLS: usize = 16;
/// Samples in a tract: one at each corner of its cells, row by row.
pub(super) const TRACT_SAMPLES: usize = (TRACT_CELLS + 1) * (TRACT_CELLS + 1);

/// The samples of the innermost ring lie 2^this blocks apart, as the plots of trees do.
const FINEST_BITS: u32 = 2;

/// How far a horizon reaches, and how finely.
///
/// It may gain fields, so end a literal with `..Config::DEFAULT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// It covers at least so many blocks to each side of the viewer, up to [`Self::MAX_REACH`].
    pub reach: u16,
    /// From 1 to [`Self::MAX_DETAIL`]. The innermost ring reaches at least 128 times so many blocks,
    /// and each further one twice as far. Time and memory grow with its square.
    pub detail: u8,
}

impl Config {
    /// 4,096 blocks, in about half a mebibyte.
    pub const DEFAULT: Self = Self { reach: 4096, detail: 2 };
    /// The greatest `reach`.
    pub const MAX_REACH: u16 = 16_384;
    /// The greatest `detail`.
    pub const MAX_DETAIL: u8 = 16;

    /// The words of memory that a horizon needs, or 0 if a field is out of range.
    pub const fn words(self) -> usize {
        words_of::<Slot>(self.slots())
    }

    /// How many tracts it holds at once, or 0 if a field is out of range.
    pub const fn slots(self) -> usize {
        match Layout::new(self) {
            Some(layout) => layout.slots().end,
            None => 0,
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A square of 16 × 16 cells in one ring. It is what gets sampled, meshed and drawn as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tract {
    pub(super) ring: u8,
    /// Counted in tracts of its ring.
    pub(super) at: [i32; 2],
}

impl Tract {
    /// The blocks between its samples: 4 in the innermost ring, and twice as many in each further one.
    pub const fn step(self) -> u16 {
        1 << (FINEST_BITS + self.ring as u32)
    }

    /// The blocks along one of its sides.
    pub const fn side(self) -> u16 {
        1 << side_bits(self.ring)
    }

    /// Its column with the lowest x and z.
    pub fn corner(self) -> ColumnPos {
        self.column(0, 0)
    }

    /// The column at a corner of its cells.
    pub(super) fn column(self, x: usize, z: usize) -> ColumnPos {
        let block = |tract: i32, cell: usize| {
            (tract * TRACT_CELLS as i32 + cell as i32) * i32::from(self.step())
        };
        let column = ColumnPos::new(block(self.at[0], x), block(self.at[1], z));
        debug_assert!(column.is_ok(), "no tract beyond the world's edge is handed out");
        column.unwrap_or_default()
    }

    /// The tract of the next ring that holds it.
    pub(super) fn parent(self) -> Self {
        Self { ring: self.ring + 1, at: self.at.map(|at| at >> 1) }
    }

    /// The tract of the ring before that lies in one of its quarters.
    pub(super) fn child(self, east: usize, south: usize) -> Option<Self> {
        let at = [2 * self.at[0] + east as i32, 2 * self.at[1] + south as i32];
        Some(Self { ring: self.ring.checked_sub(1)?, at })
    }

    /// Its cells along x and z that lie wholly under a rectangle of chunks, if any do.
    pub(super) fn cells_under(self, first: ChunkPos, last: ChunkPos) -> Option<[Range<usize>; 2]> {
        let bits = FINEST_BITS + u32::from(self.ring);
        let along = |tract: i32, first: i32, last: i32| {
            let cell = |block: i32| {
                ((block >> bits) - tract * TRACT_CELLS as i32).clamp(0, TRACT_CELLS as i32) as usize
            };
            let chunk = CHUNK_SIDE as i32;
            cell(first * chunk + (1 << bits) - 1)..cell((last + 1) * chunk)
        };
        let cells =
            [along(self.at[0], first.x(), last.x()), along(self.at[1], first.z(), last.z())];
        cells.iter().all(|cells| !cells.is_empty()).then_some(cells)
    }
}

const fn side_bits(ring: u8) -> u32 {
    FINEST_BITS + TRACT_CELLS.ilog2() + ring as u32
}

/// The rings around one place. Each is a full square, so that a coarse tract can stand in for finer
/// ones that are not ready, and each is made of whole tracts of the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub centre: ColumnPos,
    /// The number of the outermost ring, and its tracts to each side of the viewer's.
    pub outermost: u8,
    outer_radius: usize,
    /// An inner ring covers so many tracts of the next to each side of the viewer's.
    detail: usize,
}

impl Layout {
    pub const fn new(Config { reach, detail }: Config) -> Option<Self> {
        if reach == 0 || reach > Config::MAX_REACH || detail == 0 || detail > Config::MAX_DETAIL {
            return None;
        }
        let (reach, detail, mut outermost) = (reach as usize, detail as usize, 0);
        while (2 * detail) << side_bits(outermost) < reach {
            outermost += 1;
        }
        let outer_radius = reach.div_ceil(1 << side_bits(outermost));
        Some(Self { centre: ColumnPos::ORIGIN, outermost, outer_radius, detail })
    }

    /// Tracts along a side of a ring.
    const fn width(&self, ring: u8) -> usize {
        if ring == self.outermost { 2 * self.outer_radius + 1 } else { 4 * self.detail + 2 }
    }

    pub const fn slots(&self) -> Range<usize> {
        0..self.first_slot(self.outermost) + self.width(self.outermost).pow(2)
    }

    const fn first_slot(&self, ring: u8) -> usize {
        ring as usize * self.width(0).pow(2)
    }

    /// The tract of a ring that holds the viewer.
    pub fn home(&self, ring: u8) -> [i32; 2] {
        [self.centre.x(), self.centre.z()].map(|block| block >> side_bits(ring))
    }

    /// A ring's tracts along x and z, as far as they lie in the world.
    fn window(&self, ring: u8) -> [Range<i32>; 2] {
        let limit = WORLD_LIMIT >> side_bits(ring);
        self.home(ring).map(|home| {
            let first = match ring == self.outermost {
                true => home - self.outer_radius as i32,
                false => (home & !1) - 2 * self.detail as i32,
            };
            first.max(-limit)..(first + self.width(ring) as i32).min(limit)
        })
    }

    pub fn tracts(&self, ring: u8) -> impl Iterator<Item = Tract> + use<> {
        let [xs, zs] = self.window(ring);
        zs.flat_map(move |z| xs.clone().map(move |x| Tract { ring, at: [x, z] }))
    }

    /// The slot for a tract, if that is in its ring now. Slots wrap around, so a move copies nothing.
    pub fn slot(&self, tract: Tract) -> Option<usize> {
        if tract.ring > self.outermost {
            return None;
        }
        let ([xs, zs], width) = (self.window(tract.ring), self.width(tract.ring));
        (xs.contains(&tract.at[0]) && zs.contains(&tract.at[1])).then(|| {
            let [x, z] = tract.at.map(|at| at.rem_euclid(width as i32) as usize);
            self.first_slot(tract.ring) + z * width + x
        })
    }
}
