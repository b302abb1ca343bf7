//! The sites of a planet, 256 blocks apart, and what is known of each once its plate is worked out.

use super::noise::{Chance, WARP};
use crate::blueprint::Setting;
use crate::fixed::{FULL, lerp, pick, root, scale};
use crate::noise::ONE;
use crate::terrain::params::Params;
use crate::terrain::space::{CellPoint, Direction, GridCell};
use bytemuck::{Pod, Zeroable};

pub(in crate::terrain) const CELL_BLOCKS: i32 = 256;
/// A block in a planet's cell space.
pub(in crate::terrain) const UNIT: i32 = 16;
/// Sites keep so many blocks from the sides of their cells.
pub(super) const INSET_BLOCKS: i32 = 42;
/// The width of the range that the warp displaces within.
const WARP_BLOCKS: i32 = 250;
/// The flow from which a valley holds water. The rain on one site is 1 to 4.
pub(super) const RIVER_FLOW: u8 = 4;
/// A valley near the coast rises by at most one block in so many.
pub(super) const COAST_RUN: i32 = 8;
/// A road climbs at most so many blocks from one site to the next.
pub(super) const ROAD_CLIMB_BLOCKS: u8 = 16;

/// The cell that holds a block.
pub(in crate::terrain) fn cell_of(x: i32, z: i32) -> GridCell {
    GridCell { x: x >> 8, z: z >> 8 }
}

/// The corner of a cell, seen from that of `home`.
#[inline]
pub(super) fn corner_from(cell: GridCell, home: GridCell) -> CellPoint {
    CellPoint { x: cell.x - home.x, z: cell.z - home.z } * (CELL_BLOCKS * UNIT)
}

/// The site of a cell, seen from the corner of `home`.
pub(super) fn site_point(params: &Params, cell: GridCell, home: GridCell) -> CellPoint {
    let hash = Chance::Site.at(params, cell);
    let along = |cells: i32, hash: u32| {
        (cells * CELL_BLOCKS + INSET_BLOCKS + pick(hash, CELL_BLOCKS - 2 * INSET_BLOCKS)) * UNIT
    };
    CellPoint { x: along(cell.x - home.x, hash), z: along(cell.z - home.z, hash >> 8) }
}

/// The width of the range that the warp displaces within, in cell space.
#[inline]
pub(in crate::terrain) fn warp_range(params: &Params) -> i32 {
    scale(WARP_BLOCKS * UNIT, params.weight(Setting::Warp))
}

/// Where one coordinate of a block lies in cell space, given the sample of the warp there.
#[inline]
pub(in crate::terrain) fn warp_axis(range: i32, block: i32, home: i32, sample: i32) -> i32 {
    (block - home * CELL_BLOCKS) * UNIT + (((sample - ONE / 2) * range) >> 15)
}

/// Where a block lies in cell space: exactly at nodes, and within a block or so between them.
pub(super) fn warped(params: &Params, x: i32, z: i32, home: GridCell) -> CellPoint {
    let sample = |axis: usize| WARP[axis].at(params, x >> 2, z >> 2);
    CellPoint {
        x: warp_axis(warp_range(params), x, home.x, sample(0)),
        z: warp_axis(warp_range(params), z, home.z, sample(1)),
    }
}

/// Whether a spring rises at a cell's site. One in five has one, evenly spread, so that even a
/// desert has an oasis with a river every few hundred blocks.
pub(super) fn has_spring(cell: GridCell) -> bool {
    (cell.x + 2 * cell.z).rem_euclid(5) == 0
}

/// The hash of the link from a cell to its neighbour, which is the same from either end.
pub(super) fn link_hash(params: &Params, cell: GridCell, way: Direction) -> u32 {
    Chance::Link.nth(params, way.0 & 3, if way.0 < 4 { cell } else { cell.towards(way) })
}

