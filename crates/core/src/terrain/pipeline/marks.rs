//! What rivers, lakes, roads and towns leave on a column, and which water wins where they meet.

use crate::Terrain;
use crate::terrain::params::BLOCK;
use bytemuck::{Pod, Zeroable};

/// What the courses have drawn on one column. Levels are stored negated, so that zero means no
/// water and the greatest value is the lowest level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Mark {
    /// The level of the lowest river on the column.
    river: u8,
    /// The level of the lowest lake or ocean on it.
    still: u8,
    /// The lowest water that covers the column or passes close by.
    nearby: u8,
    /// The constants below, and in the top two bits the water's depth less one.
    flags: u8,
}

/// The water on a column.
#[derive(Clone, Copy)]
pub(super) enum Cover {
    Dry,
    /// The ground is below the sea.
    Sea,
    /// A river or a lake, with its level and the greatest height of its bed.
    Cut {
        terrain: Terrain,
        level: u8,
        bed: u8,
    },
}

impl Mark {
    pub const ROAD: u8 = 1;
    pub const TOWN: u8 = 2;
    /// A pin or a landmark.
    pub const MONUMENT: u8 = 4;
    /// Water above the sea passes close by.
    const RAISED: u8 = 8;
    /// The still water is the ocean's.
    const OCEAN: u8 = 16;
    /// A structure stands on it, or has it cleared.
    pub const BUILT: u8 = 32;
    const DEPTH_SHIFT: u32 = 6;

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub fn set(&mut self, flag: u8) {
        self.flags |= flag;
    }

    pub fn clear(&mut self, flag: u8) {
        self.flags &= !flag;
    }

    #[inline]
    pub fn is_blank(self) -> bool {
        bytemuck::cast::<_, u32>(self) == 0
    }

    /// Whether it is a town's ground and nothing else.
    pub fn is_building_land(self) -> bool {
        self == Self { flags: Self::TOWN, ..Self::default() }
    }

    /// Notes that water of this level covers the column or passes close by.
    #[inline]
    pub fn pass_water(&mut self, level: u8, above_sea: bool) {
        self.nearby = self.nearby.max(level.wrapping_neg());
        self.flags |= if above_sea { Self::RAISED } else { 0 };
    }

    /// Covers the column with water that is `depth` + 1 blocks deep, at most 4.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    pub fn flood(&mut self, terrain: Terrain, level: u8, depth: u8) {
        debug_assert!(depth < 4 && level > 0);
        let kept = if terrain == Terrain::River { &mut self.river } else { &mut self.still };
        *kept = (*kept).max(level.wrapping_neg());
        let ocean = if terrain == Terrain::Ocean { Self::OCEAN } else { 0 };
        self.flags = self.flags.max(self.flags & 0x3f | depth << Self::DEPTH_SHIFT) | ocean;
    }

    /// The fine level of the water that covers the column, or 0.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    pub fn water_level(self, ground: i32, sea: i32) -> i32 {
        match self.cover(ground, sea) {
            Cover::Dry => 0,
            Cover::Sea => sea,
            Cover::Cut { level, .. } => i32::from(level) * BLOCK,
        }
    }

    /// Still waters of different levels never touch: the sea keeps back from higher water, and a
    /// lake from lower. Where rivers overlap the lowest wins, so a way down always remains.
    #[cfg_attr(thumbv4t, inline(always))]
    #[cfg_attr(not(thumbv4t), inline)]
    pub fn cover(self, ground: i32, sea: i32) -> Cover {
        if ground < sea && !self.has(Self::RAISED) {
            return Cover::Sea;
        }
        let (terrain, level) = match self {
            Self { still: 1.., .. } if self.still == self.nearby => {
                (if self.has(Self::OCEAN) { Terrain::Ocean } else { Terrain::Lake }, self.still)
            }
            Self { river: 1.., .. } => (Terrain::River, self.river),
            _ => return Cover::Dry,
        };
        let level = level.wrapping_neg();
        let bed = level.saturating_sub(1 + (self.flags >> Self::DEPTH_SHIFT));
        Cover::Cut { terrain, level, bed: bed.min((ground / BLOCK) as u8) }
    }
}
