//! The plain model: what the players have done, in ordinary maps, over generated terrain.
//!
//! It shares the generator with the world, and nothing of its streaming, edits, codec or store.

mod atlas;
mod compare;
mod land;
mod light;
mod untouched;

pub use atlas::Atlas;
pub use land::{DATA_IDS, Land, crown};

use crate::release::ITEMS;
use std::collections::BTreeMap;
use terrella::{BlockPos, CHEST_SLOTS, ChunkPos, DimensionId, blueprint::ItemId, item::ItemStack};

/// The record that holds the inventory.
pub const INVENTORY: u8 = 0;
pub const INVENTORY_SLOTS: usize = 9;
/// The record that the game sets as it likes.
pub const NOTE: u8 = 1;
/// The dimension on the far side of a portal.
pub const BEYOND: DimensionId = DimensionId(1);

pub type Bag = [ItemStack; INVENTORY_SLOTS];
pub type Chest = [ItemStack; CHEST_SLOTS];
/// A chunk of either dimension.
pub type Site = (DimensionId, ChunkPos);

/// All that a commit saves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// One for each dimension.
    pub lands: [Land; 2],
    pub inventory: Bag,
    /// The game's records other than the inventory.
    pub records: BTreeMap<u8, Vec<u8>>,
    pub records_version: u16,
    pub clock_ms: u64,
    /// Whether the medium was too full, when the world was opened, to be sure of taking a first clock.
    pub may_lack_clock: bool,
    /// How many of each item there ought to be, counted from the rules and not from any slots.
    pub owned: BTreeMap<ItemId, i64>,
}

impl Model {
    pub fn gain(&mut self, item: ItemId, count: i64) {
        *self.owned.entry(item).or_default() += count;
    }

    /// Counts the loot of a chest as existing from now on, if it is still as it was generated.
    pub fn open(&mut self, dimension: DimensionId, atlas: &Atlas, pos: BlockPos) {
        for stack in self.lands[dimension.index()].open(atlas, pos) {
            stack.item().inspect(|&item| self.gain(item, stack.count().into()));
        }
    }

    pub fn allows_clock(&self, clock_ms: u64) -> bool {
        clock_ms == self.clock_ms || clock_ms == 0 && self.may_lack_clock
    }

    pub fn equals_but_for_the_clock(&self, other: &Self) -> bool {
        let Self { clock_ms, may_lack_clock, .. } = *other;
        Self { clock_ms, may_lack_clock, ..self.clone() } == *other
    }

    pub fn assert_each_item_exists_once(&self) {
        let mut missing = self.owned.clone();
        let chests = self.lands.iter().flat_map(|land| land.chests.values());
        for stack in self.inventory.iter().chain(chests.flatten()) {
            if let Some(item) = stack.item() {
                *missing.entry(item).or_default() -= i64::from(stack.count());
            }
        }
        for (item, count) in missing {
            assert_eq!(count, 0, "that many of {} are missing", ITEMS[item.index()].name);
        }
    }
}
