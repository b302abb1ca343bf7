//! Reading what a save holds apart from its chunks.

use super::change::Ledger;
use super::config::Memory;
use super::disk::{Disk, Part};
use super::names::{Match, Names, Table};
use super::open::{Intent, Opening, mark_of};
use super::saving::Saving;
use super::{Loss, OpenError, Records};
use crate::blueprint::{Blueprint, BlueprintError};
use crate::codec::FORMAT;
use crate::codec::records::{self, ALL_NAMES, MORE_NAMES, ORIGIN_BYTES};
use crate::store::{State, StoreError};
use crate::{Budget, Seed};

/// The parts of a world that exist before its save is read.
pub(super) struct Makings<'a> {
    pub memory: Memory<'a>,
    pub disk: Option<Disk<'a>>,
    pub saving: Saving,
    pub ledger: Ledger,
}

/// What the save holds, or what a new one will.
pub(super) struct Restored<'a> {
    pub seed: Seed,
    pub terrain: Blueprint<'a>,
    pub current: Blueprint<'a>,
    pub names: [Names<'a>; 2],
    pub records: Records<'a>,
}

impl<'a: 'o, 'o> Opening<'a, 'o> {
    #[inline(never)]
    pub fn restore(&mut self, makings: &mut Makings<'a>) -> Result<Restored<'a>, OpenError> {
        let (seed, terrain) = self.origin(makings)?;
        let current = self.blueprints.current.unwrap_or(terrain);
        let matching = |table| Match { table, terrain: &terrain, current: &current };
        let names = [
            self.names(&matching(Table::Blocks), makings)?,
            self.names(&matching(Table::Items), makings)?,
        ];
        let records = self.records(makings)?;
        if let Some(disk) = &mut makings.disk {
            if let Some(salvage) = &mut self.salvage {
                salvage.drop_malformed_chunks(disk, terrain.height())?;
            }
            makings.ledger.open(disk, &makings.saving, &terrain, &records)?;
        }
        Ok(Restored { seed, terrain, current, names, records })
    }

    /// Mounts the medium, and finds what the world grows from.
    #[inline(never)]
    fn origin(
        &mut self,
        Makings { memory, disk, saving, .. }: &mut Makings<'a>,
    ) -> Result<(Seed, Blueprint<'a>), OpenError> {
        let mut disk = disk.as_mut();
        if let Some(disk) = &mut disk {
            disk.mount(&mut { Budget::UNLIMITED }).map_err(StoreError::from)?;
        }
        let found = disk.as_ref().and_then(|disk| disk.found);
        let Some((disk, found)) = disk.zip(found.filter(|found| found.state != State::Empty))
        else {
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
            self.salvage.as_mut().ok_or(OpenError::Damaged)?.mend_log(disk, &self.blueprints)?;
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
        for known in self.blueprints.all() {
            match Blueprint::from_parts(definition, known.images()) {
                Err(BlueprintError::WrongImages) => {}
                result => return Ok(result?),
            }
        }
        Ok(Blueprint::from_parts(definition, read(Part::Images)?.unwrap_or(&[]))?)
    }

    /// Refuses a record that passed its checksum and still makes no sense, unless this is a salvage.
    fn give_up(&mut self, loss: Loss) -> Result<(), OpenError> {
        self.salvage.as_mut().map(|salvage| salvage.report(loss)).ok_or(OpenError::Damaged)
    }

    #[inline(never)]
    fn names(
        &mut self,
        matching: &Match<'_>,
        Makings { memory, disk, saving, ledger }: &mut Makings<'a>,
    ) -> Result<Names<'a>, OpenError> {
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
        matching.finish(memory, len)
    }

    fn records(
        &mut self,
        Makings { memory, disk, saving, .. }: &mut Makings<'a>,
    ) -> Result<Records<'a>, OpenError> {
        let capacity = self.config.records_len();
        if let Some(disk) = disk
            && let Some(len) = disk.len_of(Part::Records)?
        {
            let bytes = memory.take(capacity.max(len))?;
            disk.read(Part::Records, &mut bytes[..len])?;
            if records::check_records(&bytes[..len]).is_ok() {
                return Ok(Records::filled(bytes, len));
            }
            self.give_up(Loss::Records)?;
            saving.touch(Part::Records);
            return Ok(Records::new(bytes));
        }
        Ok(Records::new(memory.take(capacity)?))
    }
}

pub(super) fn read_origin(disk: &mut Disk<'_>) -> Result<(Seed, [u8; 4]), OpenError> {
    let mut origin = [0; ORIGIN_BYTES];
    if disk.len_of(Part::Origin)? == Some(ORIGIN_BYTES) {
        disk.read(Part::Origin, &mut origin)?;
    }
    records::decode_origin(&origin).map_err(|_| OpenError::BeyondSalvage)
}
