//! A hash table from chunks to plain values, in lent memory. An entry keeps its number for as long
//! as it exists, so other arrays can be indexed by it.

use crate::memory::{Memory, words_of};
use crate::{ChunkPos, DimensionId};
use bytemuck::{Pod, Zeroable};

const NONE: u32 = u32::MAX;

/// A chunk of one dimension. Its coordinates need 28 bits each, which leaves room for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ChunkKey {
    x_and_dimension: i32,
    z_and_variant: i32,
}

impl ChunkKey {
    #[inline]
    pub const fn new(dimension: DimensionId, pos: ChunkPos) -> Self {
        debug_assert!(dimension.index() < DimensionId::COUNT);
        Self { x_and_dimension: pos.x() << 4 | dimension.0 as i32, z_and_variant: pos.z() << 4 }
    }

    pub const fn dimension(self) -> DimensionId {
        DimensionId(self.x_and_dimension as u8 & 15)
    }

    pub fn pos(self) -> ChunkPos {
        ChunkPos::known(self.x_and_dimension >> 4, self.z_and_variant >> 4)
    }

    /// The key of the same dimension's chunk so many chunks away.
    pub fn offset(self, dx: i32, dz: i32) -> Option<Self> {
        Some(Self::new(self.dimension(), self.pos().offset(dx, dz).ok()?))
    }

    /// One of the 3 × 3 chunks around it, numbered row by row from the north-west.
    #[inline]
    pub fn around(self, index: u8) -> Option<Self> {
        debug_assert!(index < 9);
        let index = i32::from(index);
        self.offset(index % 3 - 1, index / 3 - 1)
    }

    /// Where it lies from another of the same dimension. Every viewer asks this of many chunks.
    #[inline]
    pub fn offset_from(self, other: Self) -> Option<(i32, i32)> {
        let dx = (self.x_and_dimension >> 4) - (other.x_and_dimension >> 4);
        let dz = (self.z_and_variant >> 4) - (other.z_and_variant >> 4);
        (self.dimension() == other.dimension()).then_some((dx, dz))
    }

    /// A second key for the same chunk, so that a table can hold two entries for it.
    pub const fn twin(self) -> Self {
        Self { z_and_variant: self.z_and_variant ^ 1, ..self }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    key: ChunkKey,
    /// The next entry in its bucket, or the next free one.
    next: u32,
}

/// Hands out the numbers of entries, and finds an entry by its chunk.
#[derive(Default)]
pub(crate) struct ChunkMap<'a> {
    links: &'a mut [Link],
    buckets: &'a mut [u32],
    first_free: u32,
    /// No entry from here on has ever been used.
    end: usize,
    len: usize,
}

impl<'a> ChunkMap<'a> {
    const fn bucket_count(capacity: usize) -> usize {
        (capacity / 3).next_power_of_two()
    }

    pub const fn words(capacity: usize) -> usize {
        words_of::<Link>(capacity).saturating_add(Self::bucket_count(capacity))
    }

    #[inline(never)]
    pub fn new(memory: &mut Memory<'a>, capacity: usize) -> Self {
        let (links, buckets) =
            (memory.take_counted(capacity), memory.take_counted(Self::bucket_count(capacity)));
        buckets.fill(NONE);
        Self { links, buckets, first_free: NONE, end: 0, len: 0 }
    }

    pub const fn len(&self) -> usize {
        self.len
    }

    /// How many more entries fit.
    pub const fn room(&self) -> usize {
        self.links.len() - self.len
    }

    /// A number above that of every entry.
    pub const fn end(&self) -> usize {
        self.end
    }

    pub fn key(&self, id: usize) -> ChunkKey {
        self.links[id].key
    }

    #[inline]
    fn bucket(&self, key: ChunkKey) -> usize {
        let mixed = (key.x_and_dimension as u32).wrapping_mul(0x9e37_79b1);
        let mixed = mixed.wrapping_add(key.z_and_variant as u32 >> 4);
        (mixed ^ mixed >> 15) as usize & (self.buckets.len() - 1)
    }

    /// The linked entry with this key.
    #[inline(never)]
    pub fn find(&self, key: ChunkKey) -> Option<usize> {
        let mut id = self.buckets[self.bucket(key)] as usize;
        loop {
            let link = self.links.get(id)?;
            if link.key == key {
                return Some(id);
            }
            id = link.next as usize;
        }
    }

    /// Makes an entry that [`find`](Self::find) overlooks until it is linked. There must be room.
    pub fn allocate(&mut self, key: ChunkKey) -> usize {
        debug_assert!(self.room() > 0);
        let id = match self.links.get(self.first_free as usize) {
            Some(free) => core::mem::replace(&mut self.first_free, free.next) as usize,
            None => {
                self.end += 1;
                self.end - 1
            }
        };
        self.links[id].key = key;
        self.len += 1;
        id
    }

    pub fn link(&mut self, id: usize) {
        debug_assert!(self.find(self.key(id)).is_none(), "a key has one linked entry");
        let bucket = self.bucket(self.key(id));
        self.links[id].next = core::mem::replace(&mut self.buckets[bucket], id as u32);
    }

    pub fn unlink(&mut self, id: usize) {
        let Link { key, next } = self.links[id];
        let mut link = &mut self.buckets[self.bucket(key)];
        while *link != id as u32 {
            let earlier = *link as usize;
            link = &mut self.links[earlier].next;
        }
        *link = next;
    }

    /// Frees an entry that is not linked.
    pub fn release(&mut self, id: usize) {
        debug_assert!(self.find(self.key(id)) != Some(id));
        self.links[id].next = core::mem::replace(&mut self.first_free, id as u32);
        self.len -= 1;
    }
}
