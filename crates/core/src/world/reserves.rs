//! Sets room on the medium aside when a world is opened.

use super::restore::Draft;
use crate::codec::records::{CLOCK_BYTES, FLOOR_BYTES, ORIGIN_BYTES};
use crate::dimension::{Dimension, Origin};
use crate::save::{Disk, Part, Place, SLOTS, origin_bytes};
use crate::{DimensionId, StoreError};

const FIRST: DimensionId = DimensionId::FIRST;

impl Draft<'_> {
    /// Takes the room for what opening has left to be written, and for the clock.
    #[inline(never)]
    pub(super) fn reserve_parts(&mut self, origin: &Origin<'_>) -> Result<(), StoreError> {
        let Self { disk: Some(disk), schedule, ledger, records, lists, .. } = self else {
            return Ok(());
        };
        let free_bytes =
            (disk.store.capacity_bytes() as i32).saturating_sub_unsigned(disk.store.used_bytes());
        ledger.take(free_bytes.saturating_neg());
        let mut growth = 0;
        for &part in &Part::ALL {
            let len = match part {
                Part::BlockNames => lists[0].len(),
                Part::ItemNames => lists[1].len(),
                Part::Records => records.bytes().len(),
                Part::IdFloor => FLOOR_BYTES,
                _ => terrain_len(disk, origin, part),
            };
            if schedule.is_touched(FIRST, part) {
                growth += growth_of(disk, part.into(), len)?;
            }
        }
        if !ledger.try_take(growth) {
            return Err(StoreError::Full);
        }
        ledger.has_clock = ledger.try_take(growth_of(disk, Part::Clock.into(), CLOCK_BYTES)?);
        schedule.is_clock_ahead &= ledger.has_clock;
        Ok(())
    }

    /// Takes the room for the game's records to grow in, here and in every other slot with a world, so
    /// that building in one slot cannot crowd out the records of another.
    #[inline(never)]
    pub(super) fn reserve_records(&mut self) -> Result<(), StoreError> {
        let Self { disk: Some(disk), schedule, ledger, records, .. } = self else { return Ok(()) };
        let (own_slot, place) = (disk.slot, Place::from(Part::Records));
        // A desktop's reserve would leave no room for edits on the image of a handheld's chip.
        let mut allowance = disk.store.capacity_bytes() as i32 / 2;
        for step in 0..SLOTS {
            disk.slot = (own_slot + step) % SLOTS;
            if step > 0 && disk.len_of(Part::Origin.into())? == 0 {
                continue;
            }
            let is_due = step == 0 && schedule.is_touched(FIRST, Part::Records);
            let len = if is_due { records.bytes().len() } else { disk.len_of(place)? };
            let (taken, wanted) =
                (disk.cost(place, len), disk.cost(place, records.capacity()).min(allowance));
            let reserved = (wanted - taken).clamp(0, ledger.room_for_edits() as i32);
            ledger.take(reserved);
            allowance -= wanted;
            if step == 0 {
                ledger.records_bytes = taken + reserved;
            }
        }
        disk.slot = own_slot;
        Ok(())
    }

    /// Takes the room for the origins of the other dimensions that are new or have to be rewritten.
    #[inline(never)]
    pub(super) fn reserve_dimensions(
        &mut self,
        others: &[Dimension<'_>],
    ) -> Result<(), StoreError> {
        let Self { disk: Some(disk), schedule, ledger, .. } = self else { return Ok(()) };
        for (id, other) in (1..).map(DimensionId).zip(others) {
            let (is_due, is_new) =
                (schedule.is_touched(id, Part::Origin), ledger.unpaid_dimensions >> id.0 & 1 != 0);
            let Some(origin) = other.origin.as_ref().filter(|_| is_due || is_new) else { continue };
            let mut growth = 0;
            for part in Part::OF_TERRAIN {
                growth += growth_of(disk, Place::Part(id, part), terrain_len(disk, origin, part))?;
            }
            // A full chip still opens. There the dimension's first edit pays for it, or is refused.
            if is_due || ledger.has_room(growth, false) {
                ledger.take(growth);
                ledger.unpaid_dimensions &= !(1 << id.0);
                schedule.touch(id, Part::Origin);
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn terrain_len(disk: &Disk<'_>, origin: &Origin<'_>, part: Part) -> usize {
    origin_bytes(origin, part, disk.keeps_images(), &mut [0; ORIGIN_BYTES]).len()
}

/// What writing a record of `len` bytes adds to the save.
#[inline(always)]
fn growth_of(disk: &mut Disk<'_>, place: Place, len: usize) -> Result<i32, StoreError> {
    let saved = disk.len_of(place)?;
    Ok(disk.cost(place, len) - disk.cost(place, saved))
}
