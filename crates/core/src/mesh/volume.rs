//! The mesher's copy of a chunk and its ring, with a bit for each block that says how it looks.

use super::{Columns, Options, quad::axes};
use crate::{
    Block, BlockId, CHUNK_SIDE, Face,
    blueprint::{Blueprint, Setting},
};
use bytemuck::{Pod, Zeroable};

/// Columns along one side, the ring included. A column's index is z × `SIDE` + x.
pub(super) const SIDE: usize = CHUNK_SIDE + 2;
pub(super) const COLUMNS: usize = SIDE * SIDE;
/// Blocks of a column that share a word of bits.
pub(super) const SLAB: usize = 64;

// How a kind of block looks; air has no flag.
const OPAQUE: u8 = 1;
const CLEAR: u8 = 2;
const WET: u8 = 4;

const LOAD_UNITS: u32 = 22;
const RUN_UNITS: u32 = 2;

/// One of a mesh's two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum List {
    Solid,
    Water,
}

/// A word for each column, with a bit for each of 64 heights.
pub(super) type Bits = [u64; COLUMNS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slab {
    opaque: Bits,
    /// Drawn, but hiding only its own kind: leaves, glass, flowers.
    clear: Bits,
    /// A liquid, or a clear block that is waterlogged.
    wet: Bits,
}

pub(super) struct Volume<'a> {
    looks: &'a [u8; BlockId::COUNT],
    /// What a waterlogged block stands in.
    water: Block,
    height: usize,
    blocks: &'a mut [Block],
    slabs: &'a mut [Slab],
    /// For each slab, the looks that occur in it.
    found: [u8; 4],
}

impl<'a> Volume<'a> {
    pub fn new(
        blueprint: &Blueprint,
        looks: &'a mut [u8; BlockId::COUNT],
        blocks: &'a mut [Block],
        slabs: &'a mut [Slab],
    ) -> Self {
        // A block that the blueprint does not know, from another version of the game, is opaque.
        looks.fill(OPAQUE);
        for (look, block) in looks.iter_mut().zip(blueprint.blocks().iter()) {
            *look = match (block.opaque, block.liquid) {
                (true, _) => OPAQUE,
                (false, true) => WET,
                (false, false) => CLEAR,
            };
        }
        looks[BlockId::AIR.index()] = 0;
        let water = Block::from_bits(blueprint.setting(Setting::WaterBlock) as u16);
        Self { looks, water, height: slabs.len() * SLAB, blocks, slabs, found: [0; 4] }
    }

    pub fn slab_count(&self) -> usize {
        self.slabs.len()
    }

    pub fn forget(&mut self) {
        self.found = [0; 4];
    }

    /// Whether a list can have faces in a slab.
    pub fn has(&self, list: List, slab: usize) -> bool {
        self.found[slab] & if list == List::Water { WET } else { OPAQUE | CLEAR } != 0
    }

    /// Copies a column from `source`, and says whether it was there.
    pub fn fetch(&mut self, source: &mut dyn Columns, x: usize, z: usize) -> bool {
        let column = &mut self.blocks[(z * SIDE + x) * self.height..][..self.height];
        source.fill(x as i32 - 1, z as i32 - 1, column)
    }

    /// Works out one word of each kind of bits, a run of equal blocks at a time. Returns its cost.
    #[inline]
    pub fn classify(&mut self, column: usize, slab: usize, present: bool) -> u32 {
        let (mut opaque, mut clear, mut wet, mut units) = (u64::MAX, 0, 0, LOAD_UNITS);
        if let (true, Some(blocks)) =
            (present, self.blocks[column * self.height + slab * SLAB..].first_chunk())
        {
            opaque = 0;
            let (mut starts, mut below) = (run_starts(blocks), 0);
            while starts != 0 {
                let block = blocks[starts.trailing_zeros() as usize % SLAB];
                let mut look = self.looks[block.id().index()];
                look |= (look & CLEAR) << 1 & if block.is_waterlogged() { WET } else { 0 };
                // Flips every bit from here up, of each kind that differs from the run below.
                let upward = starts | starts.wrapping_neg();
                let flip = |flag: u8| if (look ^ below) & flag != 0 { upward } else { 0 };
                (opaque, clear, wet) =
                    (opaque ^ flip(OPAQUE), clear ^ flip(CLEAR), wet ^ flip(WET));
                (starts, below) = (starts & (starts - 1), look);
                units += RUN_UNITS;
            }
            let flag = |bits: u64, flag: u8| if bits != 0 { flag } else { 0 };
            self.found[slab] |= flag(opaque, OPAQUE) | flag(clear, CLEAR) | flag(wet, WET);
        }
        let slab = &mut self.slabs[slab];
        // An absent column of the chunk itself hides faces, and has none: see `visible`.
        let absent = if present { 0 } else { u64::MAX };
        (slab.opaque[column], slab.clear[column], slab.wet[column]) = (opaque, clear, wet | absent);
        units
    }

