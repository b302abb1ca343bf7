//! Reads what a save holds apart from its chunks.

use super::Config;
use super::names::Heir;
use crate::blueprint::Blueprint;
use crate::catalog::{Floor, Kind, list};
use crate::codec::{FORMAT, records};
use crate::dimension::{Dimension, Origin};
use crate::medium::Medium;
use crate::memory::Memory;
use crate::records::Records;
use crate::save::{Disk, Ledger, Library, Part, Salvage, Schedule};
use crate::store::State;
use crate::{DimensionId, Loss, OpenError, Seed};

const FIRST: DimensionId = DimensionId::FIRST;

/// What is to be done with the slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Open,
    Create(Seed),
    OpenOrCreate(Seed),
}

/// All that a world is made from, apart from memory and medium.
pub(super) struct Request<'a, 'o> {
    pub config: &'o Config,
    pub current: Option<Blueprint<'a>>,
    pub library: Library<'o, 'a>,
    pub slot: u8,
    pub others: &'a mut [Dimension<'a>],
    pub salvage: Option<&'o mut dyn Salvage>,
    /// The world whose names, records and clock a new one takes over.
    pub heir_of: Option<&'o dyn Heir>,
}

/// What the save holds, while the world is being opened.
// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
pub(super) struct Draft<'a> {
    pub memory: Memory<'a>,
    /// What the game has lent beyond the configuration's need.
    pub spare_words: usize,
    pub schedule: Schedule,
    pub ledger: Ledger,
    pub floor: Floor,
    pub clock_ms: u64,
    pub records: Records<'a>,
    /// The lists of names, by [`Kind`].
    pub lists: [&'a [u8]; 2],
    pub disk: Option<Disk<'a>>,
}

impl<'a: 'o, 'o> Request<'a, 'o> {
    /// A call of its own builds the draft where it stays.
    #[inline(never)]
    pub fn draft(&self, memory: &'a mut [u32], medium: Option<&'a mut dyn Medium>) -> Draft<'a> {
        let spare_words = memory.len().saturating_sub(self.config.words());
        let mut memory = Memory::of(memory);
        let index = memory.take(if medium.is_some() { self.config.index_words() } else { 0 });
        Draft {
            disk: medium.map(|medium| Disk::new(index.unwrap_or_default(), medium, self.slot)),
            memory,
            spare_words,
            schedule: Schedule::new(self.config.autosave_ms, self.config.unload_delay_ms),
            ledger: Ledger::default(),
            floor: Floor::default(),
            clock_ms: 0,
            records: Records::default(),
            lists: [&[]; 2],
        }
    }

    /// Finds what the first dimension grows from.
    #[inline(never)]
    pub fn first_origin(
        &mut self,
        intent: Intent,
        Draft { memory, disk, schedule, .. }: &mut Draft<'a>,
    ) -> Result<Origin<'a>, OpenError> {
        if let Some(disk) = disk {
            let is_damaged = disk.found.state == State::Damaged;
            if is_damaged || !disk.is_slot_empty()? {
                if matches!(intent, Intent::Create(_)) {
                    return Err(OpenError::SaveExists);
                } else if is_damaged {
                    return Err(OpenError::Damaged);
                } else if disk.found.format < FORMAT {
                    schedule.touch(FIRST, Part::Origin);
                }
                return self
                    .library
                    .read(FIRST, self.current, disk, memory, schedule)?
                    .ok_or(OpenError::BeyondSalvage);
            }
        }
        let (Intent::Create(seed) | Intent::OpenOrCreate(seed), Some(blueprint)) =
            (intent, self.current)
        else {
            return Err(OpenError::NoSave);
        };
        Part::OF_TERRAIN.into_iter().for_each(|part| schedule.touch(FIRST, part));
        schedule.request();
        Ok(self.library.origin(seed, blueprint))
    }

    #[inline(never)]
    pub fn read_other_origins(
        &mut self,
        Seed(seed): Seed,
        Draft { memory, disk, schedule, ledger, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        for (id, other) in (1..).map(DimensionId).zip(self.others.iter_mut()) {
            let saved = disk
                .as_mut()
                .map(|disk| self.library.read(id, other.current, disk, memory, schedule));
            other.origin = match saved.unwrap_or(Ok(None)) {
                // A salvage has reported the loss, and the other dimensions are worth having.
                Err(OpenError::BeyondSalvage)
                    if self.salvage.is_some() || other.current.is_none() =>
                {
                    None
                }
                saved => saved?,
            };
            if let (None, Some(blueprint)) = (other.origin, other.current) {
                // The step is the golden ratio's, so two dimensions of one kind look nothing alike.
                let seed = Seed(
                    seed.wrapping_add(0x9E37_79B9_7F4A_7C15u64.wrapping_mul(id.0.into()) as i64),
                );
                other.origin = Some(self.library.origin(seed, blueprint));
                ledger.unpaid_dimensions |= 1 << id.0;
            }
        }
        Ok(())
    }

    /// Refuses a record that passed its checksum and still makes no sense, unless this is a salvage.
    fn give_up(&mut self, loss: Loss) -> Result<(), OpenError> {
        self.salvage.as_mut().map(|salvage| salvage.report(loss)).ok_or(OpenError::Damaged)
    }

    #[inline(never)]
    pub fn read_names(
        &mut self,
        terrain: &Blueprint<'_>,
        Draft { memory, disk, schedule, floor, lists, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        let Some(disk) = disk else { return Ok(()) };
        *floor = disk.read_floor()?;
        for kind in Kind::BOTH {
            let (list, part) = (&mut lists[kind as usize], Part::NAMES[kind as usize]);
            *list = disk.read_whole(part.into(), memory)?;
            if !list.is_empty() && !list::is_well_formed(list) {
                self.give_up(Loss::Names)?;
                // A list has fewer names than bytes.
                let end = u16::try_from(kind.rows(terrain) + list.len()).unwrap_or(u16::MAX);
                floor.first_free[kind as usize] = floor.first_free[kind as usize].max(end);
                schedule.touch(FIRST, part);
                schedule.touch(FIRST, Part::IdFloor);
                *list = &[];
            }
        }
        if let Some(old) = self.heir_of {
            // The game's records may hold items, so their ids outlive a change of blueprint.
            (lists[Kind::Item as usize], floor.lists_all_items) = (old.list_items(memory)?, true);
            schedule.touch(FIRST, Part::ItemNames);
            schedule.touch(FIRST, Part::IdFloor);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn read_records(
        &mut self,
        Draft { memory, disk, schedule, records, clock_ms, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        let inherited = self.heir_of.map(|old| old.records_and_clock());
        let saved_len = disk.as_mut().map_or(Ok(0), |disk| disk.len_of(Part::Records.into()))?;
        let len = inherited.map_or(saved_len, |(bytes, _)| bytes.len());
        let area = memory.take(self.config.records_len().max(len))?;
        if let Some((bytes, clock)) = inherited {
            area[..len].copy_from_slice(bytes);
            schedule.touch(FIRST, Part::Records);
            (*clock_ms, schedule.is_clock_ahead) = (clock, clock > 0);
        } else if let Some(disk) = disk {
            disk.read(Part::Records.into(), &mut area[..len])?;
            *clock_ms = disk.read_clock()?;
        }
        if records::check_records(&area[..len]).is_ok() {
            *records = Records::filled(area, len);
            return Ok(());
        } else if len > 0 {
            self.give_up(Loss::Records)?;
            schedule.touch(FIRST, Part::Records);
        }
        *records = Records::new(area);
        Ok(())
    }
}
