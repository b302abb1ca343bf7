//! Builds a world's parts in lent memory, from what a save holds apart from its chunks.

use super::config::capped;
use super::names::{Heir, Names};
use super::{Config, World};
use crate::blueprint::Blueprint;
use crate::catalog::{Catalog, IdMap, Kind, SavedIds};
use crate::codec::FORMAT;
use crate::codec::records::{self, CLOCK_BYTES, FLOOR_BYTES, ORIGIN_BYTES};
use crate::dimension::{Dimension, Dimensions, Landscape, Origin};
use crate::edits::EditTable;
use crate::event::Events;
use crate::medium::Medium;
use crate::memory::Memory;
use crate::records::Records;
use crate::residency::Residency;
use crate::save::{
    Committer, Disk, Ledger, Library, Part, Place, SLOTS, Salvage, Schedule, origin_bytes,
};
use crate::store::{State, StoreError};
use crate::terrain::{Blocks, Cache, Generator, Workspace};
use crate::transaction::Parts;
use crate::view::Palette;
use crate::{DimensionId, Loss, OpenError, Seed, ViewerId, WorldHeight};
use core::mem::take;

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

/// The parts of a world that depend on what the save holds, while it is being opened.
// Thumb reaches only the first bytes of a struct in one instruction, so small fields go first.
#[repr(C)]
struct Draft<'a> {
    memory: Memory<'a>,
    schedule: Schedule,
    ledger: Ledger,
    clock_ms: u64,
    records: Records<'a>,
    ids: SavedIds<'a>,
    disk: Option<Disk<'a>>,
}

/// The memory of the parts that do not.
struct Shares<'a> {
    residency: Residency<'a>,
    edits: EditTable<'a>,
    events: Events<'a>,
    order: &'a mut [u32],
    /// Two copies of the records: a transaction's and a commit's.
    records: [&'a mut [u8]; 2],
}

