//! The rivers, lakes, roads and towns that were laid out when the blueprint was built.
//!
//! A plan is stored as the last control image, so it stays in ROM and out of a chip's saves. Its
//! bytes are its whole length as a `u32`, the tiles' side as a power of two, a bit for each pin that
//! it has built, and four lists. The first three follow their length in bytes.
//!
//! | list | entry |
//! |---|---|
//! | towns, from north to south | x and z as `i32` |
//! | exits | see [`Exit::to_bytes`] |
//! | tiles, in order | z and x in tiles as `i32`; a `u32` of the end of its strokes times 8, and its flags |
//! | strokes, tile by tile | see [`Stroke::to_bytes`] |
//!
//! Reading is safe on any bytes.

use super::{Blueprint, ImageKind, tagged::take_counted};
use crate::built::HAS_IMAGES;

/// The parts of a block in which strokes are measured.
pub const STROKE_UNIT: i32 = 16;
/// The powers of two that a tile's side may be.
pub const TILE_BITS: core::ops::RangeInclusive<u8> = 4..=9;

/// What a stroke draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum StrokeKind {
    /// Running water, in a valley that is cut for it.
    River,
    /// The sea where a river meets it.
    Mouth,
    /// A lake that is dug out.
    Pool,
    /// A lake on whatever ground lies below its level.
    Lake,
    /// Level ground for houses.
    Town,
    /// A road, with its cuttings and embankments.
    Road,
    /// A road that ends at the shore, where the seed has put a sea in its way.
    Trail,
    /// The even ground under a road on generated land: see [`Stroke::bed`].
    Bed,
}

/// The blocks from the middle of a bed to where its level ground ends. That holds the widest road,
/// and the nodes around its columns.
pub const BED_FLOOR_BLOCKS: i32 = 11;
/// The most blocks beyond those over which a bed shapes the ground.
pub const BED_SIDE_BLOCKS: i32 = 44;

/// A straight line with round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// What it draws.
    pub kind: StrokeKind,
    /// The x and z of each end from the corner of its tile, in [`STROKE_UNIT`]s.
    pub ends: [[i16; 2]; 2],
    /// The height at each end, in 128ths of a block. An end of a road at 0 lies on its bed.
    pub levels: [u16; 2],
    /// Half its width, in [`STROKE_UNIT`]s.
    pub radius: u16,
    /// The blocks beyond that over which it shapes the ground.
    pub side: u8,
}

impl Stroke {
    /// A bed. At each end its height lies between a level and the lie of the generated land, which
    /// has a share of up to 255. Those shares take the place of the radius and the side.
    pub fn bed(ends: [[i16; 2]; 2], levels: [u16; 2], shares: [u8; 2]) -> Self {
        Self { kind: StrokeKind::Bed, ends, levels, radius: shares[0].into(), side: shares[1] }
    }

    pub(crate) fn bed_shares(&self) -> [u8; 2] {
        [self.radius as u8, self.side]
    }

    /// Its fields, in their order.
    pub fn to_bytes(self) -> [u8; 16] {
        let [[a, b], [c, d]] = self.ends.map(|end| end.map(|at| at as u16));
        let [from, to] = self.levels;
        let tags = u16::from_le_bytes([self.kind as u8, self.side]);
        bytemuck::cast([a, b, c, d, from, to, self.radius, tags].map(u16::to_le_bytes))
    }

    /// Values are held to the ranges in which the generator's arithmetic is safe.
    fn from_bytes(bytes: [u8; 16]) -> Option<Self> {
        use StrokeKind::*;
        let [a, b, c, d, from, to, radius, tags] =
            bytemuck::cast::<_, [[u8; 2]; 8]>(bytes).map(u16::from_le_bytes);
        let [kind, side] = tags.to_le_bytes();
        Some(Self {
            kind: *[River, Mouth, Pool, Lake, Town, Road, Trail, Bed].get(usize::from(kind))?,
            ends: [[a, b], [c, d]].map(|end| end.map(|at| (at as i16).clamp(-0x3fff, 0x3fff))),
            levels: [from, to].map(|level| level.min(0x7fff)),
            radius: radius.min(0xfff),
            side,
        })
    }
}

/// Where one of the plan's roads or rivers is handed over to the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The x and z of a block among the generator's own rivers and roads. A road ends there.
    pub at: [i32; 2],
    /// The way from there back to the end of a river, which the generator has to fetch.
    pub back: [i16; 2],
    /// The way on from that end to where the river has made its fall. Rivers may meet there.
    pub knee: [i8; 2],
    /// The first y above that river.
    pub level: u8,
    /// How much water it has, from 1 for a brook to 255 for the widest. A road has none.
    pub flow: u8,
}

impl Exit {
    /// A plan has no more exits than this, since every chunk looks through them.
    pub const MAX: usize = 128;
    /// The farthest that a river is fetched from, along each axis.
    pub const MAX_BACK_BLOCKS: i16 = 384;

