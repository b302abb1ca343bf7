//! The mesher's copy of a chunk and its ring, with a bit for each block that says how it looks.

use super::{
    Columns, List, Options,
    looks::{ColumnBits, Look, Looks, SLAB},
    quad::axes,
};
use crate::{Block, CHUNK_SIDE, Face};
use bytemuck::{Pod, Zeroable};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use {
    super::{common::Common, looks::COLUMN_UNITS},
    terrella_lanes::Baseline,
};

/// Columns along one side, the ring included. A column's index is z × `SIDE` + x.
pub(super) const SIDE: usize = CHUNK_SIDE + 2;
pub(super) const COLUMNS: usize = SIDE * SIDE;

/// A column that is not there hides faces and has none. No block is both opaque and wet.
const ABSENT: ColumnBits = ColumnBits { opaque: u64::MAX, clear: 0, wet: u64::MAX, lone_lists: 0 };

const ABSENT_UNITS: u32 = 10;

/// A word for each column, with a bit for each of 64 heights.
pub(super) type Bits = [u64; COLUMNS];

/// The [`ColumnBits`] of every column.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slab {
    pub opaque: Bits,
    pub clear: Bits,
    pub wet: Bits,
}

/// What a slab holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    /// A bit for each row of the chunk's columns that holds such a block.
    pub opaque_rows: u16,
    pub wet_rows: u16,
    pub clear: ClearColumns,
    /// A bit for each [`List`] with a block that is meshed by itself, in the chunk or its ring.
    pub lone_lists: u8,
}

/// The chunk's columns that hold a clear block within a slab. It gives their indices in order.
#[derive(Clone, Copy, Default)]
pub(super) struct ClearColumns([u64; 4]);

impl ClearColumns {
    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }
}

impl Iterator for ClearColumns {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let column = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some((column / CHUNK_SIDE + 1) * SIDE + column % CHUNK_SIDE + 1)
    }
}

pub(super) struct Volume<'a> {
    looks: Looks<'a>,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub common: Common,
    height: usize,
    pub blocks: &'a mut [Block],
    pub slabs: &'a mut [Slab],
    pub contents: [Contents; 4],
}

impl<'a> Volume<'a> {
    pub fn new(looks: Looks<'a>, blocks: &'a mut [Block], slabs: &'a mut [Slab]) -> Self {
        Self {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            common: Common::new(&looks),
            looks,
            height: slabs.len() * SLAB,
            blocks,
            slabs,
            contents: Default::default(),
        }
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub fn height(&self) -> usize {
        self.height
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
        let (ColumnBits { opaque, clear, wet, lone_lists }, units) = match blocks {
            Some(blocks) if present => self.bits(blocks),
            _ => (ABSENT, ABSENT_UNITS),
        };
        let (contents, slab) = (&mut self.contents[slab], &mut self.slabs[slab]);
        (slab.opaque[column], slab.clear[column], slab.wet[column]) = (opaque, clear, wet);
        let row = |bits: u64| (u32::from(present & (bits != 0)) << z >> 1) as u16;
        contents.opaque_rows |= row(opaque);
        contents.wet_rows |= row(wet);
        if clear != 0 {
            contents.lone_lists |= lone_lists;
            if let (x @ ..CHUNK_SIDE, z @ ..CHUNK_SIDE) = (x.wrapping_sub(1), z.wrapping_sub(1)) {
                let index = z * CHUNK_SIDE + x;
                contents.clear.0[index / 64] |= 1 << (index % 64);
            }
        }
        units
    }

    #[inline]
    fn bits(&self, blocks: &[Block; SLAB]) -> (ColumnBits, u32) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(bits) = self.common.splat::<Baseline>().bits(blocks) {
            return (bits, COLUMN_UNITS);
        }
        self.looks.bits(blocks)
    }

    #[inline]
    fn block(&self, column: usize, y: usize) -> Block {
        self.blocks[column * self.height + y]
    }

    /// The block at an x and a z that count from the ring, unless its column is not there.
    pub fn get(&self, [x, y, z]: [i32; 3]) -> Option<Block> {
        let (x @ ..SIDE, z @ ..SIDE) = (x as usize, z as usize) else { return None };
        let (column, lowest) = (z * SIDE + x, self.slabs.first()?);
        let is_inside = (y as usize) < self.height;
        (lowest.opaque[column] & lowest.wet[column] == 0)
            .then(|| if is_inside { self.block(column, y as usize) } else { Block::AIR })
    }

    #[inline]
    pub fn look(&self, block: Block) -> Look {
        self.looks.of(block)
    }