impl<'a: 'o, 'o> Request<'a, 'o> {
    /// The caller's stack holds a world already, so this is laid out to add little to it: each step
    /// is a call of its own that fills in the draft, and nothing large is passed by value.
    #[inline(never)]
    pub fn run(
        &mut self,
        intent: Intent,
        memory: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Result<World<'a>, OpenError> {
        let spare_words = memory.len().saturating_sub(self.config.words());
        let mut memory = Memory::new(memory, self.config.words())?;
        if self.slot >= SLOTS {
            return Err(OpenError::NoSuchSlot);
        } else if self.others.len() >= DimensionId::COUNT {
            return Err(OpenError::TooManyDimensions);
        }
        let index = memory.take(if medium.is_some() { self.config.index_words() } else { 0 })?;
        let draft = &mut self.draft(memory, index, medium);
        if let Some(disk) = &mut draft.disk {
            disk.mount()?;
        }
        let origin = &self.first_origin(intent, draft)?;
        self.read_other_origins(origin.seed, draft)?;
        let catalog = &self.read_names(origin, draft)?;
        self.read_records(draft)?;
        self.open_ledger(origin, draft)?;
        self.finish(origin, catalog, spare_words, draft)
    }

    // A call of its own spares the stack a copy of the disk.
    #[inline(never)]
    fn draft(
        &self,
        memory: Memory<'a>,
        index: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Draft<'a> {
        Draft {
            disk: medium.map(|medium| Disk::new(index, medium, self.slot)),
            memory,
            schedule: Schedule::new(self.config.autosave_ms, self.config.unload_delay_ms),
            ledger: Ledger::default(),
            clock_ms: 0,
            records: Records::default(),
            ids: SavedIds::default(),
        }
    }

    /// Finds what the first dimension grows from.
    #[inline(never)]
    fn first_origin(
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
    fn read_other_origins(
        &mut self,
        Seed(seed): Seed,
        Draft { memory, disk, schedule, ledger, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        for (id, other) in (1..).map(DimensionId).zip(self.others.iter_mut()) {
            let saved = disk
                .as_mut()
                .map(|disk| self.library.read(id, other.current, disk, memory, schedule));
            other.origin = match saved.unwrap_or(Ok(None)) {
                // The salvage has reported the loss, and the other dimensions are worth having.
                Err(OpenError::BeyondSalvage) if self.salvage.is_some() => None,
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
    fn read_names(
        &mut self,
        origin: &Origin<'a>,
        Draft { memory, disk, schedule, ids, .. }: &mut Draft<'a>,
    ) -> Result<Catalog<'a>, OpenError> {
        let (mut lists, mut floor): ([&[u8]; 2], _) = Default::default();
        if let Some(disk) = disk {
            floor = disk.read_floor()?;
            for (list, part) in lists.iter_mut().zip(Part::NAMES) {
                *list = disk.read_whole(part.into(), memory)?;
                if !list.is_empty() && !crate::catalog::list::is_well_formed(list) {
                    self.give_up(Loss::Names)?;
                    schedule.touch(FIRST, part);
                    *list = &[];
                }
            }
        }
        if let Some(old) = self.heir_of {
            // The game's records may hold items, so their ids outlive a change of blueprint.
            (lists[Kind::Item as usize], floor.lists_all_items) = (old.list_items(memory)?, true);
            [Part::ItemNames, Part::IdFloor]
                .into_iter()
                .for_each(|part| schedule.touch(FIRST, part));
        }
        let game = self.current.unwrap_or(origin.terrain);
        let names = Names {
            game,
            terrain: origin.terrain,
            others: self.others,
            lists,
            heir_of: self.heir_of,
        };
        let catalog = Catalog::build(game, &names, memory)?;
        for (kind, map) in Kind::BOTH.into_iter().zip(&mut ids.maps) {
            *map =
                IdMap::open(kind, &catalog, &origin.terrain, lists[kind as usize], floor, memory)?;
        }
        ids.lists_all_items = floor.lists_all_items;
        Ok(catalog)
    }

    #[inline(never)]
    fn read_records(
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

    /// Sets room aside for what opening has left to be written, for the clock and for the records.
    #[inline(never)]
    fn open_ledger(
        &mut self,
        origin: &Origin<'a>,
        Draft { disk, schedule, ledger, records, ids, .. }: &mut Draft<'a>,
    ) -> Result<(), OpenError> {
        let Some(disk) = disk else { return Ok(()) };
        if let Some(salvage) = &mut self.salvage {
            let others = &*self.others;
            salvage.drop_malformed_chunks(disk, &|id| match id.index().checked_sub(1) {
                None => origin.terrain.height(),
                Some(index) => others
                    .get(index)
                    .and_then(|other| other.origin)
                    .map_or(WorldHeight::H256, |origin| origin.terrain.height()),
            })?;
        }
        let (capacity, unpaid) = (disk.store.capacity_bytes(), ledger.unpaid_dimensions);
        *ledger = Ledger::new((capacity as i32).saturating_sub_unsigned(disk.store.used_bytes()));
        let mut growth =
            terrain_growth(disk, FIRST, origin, &|part| schedule.is_touched(FIRST, part))?;
        let [blocks, items] = [0, 1].map(|kind| ids.maps[kind].record_bytes(ids.maps[kind].mark));
        let lengths = [
            (Part::BlockNames, blocks),
            (Part::ItemNames, items),
            (Part::IdFloor, FLOOR_BYTES),
            (Part::Records, records.bytes().len()),
        ];
        for (part, len) in lengths.into_iter().filter(|&(part, _)| schedule.is_touched(FIRST, part))
        {
            growth += growth_of(disk, part.into(), len)?;
        }
        if !ledger.try_take(growth) {
            return Err(StoreError::Full.into());
        }
        ledger.has_clock = ledger.try_take(growth_of(disk, Part::Clock.into(), CLOCK_BYTES)?);
        schedule.is_clock_ahead &= ledger.has_clock;

        let is_due = schedule.is_touched(FIRST, Part::Records);
        let len = if is_due { records.bytes().len() } else { disk.len_of(Part::Records.into())? };
        ledger.records_bytes = disk.cost(Part::Records.into(), len);
        // A desktop's reserve would leave no room for edits on the image of a handheld's chip.
        let wanted = disk.cost(Part::Records.into(), records.capacity()).min(capacity as i32 / 2);
        let reserved = (wanted - ledger.records_bytes).clamp(0, ledger.room_for_edits() as i32);
        ledger.take(reserved);
        ledger.records_bytes += reserved;

        for (id, other) in (1..).map(DimensionId).zip(&*self.others) {
            let is_due = schedule.is_touched(id, Part::Origin);
            let Some(origin) = other.origin.as_ref().filter(|_| is_due || unpaid >> id.0 & 1 != 0)
            else {
                continue;
            };
            let growth = terrain_growth(disk, id, origin, &|_| true)?;
            if is_due || ledger.has_room(growth, false) {
                ledger.take(growth);
                schedule.touch(id, Part::Origin);
            } else {
                // A full chip still opens. The dimension's first edit pays for it, or is refused.
                ledger.unpaid_dimensions |= 1 << id.0;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn finish(
        &mut self,
        origin: &Origin<'a>,
        catalog: &Catalog<'a>,
        spare_words: usize,
        draft: &mut Draft<'a>,
    ) -> Result<World<'a>, OpenError> {
        let shares = &mut self.share_out(draft.records.capacity(), &mut draft.memory)?;
        let first_ids = draft.ids.maps[Kind::Block as usize].rows();
        let workspace = self.equip_dimensions(origin, catalog, spare_words, &mut draft.memory)?;
        shares.edits.fill_arena(&mut draft.memory, capped(self.config.edits), spare_words)?;
        let palette = &palette_of(origin, catalog, first_ids);
        Ok(assemble(origin, palette, workspace, take(&mut self.others), shares, draft))
    }

    #[inline(never)]
    fn share_out(
        &self,
        record_bytes: usize,
        memory: &mut Memory<'a>,
    ) -> Result<Shares<'a>, OpenError> {
        let config = self.config;
        Ok(Shares {
            residency: Residency::new(
                memory,
                config.pool_chunks(),
                config.viewer_count(),
                config.radius,
            )?,
            edits: EditTable::new(memory, config.lists())?,
            events: Events::new(memory, capped(config.events))?,
            order: memory.take(config.lists())?,
            records: [memory.take(record_bytes)?, memory.take(record_bytes)?],
        })
    }

    /// Gives the other dimensions their generators, and returns the first one's workspace.
    #[inline(never)]
    fn equip_dimensions(
        &mut self,
        first: &Origin<'a>,
        catalog: &Catalog<'a>,
        spare_words: usize,
        memory: &mut Memory<'a>,
    ) -> Result<Workspace<'a>, OpenError> {
        let least = |origin: &Origin<'_>| Generator::workspace_words(&origin.terrain, Cache::Small);
        let mut later_words: usize =
            self.others.iter().filter_map(|other| other.origin.as_ref()).map(least).sum();
        let mut game_ids = [&[][..]; DimensionId::COUNT - 1];
        for (ids, other) in game_ids.iter_mut().zip(&*self.others) {
            if let Some(origin) = &other.origin {
                *ids = catalog.map_rows(Kind::Block, &origin.terrain, memory)?;
            }
        }
        let (config, edit_words) =
            (self.config, self.config.arena_words().saturating_add(spare_words));
        let workspace = |origin: &Origin<'a>, later_words: usize, memory: &mut Memory<'a>| {
            let left = memory.peek().len() / 4;
            let free = left.saturating_sub(edit_words + later_words);
            let most = Generator::workspace_words(&origin.terrain, Cache::Desktop);
            let words = free.min(most).min(config.generator_bytes as usize / 4).max(least(origin));
            let lacking =
                memory.lacks(4 * (words + later_words + config.arena_words()).saturating_sub(left));
            let words = memory.take(words).map_err(|_| lacking)?;
            Workspace::new(origin.seed, &origin.terrain, words)
                .map_err(|_| OpenError::from(lacking))
        };
        let first = workspace(first, later_words, memory)?;
        for (other, ids) in self.others.iter_mut().zip(game_ids) {
            if let Some(origin) = other.origin {
                later_words -= least(&origin);
                equip(
                    other,
                    &origin,
                    &palette_of(&origin, catalog, ids),
                    workspace(&origin, later_words, memory)?,
                );
            }
        }
        Ok(first)
    }
}

/// What writing a record of `len` bytes adds to the save.
fn growth_of(disk: &mut Disk<'_>, place: Place, len: usize) -> Result<i32, StoreError> {
    let saved = disk.len_of(place)?;
    Ok(disk.cost(place, len) - disk.cost(place, saved))
}

/// What writing those of a dimension's parts that are due adds to the save.
fn terrain_growth(
    disk: &mut Disk<'_>,
    id: DimensionId,
    origin: &Origin<'_>,
    is_due: &dyn Fn(Part) -> bool,
) -> Result<i32, StoreError> {
    let mut growth = 0;
    for part in Part::OF_TERRAIN.into_iter().filter(|&part| is_due(part)) {
        let len = origin_bytes(origin, part, disk.keeps_images(), &mut [0; ORIGIN_BYTES]).len();
        growth += growth_of(disk, Place::Part(id, part), len)?;
    }
    Ok(growth)
}

#[inline(never)]
fn palette_of<'a>(origin: &Origin<'a>, catalog: &Catalog<'a>, game_ids: &'a [u16]) -> Palette<'a> {
    Palette {
        blocks: Blocks::new(origin.seed, &origin.terrain),
        terrain: origin.terrain,
        catalog: *catalog,
        game_ids,
    }
}

#[inline(always)]
fn landscape_of<'a>(
    origin: &Origin<'a>,
    palette: &Palette<'a>,
    workspace: Workspace<'a>,
) -> Landscape<'a> {
    Landscape {
        pipeline: workspace.into_pipeline(origin.seed, origin.terrain),
        palette: *palette,
        is_named: origin.is_named,
    }
}

