//! Listing, copying and erasing the slots of a medium, without opening a world.

use super::keys::in_slot;
use super::{Disk, Part, Place, SLOTS};
use crate::codec::records::{self, CLOCK_BYTES, MAX_RECORD_HEAD_BYTES, RECORDS_HEAD_BYTES};
use crate::medium::{Geometry, Medium};
use crate::store::{Key, Reader, Record, State, StoreError};
use crate::{Budget, DimensionId, EnginePart, OpenError, Seed};

/// How many bytes pass through the stack at a time.
const PIECE_BYTES: usize = 64;

/// What a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SlotInfo {
    /// Its world's seed, unless that is lost.
    pub seed: Option<Seed>,
    /// Its play clock.
    pub clock_ms: u64,
    /// How many dimensions it has, counted up to the last one.
    pub dimensions: u8,
    /// Its chunks with edits or data, in all dimensions.
    pub chunks: u32,
    /// What it takes of the medium.
    pub used_bytes: u32,
}

/// The slots of a medium, for a game's menu. No call takes a budget, and a power cut leaves a copy or
/// an erase either done or not begun.
///
/// ```
/// use terrella::{Config, Opening, Seed, Slots, blueprint::presets, medium::Sram};
///
/// let (config, mut chip) = (Config::new(0), [0; 4096]);
/// let (mut memory, mut sram) = (vec![0; config.words()], Sram::new(&mut chip));
/// let opening = Opening::new(&config, presets::CLASSIC.blueprint()).slot(2);
/// let mut world = opening.create(&mut memory, Seed(7), &mut sram)?;
/// world.set_record(0, b"Ada")?;
/// world.close()?;
///
/// let (mut slots, mut name) = (Slots::open(&mut memory, &mut sram)?, [0; 16]);
/// slots.copy(2, 0)?;
/// assert_eq!(slots.info(0)?.unwrap().seed, Some(Seed(7)));
/// assert_eq!((slots.record(0, 0, &mut name)?, slots.info(1)?), (Some(3), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Slots<'a> {
    disk: Disk<'a>,
}

impl<'a> Slots<'a> {
    /// Checks every byte of a medium and writes none. `memory` serves as an index: any length works,
    /// and a world's memory is ample. A damaged medium has to be salvaged first, through any slot.
    pub fn open(memory: &'a mut [u32], medium: &'a mut dyn Medium) -> Result<Self, OpenError> {
        OpenError::require(EnginePart::Files, medium.geometry() == Geometry::File)?;
        let mut disk = Disk::new(memory, medium, 0);
        disk.mount()?;
        if disk.found.state == State::Damaged { Err(OpenError::Damaged) } else { Ok(Self { disk }) }
    }

