//! The mesher's copy of a chunk and its ring, with a bit for each block that says how it looks.

use super::{
    Columns, Options,
    looks::{ColumnBits, Looks, SLAB},
    quad::axes,
};
use crate::{Block, CHUNK_SIDE, Face};
use bytemuck::{Pod, Zeroable};

/// Columns along one side, the ring included. A column's index is z × `SIDE` + x.
pub(super) const SIDE: usize = CHUNK_SIDE + 2;
pub(super) const COLUMNS: usize = SIDE * SIDE;

/// A column that is not there hides faces and has none. No block is both opaque and wet.
const ABSENT: ColumnBits = ColumnBits { opaque: u64::MAX, clear: 0, wet: u64::MAX };

const ABSENT_UNITS: u32 = 10;

/// One of a mesh's two lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum QuadList {
    Solid,
    Water,
}

/// A word for each column, with a bit for each of 64 heights.
pub(super) type Bits = [u64; COLUMNS];

/// The [`ColumnBits`] of every column.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slab {
    opaque: Bits,
    clear: Bits,
    wet: Bits,
}

/// A bit for each row of the chunk's columns that holds such a block within a slab.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    pub solid: u16,
    pub clear: u16,
    pub wet: u16,
}

pub(super) struct Volume<'a> {
    looks: Looks<'a>,
    height: usize,
    blocks: &'a mut [Block],
    slabs: &'a mut [Slab],
    pub rows: [Rows; 4],
}

impl<'a> Volume<'a> {
    pub fn new(looks: Looks<'a>, blocks: &'a mut [Block], slabs: &'a mut [Slab]) -> Self {
        Self { looks, height: slabs.len() * SLAB, blocks, slabs, rows: Default::default() }
    }

    pub fn slab_count(&self) -> usize {
        self.slabs.len()
    }

    /// Copies a column from `source`, and says whether it was there.
    #[inline]
    pub fn fetch(&mut self, source: &mut dyn Columns, x: usize, z: usize) -> bool {
        let column = &mut self.blocks[(z * SIDE + x) * self.height..][..self.height];
        let present = source.fill(x as i32 - 1, z as i32 - 1, column);
        if !present {
            // An absent column casts no shadow.
            column.fill(Block::AIR);
        }
        present
    }

    /// Works out the bits of a fetched column within one slab. Returns its cost in units.
    #[inline]
    pub fn classify(&mut self, x: usize, z: usize, slab: usize, present: bool) -> u32 {
        let column = z * SIDE + x;
        let blocks = self.blocks[column * self.height + slab * SLAB..].first_chunk();
        let (ColumnBits { opaque, clear, wet }, units) = blocks
            .filter(|_| present)
            .map_or((ABSENT, ABSENT_UNITS), |blocks| self.looks.bits(blocks));
        let (rows, slab) = (&mut self.rows[slab], &mut self.slabs[slab]);
        (slab.opaque[column], slab.clear[column], slab.wet[column]) = (opaque, clear, wet);
        let row = |bits: u64| (u32::from(present & (bits != 0)) << z >> 1) as u16;
        rows.solid |= row(opaque | clear);
        rows.clear |= row(clear);
        rows.wet |= row(wet);
        units
    }

    #[inline]
    fn block(&self, column: usize, y: usize) -> Block {
        self.blocks[column * self.height + y]
    }

    /// The block that a face shows.
    #[inline]
    pub fn shown(&self, list: QuadList, column: usize, y: usize) -> Block {
        let block = self.block(column, y);
        if list == QuadList::Water { self.looks.liquid(block) } else { block }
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
        (list, slab, face): (QuadList, usize, Face),
        options: Options,
        first: usize,
        faces: &mut [u64; CHUNK_SIDE],
    ) {
        let own = &self.slabs[slab];
        let [opaque, clear, wet] =
            [&own.opaque, &own.clear, &own.wet].map(|bits| &bits[first..][..CHUNK_SIDE]);

        *faces = match list {
            QuadList::Solid => core::array::from_fn(|x| opaque[x] & !wet[x] | clear[x]),
            QuadList::Water => core::array::from_fn(|x| wet[x] & !opaque[x]),
        };
        if !options.cull {
            return;
        }
        let floor = u64::from(face == Face::Down && slab == 0 && !options.underside);
        let mut hide = |front: [u64; CHUNK_SIDE]| {
            faces.iter_mut().zip(front).for_each(|(faces, front)| *faces &= !(front | floor));
        };
        hide(self.in_front(|slab| &slab.opaque, slab, first, face));
        if list == QuadList::Water {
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

    /// Where the eight blocks lie that surround the one in front of a face.
    pub fn around(&self, face: Face) -> Around {
        let [u, v] = axes(face);
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        Around(steps.map(|(du, dv)| {
            let mut step = face.normal();
            (step[u], step[v]) = (du, dv);
            (column_step(step) * self.height as isize + step[1] as isize, step[1] as isize)
        }))
    }

    /// Two bits for each corner of a face: how many of the three blocks around it are opaque.
    #[inline(never)]
    pub fn occlusion(&self, column: usize, y: usize, around: &Around) -> u8 {
        let index = column * self.height + y;
        let mut opaque = [0; 8];
        for (opaque, &(step, dy)) in opaque.iter_mut().zip(&around.0) {
            *opaque = u8::from(
                y.wrapping_add_signed(dy) < self.height
                    && self.looks.is_opaque(self.blocks[index.wrapping_add_signed(step)]),
            );
        }
        (0..4).fold(0, |corners, corner| {
            let (a, b) = (opaque[corner & 1], opaque[2 + (corner >> 1)]);
            corners | (a + b + (opaque[4 + corner] | a & b)) << (2 * corner)
        })
    }
}

/// Steps in blocks, each with its part along y: two along u, two along v, and the four diagonals.
pub(super) struct Around([(isize, isize); 8]);

#[inline]
fn column_step([x, _, z]: [i32; 3]) -> isize {
    z as isize * SIDE as isize + x as isize
}
