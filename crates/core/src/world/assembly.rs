//! Builds a world's parts in lent memory.
//!
//! The caller's stack holds a world already, so this is laid out to add little to it. Each step is a
//! call of its own, and the last ones cannot fail, so the compiler builds every part where it stays.

use super::config::capped;
use super::names::Names;
use super::restore::{Draft, Intent, Request};
use super::{Config, World};
use crate::built::{HAS_CONTENTS, HAS_DIMENSIONS, HAS_UPDATES};
use crate::catalog::{Catalog, IdMap, Kind, SavedIds};
use crate::dimension::{Dimension, Dimensions, Landscape, Origin};
use crate::edits::EditTable;
use crate::event::Events;
use crate::medium::Medium;
use crate::memory::{Memory, Shortage};
use crate::records::Records;
use crate::residency::{LoaderState, Residency};
use crate::save::{Committer, Disk, SLOTS};
use crate::terrain::{Blocks, Cache, Generator, Workspace};
use crate::transaction::Parts;
use crate::view::Palette;
use crate::{DimensionId, EnginePart, OpenError, ViewerId, WorldHeight};
use core::mem::take;

impl<'a: 'o, 'o> Request<'a, 'o> {
    #[inline(never)]
    pub(super) fn run(
        &mut self,
        intent: Intent,
        memory: &'a mut [u32],
        medium: Option<&'a mut dyn Medium>,
    ) -> Result<World<'a>, OpenError> {
        Memory::new(memory, self.config.words())?;
        if self.slot >= SLOTS {
            return Err(OpenError::NoSuchSlot);
        } else if self.others.len() >= DimensionId::COUNT {
            return Err(OpenError::TooManyDimensions);
        }
        self.require_parts(medium.as_deref())?;
        let draft = &mut self.draft(memory, medium);
        draft.disk.as_mut().map_or(Ok(()), Disk::mount)?;
        let origin = self.read_first_origin(&intent, draft);
        let origin = origin.as_ref().map_err(|error| *error)?;
        if HAS_DIMENSIONS {
            self.read_other_origins(origin.seed, draft)?;
        }
        draft.read_parts(self.record_bytes())?;
        if HAS_UPDATES {
            self.check_names(&origin.terrain, draft)?;
        } else {
            OpenError::require(EnginePart::Updates, self.is_update(origin, draft))?;
        }
        if !HAS_CONTENTS && let Some(disk) = &mut draft.disk {
            OpenError::require(EnginePart::Contents, disk.has_contents()?)?;
        }
        self.check_records(draft)?;
        self.drop_malformed_chunks(origin, draft)?;
        draft.reserve_parts(origin)?;
        draft.reserve_records()?;
        if HAS_DIMENSIONS {
            draft.reserve_dimensions(self.others)?;
        }
        self.finish(origin, draft)
    }

    #[inline(never)]
    fn drop_malformed_chunks(
        &mut self,
        first: &Origin<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<(), OpenError> {
        let (Some(salvage), Some(disk)) = (&mut self.salvage, &mut draft.disk) else {
            return Ok(());
        };
        let origin_of = |id: DimensionId| match id.index().checked_sub(1) {
            None => Some(*first),
            Some(index) => self.others.get(index)?.origin,
        };
        let height_of =
            |id| origin_of(id).map_or(WorldHeight::H256, |origin| origin.terrain.height());
        Ok(salvage.drop_malformed_chunks(disk, &height_of)?)
    }

    #[inline(never)]
    pub(super) fn finish(
        &mut self,
        origin: &Origin<'a>,
        draft: &mut Draft<'a>,
    ) -> Result<World<'a>, OpenError> {
        let named = &mut Named { catalog: Catalog::of(origin.terrain), ids: SavedIds::default() };
        self.match_names(origin, draft, named)?;
        let fixed = draft.memory.take(self.config.fixed_words(draft.records.capacity()))?;
        let words = self.take_workspaces(origin, &named.catalog, draft)?;
        match Workspace::new(origin.seed, &origin.terrain, words) {
            Ok(workspace) => Ok(assemble(self, origin, named, workspace, fixed, draft)),
            Err(error) => Err(OpenError::Memory { needed_words: error.needed_words }),
        }
    }

    #[inline(never)]
    fn match_names(
        &self,
        origin: &Origin<'a>,
        draft: &mut Draft<'a>,
        named: &mut Named<'a>,
    ) -> Result<(), Shortage> {
        let Draft { memory, lists, floor, .. } = draft;
        if !HAS_UPDATES {
            for (kind, map) in Kind::BOTH.iter().copied().zip(&mut named.ids.maps) {
                map.keep_rows(kind, &origin.terrain, *floor);
            }
            return Ok(());
        }
        let (game, terrain) = (self.current.unwrap_or(origin.terrain), origin.terrain);
        let names =
            Names { game, terrain, others: self.others, lists: *lists, heir_of: self.heir_of };
        named.catalog = Catalog::build(game, &names, memory)?;
        for (kind, map) in Kind::BOTH.into_iter().zip(&mut named.ids.maps) {
            *map =
                IdMap::open(kind, &named.catalog, &terrain, lists[kind as usize], *floor, memory)?;
        }
        named.ids.lists_all_items = floor.lists_all_items;
        Ok(())
    }

    /// Shares out what the edits leave: the other dimensions get their generators, and the first one's
    /// workspace is returned. Each in turn takes as much as leaves the later ones their least.
    #[inline(never)]
    fn take_workspaces(
        &mut self,
        first: &Origin<'a>,
        catalog: &Catalog<'a>,
        Draft { memory, spare_words, .. }: &mut Draft<'a>,
    ) -> Result<&'a mut [u32], Shortage> {
        let config = self.config;
        let least = |origin: &Origin<'_>| Generator::workspace_words(&origin.terrain, Cache::Small);
        // Beside its generator, a dimension needs the game's id for each of its blocks.
        let need = |origin: &Origin<'_>| least(origin) + origin.terrain.blocks().len().div_ceil(2);
        let others = if HAS_DIMENSIONS { &mut *self.others } else { &mut [] };
        let mut later_words: usize =
            others.iter().filter_map(|other| other.origin.as_ref()).map(need).sum();
        let left = memory.peek().len() / 4;
        if let lacking @ 1.. =
            (least(first) + later_words + config.arena_words()).saturating_sub(left)
        {
            return Err(memory.lacks(4 * lacking));
        }
        let share = |origin: &Origin<'_>, later_words: usize, memory: &mut Memory<'a>| {
            let free = (memory.peek().len() / 4)
                .saturating_sub(later_words + config.arena_words() + *spare_words);
            let most = Generator::workspace_words(&origin.terrain, Cache::Desktop)
                .min(config.generator_bytes as usize / 4);
            memory.take(free.min(most).max(least(origin)))
        };
        let first = share(first, later_words, memory)?;
        for other in others {
            if let Some(origin) = other.origin {
                later_words -= need(&origin);
                let game_ids = catalog.map_rows(Kind::Block, &origin.terrain, memory)?;
                equip(other, &origin, catalog, game_ids, share(&origin, later_words, memory)?);
            }
        }
        Ok(first)
    }
}