    /// Its fields, in their order.
    pub fn to_bytes(self) -> [u8; 16] {
        let [east, south] = self.back.map(|blocks| i32::from(blocks as u16));
        let water =
            i32::from_le_bytes([self.knee[0] as u8, self.knee[1] as u8, self.level, self.flow]);
        bytemuck::cast([self.at[0], self.at[1], east | south << 16, water].map(i32::to_le_bytes))
    }

    /// Values are held to the ranges in which the generator's arithmetic is safe.
    fn from_bytes(bytes: &[u8; 16]) -> Self {
        let [x, z, back, water] = numbers(bytes);
        let most = Self::MAX_BACK_BLOCKS;
        Self {
            at: [x, z].map(|at| at.clamp(-1 << 30, 1 << 30)),
            back: [back, back >> 16].map(|blocks| (blocks as i16).clamp(-most, most)),
            knee: [water as i8, (water >> 8) as i8],
            level: (water >> 16) as u8,
            flow: (water >> 24) as u8,
        }
    }
}

/// A square of the world that the plan has a say in. No river or town is generated there.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    pub(crate) corner: [i32; 2],
    flags: u32,
    strokes: &'a [[u8; 16]],
}

impl Tile<'_> {
    /// The generator leaves its rivers and towns out.
    pub const SPARED: u32 = 1;
    /// It leaves its roads out too.
    pub const PAINTED: u32 = 2;
    /// A planned river or lake lies in it.
    pub const WET: u32 = 4;

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// The strokes that touch the tile or its chunks' aprons, in the order in which they are drawn.
    /// The beds come first.
    pub(crate) fn stroke(&self, index: usize) -> Option<Stroke> {
        Stroke::from_bytes(*self.strokes.get(index)?)
    }
}

/// A plan, read in place.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    tile_bits: u8,
    built_pins: &'a [u8; 16],
    towns: &'a [[u8; 8]],
    exits: &'a [[u8; 16]],
    tiles: &'a [[u8; 12]],
    strokes: &'a [[u8; 16]],
}

fn numbers<const N: usize>(bytes: &[u8]) -> [i32; N] {
    let words = bytes.as_chunks().0;
    core::array::from_fn(|index| words.get(index).map_or(0, |&word| i32::from_le_bytes(word)))
}

impl<'a> Plan<'a> {
    /// The tile that holds a block.
    #[inline(never)]
    pub fn tile(&self, x: i32, z: i32) -> Option<Tile<'a>> {
        let key = [z, x].map(|at| at >> self.tile_bits);
        let index = self.tiles.binary_search_by_key(&key, |tile| numbers(tile)).ok()?;
        let tail = |index: usize| numbers::<3>(&self.tiles[index])[2] as u32;
        let (start, end) = (index.checked_sub(1).map_or(0, tail), tail(index));
        Some(Tile {
            corner: [key[1], key[0]].map(|at| at << self.tile_bits),
            flags: end & 7,
            strokes: self.strokes.get((start >> 3) as usize..(end >> 3) as usize)?,
        })
    }

    pub fn tile_blocks(&self) -> i32 {
        1 << self.tile_bits
    }

    /// The x and z of a town's middle.
    pub fn town(&self, index: usize) -> Option<[i32; 2]> {
        self.towns.get(index).map(|town| numbers(town))
    }

    /// The towns whose z lies in a range.
    pub fn towns_between(
        &self,
        zs: core::ops::Range<i32>,
    ) -> impl Iterator<Item = [i32; 2]> + use<'a> {
        let first = self.towns.partition_point(|town| numbers::<2>(town)[1] < zs.start);
        self.towns[first..]
            .iter()
            .map(|town| numbers(town))
            .take_while(move |town| town[1] < zs.end)
    }

    pub fn exit(&self, index: usize) -> Option<Exit> {
        self.exits.get(index).filter(|_| index < Exit::MAX).map(Exit::from_bytes)
    }

    /// Whether the town of the pin in this row is the plan's, so that the generator builds none.
    pub fn has_built(&self, pin: usize) -> bool {
        self.built_pins.get(pin / 8).is_some_and(|bits| bits >> (pin % 8) & 1 != 0)
    }
}

impl<'a> Blueprint<'a> {
    #[inline(never)]
    pub(crate) fn plan(&self) -> Option<Plan<'a>> {
        let images = HAS_IMAGES.then(|| self.control_images())?;
        let last = images.get(images.len().checked_sub(1)?)?;
        let (&tile_bits, rest) = last.pixels.get(4..)?.split_first()?;
        if last.kind != ImageKind::Plan || !TILE_BITS.contains(&tile_bits) {
            return None;
        }
        let (built_pins, mut rest) = rest.split_first_chunk()?;
        Some(Plan {
            tile_bits,
            built_pins,
            towns: take_counted(&mut rest)?.as_chunks().0,
            exits: take_counted(&mut rest)?.as_chunks().0,
            tiles: take_counted(&mut rest)?.as_chunks().0,
            strokes: rest.as_chunks().0,
        })
    }
}
