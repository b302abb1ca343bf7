//! What a shared world has to hold, from the players' intents and the host's answers alone.

use std::collections::{BTreeMap, BTreeSet};
use terrella::blueprint::Blueprint;
use terrella::item::{ItemId, ItemStack};
use terrella::life::{Body, Life, Locker, Survivor};
use terrella::{Block, BlockPos, World};

/// The yard is a strip in the air, across the borders of chunks and longer than a client sees.
pub(super) const YARD_LENGTH: i32 = 80;
pub(super) const YARD_Y: i32 = 58;
/// The items that the players begin with. Each places a block that drops it again.
pub(super) const GOODS: [(&str, u8); 4] = [("planks", 40), ("dirt", 40), ("chest", 3), ("sign", 4)];

/// One of the blocks at which all players build.
pub(super) fn common_block(x: i32, number: u32) -> BlockPos {
    BlockPos::new(
        x.clamp(0, YARD_LENGTH - 1) & !1,
        YARD_Y + (number & 1) as i32,
        15 + (number >> 1 & 1) as i32,
    )
    .unwrap()
}

/// One of those that only one player builds at. Up to 16 players have any.
pub(super) fn own_block(x: i32, player: usize) -> Option<BlockPos> {
    let x = x.clamp(0, YARD_LENGTH - 1) | 1;
    (player < 16)
        .then(|| BlockPos::new(x, YARD_Y + player as i32 / 4, 14 + player as i32 % 4).unwrap())
}

#[derive(Default)]
pub(super) struct Model {
    /// What each block of a player's own may be now. There are several after a lost answer or a power cut.
    possible: BTreeMap<BlockPos, BTreeSet<Block>>,
    /// All that each has been since the save was last known to hold it.
    past: BTreeMap<BlockPos, BTreeSet<Block>>,
    pub lockers: Vec<Locker>,
}

impl Model {
    /// Notes an intent that was sent, and that may yet be carried out.
    pub fn intend(&mut self, pos: BlockPos, block: Block) {
        self.past.entry(pos).or_insert([Block::AIR].into()).insert(block);
    }

    /// Notes that an intent was carried out, or that nobody will learn whether it was.
    pub fn settle(&mut self, pos: BlockPos, block: Block, is_certain: bool) {
        let possible = self.possible.entry(pos).or_insert([Block::AIR].into());
        possible.retain(|_| !is_certain);
        possible.insert(block);
    }

    /// Notes that the world has gone back to some commit.
    pub fn fall_back(&mut self) {
        self.possible = self.past.clone();
    }

    /// Holds a world to the model. It has the whole yard, and all its entities in the pool.
    pub fn check(&self, world: &mut World<'_>, life: &Life<'_>) {
        for pos in self.past.keys() {
            let block = world.block(*pos).unwrap();
            let possible = self.possible.get(pos).cloned().unwrap_or([Block::AIR].into());
            assert!(
                possible.contains(&block),
                "{pos:?} is {block:?}, and ought to be one of {possible:?}"
            );
        }
        let blueprint = world.blueprint();
        let mut counts = BTreeMap::from(GOODS.map(|(name, _)| (goods(&blueprint, name), 0)));
        let mut add = |stack: ItemStack| {
            stack
                .item()
                .and_then(|item| counts.get_mut(&item))
                .into_iter()
                .for_each(|count| *count += usize::from(stack.count()));
        };
        for &locker in &self.lockers {
            Survivor::load(world, locker, 0)
                .unwrap()
                .expect("a player is saved")
                .slots()
                .iter()
                .copied()
                .for_each(&mut add);
        }
        let places = (0..YARD_LENGTH).flat_map(|x| {
            (0..16).map(move |at| BlockPos::new(x, YARD_Y + at / 4, 14 + at % 4).unwrap())
        });
        for pos in places {
            let drop = world.block_def(world.block(pos).unwrap().id()).drop;
            drop.map(|item| ItemStack::new(item, 1))
                .into_iter()
                .chain(world.chest(pos).into_iter().flatten())
                .for_each(&mut add);
        }
        for entity in life.entities(world) {
            if let Body::Item(stack) = entity.body {
                add(stack);
            }
        }
        let expected = GOODS
            .map(|(name, each)| (goods(&blueprint, name), usize::from(each) * self.lockers.len()));
        assert_eq!(counts, BTreeMap::from(expected), "items were lost or doubled");
    }
}

pub(super) fn goods(blueprint: &Blueprint<'_>, name: &str) -> ItemId {
    blueprint.item_id(name).expect("every preset has the goods")
}
