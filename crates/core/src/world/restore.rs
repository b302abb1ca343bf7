//! Reading what a save holds apart from its chunks.

use super::change::Ledger;
use super::disk::{Disk, Part};
use super::names::{Match, Names, Table};
use super::open::{Intent, Opening, Shares, mark_of};
use super::saving::Saving;
use super::{Config, Loss, OpenError, Records};
use crate::Seed;
use crate::blueprint::{Blueprint, BlueprintError};
use crate::codec::FORMAT;
use crate::codec::records::{self, ALL_NAMES, MORE_NAMES, ORIGIN_BYTES};
use crate::medium::Medium;
use crate::memory::Memory;
use crate::store::State;

/// The parts of a world, while it is being opened.
#[repr(C)]
pub(super) struct Makings<'a> {
    pub memory: Memory<'a>,
    pub records: Records<'a>,
    pub ledger: Ledger,
    pub saving: Saving,
    pub shares: Shares<'a>,
    pub names: [Names<'a>; 2],
    pub disk: Option<Disk<'a>>,
}

impl<'a> Makings<'a> {
    // A call of its own spares the stack a copy of the disk.
    #[inline(never)]
    pub fn new(
        config: &Config,
        memory: Memory<'a>,
        index: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Self {
        let disk = medium.map(|medium| Disk::new(index, medium));
        Self {
            memory,
            disk,
            saving: Saving::new(config),
            ledger: Ledger::default(),
            names: Default::default(),
            records: Records::filled(&mut [], 0),
            shares: Shares::default(),
        }
    }
}

impl<'a: 'o, 'o> Opening<'a, 'o> {
    /// Finds what the world grows from.
    #[inline(never)]
    pub fn origin(
        &mut self,
        Makings { memory, disk, saving, .. }: &mut Makings<'a>,
    ) -> Result<(Seed, Blueprint<'a>), OpenError> {
        let found =
            disk.as_ref().and_then(|disk| disk.found).filter(|found| found.state != State::Empty);
        let (Some(disk), Some(found)) = (disk, found) else {
            let (Intent::Create(seed) | Intent::OpenOrCreate(seed), Some(blueprint)) =
                (self.intent, self.blueprints.current)
            else {
                return Err(OpenError::NoSave);
            };
            for part in [Part::Origin, Part::Definition, Part::Images] {
                saving.touch(part);
            }
            saving.request();
            return Ok((seed, blueprint));
        };
        if matches!(self.intent, Intent::Create(_)) {
            return Err(OpenError::SaveExists);
        }
        if found.state == State::Damaged {
            return Err(OpenError::Damaged);
        }
        if found.version < FORMAT {
            saving.touch(Part::Origin);
        }
        let (seed, mark) = read_origin(disk)?;
        let saved_len = disk.len_of(Part::Definition)?;
        for known in self.blueprints.all().filter(|known| mark_of(known) == mark) {
            let definition = known.definition();
            if saved_len.is_none() {
                saving.touch(Part::Definition);
            } else if saved_len != Some(definition.len())
                || !disk.holds(Part::Definition, definition)?
            {
                continue;
            }
            if !known.images().is_empty() && disk.len_of(Part::Images)?.is_none() {
                saving.touch(Part::Images);
            }
            return Ok((seed, *known));
        }
        Ok((seed, self.read_blueprint(disk, memory)?))
    }

    fn read_blueprint(
        &self,
        disk: &mut Disk<'a>,
        memory: &mut Memory<'a>,
    ) -> Result<Blueprint<'a>, OpenError> {
        let mut read = |part| -> Result<Option<&'a [u8]>, OpenError> {
            let Some(len) = disk.len_of(part)? else { return Ok(None) };
            let bytes = memory.take(len)?;
            disk.read(part, bytes)?;
            Ok(Some(bytes))
        };
        let definition = read(Part::Definition)?.ok_or(OpenError::BeyondSalvage)?;
        let mut known = self.blueprints.all().map(Blueprint::images);
        loop {
            let lent = known.next();
            let images =
                if let Some(lent) = lent { lent } else { read(Part::Images)?.unwrap_or(&[]) };
            match Blueprint::from_parts(definition, images) {
                Err(BlueprintError::WrongImages) if lent.is_some() => {}
                result => return result.map_err(|error| OpenError::of_blueprint(&error)),
            }
        }
    }

    /// Refuses a record that passed its checksum and still makes no sense, unless this is a salvage.
    fn give_up(&mut self, loss: Loss) -> Result<(), OpenError> {
        self.salvage.as_mut().map(|salvage| salvage.report(loss)).ok_or(OpenError::Damaged)
    }

    #[inline(never)]
    pub fn read_names(
        &mut self,
        matching: &Match<'_>,
        Makings { memory, disk, saving, ledger, names, .. }: &mut Makings<'a>,
    ) -> Result<(), OpenError> {
        let (table, mut len) = (matching.table, 0);
        if let Some(disk) = disk
            && let Some(saved_len) = disk.len_of(table.part())?
        {
            let lack = memory.lacks(saved_len);
            let list = memory.peek().get_mut(..saved_len).ok_or(lack)?;
            disk.read(table.part(), list)?;
            if records::check_names(list).is_ok() {
                len = saved_len;
            } else {
                self.give_up(Loss::Names)?;
                saving.touch(table.part());
            }
        }
        ledger.names_bytes[table as usize] = len;
        if len == 0 {
            // The game's records may hold items, so their numbers outlive a change of blueprint.
            let keeps_numbers = table == Table::Items && self.heir_of.is_some();
            let lack = memory.lacks(1);
            *memory.peek().first_mut().ok_or(lack)? =
                if keeps_numbers { ALL_NAMES } else { MORE_NAMES };
            len = 1;
        }
        if let Some(old) = self.heir_of {
            for saved in 0..old.names(table).count() {
                matching.add(memory, &mut len, old.name(table, saved).unwrap_or(""))?;
            }
            if table == Table::Items {
                ledger.names_bytes[table as usize] = len;
                saving.touch(table.part());
            }
        }
        names[table as usize] = matching.finish(memory, len)?;
        Ok(())
    }

    #[inline(never)]
    pub fn read_records(
        &mut self,
        Makings { memory, disk, saving, records, .. }: &mut Makings<'a>,
    ) -> Result<(), OpenError> {
        let saved_len = disk.as_mut().map_or(Ok(None), |disk| disk.len_of(Part::Records))?;
        let area = memory.take(self.config.records_len().max(saved_len.unwrap_or(0)))?;
        if let (Some(disk), Some(len)) = (disk, saved_len) {
            disk.read(Part::Records, &mut area[..len])?;
            if records::check_records(&area[..len]).is_ok() {
                *records = Records::filled(area, len);
                return Ok(());
            }
            self.give_up(Loss::Records)?;
            saving.touch(Part::Records);
        }
        *records = Records::new(area);
        Ok(())
    }
}

pub(super) fn read_origin(disk: &mut Disk<'_>) -> Result<(Seed, [u8; 4]), OpenError> {
    let mut origin = [0; ORIGIN_BYTES];
    if disk.len_of(Part::Origin)? == Some(ORIGIN_BYTES) {
        disk.read(Part::Origin, &mut origin)?;
    }
    records::decode_origin(&origin).map_err(|_| OpenError::BeyondSalvage)
}
