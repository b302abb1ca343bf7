//! A save's own ids. They are the rows of its first blueprint, and then the names that it lists.
//! A name is listed when it is first used, and never taken off, so saved edits need no rewriting.

use super::list::{self, ALL_NAMES, GAP_BYTES, Listed, MORE_NAMES, name_bytes};
use super::{Catalog, Kind};
use crate::Block;
use crate::blueprint::{Blueprint, ItemId};
use crate::built::HAS_UPDATES;
use crate::memory::{Memory, Shortage};
use bytemuck::{Pod, Zeroable};

/// A block with its state bits and the save's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavedBlock(pub u16);

/// The save's id of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavedItem(pub u16);

/// The save has given out every id.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooManyNames;

/// What has to outlive a list of names, so that its ids never come to mean something else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Floor {
    /// For blocks and for items, the ids below this may be in use.
    pub first_free: [u16; 2],
    /// Whether the save's item ids have nothing to do with the rows of its blueprint.
    pub lists_all_items: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pair {
    saved: u16,
    game: u16,
}

/// How far an [`IdMap`] has grown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct IdMark {
    pairs: u16,
    /// The id after the list's last entry.
    end: u16,
    added_bytes: u32,
}

/// The save's ids for one [`Kind`].
#[derive(Default)]
pub(crate) struct IdMap<'a> {
    /// The game's id for each row of the saved table, or nothing where they are all the same.
    rows: &'a [u16],
    /// The listed names by ascending saved id, with room for every name that may follow.
    pairs: &'a mut [Pair],
    /// The list as it was opened.
    list: &'a [u8],
    /// What has been appended to the list since.
    added: &'a mut [u8],
    pub mark: IdMark,
    row_count: u16,
    floor: u16,
    /// What the unknown id is saved as: the lowest id that has lost its name, so that it is never
    /// longer than the one that it was read from.
    nameless: u16,
}

impl<'a> IdMap<'a> {
    /// `list` is well formed, or empty.
    #[inline(never)]
    pub fn open(
        kind: Kind,
        catalog: &Catalog<'a>,
        terrain: &Blueprint<'_>,
        list: &'a [u8],
        floor: Floor,
        memory: &mut Memory<'a>,
    ) -> Result<Self, Shortage> {
        let lists_all = kind == Kind::Item && floor.lists_all_items;
        let layout =
            list.first().copied().unwrap_or(if lists_all { ALL_NAMES } else { MORE_NAMES });
        let row_count = list::table_rows(layout, kind, terrain);
        let rows = if row_count == 0 { &[] } else { catalog.map_rows(kind, terrain, memory)? };
        let floor = floor.first_free[kind as usize].min(kind.unknown());
        let mut map = Self { rows, list, row_count, floor, ..Self::default() };

        let unlisted = |map: &Self| {
            let ids = (0..catalog.count(kind)).filter(|&id| map.find(id as u16).is_none());
            ids.fold((0, 0), |(count, bytes), id| {
                (count + 1, bytes + catalog.name(kind, id).map_or(0, name_bytes))
            })
        };
        map.pairs = memory.take(list::names(list).count() + unlisted(&map).0)?;
        map.read_list(kind, catalog);
        if let (1.., bytes) = unlisted(&map) {
            map.added = memory.take(1 + GAP_BYTES + bytes)?;
            map.added[0] = layout;
        }
        Ok(map)
    }

    /// Makes a new map that of a save whose ids are the rows of the game's own blueprint.
    pub fn keep_rows(&mut self, kind: Kind, game: &Blueprint<'_>, floor: Floor) {
        self.row_count = kind.rows(game) as u16;
        self.floor = floor.first_free[kind as usize].min(kind.unknown());
        self.mark.end = self.row_count;
        self.nameless = if self.row_count < self.floor { self.row_count } else { kind.unknown() };
    }

    fn read_list(&mut self, kind: Kind, catalog: &Catalog<'_>) {
        let (mut saved, unknown) = (self.row_count, kind.unknown());
        self.nameless = unknown;
        for listed in list::entries(self.list) {
            match listed {
                Listed::Name(name) if saved < unknown => {
                    let game = catalog.id(kind, name).unwrap_or(unknown);
                    self.pairs[usize::from(self.mark.pairs)] = Pair { saved, game };
                    self.mark.pairs += 1;
                    saved += 1;
                }
                Listed::Gap(ids @ 1..) => {
                    self.nameless = self.nameless.min(saved);
                    saved = saved.saturating_add(ids).min(unknown);
                }
                _ => {}
            }
        }
        self.mark.end = saved;
        if saved < self.floor {
            self.nameless = self.nameless.min(saved);
        }
    }