    fn slot(&mut self, slot: u8) -> Result<&mut Disk<'a>, OpenError> {
        self.disk.slot = Some(slot).filter(|&slot| slot < SLOTS).ok_or(OpenError::NoSuchSlot)?;
        Ok(&mut self.disk)
    }

    /// The bytes that the slots can still take between them.
    pub fn room_bytes(&self) -> u32 {
        self.disk.store.capacity_bytes().saturating_sub(self.disk.store.used_bytes())
    }

    /// What a slot holds, unless it is empty.
    pub fn info(&mut self, slot: u8) -> Result<Option<SlotInfo>, OpenError> {
        let disk = self.slot(slot)?;
        let seed = disk.read_origin(DimensionId::FIRST)?.map(|origin| origin.seed);
        let clock_ms = disk.read_clock()?;
        let mut info = SlotInfo { seed, clock_ms, dimensions: 0, chunks: 0, used_bytes: 0 };
        disk.each_record(&mut |disk, record| {
            info.used_bytes += disk.store.cost(record.key, record.bytes);
            match Place::of(record.key) {
                Some(Place::Part(dimension, _)) => info.dimensions = dimension.0 + 1,
                _ => info.chunks += 1,
            }
            Ok(())
        })?;
        Ok((info.used_bytes > 0).then_some(info))
    }

    /// Copies one of the game's records in a slot into `into`, as far as that reaches, and gives its
    /// length. Keep what the menu shows, such as a name and a level, in one small record.
    pub fn record(
        &mut self,
        slot: u8,
        id: u8,
        into: &mut [u8],
    ) -> Result<Option<usize>, OpenError> {
        let disk = self.slot(slot)?;
        let mut left = disk.len_of(Part::Records.into())?;
        let reader = &mut Reader::new(disk.key(Part::Records));
        let mut next = || -> Result<Option<u8>, StoreError> {
            let (Some(rest), mut byte) = (left.checked_sub(1), [0]) else { return Ok(None) };
            left = rest;
            disk.read_on(reader, &mut byte).map(|_| Some(byte[0]))
        };
        (0..RECORDS_HEAD_BYTES).try_for_each(|_| next().map(drop))?;
        let mut head = heapless::Vec::<u8, MAX_RECORD_HEAD_BYTES>::new();
        while let Some(byte) = next()? {
            head.push(byte).map_err(|_| OpenError::Damaged)?;
            let Ok((found, len, _)) = records::take_record_head(&head) else { continue };
            head.clear();
            for index in 0..len {
                let byte = next()?.ok_or(OpenError::Damaged)?;
                if let Some(place) = into.get_mut(index).filter(|_| found == id) {
                    *place = byte;
                }
            }
            if found == id {
                return Ok(Some(len));
            }
        }
        Ok(None)
    }

    /// Makes the empty slot `to` a copy of `from`.
    pub fn copy(&mut self, from: u8, to: u8) -> Result<(), OpenError> {
        let size = size_of_slot(self.slot(from)?)?;
        self.begin_copy(size, to)?;
        self.slot(from)?.each_record(&mut |disk, record| {
            let reader = &mut Reader::new(record.key);
            put_pieces(disk, record, in_slot(record.key, to), &mut |disk, piece| {
                disk.read_on(reader, piece)
            })
        })?;
        Ok(self.disk.commit_at_once()?)
    }

    /// Makes the empty slot `to` a copy of a slot on another medium. Control images are copied only
    /// from one growing file to another, since a chip neither keeps nor needs them.
    pub fn copy_from(&mut self, source: &mut Slots<'_>, from: u8, to: u8) -> Result<(), OpenError> {
        let keeps_images = self.disk.keeps_images();
        let is_wanted =
            |key| keeps_images || !matches!(Place::of(key), Some(Place::Part(_, Part::Images)));
        let mut size = size_of_slot(source.slot(from)?)?;
        // The media may count differently, so the commit itself has to find out whether there is room.
        size.cost = 0;
        self.begin_copy(size, to)?;
        source.disk.each_record(&mut |source, record| {
            let (reader, key) = (&mut Reader::new(record.key), in_slot(record.key, to));
            match is_wanted(key) {
                true => put_pieces(&mut self.disk, record, key, &mut |_, piece| {
                    source.read_on(reader, piece)
                }),
                false => Ok(()),
            }
        })?;
        Ok(self.disk.commit_at_once()?)
    }

    fn begin_copy(&mut self, size: Size, to: u8) -> Result<(), OpenError> {
        if size.records == 0 {
            return Err(OpenError::NoSave);
        } else if !self.slot(to)?.is_slot_empty()? {
            return Err(OpenError::SaveExists);
        } else if size.cost > self.room_bytes() {
            return Err(StoreError::Full.into());
        }
        Ok(self.disk.begin_commit(size.records, size.body_bytes)?)
    }

    /// Empties a slot, and gives its room to the others.
    pub fn erase(&mut self, slot: u8) -> Result<(), OpenError> {
        let disk = self.slot(slot)?;
        let size = size_of_slot(disk)?;
        if size.records == 0 {
            return Ok(());
        }
        disk.begin_commit(size.records, 0)?;
        disk.each_record(&mut |disk, record| {
            Ok(disk.store.remove(disk.medium, record.key, &mut { Budget::UNLIMITED })?)
        })?;
        Ok(disk.commit_at_once()?)
    }
}

impl core::fmt::Debug for Slots<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Slots").field("room_bytes", &self.room_bytes()).finish_non_exhaustive()
    }
}

impl Disk<'_> {
    /// The saved play clock, which is 0 if there is none.
    #[inline(always)]
    pub fn read_clock(&mut self) -> Result<u64, StoreError> {
        let mut bytes = [0; CLOCK_BYTES];
        self.read(Part::Clock.into(), &mut bytes)?;
        Ok(records::decode_clock(&bytes).unwrap_or(0))
    }
}

#[derive(Clone, Copy, Default)]
struct Size {
    records: u32,
    body_bytes: u32,
    cost: u32,
}

fn size_of_slot(disk: &mut Disk<'_>) -> Result<Size, StoreError> {
    let mut size = Size::default();
    disk.each_record(&mut |disk, Record { key, bytes }| {
        size.records += 1;
        size.body_bytes += bytes;
        size.cost += disk.store.cost(key, bytes);
        Ok(())
    })?;
    Ok(size)
}

type Source<'s, 'a> = &'s mut dyn FnMut(&mut Disk<'a>, &mut [u8]) -> Result<usize, StoreError>;

/// Adds a copy of `record` to the commit under way, with the bytes that `read` gives.
fn put_pieces<'a>(
    disk: &mut Disk<'a>,
    record: Record,
    key: Key,
    read: Source<'_, 'a>,
) -> Result<(), StoreError> {
    let (budget, mut piece) = (&mut { Budget::UNLIMITED }, [0; PIECE_BYTES]);
    disk.store.begin(disk.medium, key, record.bytes, budget)?;
    for _ in 0..record.bytes.div_ceil(PIECE_BYTES as u32) {
        let len = read(disk, &mut piece)?;
        disk.store.append(disk.medium, &piece[..len], budget)?;
    }
    disk.store.finish(disk.medium, budget)
}
