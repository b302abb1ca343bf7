//! The store on its medium, and which key holds what.

use crate::blueprint::Blueprint;
use crate::codec::{Decoder, Edit, FORMAT, MAX_TOKEN_BYTES};
use crate::medium::{Geometry, Medium};
use crate::store::{Halt, Key, Mounted, Reader, Step, Store, StoreError};
use crate::{Budget, ChunkPos, WorldHeight};

const CHUNK_KIND: u8 = 1;

pub(super) const fn chunk_key(pos: ChunkPos) -> Key {
    Key::of_chunk(CHUNK_KIND, pos)
}

pub(super) fn chunk_of(key: Key) -> Option<ChunkPos> {
    key.chunk().filter(|_| key.kind() == CHUNK_KIND)
}

/// The records that are not chunks. All are of the store's vital kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Origin,
    Definition,
    BlockNames,
    Records,
    Images,
    ItemNames,
}

impl Part {
    pub const ALL: [Self; 6] = [
        Self::Origin,
        Self::Definition,
        Self::BlockNames,
        Self::Records,
        Self::Images,
        Self::ItemNames,
    ];

    pub const fn key(self) -> Key {
        Key::new(0, self as u32)
    }

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

pub(super) fn check(budget: &Budget) -> Step {
    if budget.is_spent() { Err(Halt::Pending) } else { Ok(()) }
}

#[repr(C)]
pub(super) struct Disk<'a> {
    /// The store has to be mounted before anything else is asked of it.
    pub is_unmounted: bool,
    pub medium: &'a mut dyn Medium,
    /// What the save was like when it was opened.
    pub found: Option<Mounted>,
    pub store: Store<'a>,
}

impl<'a> Disk<'a> {
    pub fn new(index: &'a mut [u32], medium: &'a mut dyn Medium) -> Self {
        Self { store: Store::new(index, FORMAT), medium, found: None, is_unmounted: true }
    }

    pub fn mount(&mut self, budget: &mut Budget) -> Step {
        if self.is_unmounted {
            let mounted = self.store.mount(self.medium, budget)?;
            self.found.get_or_insert(mounted);
            self.is_unmounted = false;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn mount_at_once(&mut self) -> Result<(), StoreError> {
        Ok(self.mount(&mut { Budget::UNLIMITED })?)
    }

    pub fn commit_at_once(&mut self) -> Result<(), StoreError> {
        Ok(self.store.commit(self.medium, &mut { Budget::UNLIMITED })?)
    }

    /// What a record takes of the medium.
    pub fn cost(&self, key: Key, len: usize) -> i32 {
        if len == 0 { 0 } else { self.store.cost(key, len.min(1 << 29) as u32) as i32 }
    }

    /// The control images that the save keeps. A chip only names them.
    pub fn kept_images<'b>(&self, terrain: &Blueprint<'b>) -> &'b [u8] {
        if self.medium.geometry() == Geometry::File { terrain.images() } else { &[] }
    }

    /// The length of a record.
    pub fn len_of(&mut self, part: Part) -> Result<Option<usize>, StoreError> {
        let reader = &mut Reader::new(part.key());
        let record = self.store.find(self.medium, reader, &mut { Budget::UNLIMITED })?;
        Ok(record.map(|record| record.bytes as usize))
    }

    /// Reads a record whose length is that of `into`.
    pub fn read(&mut self, part: Part, into: &mut [u8]) -> Result<(), StoreError> {
        self.store.get(self.medium, part.key(), into).map(drop)
    }

    /// Whether a record of the same length as `bytes` equals them.
    #[inline(never)]
    pub fn holds(&mut self, part: Part, bytes: &[u8]) -> Result<bool, StoreError> {
        let (reader, mut piece) = (&mut Reader::new(part.key()), [0; 32]);
        for expected in bytes.chunks(piece.len()) {
            let len =
                self.store.read(self.medium, reader, &mut piece, &mut { Budget::UNLIMITED })?;
            if piece.get(..len) != Some(expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Names each chunk that has a record.
    pub fn each_chunk(
        &mut self,
        each: &mut dyn FnMut(&mut Self, ChunkPos) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let keys = &mut self.store.keys_from(Key::MIN);
        while let Some(record) =
            self.store.next_key(self.medium, keys, &mut { Budget::UNLIMITED })?
        {
            if let Some(pos) = chunk_of(record.key) {
                each(self, pos)?;
            }
        }
        Ok(())
    }
}

/// Reads a chunk's edits from the medium, through a buffer of a few tokens.
#[repr(C)]
pub(super) struct ChunkReader {
    start: u8,
    end: u8,
    /// The record's length, once it is found.
    pub bytes: u32,
    unread_bytes: u32,
    decoder: Option<Decoder>,
    buffer: [u8; 16 + MAX_TOKEN_BYTES],
    reader: Reader,
}

impl ChunkReader {
    pub const fn new(pos: ChunkPos) -> Self {
        let reader = Reader::new(chunk_key(pos));
        Self { reader, bytes: 0, unread_bytes: 0, decoder: None, buffer: [0; _], start: 0, end: 0 }
    }

    fn refill(&mut self, disk: &mut Disk<'_>, budget: &mut Budget) -> Step {
        let held = usize::from(self.end - self.start);
        if held < MAX_TOKEN_BYTES && self.unread_bytes > 0 {
            self.buffer.copy_within(usize::from(self.start)..usize::from(self.end), 0);
            (self.start, self.end) = (0, held as u8);
            let into = &mut self.buffer[held..];
            let len = disk.store.read(disk.medium, &mut self.reader, into, budget)?;
            self.end += len as u8;
            self.unread_bytes = self.unread_bytes.saturating_sub(len as u32);
        }
        Ok(())
    }

    /// Finds the record, and says how many of its edits are still to be read.
    pub fn open(
        &mut self,
        disk: &mut Disk<'_>,
        height: WorldHeight,
        budget: &mut Budget,
    ) -> Step<usize> {
        if let Some(decoder) = &self.decoder {
            return Ok(decoder.edits_left());
        }
        if self.bytes == 0 {
            disk.mount(budget)?;
            let found = disk.store.find(disk.medium, &mut self.reader, budget)?;
            let Some(record) = found else { return Ok(0) };
            (self.bytes, self.unread_bytes) = (record.bytes, record.bytes);
        }
        self.refill(disk, budget)?;
        let mut held = &self.buffer[..usize::from(self.end)];
        let decoder = Decoder::new(&mut held, height).map_err(|_| StoreError::Damaged)?;
        self.start = self.end - held.len() as u8;
        if decoder.edits_left() == 0 {
            return Err(StoreError::Damaged.into());
        }
        Ok(self.decoder.insert(decoder).edits_left())
    }

    /// The next edit. Those before it are sound only once this has given `None`.
    pub fn next(&mut self, disk: &mut Disk<'_>, budget: &mut Budget) -> Step<Option<Edit>> {
        check(budget)?;
        self.refill(disk, budget)?;
        budget.spend(8);
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let mut held = &self.buffer[usize::from(self.start)..usize::from(self.end)];
        let edit = decoder.next(&mut held);
        self.start = self.end - held.len() as u8;
        Ok(edit.map_err(|_| StoreError::Damaged)?)
    }
}