/// Whether a road may leave a plate by the link with this hash.
pub(super) fn is_gateway(link_hash: u32) -> bool {
    link_hash >> 24 < 36
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SiteKind {
    /// Land that no valley reaches.
    Stranded,
    Sea,
    Volcano,
    /// This kind and those after it drain to a neighbour.
    Valley,
    /// A lake that is small enough for a road to pass it.
    Pond,
    Lake,
    Town,
}

/// A field of [`Site::bits`] that holds a direction, by its lowest bit.
#[derive(Clone, Copy)]
pub(super) enum Way {
    /// Where its water goes.
    Drain = 3,
    /// Where its road goes, towards the root of the plate's tree of roads.
    Road = 6,
    /// The side on which its road and its town lie, clear of the rivers.
    Bank = 9,
}

/// A single bit of [`Site::bits`].
#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// A spur's road may need its valley, which is therefore kept gentle. This flag and the next
    /// lie in the place of [`Way::Road`], until the roads are laid.
    Approach = 1 << 6,
    /// One of the plan's rivers flows through it, so it may not lie higher than that.
    Fed = 1 << 7,
    /// The quad to the south-east is split from this site to its far corner.
    SplitsFalling = 1 << 12,
    Rainy = 1 << 13,
    Road = 1 << 14,
    /// Its road may go on into the next plate.
    Gate = 1 << 15,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Site {
    /// The y of its valley's floor, which is also the first above its river.
    pub level: u8,
    /// The rain on all sites upstream, up to 255.
    pub flow: u8,
    /// The kind takes the lowest three.
    bits: u16,
}

impl Site {
    pub fn of_flow(flow: u8) -> Self {
        Self { flow, ..Self::default() }
    }

    /// Only a site that has not been surveyed is all zeros.
    #[inline]
    pub fn is_known(self) -> bool {
        bytemuck::cast::<_, u32>(self) != 0
    }

    #[inline]
    pub fn kind(self) -> SiteKind {
        use SiteKind::*;
        [Stranded, Sea, Volcano, Valley, Pond, Lake, Town, Stranded][usize::from(self.bits & 7)]
    }

    #[inline]
    pub fn set_kind(&mut self, kind: SiteKind) {
        self.bits = self.bits & !7 | kind as u16;
    }

    #[inline]
    pub fn way(self, way: Way) -> Direction {
        Direction((self.bits >> way as u16) as u8 & 7)
    }

    #[inline]
    pub fn set_way(&mut self, way: Way, direction: Direction) {
        self.bits = self.bits & !(7 << way as u16) | u16::from(direction.0 & 7) << way as u16;
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.bits & flag as u16 != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Flag, on: bool) {
        self.bits = self.bits & !(flag as u16) | if on { flag as u16 } else { 0 };
    }

    #[inline]
    pub fn drains(self) -> bool {
        self.bits & 7 >= SiteKind::Valley as u16
    }

    #[inline]
    pub fn drains_towards(self, direction: Direction) -> bool {
        self.drains() && self.way(Way::Drain) == direction
    }

    /// Half the width of its river, in cell space. One under 2.25 blocks could come apart where the
    /// warp and a bend squeeze it.
    pub fn river_radius(self, params: &Params) -> i32 {
        let least = UNIT * 9 / 4;
        let most = (params.get(Setting::RiverWidth) * UNIT / 2).max(least);
        let size = root(i32::from(self.flow) << 16).max(FULL / 5) - FULL / 5;
        lerp(least, most, size * 5 / 4)
    }

    /// How far its road and its town lie from it.
    pub fn bank_offset(self) -> CellPoint {
        let blocks = 34 + i32::from(self.flow) / 12;
        let bank = self.way(Way::Bank);
        let units = if bank.0 & 1 == 0 { blocks * UNIT } else { blocks * UNIT * 23 / 32 };
        let step = GridCell::default().towards(bank);
        CellPoint { x: step.x * units, z: step.z * units }
    }
}
