//! Liquids as a plain flood over ordinary maps, and what else must hold once a world has settled.

use super::meadow::block;
use std::collections::{BTreeMap, VecDeque};
use terrella::{Block, BlockPos, ChunkPos, Edit, Face, LocalColumn, World};

/// An edit's section, its column, y and part, and its value.
pub(super) fn parts(edit: Edit) -> ([u8; 4], u32) {
    let [key, value] = edit.words();
    (key.to_be_bytes(), value)
}

/// The last section that is saved. Derived runs follow it.
pub(super) const MEMOS: u8 = 6;

/// The blocks of 3 × 3 chunks: as generated, as saved, and as shown.
struct Blocks {
    height: usize,
    chunks: BTreeMap<ChunkPos, [Vec<Block>; 3]>,
}

impl Blocks {
    fn around(world: &World, centre: ChunkPos) -> Self {
        let near = centre.around();
        let read = |pos| {
            let view = world.chunk(pos).expect("the neighbours are resident");
            let all = Vec::from_iter(view.edits());
            let saved = all.partition_point(|&edit| parts(edit).0[0] <= MEMOS);
            [&all[..0], &all[..saved], &all].map(|edits| {
                let mut blocks = vec![Block::AIR; world.height().chunk_blocks()];
                world.palette().view(view.generated(), edits).fill(&mut blocks);
                blocks
            })
        };
        Self { height: world.height().blocks(), chunks: near.map(|pos| (pos, read(pos))).collect() }
    }

    fn at(&self, pos: BlockPos) -> Option<[Block; 3]> {
        let index = pos.local().column.index() * self.height + usize::from(pos.y());
        let all = self.chunks.get(&pos.chunk()).filter(|_| usize::from(pos.y()) < self.height)?;
        Some(all.each_ref().map(|blocks| blocks[index]))
    }

    fn saved(&self, pos: BlockPos) -> Option<Block> {
        self.at(pos).map(|[_, saved, _]| saved)
    }

    fn places(&self, chunk: ChunkPos) -> impl Iterator<Item = BlockPos> {
        let columns = LocalColumn::all().flat_map(move |at| chunk.column(at));
        columns.flat_map(|column| (0..self.height).map(move |y| column.at(y as u8)))
    }

    fn changed(&self) -> impl Iterator<Item = BlockPos> {
        self.chunks.iter().flat_map(move |(chunk, [generated, saved, _])| {
            let columns = generated.chunks(self.height).zip(saved.chunks(self.height));
            let edited = LocalColumn::all().zip(columns).filter(|(_, (old, new))| old != new);
            edited.flat_map(move |(at, (old, new))| {
                let ys = (0..self.height).filter(move |&y| old[y] != new[y]);
                ys.flat_map(move |y| chunk.column(at).map(|column| column.at(y as u8)))
            })
        })
    }

    /// The level of one liquid in each block that it flows through.
    fn flood(&self, world: &World, liquid: Block, reach: u8) -> BTreeMap<BlockPos, u8> {
        let mut open = VecDeque::new();
        for changed in self.changed() {
            for side in Face::ALL {
                let Some(other) = step(changed, side) else { continue };
                let pairs = [(changed, other, side), (other, changed, side.opposite())];
                let flows = |&(source, _, way): &(_, _, Face)| {
                    way != Face::Up && self.saved(source) == Some(liquid)
                };
                open.extend(pairs.into_iter().filter(flows).map(|(_, into, _)| (into, reach)));
            }
        }
        let mut levels = BTreeMap::new();
        while let Some((pos, level)) = open.pop_front() {
            if level == 0 || self.saved(pos) != Some(Block::AIR) || levels.get(&pos) >= Some(&level)
            {
                continue;
            }
            levels.insert(pos, level);
            match step(pos, Face::Down).and_then(|below| Some((below, self.saved(below)?))) {
                Some((below, Block::AIR)) => open.push_front((below, level)),
                Some((_, floor)) if world.block_def(floor.id()).liquid => {}
                _ => open.extend(
                    Face::HORIZONTAL
                        .into_iter()
                        .filter_map(|side| Some((step(pos, side)?, level - 1))),
                ),
            }
        }
        levels
    }
}

fn step(pos: BlockPos, side: Face) -> Option<BlockPos> {
    let [dx, dy, dz] = side.normal();
    pos.offset(dx, dy, dz).ok()
}

/// Panics unless a chunk shows exactly the liquids that flow from the saved blocks, no lava touches water, and
/// no wool or torch hangs in the air. The stone around it has to be saved. It gives how many blocks flow.
pub fn assert_settled(world: &World, chunk: ChunkPos) -> usize {
    let blocks = Blocks::around(world, chunk);
    let [water, lava] = ["water", "lava"].map(|name| Block::new(block(name)));
    let floods =
        [(water, 7), (lava, 3)].map(|(liquid, reach)| (liquid, blocks.flood(world, liquid, reach)));
    let (wool_falls, torch) = (world.blueprint() == super::meadow::ledgered(), block("torch"));
    let (wool, mut flowing) = (block("wool"), 0);
    for pos in blocks.places(chunk) {
        let [_, saved, shown] = blocks.at(pos).expect("it lies in the chunk");
        let flow =
            floods.iter().find_map(|(liquid, levels)| Some(liquid.with_flow(*levels.get(&pos)?)));
        if saved == Block::AIR {
            assert_eq!(shown, flow.unwrap_or(Block::AIR), "the flow at {pos}");
            flowing += usize::from(flow.is_some());
        }
        let shown_at = |side| Some(blocks.at(step(pos, side)?)?[2].id());
        if shown.id() == lava.id() {
            assert!(
                Face::ALL.into_iter().all(|side| shown_at(side) != Some(water.id())),
                "lava touches water at {pos}"
            );
        } else if saved.id() == wool && wool_falls || saved.id() == torch {
            let side = if saved.id() == torch && saved.facing() != Face::Up {
                saved.facing().opposite()
            } else {
                Face::Down
            };
            let support = step(pos, side).and_then(|support| blocks.saved(support));
            let is_gone =
                support.is_some_and(|it| it == Block::AIR || world.block_def(it.id()).liquid);
            assert!(!is_gone, "{} hangs in the air at {pos}", world.block_def(saved.id()).name);
        }
    }
    flowing
}