    /// The game's id for each row of the saved table, or nothing where they are all the same.
    pub fn rows(&self) -> &'a [u16] {
        if HAS_UPDATES { self.rows } else { &[] }
    }

    fn listed(&self) -> &[Pair] {
        if HAS_UPDATES { &self.pairs[..self.mark.pairs.into()] } else { &[] }
    }

    /// The game's id for one of the save's, unless that has no name.
    #[inline(never)]
    pub fn to_game(&self, saved: u16) -> Option<u16> {
        if saved < self.row_count {
            return Some(self.rows().get(usize::from(saved)).copied().unwrap_or(saved));
        }
        let index = self.listed().partition_point(|pair| pair.saved < saved);
        self.listed().get(index).filter(|pair| pair.saved == saved).map(|pair| pair.game)
    }

    /// The lowest of the save's ids for one of the game's.
    #[inline(never)]
    fn find(&self, game: u16) -> Option<u16> {
        if self.rows().is_empty() && game < self.row_count {
            return Some(game);
        }
        let row = self.rows().iter().position(|&id| id == game).map(|row| row as u16);
        row.or_else(|| self.listed().iter().find(|pair| pair.game == game).map(|pair| pair.saved))
    }

    fn to_saved(&self, kind: Kind, game: u16) -> u16 {
        let saved = if game == kind.unknown() { Some(self.nameless) } else { self.find(game) };
        debug_assert!(saved.is_some(), "a name is listed before its id is saved");
        saved.unwrap_or(self.nameless)
    }

    /// An id above all that the save may use.
    pub fn end(&self) -> u16 {
        self.mark.end.max(self.floor)
    }

    /// Gives one of the catalog's ids an id in the save, unless it has one.
    pub fn keep(
        &mut self,
        kind: Kind,
        game: u16,
        catalog: &Catalog<'_>,
    ) -> Result<(), TooManyNames> {
        if !HAS_UPDATES || game == kind.unknown() || self.find(game).is_some() {
            return Ok(());
        }
        let (saved, name) = (self.end(), catalog.name(kind, game.into()));
        let name = name.filter(|_| saved < kind.unknown()).ok_or(TooManyNames)?;
        let gap = (saved > self.mark.end).then(|| Listed::Gap(saved - self.mark.end));
        let mut len = (self.mark.added_bytes as usize).max(self.list.is_empty().into());
        for listed in gap.into_iter().chain([Listed::Name(name)]) {
            let written = listed.put(&mut self.added[len..]);
            debug_assert!(written.is_some(), "there is room for every name of the catalog");
            len += written.ok_or(TooManyNames)?;
        }
        self.pairs[usize::from(self.mark.pairs)] = Pair { saved, game };
        self.mark = IdMark { pairs: self.mark.pairs + 1, end: saved + 1, added_bytes: len as u32 };
        Ok(())
    }

    /// The list's record as it was at `mark`, in two pieces.
    pub fn record(&self, mark: IdMark) -> [&[u8]; 2] {
        [self.list, &self.added[..mark.added_bytes as usize]]
    }

    pub fn record_bytes(&self, mark: IdMark) -> usize {
        self.list.len() + mark.added_bytes as usize
    }
}

/// Translates between the game's ids and the save's.
#[derive(Default)]
pub(crate) struct SavedIds<'a> {
    pub maps: [IdMap<'a>; 2],
    pub lists_all_items: bool,
}

impl SavedIds<'_> {
    /// Leaves every id as it is, for reading a record without its world.
    pub fn unchanged() -> Self {
        let map = |kind: Kind| IdMap {
            row_count: kind.unknown(),
            nameless: kind.unknown(),
            ..IdMap::default()
        };
        Self { maps: Kind::BOTH.map(map), lists_all_items: false }
    }

    pub fn marks(&self) -> [IdMark; 2] {
        [self.maps[0].mark, self.maps[1].mark]
    }

    pub fn floor(&self) -> Floor {
        let first_free = [self.maps[0].floor, self.maps[1].floor];
        Floor { first_free, lists_all_items: self.lists_all_items }
    }

    pub fn block(&self, block: Block) -> SavedBlock {
        let id = self.maps[Kind::Block as usize].to_saved(Kind::Block, block.id().index() as u16);
        SavedBlock(block.with_id(Block::from_bits(id).id()).bits())
    }

    pub fn game_block(&self, SavedBlock(bits): SavedBlock) -> Block {
        let block = Block::from_bits(bits);
        let id = self.maps[Kind::Block as usize].to_game(block.id().index() as u16);
        block.with_id(Block::from_bits(id.unwrap_or(Kind::Block.unknown())).id())
    }

    pub fn item(&self, item: ItemId) -> SavedItem {
        SavedItem(self.maps[Kind::Item as usize].to_saved(Kind::Item, item.0))
    }

    /// Whether the save has ever given out this id.
    pub fn names_item(&self, SavedItem(id): SavedItem) -> bool {
        id < self.maps[Kind::Item as usize].end()
    }

    pub fn game_item(&self, SavedItem(id): SavedItem) -> ItemId {
        ItemId(self.maps[Kind::Item as usize].to_game(id).unwrap_or(Kind::Item.unknown()))
    }
}
