//! Making a world, new or from a save.

use super::change::Ledger;
use super::config::{Memory, UNDO_EDITS};
use super::disk::{Disk, Part};
use super::names::{Match, Names, Table};
use super::saving::Saving;
use super::{Config, Loss, OpenError, Palette, Records, World};
use crate::blueprint::{Blueprint, BlueprintError};
use crate::codec::records::{self, ALL_NAMES, MORE_NAMES, ORIGIN_BYTES};
use crate::codec::{Edit, FORMAT};
use crate::medium::Medium;
use crate::store::{State, StoreError};
use crate::stream::{EditLists, Window};
use crate::terrain::{Cache, Generator};
use crate::{Budget, Seed};

/// The blueprints that a game brings to a save. A single [`Blueprint`] converts into this.
///
/// Terrain always comes from the save's own copy of its blueprint. If that equals one of these, it
/// is used where it lies; if not, it is read into memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blueprints<'a, 'k> {
    /// The one whose blocks and items the game uses, or `None` for the save's own.
    pub current: Option<Blueprint<'a>>,
    /// Others that a save may have been made with, and whose control images it may name.
    pub known: &'k [Blueprint<'a>],
}

impl<'a> From<Blueprint<'a>> for Blueprints<'a, '_> {
    fn from(current: Blueprint<'a>) -> Self {
        Self { current: Some(current), known: &[] }
    }
}

impl<'a> Blueprints<'a, '_> {
    pub(super) fn all(&self) -> impl Iterator<Item = &Blueprint<'a>> {
        self.current.iter().chain(self.known)
    }
}

/// The checksum that a definition carries after its magic.
pub(super) fn mark_of(blueprint: &Blueprint<'_>) -> [u8; 4] {
    blueprint.definition().get(4..).and_then(|rest| rest.first_chunk().copied()).unwrap_or([0; 4])
}

/// What is to be done with the medium.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Open,
    Create(Seed),
    OpenOrCreate(Seed),
}

/// All that a world is made from, apart from memory and medium.
pub(super) struct Opening<'a, 'o> {
    pub config: &'o Config,
    pub blueprints: Blueprints<'a, 'o>,
    pub intent: Intent,
    /// Given, it makes this a salvage.
    pub report: Option<&'o mut dyn FnMut(Loss)>,
    /// The world whose names a new one takes over.
    pub heir_of: Option<&'o Palette<'o>>,
}

impl<'a> World<'a> {
    /// A world without a save. Its edits last as long as it does, and all of them stay in memory.
    ///
    /// `memory` has at least [`Config::words`] words, and may hold anything.
    pub fn new(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::Create(seed)).run(memory, None)
    }

    /// A new world on a medium that holds no save. The first ticks save it.
    pub fn create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::Create(seed)).run(memory, Some(medium))
    }

    /// The world that is saved on a medium. Opening checks every byte of the save and writes none.
    /// It takes no budget, so it belongs on a loading screen.
    pub fn open<'k>(
        memory: &'a mut [u32],
        config: &Config,
        blueprints: impl Into<Blueprints<'a, 'k>>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError>
    where
        'a: 'k,
    {
        Opening::new(config, blueprints.into(), Intent::Open).run(memory, Some(medium))
    }

    /// Opens the save if there is one, whatever its seed, and creates a world if not.
    pub fn open_or_create(
        memory: &'a mut [u32],
        config: &Config,
        seed: Seed,
        blueprint: Blueprint<'a>,
        medium: &'a mut dyn Medium,
    ) -> Result<Self, OpenError> {
        Opening::new(config, blueprint.into(), Intent::OpenOrCreate(seed)).run(memory, Some(medium))
    }

    /// Whether opening left out a commit that was begun and not finished.
    pub fn dropped_commit(&self) -> bool {
        self.disk.as_ref().and_then(|disk| disk.found).is_some_and(|found| found.dropped_commit)
    }

    /// The format that the save had when it was opened. The first commit brings an older one up to
    /// [`FORMAT`].
    pub fn opened_format(&self) -> u16 {
        self.disk.as_ref().and_then(|disk| disk.found).map_or(FORMAT, |found| found.version)
    }
}

impl<'a: 'o, 'o> Opening<'a, 'o> {
    pub fn new(config: &'o Config, blueprints: Blueprints<'a, 'o>, intent: Intent) -> Self {
        Self { config, blueprints, intent, report: None, heir_of: None }
    }

    #[inline(never)]
    pub fn run(
        &mut self,
        memory: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Result<World<'a>, OpenError> {
        let (config, memory) = (self.config, &mut Memory::new(memory, self.config)?);
        let mut disk = match medium {
            Some(medium) => Some(Disk::new(memory.take(config.index_entries())?, medium)),
            None => None,
        };
        let (mut saving, mut ledger) = (Saving::new(config), Ledger::default());
        let (seed, terrain) = self.origin(disk.as_mut(), memory, &mut saving)?;
        let current = self.blueprints.current.unwrap_or(terrain);
        let mut names = |table| {
            let matching = Match { table, terrain: &terrain, current: &current };
            self.names(&matching, disk.as_mut(), memory, &mut ledger, &mut saving)
        };
        let names = [names(Table::Blocks)?, names(Table::Items)?];
        let records = self.records(disk.as_mut(), memory, &mut saving)?;
        let frozen_records = Records::new(memory.take(records.capacity())?);

        let [least, most] =
            [Cache::Small, Cache::Desktop].map(|cache| Generator::workspace_words(&terrain, cache));
        let words = (config.generator_bytes as usize / size_of::<u32>()).min(most).max(least);
        let generator = Generator::new(seed, terrain, memory.take(words)?);
        let generator = generator.map_err(|_| memory.lacks(words * size_of::<u32>()))?;
        let slots = Window::slot_count(config.radius);
        let window = Window::new(config.radius, memory.take(slots)?, memory.take(slots)?);
        let heads = memory.take(config.lists())?;
        let buckets = memory.take(EditLists::bucket_count(config.lists()))?;
        let edits = (memory.peek().len() / size_of::<Edit>()).clamp(2 * UNDO_EDITS, 1 << 31);

        let mut world = World {
            seed,
            palette: Palette {
                blocks: *generator.blocks(),
                terrain,
                current,
                height: terrain.height(),
                names,
            },
            generator,
            window,
            lists: EditLists::new(heads, buckets, memory.take(edits)?),
            generating: None,
            generates: true,
            load: None,
            disk,
            ledger,
            saving,
            records,
            frozen_records,
            generated: 0,
            work_units: 0,
            quads: 0,
        };
        if self.report.is_some() {
            self.drop_malformed_chunks(&mut world)?;
        }
        world.open_ledger()?;
        Ok(world)
    }

    /// Mounts the medium, and finds what the world grows from.
    #[inline(never)]
    fn origin(
        &mut self,
        mut disk: Option<&mut Disk<'a>>,
        memory: &mut Memory<'a>,
        saving: &mut Saving,
    ) -> Result<(Seed, Blueprint<'a>), OpenError> {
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
            self.salvage_log(disk)?;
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
        self.report.as_mut().map(|report| report(loss)).ok_or(OpenError::Damaged)
    }

    #[inline(never)]
    fn names(
        &mut self,
        matching: &Match<'_>,
        disk: Option<&mut Disk<'a>>,
        memory: &mut Memory<'a>,
        ledger: &mut Ledger,
        saving: &mut Saving,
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
        disk: Option<&mut Disk<'a>>,
        memory: &mut Memory<'a>,
        saving: &mut Saving,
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
