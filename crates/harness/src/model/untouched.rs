//! The chests and signs that were generated, until a player first changes them.

use super::{Atlas, Chest, Land};
use std::ops::RangeInclusive;
use terrella::item::ItemStack;
use terrella::{BlockPos, ColumnPos, EditError};

/// What a chest or sign is generated with.
#[derive(Clone, Debug)]
pub enum Contents {
    Loot(Chest),
    Text(String),
}

impl Land {
    /// What a block still holds from its generation.
    fn untouched(&self, atlas: &Atlas, pos: BlockPos) -> Option<Contents> {
        let contents = atlas.contents(pos.chunk()).get(&pos).cloned()?;
        let generated = atlas.page(pos.chunk(), &Default::default()).column(pos.local().column)
            [usize::from(pos.y())];
        let is_there = self.generated(atlas, pos) == generated
            && self.block(atlas, pos).id() == generated.id();
        Some(contents).filter(|_| is_there && !self.opened.contains(&pos))
    }

    /// What a chest holds, unless it is empty.
    pub fn chest(&self, atlas: &Atlas, pos: BlockPos) -> Option<Chest> {
        match self.untouched(atlas, pos) {
            Some(Contents::Loot(loot)) => Some(loot),
            _ => self.chests.get(&pos).copied(),
        }
    }

    pub fn sign(&self, atlas: &Atlas, pos: BlockPos) -> String {
        match self.untouched(atlas, pos) {
            Some(Contents::Text(text)) => text,
            _ => self.signs.get(&pos).cloned().unwrap_or_default(),
        }
    }

    /// Takes from a block what it was generated with, for good. Gives the stacks that come to exist.
    pub fn open(&mut self, atlas: &Atlas, pos: BlockPos) -> Vec<ItemStack> {
        let contents = self.untouched(atlas, pos).inspect(|_| _ = self.opened.insert(pos));
        if let Some(Contents::Loot(loot)) = contents { loot.into() } else { Vec::new() }
    }

    /// The blocks of a column that were generated as chests or signs.
    pub fn fittings(atlas: &Atlas, column: ColumnPos, ys: RangeInclusive<u8>) -> Vec<BlockPos> {
        let all = atlas.contents(column.chunk());
        all.range(column.at(*ys.start())..=column.at(*ys.end())).map(|(&pos, _)| pos).collect()
    }

    /// Readies a column for its structure to be cleared.
    pub fn empty_fittings(&mut self, atlas: &Atlas, column: ColumnPos) -> Result<(), EditError> {
        let surface = atlas.chunk(column.chunk()).column(column.local()).surface();
        for pos in Self::fittings(atlas, column, surface..=u8::MAX) {
            if self.blocks.contains_key(&pos) {
                continue;
            } else if self.chest(atlas, pos).is_some() {
                return Err(EditError::ChestNotEmpty);
            }
            self.open(atlas, pos);
            self.signs.remove(&pos);
        }
        Ok(())
    }
}
