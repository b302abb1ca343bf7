//! What blocks, trees and creatures leave.

use super::growth::stage;
use super::memos::memo;
use super::scene::read_saved;
use super::traits::TraitTable;
use crate::blueprint::{Behaviour, DropDef, Rules, Shape, WHOLE};
use crate::edits::Memo;
use crate::event::Subject;
use crate::hash::Key;
use crate::item::{ItemId, ItemStack};
use crate::{
    Block, BlockId, BlockPos, ChunkView, ColumnPos, EditError, Feature, LocalColumn, Transaction,
};

/// The most kinds of item at once: those of a tree's trunk and of its crown.
const MOST_KINDS: usize = 2 * DropDef::MOST_ROWS;
/// A felled tree's leaves are rolled once for each column of a crown.
const CROWN_ROLLS: i32 = 21;
/// No trunk is higher.
pub(super) const TRUNK_BLOCKS: usize = 32;

/// Items that have yet to go somewhere.
#[derive(Default)]
pub(super) struct Gains(heapless::Vec<(ItemId, u16), MOST_KINDS>);

impl Gains {
    fn add(&mut self, item: ItemId, count: u16) {
        match self.0.iter_mut().find(|(known, _)| *known == item) {
            Some((_, sum)) => *sum = sum.saturating_add(count),
            None => _ = self.0.push((item, count)),
        }
    }

    /// Puts them into `slots` as far as they fit, and leaves the rest lying at `pos`.
    pub fn hand_over(
        &self,
        world: &mut Transaction<'_, '_>,
        slots: &mut [ItemStack],
        pos: BlockPos,
    ) -> Result<(), EditError> {
        for &(item, mut count) in &self.0 {
            while count > 0 {
                let mut bag = world.bag(slots);
                let mut stack = ItemStack::new(item, count.min(bag.limit(item).into()) as u8);
                count -= u16::from(stack.count());
                bag.fill_from(&mut stack);
                world.drop_items(pos, stack)?;
            }
        }
        Ok(())
    }
}

/// The drop tables, with the luck of one moment.
#[derive(Clone, Copy)]
pub(super) struct Luck<'a> {
    pub rules: Rules<'a>,
    pub key: Key,
}

impl Luck<'_> {
    /// Says whether there were any rows.
    fn roll(
        self,
        rows: impl Iterator<Item = DropDef>,
        pos: BlockPos,
        times: i32,
        gains: &mut Gains,
    ) -> bool {
        let mut key = self.key.layer(pos.y().into());
        let mut has_rows = false;
        for row in rows {
            has_rows = true;
            for _ in 0..times {
                key = key.next();
                let bits = key.hash2(pos.x(), pos.z());
                let spread = u32::from(row.max_count.saturating_sub(row.min_count)) + 1;
                if ((bits & 0xffff) * WHOLE as u32) >> 16 < row.chance.into() {
                    gains.add(
                        row.item,
                        u16::from(row.min_count) + (((bits >> 16) * spread) >> 16) as u16,
                    );
                }
            }
        }
        has_rows
    }

    /// Adds what so many of a block leave.
    pub fn block(
        self,
        world: &Transaction<'_, '_>,
        id: BlockId,
        pos: BlockPos,
        times: i32,
        gains: &mut Gains,
    ) {
        let plain = world.view().palette().catalog.unnamed_block(id).drop;
        if !self.roll(self.rules.table().with(0, id.index()), pos, times, gains) && times > 0 {
            plain.inspect(|&item| gains.add(item, times as u16));
        }
    }

    pub fn creature(self, kind: ItemId, pos: BlockPos, gains: &mut Gains) {
        self.roll(self.rules.table().with(1, kind.index()), pos, 1, gains);
    }
}

/// A generated tree that still stands, in part or as a whole.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    pub foot: u8,
    /// Its trunk as it was generated, and how much of that is left.
    pub blocks: u8,
    pub left: u8,
    trunk: BlockId,
    crown: BlockId,
}

impl Tree {
    pub fn at(view: &ChunkView<'_>, traits: TraitTable<'_>, column: ColumnPos) -> Option<Self> {
        let at: LocalColumn = column.local();
        let Some(Feature::Resource(row)) = view.chunk.column(at).feature() else { return None };
        let resource = view.palette.terrain().resources().unnamed().get(row.into())?;
        let [trunk, crown] =
            [resource.block, resource.crown].map(|id| view.palette.game_block(id.into()));
        let is_tree = resource.shape.is_wide() || resource.shape == Shape::SlimTree;
        if !is_tree
            || !traits.of(trunk).is(Behaviour::Trunk)
            || view.is_cleared(at)
            || view.kept_tile(at).is_some()
        {
            return None;
        }
        let (foot, [mut generated, mut own]) =
            (view.chunk.column(at).height(), [[Block::AIR; TRUNK_BLOCKS]; 2]);
        view.fill_unedited(at.at(foot), &mut generated);
        read_saved(view, column.at(foot), &mut own);
        let blocks = generated.iter().take_while(|block| block.id() == trunk.id()).count();
        let is_left = |&offset: &usize| own[offset] == generated[offset];
        let (blocks, left) = (blocks as u8, (0..blocks).filter(is_left).count() as u8);
        Some(Self { foot, blocks, left, trunk: trunk.id(), crown: crown.id() })
    }

    /// Takes it away with its crown.
    pub fn fell(
        self,
        world: &mut Transaction<'_, '_>,
        luck: Luck<'_>,
        column: ColumnPos,
    ) -> Result<Gains, EditError> {
        let (mut gains, foot) = (Gains::default(), column.at(self.foot));
        luck.block(world, self.trunk, foot, self.left.into(), &mut gains);
        luck.block(world, self.crown, column.at(0), CROWN_ROLLS, &mut gains);
        world.clear_feature(column).map(|()| gains)
    }
}

impl Transaction<'_, '_> {
    /// The block that lies at `pos` at this second, without any flow.
    pub(super) fn grown_block(
        &self,
        pos: BlockPos,
        rules: Rules<'_>,
        now: u32,
    ) -> Result<Block, EditError> {
        let (view, mut saved) = (self.editable(pos)?, [Block::AIR]);
        read_saved(&view, pos, &mut saved);
        let planted = memo(&view.edits, pos.local(), Memo::PLANTED);
        Ok(planted.map_or(saved[0], |planted| {
            saved[0].with_id(stage(rules, saved[0].id(), planted, now).block)
        }))
    }

    /// Takes a block away, and leaves what a chest held lying there. It gives what the block drops.
    pub(super) fn break_block(
        &mut self,
        pos: BlockPos,
        luck: Luck<'_>,
        now: u32,
    ) -> Result<Gains, EditError> {
        let (block, mut gains) = (self.grown_block(pos, luck.rules, now)?, Gains::default());
        luck.block(self, block.id(), pos, 1, &mut gains);
        if let Some(contents) = self.editable(pos)?.chest(pos.local()) {
            self.put_contents(pos, Subject::Chest, &[])?;
            contents.into_iter().try_for_each(|stack| self.drop_items(pos, stack))?;
        }
        self.remove_whole(pos).map(|()| gains)
    }
}
