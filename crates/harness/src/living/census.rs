//! Counting everything in a save, from its records alone.

use super::meadow::{block, item};
use super::oracle::{MEMOS, parts};
use crate::media::FaultyMedium;
use crate::records::Driver;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use terrella::item::{ItemId, ItemStack};
use terrella::store::index_words;
use terrella::{Block, BlockId, Edit, WorldHeight, codec::decode_chunk};

/// What is counted together: its name, its items, its blocks, and how many each survivor starts with.
const KINDS: [(&str, &[&str], &[&str], u8); 11] = [
    ("gems", &["gem"], &[], 60),
    ("torches", &["torch"], &["torch"], 30),
    ("wool", &["wool"], &["wool"], 30),
    ("seeds", &["seeds"], &["wheat_sprout"], 30),
    ("gold", &["raw_gold", "gold"], &[], 60),
    ("buckets of water", &["water_bucket", "lava_bucket", "bucket"], &[], 1),
    ("chests", &["chest"], &["chest"], 3),
    ("furnaces", &["furnace"], &["furnace"], 3),
    ("deer", &["deer"], &[], 6),
    ("sheep that have left their places", &["sheep", "bread"], &[], 0),
    ("coins", &["coin"], &[], 40),
];
const SHEEP: usize = 9;
const COINS: usize = 10;
/// Each survivor also has one bucket of lava and two more of water.
const BUCKETS: (usize, i64) = (5, 4);

const RUNS: u8 = 3;
const CONTENTS: u8 = 4;

static IDS: LazyLock<Vec<(Vec<ItemId>, Vec<BlockId>)>> = LazyLock::new(|| {
    let ids = |&(_, items, blocks, _): &(_, &[&str], &[&str], _)| {
        (
            items.iter().map(|name| item(name)).collect(),
            blocks.iter().map(|name| block(name)).collect(),
        )
    };
    KINDS.iter().map(ids).collect()
});

/// What a survivor starts with.
pub(super) fn endowment() -> impl Iterator<Item = ItemStack> {
    let more = ["water_bucket", "water_bucket", "lava_bucket", "iron_pickaxe"]
        .map(|name| ItemStack::new(item(name), 1));
    KINDS.iter().zip(&*IDS).map(|(kind, (items, _))| ItemStack::new(items[0], kind.3)).chain(more)
}

#[derive(Default)]
pub(super) struct Census {
    counts: [i64; KINDS.len()],
    smelted: i64,
    vacancies: i64,
    pub timers: u32,
    tags: BTreeSet<u32>,
}

impl Census {
    pub fn of_save(medium: &FaultyMedium) -> Self {
        let (index, mut census) = (&mut [0; index_words(64)], Self::default());
        let mut driver = Driver::new(medium, index, u32::MAX);
        driver.mount().expect("the save has opened");
        for (key, bytes) in driver.contents().expect("the save has opened") {
            if key.kind() & 1 != 0 {
                decode_chunk(&bytes, WorldHeight::H64, &mut |edit| census.add_edit(edit))
                    .expect("the chunk is sound");
            }
        }
        census
    }

    fn add(&mut self, id: ItemId, count: u8) {
        static GOLD: LazyLock<ItemId> = LazyLock::new(|| item("gold"));
        IDS.iter()
            .position(|(items, _)| items.contains(&id))
            .inspect(|&kind| self.counts[kind] += i64::from(count));
        self.smelted += if id == *GOLD { count.into() } else { 0 };
    }

    pub fn add_stacks(&mut self, stacks: &[ItemStack]) {
        stacks.iter().for_each(|stack| _ = stack.item().inspect(|&id| self.add(id, stack.count())));
    }

    fn add_edit(&mut self, edit: Edit) {
        let ([section, _, y, part], value) = parts(edit);
        let id = ItemId((value >> 8) as u16);
        match (section, part) {
            (RUNS, last) => {
                let id = Block::from_bits(value as u16).id();
                IDS.iter()
                    .position(|(_, blocks)| blocks.contains(&id))
                    .inspect(|&kind| self.counts[kind] += i64::from(last - y) + 1);
            }
            (CONTENTS, _) => self.add(id, value as u8),
            (MEMOS, 16..32) => self.timers += 1,
            (MEMOS, 32) => self.vacancies += 1,
            (MEMOS, 64..) if part % 4 == 0 => self.add(id, value as u8),
            (MEMOS, 64..) if part % 4 == 1 => self.add(id, 1),
            (MEMOS, 64..) if part % 4 == 2 => {
                assert!(self.tags.insert(value), "creature {value} exists twice")
            }
            _ => {}
        }
    }

    /// Panics unless all that so many survivors began with exists exactly once.
    pub fn assert_whole(&self, survivors: i64) {
        for (index, (&(name, .., each), &found)) in KINDS.iter().zip(&self.counts).enumerate() {
            let given = survivors * if index == BUCKETS.0 { BUCKETS.1 } else { each.into() };
            match index {
                SHEEP => assert_eq!(found, self.vacancies, "the {name}"),
                // A furnace that is broken loses its embers.
                COINS => assert!(
                    found <= given && self.smelted <= 8 * (given - found),
                    "{found} coins are left"
                ),
                _ => assert_eq!(found, given, "the {name}"),
            }
        }
    }
}
