//! Reads what a save holds apart from its chunks.

use super::Config;
use super::names::Heir;
use crate::blueprint::Blueprint;
use crate::built::{HAS_FILES, HAS_UPDATES};
use crate::catalog::{Floor, Kind, list};
use crate::codec::{FORMAT, records};
use crate::dimension::{Dimension, Origin};
use crate::medium::{Geometry, Medium};
use crate::memory::Memory;
use crate::records::Records;
use crate::save::{Disk, Ledger, Library, Part, Salvage, SavedOrigin, Schedule};
use crate::store::State;
use crate::{DimensionId, EnginePart, Loss, OpenError, Seed};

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

impl<'a> Draft<'a> {
    /// Reads the slot's own parts, unchecked.
    #[inline(never)]
    pub fn read_parts(&mut self, record_bytes: usize) -> Result<(), OpenError> {
        let Self { memory, disk, floor, lists, records, clock_ms, .. } = self;
        let Some(disk) = disk else {
            *records = Records::filled(memory.take(record_bytes)?, 0);
            return Ok(());
        };
        (*floor, *clock_ms) = (disk.read_floor()?, disk.read_clock()?);
        for (list, &part) in lists.iter_mut().zip(&Part::NAMES) {
            if HAS_UPDATES {
                *list = disk.read_whole(part.into(), memory)?;
            } else {
                OpenError::require(EnginePart::Updates, disk.len_of(part.into())? > 0)?;
            }
        }
        let len = disk.len_of(Part::Records.into())?;
        let area = memory.take(record_bytes.max(len))?;
        disk.read(Part::Records.into(), &mut area[..len])?;
        *records = Records::filled(area, len);
        Ok(())
    }

    /// Says whether the slot of the mounted medium holds a world that can be opened.
    #[inline(always)]
    fn find_world(&mut self, intent: &Intent) -> Result<bool, OpenError> {
        let Some(disk) = &mut self.disk else { return Ok(false) };
        let is_damaged = disk.found.state == State::Damaged;
        if !is_damaged && disk.is_slot_empty()? {
            Ok(false)
        } else if matches!(intent, Intent::Create(_)) {
            Err(OpenError::SaveExists)
        } else if is_damaged {
            Err(OpenError::Damaged)
        } else {
            Ok(true)
        }
    }
}

impl<'a: 'o, 'o> Request<'a, 'o> {
    /// A call of its own builds the draft where it stays.
    #[inline(never)]
    pub fn draft(&self, memory: &'a mut [u32], medium: Option<&'a mut dyn Medium>) -> Draft<'a> {
        let spare_words = memory.len().saturating_sub(self.config.words());
        let mut memory = Memory::of(memory);
        let index =
            memory.take_counted(if medium.is_some() { self.config.index_words() } else { 0 });
        Draft {
            disk: medium.map(|medium| Disk::new(index, medium, self.slot)),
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

    /// Refuses what the game asks for and has left out.
    #[inline(always)]
    pub fn require_parts(&self, medium: Option<&dyn Medium>) -> Result<(), OpenError> {
        OpenError::require(EnginePart::Dimensions, !self.others.is_empty())?;
        OpenError::require(EnginePart::Updates, self.heir_of.is_some())?;
        let is_file = !HAS_FILES && medium.is_some_and(|it| it.geometry() == Geometry::File);
        OpenError::require(EnginePart::Files, is_file)
    }

    /// Whether the save has other terrain than the game's blueprint, or has been moved from another.
    #[inline(always)]
    pub fn is_update(&self, origin: &Origin<'a>, draft: &Draft<'a>) -> bool {
        self.current.is_some_and(|current| current != origin.terrain) || draft.floor.lists_all_items
    }

    fn heir_of(&self) -> Option<&'o dyn Heir> {
        self.heir_of.filter(|_| HAS_UPDATES)
    }

    /// Finds what the first dimension grows from.
    #[inline(never)]
    pub fn read_first_origin(
        &mut self,
        intent: &Intent,
        draft: &mut Draft<'a>,
    ) -> Result<Origin<'a>, OpenError> {
        let has_world = draft.find_world(intent)?;
        let saved = draft
            .disk
            .as_mut()
            .filter(|_| has_world)
            .map_or(Ok(None), |disk| disk.read_origin(FIRST))?;
        if has_world && saved.is_none() {
            Err(OpenError::BeyondSalvage)
        } else {
            self.first_origin(intent, &saved, draft)
        }
    }

    #[inline(never)]
    fn first_origin(
        &mut self,
        intent: &Intent,
        saved: &Option<SavedOrigin>,
        Draft { memory, disk, schedule, .. }: &mut Draft<'a>,
    ) -> Result<Origin<'a>, OpenError> {
        if let (Some(disk), Some(saved)) = (disk, saved) {
            if disk.found.format < FORMAT {
                schedule.touch(FIRST, Part::Origin);
            }
            return self.library.read(FIRST, saved, &self.current, disk, memory, schedule);
        }
        let (Intent::Create(seed) | Intent::OpenOrCreate(seed), Some(blueprint)) =
            (*intent, self.current)
        else {
            return Err(OpenError::NoSave);
        };
        Part::OF_TERRAIN.iter().for_each(|&part| schedule.touch(FIRST, part));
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
            let saved = disk.as_mut().map_or(Ok(None), |disk| disk.read_origin(id))?;
            let found = disk.as_mut().zip(saved.as_ref()).map(|(disk, saved)| {
                self.library.read(id, saved, &other.current, disk, memory, schedule)
            });
            other.origin = match found.transpose() {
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

    /// Checks the lists of names that were read, or takes over those of the old world.
    #[inline(never)]
    pub fn check_names(
        &mut self,
        terrain: &Blueprint<'_>,
        Draft { memory, schedule, floor, lists, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        for kind in Kind::BOTH {
            let (list, part) = (&mut lists[kind as usize], Part::NAMES[kind as usize]);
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

    /// The room for the game's records, which holds those of the save or of the old world too.
    pub fn record_bytes(&self) -> usize {
        self.config
            .records_len()
            .max(self.heir_of().map_or(0, |old| old.records_and_clock().0.bytes().len()))
    }

    /// Checks the records that were read, or takes over those of the old world, with its clock.
    #[inline(never)]
    pub fn check_records(
        &mut self,
        Draft { schedule, records, clock_ms, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        if let Some((old, clock)) = self.heir_of().map(Heir::records_and_clock) {
            records.copy_from(old);
            schedule.touch(FIRST, Part::Records);
            (*clock_ms, schedule.is_clock_ahead) = (clock, clock > 0);
        } else if records::check_records(records.bytes()).is_err() {
            if !records.bytes().is_empty() {
                self.give_up(Loss::Records)?;
                schedule.touch(FIRST, Part::Records);
            }
            records.clear();
        }
        Ok(())
    }
}