/// It is a call of its own, so that a world of one dimension never has a second on its stack.
#[inline(never)]
fn equip<'a>(
    dimension: &mut Dimension<'a>,
    origin: &Origin<'a>,
    palette: &Palette<'a>,
    workspace: Workspace<'a>,
) {
    dimension.landscape = Some(landscape_of(origin, palette, workspace));
}

/// It cannot fail, and makes the generator first, so the compiler builds both where they stay.
#[inline(never)]
fn assemble<'a>(
    origin: &Origin<'a>,
    palette: &Palette<'a>,
    workspace: Workspace<'a>,
    others: &'a mut [Dimension<'a>],
    shares: &mut Shares<'a>,
    draft: &mut Draft<'a>,
) -> World<'a> {
    let [old_records, frozen_records] = take(&mut shares.records);
    World {
        parts: Parts {
            dimensions: Dimensions { first: landscape_of(origin, palette, workspace), others },
            residency: take(&mut shares.residency),
            loader: Default::default(),
            edits: take(&mut shares.edits),
            events: take(&mut shares.events),
            records: take(&mut draft.records),
            old_records: Records::filled(old_records, 0),
            ids: take(&mut draft.ids),
            ledger: draft.ledger,
            committer: Committer::new(draft.schedule, take(&mut shares.order), frozen_records),
            disk: draft.disk.take(),
            clock_ms: draft.clock_ms,
            next_regrowth: 0,
        },
        selected: ViewerId::FIRST,
        generates: true,
        saves_first: false,
        work_units: 0,
        quads: 0,
    }
}