    #[inline]
    fn block(&self, column: usize, y: usize) -> Block {
        self.blocks[column * self.height + y]
    }

    /// The block that a face shows.
    #[inline]
    pub fn shown(&self, list: List, column: usize, y: usize) -> Block {
        let block = self.block(column, y);
        if list == List::Water && self.looks[block.id().index()] != WET {
            self.water
        } else {
            block
        }
    }

    /// For 16 columns from `first`, the bits of the blocks in front of their faces.
    #[inline(always)]
    fn in_front(
        &self,
        kind: impl Fn(&Slab) -> &Bits,
        slab: usize,
        first: usize,
        face: Face,
    ) -> [u64; CHUNK_SIDE] {
        let row = |slab: usize, first: usize| {
            let bits = self.slabs.get(slab).and_then(|slab| kind(slab)[first..].first_chunk());
            bits.unwrap_or(&[0; CHUNK_SIDE])
        };
        let here = row(slab, first.wrapping_add_signed(column_step(face.normal())));
        match face {
            Face::Up => {
                let above = row(slab + 1, first);
                core::array::from_fn(|x| here[x] >> 1 | above[x] << 63)
            }
            Face::Down => {
                let below = row(slab.wrapping_sub(1), first);
                core::array::from_fn(|x| here[x] << 1 | below[x] >> 63)
            }
            _ => *here,
        }
    }

    /// Writes the faces of 16 columns from `first` that no opaque block or liquid hides.
    #[inline]
    pub fn visible(
        &self,
        (list, slab, face): (List, usize, Face),
        options: Options,
        first: usize,
        faces: &mut [u64; CHUNK_SIDE],
    ) {
        let own = &self.slabs[slab];
        let [opaque, clear, wet] =
            [&own.opaque, &own.clear, &own.wet].map(|bits| &bits[first..][..CHUNK_SIDE]);
        // Only an absent column is both opaque and wet.
        *faces = match list {
            List::Solid => core::array::from_fn(|x| opaque[x] & !wet[x] | clear[x]),
            List::Water => core::array::from_fn(|x| wet[x] & !opaque[x]),
        };
        if !options.cull {
            return;
        }
        let floor = u64::from(face == Face::Down && slab == 0 && !options.underside);
        let mut hide = |front: [u64; CHUNK_SIDE]| {
            faces.iter_mut().zip(front).for_each(|(faces, front)| *faces &= !(front | floor));
        };
        hide(self.in_front(|slab| &slab.opaque, slab, first, face));
        if list == List::Water {
            hide(self.in_front(|slab| &slab.wet, slab, first, face));
        }
    }

    /// The clear blocks of a column.
    #[inline]
    pub fn clear(&self, slab: usize, column: usize) -> u64 {
        self.slabs[slab].clear[column]
    }

    /// Whether the block in front of a face is of the same kind as the one behind it.
    pub fn faces_its_kind(&self, column: usize, y: usize, face: Face) -> bool {
        let normal = face.normal();
        let front_y = y.wrapping_add_signed(normal[1] as isize);
        front_y < self.height
            && self.block(column.wrapping_add_signed(column_step(normal)), front_y).id()
                == self.block(column, y).id()
    }

    /// Two bits for each corner of a face: how many of the three blocks around it are opaque.
    pub fn occlusion(&self, column: usize, y: usize, face: Face) -> u8 {
        let [u, v] = axes(face);
        let opaque = |du: i32, dv: i32| {
            let mut step = face.normal();
            (step[u], step[v]) = (du, dv);
            let y = y.wrapping_add_signed(step[1] as isize);
            let column = column.wrapping_add_signed(column_step(step));
            // An absent column casts no shadow.
            let bits = |slab: &Slab| slab.opaque[column] & !slab.wet[column];
            self.slabs.get(y / SLAB).map_or(0, |slab| (bits(slab) >> (y % SLAB)) as u8 & 1)
        };
        let (beside_u, beside_v) = ([opaque(-1, 0), opaque(1, 0)], [opaque(0, -1), opaque(0, 1)]);
        (0..4).fold(0, |corners, corner: usize| {
            let (a, b) = (beside_u[corner & 1], beside_v[corner >> 1]);
            let diagonal = opaque((corner as i32 & 1) * 2 - 1, (corner as i32 & 2) - 1);
            corners | (a + b + (diagonal | a & b)) << (2 * corner)
        })
    }
}

#[inline]
fn column_step([x, _, z]: [i32; 3]) -> isize {
    z as isize * SIDE as isize + x as isize
}

/// A bit for each block that differs from the one below it, and for the lowest.
#[inline]
fn run_starts(blocks: &[Block; SLAB]) -> u64 {
    let mut differs = [0u8; SLAB];
    for y in 1..SLAB {
        differs[y] = u8::from(blocks[y] != blocks[y - 1]);
    }
    // The multiplication gathers the low bits of eight bytes in the top byte.
    let gather =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    differs.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes)) | 1
}
