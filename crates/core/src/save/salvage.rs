//! Making a sound save of a damaged one.

use super::keys::slot_of;
use super::origin::lacking_preset;
use super::{ChunkReader, Disk, Library, Part, Place, SLOTS, SavedOrigin};
use crate::blueprint::Blueprint;
use crate::built::HAS_CONTENTS;
use crate::catalog::list::ALL_NAMES;
use crate::catalog::{Floor, Kind, SavedIds};
use crate::chunk_map::ChunkKey;
use crate::codec::records::{FLOOR_BYTES, decode_floor, encode_floor};
use crate::edits::Edit;
use crate::store::{Audit, Damage, Reader, Record, State, StoreError};
use crate::{Budget, DimensionId, EnginePart, Loss, OpenError, WorldHeight};

/// A game's records may hold items, and only the game knows which. So after a loss of names, this many
/// more item ids are taken to be in use.
const ITEM_IDS_AT_RISK: u16 = 4096;

fn loss_of_chunk(chunk: ChunkKey) -> Loss {
    match chunk.dimension() {
        DimensionId::FIRST => Loss::Chunk(chunk.pos()),
        dimension => Loss::ChunkOf { dimension, chunk: chunk.pos() },
    }
}

/// What a piece of damage costs, seen from a slot.
fn loss_of(damage: Damage, slot: u8) -> Loss {
    match damage {
        Damage::Lost(key) if slot_of(key) != slot => Loss::InSlot(slot_of(key)),
        Damage::Lost(key) => match Place::of(key) {
            Some(Place::Chunk(chunk)) => loss_of_chunk(chunk),
            Some(Place::Part(DimensionId::FIRST, Part::Origin)) => Loss::Seed,
            Some(Place::Part(_, Part::Origin | Part::Definition | Part::Images)) => Loss::Blueprint,
            Some(Place::Part(_, Part::BlockNames | Part::ItemNames | Part::IdFloor)) => Loss::Names,
            Some(Place::Part(_, Part::Records)) => Loss::Records,
            Some(Place::Part(_, Part::Clock)) => Loss::Clock,
            None => Loss::Nothing,
        },
        Damage::Mendable(_) | Damage::Framing { .. } => Loss::Nothing,
        Damage::Unreadable { bytes, .. } | Damage::CutShort { missing_bytes: bytes } => {
            Loss::Unknown { bytes }
        }
    }
}

/// Visits each piece of damage, with what it costs the disk's slot.
pub(crate) fn each_loss(
    disk: &mut Disk<'_>,
    visit: &mut dyn FnMut(Damage, Loss),
) -> Result<(), StoreError> {
    let (audit, budget) = (&mut Audit::new(), &mut { Budget::UNLIMITED });
    while let Some(damage) = disk.store.next_damage(disk.medium, audit, budget)? {
        visit(damage, loss_of(damage, disk.slot));
    }
    Ok(())
}

/// Leaves out what fails its checksum, unless no world could be made of the rest, in any slot.
#[inline(never)]
pub(crate) fn mend_log<'a>(
    disk: &mut Disk<'_>,
    library: &Library<'_, 'a>,
    current: Option<Blueprint<'a>>,
    report: &mut dyn FnMut(Loss),
) -> Result<(), OpenError> {
    disk.mount()?;
    if disk.found.state != State::Damaged {
        return Ok(());
    }
    let own_slot = disk.slot;
    let [origin, definition, images] = Part::OF_TERRAIN.map(|part| disk.key(part));
    let mut has_seed = disk.len_of(Part::Origin.into())? > 0;
    let mut has_blueprint = disk.len_of(Part::Definition.into())? > 0;
    let mut slots_at_risk = 0u8;
    each_loss(disk, &mut |damage, loss| {
        match damage {
            Damage::Lost(key) if loss_of(damage, slot_of(key)) == Loss::Names => {
                slots_at_risk |= 1 << slot_of(key);
            }
            Damage::Lost(key) => {
                has_seed &= key != origin;
                has_blueprint &= key != definition && key != images;
            }
            Damage::Unreadable { .. } | Damage::CutShort { .. } => slots_at_risk = u8::MAX,
            Damage::Mendable(_) | Damage::Framing { .. } => {}
        }
        report(loss);
    })?;
    if has_seed && !has_blueprint {
        // A mark that cannot be read until it has been mended may well name a preset.
        has_blueprint = match if_readable(disk.read_origin(DimensionId::FIRST))? {
            None => true,
            Some(None) => false,
            Some(Some(SavedOrigin { mark, .. })) if library.has_mark(current, mark) => true,
            // Nothing of a preset is lost, so a game that has it can salvage the save.
            Some(Some(SavedOrigin { mark, .. })) => lacking_preset(mark).map_or(Ok(false), Err)?,
        };
    }
    let is_restorable = has_seed && has_blueprint;
    if !is_restorable && !has_other_slots(disk)? {
        return Err(OpenError::BeyondSalvage);
    }
    let mut floors = [None; SLOTS as usize];
    for slot in (0..SLOTS).filter(|slot| slots_at_risk >> slot & 1 != 0) {
        disk.slot = slot;
        floors[usize::from(slot)] = raised_floor(disk)?;
    }
    disk.slot = own_slot;
    match commit_salvage(disk, &floors) {
        Err(StoreError::Full) => Ok(commit_salvage(disk, &[])?),
        result => Ok(result?),
    }
}

