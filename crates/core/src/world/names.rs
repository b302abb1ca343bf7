//! Matches the ids in a save with the game's, by name.
//!
//! A save numbers its blocks as its own blueprint does, and lists after them the names that later
//! versions of the game brought; items likewise. Names are only ever added, so saved edits never
//! need rewriting.

use super::OpenError;
use super::disk::Part;
use crate::BlockId;
use crate::blueprint::Blueprint;
use crate::codec::records::{ALL_NAMES, name_bytes, names, put_name};
use crate::memory::Memory;

/// The id of whatever the save has no name for.
const NAMELESS: u16 = BlockId::COUNT as u16 - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    Blocks,
    Items,
}

impl Table {
    pub const fn part(self) -> Part {
        match self {
            Self::Blocks => Part::BlockNames,
            Self::Items => Part::ItemNames,
        }
    }

    pub fn rows(self, blueprint: &Blueprint<'_>) -> usize {
        match self {
            Self::Blocks => blueprint.blocks().len(),
            Self::Items => blueprint.items().len(),
        }
    }

    #[inline(never)]
    pub fn name<'a>(self, blueprint: &Blueprint<'a>, row: usize) -> Option<&'a str> {
        match self {
            Self::Blocks => blueprint.blocks().get(row).map(|block| block.name),
            Self::Items => blueprint.items().get(row).map(|item| item.name),
        }
    }

    #[inline(never)]
    pub fn row(self, blueprint: &Blueprint<'_>, name: &str) -> Option<usize> {
        (0..self.rows(blueprint)).find(|&row| self.name(blueprint, row) == Some(name))
    }
}

/// The ids of one table.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Names<'a> {
    /// The saved list, and after it the game's names that the save has not needed yet.
    pub list: &'a [u8],
    /// The game's id for each of the save's, or nothing where they are all the same. Names that the
    /// game lacks get ids after its own.
    to_game: &'a [u16],
    /// The id of the list's first name.
    first_listed: u16,
}

/// The blueprints whose tables are matched.
pub(super) struct Match<'m> {
    pub table: Table,
    pub terrain: &'m Blueprint<'m>,
    pub current: &'m Blueprint<'m>,
}

impl Match<'_> {
    fn first_listed(&self, list: &[u8]) -> usize {
        if list.first() == Some(&ALL_NAMES) { 0 } else { self.table.rows(self.terrain) }
    }

    /// Adds a name to the list at the front of `memory`, unless the save has an id for it.
    pub fn add(
        &self,
        memory: &mut Memory<'_>,
        len: &mut usize,
        name: &str,
    ) -> Result<(), OpenError> {
        let (list, rest) = memory.peek().split_at_mut(*len);
        let in_table = self.first_listed(list) > 0 && self.table.row(self.terrain, name).is_some();
        if in_table || names(list).any(|listed| listed == name) {
            return Ok(());
        }
        if !put_name(name, rest) {
            return Err(memory.lacks(name_bytes(name)).into());
        }
        *len += name_bytes(name);
        Ok(())
    }

    /// Completes the list of `len` bytes at the front of `memory`, and takes it.
    pub fn finish<'a>(
        &self,
        memory: &mut Memory<'a>,
        mut len: usize,
    ) -> Result<Names<'a>, OpenError> {
        let game_rows = self.table.rows(self.current);
        if len <= 1 && self.terrain.definition() == self.current.definition() {
            return Ok(Names { list: &[], to_game: &[], first_listed: game_rows as u16 });
        }
        for row in 0..game_rows {
            self.add(memory, &mut len, self.table.name(self.current, row).unwrap_or(""))?;
        }
        let list = &*memory.take::<u8>(len)?;
        let first_listed = self.first_listed(list);
        let to_game = memory.take((first_listed + names(list).count()).min(NAMELESS.into()))?;
        let (mut listed, mut next_unknown) = (names(list), game_rows);
        for (saved, id) in to_game.iter_mut().enumerate() {
            let name = match saved < first_listed {
                true => self.table.name(self.terrain, saved),
                false => listed.next(),
            };
            let row = self.table.row(self.current, name.unwrap_or("")).unwrap_or_else(|| {
                next_unknown += 1;
                next_unknown - 1
            });
            *id = row.min(NAMELESS.into()) as u16;
        }
        Ok(Names { list, to_game, first_listed: first_listed as u16 })
    }
}

impl<'a> Names<'a> {
    /// Whether the game's ids are the save's.
    pub fn is_plain(&self) -> bool {
        self.to_game.is_empty()
    }

    pub fn count(&self) -> u16 {
        if self.is_plain() { self.first_listed } else { self.to_game.len() as u16 }
    }

    #[inline]
    pub fn game_id(&self, saved: u16) -> u16 {
        let unmapped = if self.is_plain() { saved } else { NAMELESS };
        self.to_game.get(usize::from(saved)).copied().unwrap_or(unmapped)
    }

    pub fn saved_id(&self, game: u16) -> Option<u16> {
        if self.is_plain() {
            return (game < self.first_listed).then_some(game);
        }
        self.to_game.iter().position(|&id| id == game).map(|saved| saved as u16)
    }

    pub fn name(&self, table: Table, terrain: &Blueprint<'a>, saved: u16) -> Option<&'a str> {
        match saved.checked_sub(self.first_listed) {
            Some(place) => names(self.list).nth(place.into()),
            None => table.name(terrain, saved.into()),
        }
    }

    /// How much of the list a save must hold to use this id.
    pub fn bytes_for(&self, saved: u16) -> usize {
        saved.checked_sub(self.first_listed).map_or(0, |place| {
            1 + names(self.list).take(usize::from(place) + 1).map(name_bytes).sum::<usize>()
        })
    }
}