    /// Whether a slab or stairs may cover a face.
    pub fn has_covers(&self) -> bool {
        self.contents.iter().any(|contents| contents.lone_lists & 1 << List::Opaque as u8 != 0)
    }

    /// The block that a face shows.
    #[inline]
    pub fn shown(&self, list: List, column: usize, y: usize) -> Block {
        let block = self.block(column, y);
        if list == List::Water { self.looks.liquid(block) } else { block }
    }

    /// For `N` columns from `first`, the bits of the blocks in front of their faces.
    #[inline(always)]
    fn in_front<const N: usize>(
        &self,
        kind: impl Fn(&Slab) -> &Bits,
        slab: usize,
        first: usize,
        face: Face,
    ) -> [u64; N] {
        let row = |slab: usize, first| {
            self.slabs.get(slab).map_or(&[0; N], |slab| row(kind(slab), first))
        };
        let here = row(slab, first.wrapping_add_signed(column_step(face.normal())));
        match face {
            Face::Up => {
                let above = row(slab + 1, first);
                zipped(here, above, |here, above| here >> 1 | above << 63)
            }
            Face::Down => {
                let below = row(slab.wrapping_sub(1), first);
                zipped(here, below, |here, below| here << 1 | below >> 63)
            }
            _ => *here,
        }
    }

    /// The faces of `N` columns from `first` that no opaque block or liquid hides.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
    pub fn visible<const N: usize>(
        &self,
        (list, slab, face): (List, usize, Face),
        options: Options,
        first: usize,
    ) -> [u64; N] {
        let own = &self.slabs[slab];
        let (opaque, clear, wet) =
            (row(&own.opaque, first), row(&own.clear, first), row(&own.wet, first));
        let mut faces = match list {
            List::Opaque => zipped(opaque, wet, |opaque, wet| opaque & !wet),
            List::CutOut | List::Blended => *clear,
            List::Water => zipped(wet, opaque, |wet, opaque| wet & !opaque),
        };
        if options.cull {
            let floor = u64::from(face == Face::Down && slab == 0 && !options.underside);
            let hide = |faces: u64, front: u64| faces & !(front | floor);
            faces = zipped(&faces, &self.in_front(|slab| &slab.opaque, slab, first, face), hide);
            if list == List::Water {
                faces = zipped(&faces, &self.in_front(|slab| &slab.wet, slab, first, face), hide);
            }
        }
        faces
    }

    /// The clear blocks of a column.
    #[inline]
    pub fn clear(&self, slab: usize, column: usize) -> u64 {
        self.slabs[slab].clear[column]
    }

    /// The faces of `N` columns from `first` that have a clear block in front of them.
    #[inline]
    pub fn clear_in_front<const N: usize>(
        &self,
        slab: usize,
        first: usize,
        face: Face,
    ) -> [u64; N] {
        self.in_front(|slab| &slab.clear, slab, first, face)
    }

    /// Whether the clear block in front of a cube's face hides it: as one of its kind, or as a shape
    /// that fills that side.
    pub fn is_covered(&self, list: List, column: usize, y: usize, face: Face) -> bool {
        let normal = face.normal();
        let front = self.block(
            column.wrapping_add_signed(column_step(normal)),
            y.wrapping_add_signed(normal[1] as isize),
        );
        let look = self.look(front);
        list == List::CutOut && front.id() == self.block(column, y).id()
            || look.is_covering() && look.shape().fills(front.facing(), face.opposite())
    }

    /// Whether a block is meshed by itself, and so takes no part in a sweep.
    #[inline]
    pub fn is_lone(&self, column: usize, y: usize) -> bool {
        self.look(self.block(column, y)).lone_list().is_some()
    }

    /// Where the eight blocks lie that surround the one in front of a face, or its own block if the
    /// face is not on the border.
    pub fn around(&self, face: Face, is_on_border: bool) -> Around {
        let [u, v] = axes(face);
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        Around(steps.map(|(du, dv)| {
            let mut step = if is_on_border { face.normal() } else { [0; 3] };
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
                    && self.look(self.blocks[index.wrapping_add_signed(step)]).is_opaque(),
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

#[inline(always)]
fn row<const N: usize>(bits: &Bits, first: usize) -> &[u64; N] {
    bits[first..].first_chunk().unwrap_or(&[0; N])
}

#[inline(always)]
fn zipped<const N: usize>(a: &[u64; N], b: &[u64; N], join: impl Fn(u64, u64) -> u64) -> [u64; N] {
    let mut joined = [0; N];
    for x in 0..N {
        joined[x] = join(a[x], b[x]);
    }
    joined
}

#[inline]
fn column_step([x, _, z]: [i32; 3]) -> isize {
    z as isize * SIDE as isize + x as isize
}