/// The world's blocks and items, with the game's ids and the save's.
struct Named<'a> {
    catalog: Catalog<'a>,
    ids: SavedIds<'a>,
}

#[inline(never)]
fn equip<'a>(
    dimension: &mut Dimension<'a>,
    origin: &Origin<'a>,
    catalog: &Catalog<'a>,
    game_ids: &'a [u16],
    words: &'a mut [u32],
) {
    let workspace = Workspace::new(origin.seed, &origin.terrain, words).ok();
    debug_assert!(workspace.is_some(), "the workspace has at least its least size");
    dimension.landscape =
        workspace.map(|workspace| landscape_of(origin, catalog, game_ids, workspace));
}

#[inline(never)]
fn palette_of<'a>(origin: &Origin<'a>, catalog: &Catalog<'a>, game_ids: &'a [u16]) -> Palette<'a> {
    Palette { blocks: Blocks::new(origin.seed, &origin.terrain), catalog: *catalog, game_ids }
}

#[inline(never)]
fn landscape_of<'a>(
    origin: &Origin<'a>,
    catalog: &Catalog<'a>,
    game_ids: &'a [u16],
    workspace: Workspace<'a>,
) -> Landscape<'a> {
    Landscape {
        pipeline: workspace.into_pipeline(origin.seed, origin.terrain),
        palette: palette_of(origin, catalog, game_ids),
        is_named: origin.is_named,
    }
}

#[inline(never)]
fn dimensions_of<'a>(
    origin: &Origin<'a>,
    named: &Named<'a>,
    workspace: Workspace<'a>,
    others: &'a mut [Dimension<'a>],
) -> Dimensions<'a> {
    let game_ids = named.ids.maps[Kind::Block as usize].rows();
    Dimensions { first: landscape_of(origin, &named.catalog, game_ids, workspace), others }
}

#[inline(never)]
fn edits_of<'a>(config: &Config, fixed: &mut Memory<'a>, draft: &mut Draft<'a>) -> EditTable<'a> {
    let mut table = EditTable::new(fixed, config.lists());
    table.fill_arena(&mut draft.memory, capped(config.edits), draft.spare_words);
    table
}

#[inline(always)]
fn assemble<'a>(
    request: &mut Request<'a, '_>,
    origin: &Origin<'a>,
    named: &mut Named<'a>,
    workspace: Workspace<'a>,
    fixed: &'a mut [u32],
    draft: &mut Draft<'a>,
) -> World<'a> {
    World {
        parts: parts_of(
            request.config,
            origin,
            named,
            workspace,
            take(&mut request.others),
            &mut Memory::of(fixed),
            draft,
        ),
        selected: ViewerId::FIRST,
        generates: true,
        saves_first: false,
        work_units: 0,
        quads: 0,
    }
}

#[inline(never)]
fn parts_of<'a>(
    config: &Config,
    origin: &Origin<'a>,
    named: &mut Named<'a>,
    workspace: Workspace<'a>,
    others: &'a mut [Dimension<'a>],
    fixed: &mut Memory<'a>,
    draft: &mut Draft<'a>,
) -> Parts<'a> {
    let record_bytes = draft.records.capacity();
    Parts {
        dimensions: dimensions_of(origin, named, workspace, others),
        residency: Residency::new(
            fixed,
            config.pool_chunks(),
            config.viewer_count(),
            capped(config.derived),
            config.radius,
        ),
        edits: edits_of(config, fixed, draft),
        events: Events::new(fixed, capped(config.events)),
        old_records: Records::spare(fixed, record_bytes),
        committer: Committer::new(&draft.schedule, fixed, config.lists(), record_bytes),
        loader: LoaderState::default(),
        records: take(&mut draft.records),
        ids: take(&mut named.ids),
        ledger: draft.ledger,
        disk: draft.disk.take(),
        clock_ms: draft.clock_ms,
        next_regrowth: 0,
    }
}
