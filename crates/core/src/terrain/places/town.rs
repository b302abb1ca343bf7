//! The ground plan of a town.
//!
//! Two main streets cross at the corner of chunks that is nearest to its centre, and lanes follow
//! every second border from there. So each lot lies within one chunk, with its street.

use super::{Chance, Rect};
use crate::blueprint::{Side, TownSize};
use crate::{BiomeId, fixed::length, hash::Key};
use bytemuck::{Pod, Zeroable};

/// From the crossing to the edge, for each size.
const RADIUS_BLOCKS: [i32; 4] = [28, 38, 54, 48];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub(in crate::terrain) struct Town {
    pub centre: [i32; 2],
    size: u8,
    /// One more than the row of its pin, or else 0.
    pub pin: u8,
    /// The biome whose buildings it has.
    style: [u8; 2],
}

impl Town {
    /// A town changes no column that is farther than this from its centre, along either axis.
    pub const REACH_BLOCKS: i32 = 8 + 54 + Self::HARBOUR_BLOCKS + 16;
    /// No tree stands this close to its edge.
    pub const CLEARING_BLOCKS: i32 = 3;
    /// A chunk that comes this close to its edge may have its harbour.
    pub const HARBOUR_BLOCKS: i32 = 10;

    pub fn new(centre: [i32; 2], size: TownSize, pin: u8) -> Self {
        Self { centre, size: size as u8, pin, style: [0; 2] }
    }

    /// A town that no pin asks for. Its size is by chance, and the greater the more `room` it has.
    pub fn generated(trees: Key, centre: [i32; 2], room_blocks: i32) -> Self {
        let by_chance = match Chance::TownSize.at(trees, 0, centre) & 0xff {
            ..72 => TownSize::Hamlet,
            72..168 => TownSize::Village,
            168..232 => TownSize::Town,
            _ => TownSize::Capital,
        };
        let most = match room_blocks {
            ..12 => TownSize::Hamlet,
            12..16 => TownSize::Village,
            16..22 => TownSize::Town,
            _ => TownSize::Capital,
        };
        Self::new(centre, by_chance.min(most), 0)
    }

    pub fn size(&self) -> TownSize {
        TownSize::ALL[usize::from(self.size & 3)]
    }

    pub fn style(&self) -> BiomeId {
        BiomeId(self.style[0])
    }

    pub fn set_style(&mut self, biome: BiomeId) {
        self.style[0] = biome.0;
    }

    /// The column south-east of where the main streets cross.
    pub fn crossing(&self) -> [i32; 2] {
        self.centre.map(|at| (at + 8) & !15)
    }

    /// How many blocks a column lies outside the town. It is negative inside.
    #[inline]
    pub fn outside(&self, at: [i32; 2]) -> i32 {
        let crossing = self.crossing();
        // Mirrored, so that the four columns at the crossing are all as near to it.
        let [x, z] = [0, 1].map(|axis| at[axis] - crossing[axis]).map(|at| at.max(!at));
        let blocks = if self.size() == TownSize::Capital { x.max(z) } else { length(x, z) };
        blocks - RADIUS_BLOCKS[self.size() as usize]
    }

    /// A bit for each of `count` columns from `first` eastward that lies under `blocks` outside it.
    #[inline(never)]
    pub fn columns_within(&self, blocks: i32, first @ [west, z]: [i32; 2], count: i32) -> u32 {
        let is_within = |x: &i32| self.outside([west + x, z]) < blocks;
        if self.gap_to(Rect { corner: first, size: [count, 1] }) >= blocks {
            return 0;
        }
        // The town is convex, so only the ends of the run have to be found.
        let from = (0..count).find(is_within).unwrap_or(count);
        let below = (from..count).rfind(is_within).map_or(from, |last| last + 1);
        (1 << below) - (1 << from)
    }

    /// How many blocks the nearest column of a rectangle lies outside the town.
    pub fn gap_to(&self, rect: Rect) -> i32 {
        self.outside(rect.nearest(self.crossing()))
    }

    /// Where the chunk with this corner lies from the crossing, in chunks.
    pub fn block_of(&self, corner: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (corner[axis] - self.crossing()[axis]) >> 4)
    }

    /// Whether a chunk has streets and lots.
    pub fn has_block(&self, block: [i32; 2]) -> bool {
        let [x, z] = block.map(|at| at.max(!at));
        match self.size() {
            TownSize::Hamlet | TownSize::Village => x + z <= 1,
            TownSize::Town => x.max(z) <= 2 && x + z <= 3,
            TownSize::Capital => x.max(z) <= 2,
        }
    }

    /// Whether the town ends on this side of a chunk.
    pub fn ends_at(&self, block: [i32; 2], side: Side) -> bool {
        !self.has_block([0, 1].map(|axis| block[axis] + side.step()[axis]))
    }

    /// How many columns along a side of a chunk are its half of a street.
    pub fn street_width(&self, block: [i32; 2], side: Side) -> i32 {
        let axis = usize::from(side.step()[0] == 0);
        match block[axis] + side.step()[axis].max(0) {
            _ if !self.has_block(block) || self.ends_at(block, side) => 0,
            0 => Self::MAIN_STREET,
            line => i32::from(line & 1 == 0),
        }
    }

    /// The [`street_width`](Self::street_width) of the two streets that cross in the middle.
    pub const MAIN_STREET: i32 = 2;
}