fn has_other_slots(disk: &mut Disk<'_>) -> Result<bool, StoreError> {
    let (own_slot, mut has_any) = (disk.slot, false);
    for slot in (0..SLOTS).filter(|&slot| slot != own_slot) {
        disk.slot = slot;
        has_any |= !disk.is_slot_empty()?;
    }
    disk.slot = own_slot;
    Ok(has_any)
}

/// The floors go into the commit that drops the names, so no power cut can part them.
fn commit_salvage(disk: &mut Disk<'_>, floors: &[Option<Floor>]) -> Result<(), StoreError> {
    disk.store.begin_salvage();
    disk.begin_commit(SLOTS.into(), u32::from(SLOTS) * FLOOR_BYTES as u32)?;
    for (slot, floor) in (0..).zip(floors) {
        if let Some(floor) = floor {
            disk.store.put(
                disk.medium,
                Place::from(Part::IdFloor).key(slot),
                &encode_floor(*floor),
            )?;
        }
    }
    disk.commit_at_once()
}

/// Gives `None` for a record that is damaged, and passes other failures on.
fn if_readable<T>(result: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match result {
        Err(StoreError::Damaged) => Ok(None),
        result => result.map(Some),
    }
}

impl Disk<'_> {
    #[inline(always)]
    pub fn read_floor(&mut self) -> Result<Floor, StoreError> {
        let mut bytes = [0; FLOOR_BYTES];
        self.read(Part::IdFloor.into(), &mut bytes)?;
        Ok(decode_floor(&bytes).unwrap_or_default())
    }
}

/// Whether a record passes its checksum.
fn is_intact(disk: &mut Disk<'_>, record: Record) -> Result<bool, StoreError> {
    let (reader, piece) = (&mut Reader::new(record.key), &mut [0; 16]);
    let mut pieces = 0..record.bytes.div_ceil(piece.len() as u32);
    Ok(if_readable(pieces.try_for_each(|_| disk.read_on(reader, piece).map(drop)))?.is_some())
}

/// A floor above every id that the disk's slot may use, unless the slot is empty.
fn raised_floor(disk: &mut Disk<'_>) -> Result<Option<Floor>, OpenError> {
    if disk.is_slot_empty()? {
        return Ok(None);
    }
    let mut floor = if_readable(disk.read_floor())?.unwrap_or_default();
    let [blocks, items] = &mut floor.first_free;
    *items = items.saturating_add(ITEM_IDS_AT_RISK);
    if disk.len_of(Part::ItemNames.into())? > 1 {
        // Most damage to a list spares its first byte, which says how the save numbers its items.
        let (reader, layout) = (&mut Reader::new(disk.key(Part::ItemNames)), &mut [0]);
        if_readable(disk.read_on(reader, layout))?;
        floor.lists_all_items |= *layout == [ALL_NAMES];
    }
    let (ids, mut hides_ids) = (&SavedIds::unchanged(), false);
    disk.each_record(&mut |disk, record| {
        let Some(Place::Chunk(chunk)) = Place::of(record.key) else { return Ok(()) };
        let mut end = *blocks;
        let read =
            ChunkReader::new(disk, chunk, WorldHeight::H256).each_edit(disk, ids, &mut |edit| {
                let id = Edit::run(edit).map_or(0, |run| run.block.id().index() as u16);
                end = if id < Kind::Block.unknown() { end.max(id + 1) } else { end };
            });
        match if_readable(read)? {
            Some(()) => *blocks = end,
            // The salvage keeps such a chunk, and a game that has the part will read its blocks.
            None => hides_ids |= !HAS_CONTENTS && is_intact(disk, record)?,
        }
        Ok(())
    })?;
    OpenError::require(EnginePart::Contents, hides_ids)?;
    Ok(Some(floor))
}

/// The steps that a salvage adds to opening. As a trait, they are linked only by a game that salvages.
pub(crate) trait Salvage {
    fn report(&mut self, loss: Loss);

    /// Removes the chunks that passed their checksum and still make no sense.
    fn drop_malformed_chunks(
        &mut self,
        disk: &mut Disk<'_>,
        height_of: &dyn Fn(DimensionId) -> WorldHeight,
    ) -> Result<(), StoreError> {
        let (ids, mut is_begun) = (&SavedIds::unchanged(), false);
        disk.each_record(&mut |disk, record| {
            let Some(Place::Chunk(chunk)) = Place::of(record.key) else { return Ok(()) };
            // Without that part, a sound chunk of another dimension may be past decoding.
            if !HAS_CONTENTS && chunk.dimension() != DimensionId::FIRST {
                return Ok(());
            }
            let mut reader = ChunkReader::new(disk, chunk, height_of(chunk.dimension()));
            if if_readable(reader.each_edit(disk, ids, &mut |_| {}))?.is_none() {
                self.report(loss_of_chunk(chunk));
                if !core::mem::replace(&mut is_begun, true) {
                    disk.begin_commit(u32::MAX, 0)?;
                }
                disk.store.remove(disk.medium, record.key, &mut { Budget::UNLIMITED })?;
            }
            Ok(())
        })?;
        if is_begun { disk.commit_at_once() } else { Ok(()) }
    }
}

impl Salvage for &mut dyn FnMut(Loss) {
    fn report(&mut self, loss: Loss) {
        self(loss);
    }
}
