//! What makes a place fit to start on: room to stand, and a way on foot to plenty of land.

use crate::blueprint::{Blueprint, Shape};
use crate::chunk::{Chunk, FEATURE_REACH};
use crate::terrain::{Blocks, cost, step_budget::StepBudget};
use crate::{ChunkPos, Column, ColumnPos, Feature, LocalColumn};

/// A spawn has a way on foot to at least so many columns.
pub(super) const ROOM_COLUMNS: u16 = 1_000;

/// A bit for each column of a chunk, row by row.
type ColumnSet = [u16; 16];

/// The steps to the chunks beside one, by side: west, east, north and south.
const SIDES: [[i8; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// Whether a bare column has even ground around it, headroom, and no crown above.
#[inline(never)]
pub(super) fn is_open(blocks: &Blocks, chunk: &Chunk, at: LocalColumn) -> bool {
    let (x, z, height) = (i32::from(at.x()), i32::from(at.z()), chunk.column(at).height());
    let around = |at: i32| (at - FEATURE_REACH).max(0)..(at + FEATURE_REACH + 1).min(16);
    let column = |x, z| chunk.column(LocalColumn::wrapping(x, z));
    let mut has_way_out = false;
    for &[dx, dz] in &SIDES {
        let (x, z) = (x + i32::from(dx), z + i32::from(dz));
        if (x | z) & !15 == 0 {
            if column(x, z).height().abs_diff(height) > 1 {
                return false;
            }
            has_way_out |= column(x, z).feature().is_none();
        }
    }
    has_way_out
        && usize::from(height) + 2 <= blocks.height().blocks()
        && around(z).all(|z| around(x).all(|x| blocks.reach(column(x, z)) == 0))
        && chunk.trees().all(|tree| {
            (tree.root().x() - x).abs().max((tree.root().z() - z).abs()) > FEATURE_REACH
        })
}

/// The first y at which a walker stands on a column.
fn footing(column: Column) -> u8 {
    column.surface().saturating_add(!column.is_land() as u8)
}

fn is_walkable(blueprint: &Blueprint, column: Column) -> bool {
    match column.feature() {
        Some(Feature::Bridge) => true,
        _ if !column.is_land() => false,
        Some(Feature::House | Feature::Landmark | Feature::Structure) => false,
        Some(Feature::Resource(row)) => {
            let resource = blueprint.resources().unnamed().get(row.into());
            let is_solid =
                |block| blueprint.blocks().unnamed().get(block).is_some_and(|it| it.solid);
            resource.is_some_and(|resource| match resource.shape {
                Shape::Spawn => true,
                Shape::Object => !is_solid(resource.block.index()),
                _ => false,
            })
        }
        _ => true,
    }
}

/// The column so far along a side of a chunk.
fn on_side(side: usize, along: i32) -> LocalColumn {
    let edge = if side & 1 == 0 { 0 } else { 15 };
    if side < 2 { LocalColumn::wrapping(edge, along) } else { LocalColumn::wrapping(along, edge) }
}

/// A way into a chunk from the one beside it.
#[derive(Clone, Copy, Debug)]
struct Entrance {
    /// The chunk, counted from the first.
    chunk: [i8; 2],
    /// Its side that the walker comes to, and a bit for each column along that where the
    /// step may be taken.
    side: u8,
    columns: u16,
    /// The height that the walker comes from.
    footing: u8,
}

/// Counts the columns that a walker can reach by steps of one block, with only one chunk at hand.
///
/// Each chunk is entered once, so the count may fall short of the truth but never exceeds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    pub start: ColumnPos,
    pub columns: u16,
    /// A bit for each chunk that has been counted, in a square of 8 × 8 around the first.
    counted: [u8; 8],
    /// The last one leads into the chunk at hand.
    entrances: [Entrance; 8],
    entrance_count: u8,
    /// The columns of the chunk at hand that can be stood on, once that is known.
    open: Option<ColumnSet>,
}

impl Walk {
    pub fn new(start: ColumnPos) -> Self {
        let first = Entrance { chunk: [0; 2], side: 0, columns: 0, footing: 0 };
        let (counted, entrances) = ([0; 8], [first; 8]);
        Self { start, columns: 0, counted, entrances, entrance_count: 1, open: None }
    }

    /// The chunk that [`Self::advance`] needs, unless the walk is over.
    pub fn next_chunk(&mut self) -> Option<ChunkPos> {
        while self.columns < ROOM_COLUMNS {
            let [x, z] = self.entrances[usize::from(self.entrance_count.checked_sub(1)?)].chunk;
            match self.start.chunk().offset(x.into(), z.into()) {
                Ok(pos) if self.is_new([x, z]) => return Some(pos),
                _ => self.entrance_count -= 1,
            }
        }
        None
    }

    fn is_new(&self, [x, z]: [i8; 2]) -> bool {
        let row = self.counted.get((z + 4) as usize);
        (-4..4).contains(&x) && row.is_some_and(|row| row >> (x + 4) & 1 == 0)
    }

    /// Takes one step of the work on the chunk at hand.
    #[inline(never)]
    pub fn advance(
        &mut self,
        blueprint: &Blueprint,
        blocks: &Blocks,
        chunk: &Chunk,
        budget: &mut StepBudget,
    ) {
        budget.spend(cost::SCAN_CHUNK);
        let Some(open) = self.open.take() else {
            let mut open = [0; 16];
            for at in LocalColumn::all().filter(|&at| is_walkable(blueprint, chunk.column(at))) {
                open[usize::from(at.z())] |= 1 << at.x();
            }
            blocks
                .each_under_low_crown(chunk, &mut |at| open[usize::from(at.z())] &= !(1 << at.x()));
            self.open = Some(open);
            return;
        };
        self.entrance_count -= 1;
        let entrance = self.entrances[usize::from(self.entrance_count)];
        let mut reached = [0; 16];
        let mut reach = |at: LocalColumn| {
            reached[usize::from(at.z())] |= 1 << at.x() & open[usize::from(at.z())];
        };
        if entrance.chunk == [0; 2] {
            reach(self.start.local());
        }
        for along in (0..16).filter(|along| entrance.columns >> along & 1 != 0) {
            let at = on_side(entrance.side.into(), along);
            if footing(chunk.column(at)).abs_diff(entrance.footing) <= 1 {
                reach(at);
            }
        }
        flood(chunk, &open, &mut reached);
        if reached != [0; 16] {
            let [x, z] = entrance.chunk;
            self.counted[(z + 4) as usize] |= 1 << (x + 4);
            self.columns += reached.iter().map(|row| row.count_ones() as u16).sum::<u16>();
            (0..4).for_each(|side| self.leave(chunk, &reached, entrance.chunk, side));
        }
    }

    /// Notes the way out through one side, at the height of the middle one of its reached columns.
    fn leave(&mut self, chunk: &Chunk, reached: &ColumnSet, from: [i8; 2], side: usize) {
        let to = [from[0] + SIDES[side][0], from[1] + SIDES[side][1]];
        let (mut exits, mut exit_count) = ([(0, 0); 16], 0);
        for along in 0..16 {
            let at = on_side(side, along);
            if reached[usize::from(at.z())] >> at.x() & 1 != 0 {
                exits[exit_count] = (along as u8, footing(chunk.column(at)));
                exit_count += 1;
            }
        }
        if exit_count == 0 || !self.is_new(to) {
            return;
        }
        let (_, height) = exits[exit_count / 2];
        let level = exits.iter().take(exit_count).filter(|&&(_, footing)| footing == height);
        let columns = level.fold(0, |columns, (along, _)| columns | 1 << along);
        let count = usize::from(self.entrance_count);
        if count < self.entrances.len() {
            // It goes to the front, so that the chunks nearest the start come first.
            self.entrances.copy_within(..count, 1);
            self.entrances[0] =
                Entrance { chunk: to, side: side as u8 ^ 1, columns, footing: height };
            self.entrance_count += 1;
        }
    }
}

/// Spreads `reached` over the open columns that are at most a block above or below their neighbour.
#[inline(never)]
fn flood(chunk: &Chunk, open: &ColumnSet, reached: &mut ColumnSet) {
    // A bit says that the step from that column to the east, or to the south, is possible.
    let (mut east, mut south) = ([0u16; 16], [0u16; 16]);
    let mut northern = [0; 16];
    for (z, row) in chunk.columns().as_chunks::<16>().0.iter().enumerate() {
        let heights = row.map(footing);
        for x in 0..16 {
            east[z] |= u16::from(heights[x].abs_diff(heights[(x + 1) & 15]) <= 1) << x;
            south[(z + 15) & 15] |= u16::from(heights[x].abs_diff(northern[x]) <= 1) << x;
        }
        northern = heights;
    }
    south[15] = 0;
    let mut has_grown = true;
    while core::mem::take(&mut has_grown) {
        for z in (0..16).chain((0..15).rev()) {
            let (before, after) = ((z + 15) & 15, (z + 1) & 15);
            let widened = |row: u16| row | ((row & east[z]) << 1 | row >> 1 & east[z]) & open[z];
            let entered = reached[before] & south[before] | reached[after] & south[z];
            let mut row = widened(reached[z] | entered & open[z]);
            while row != reached[z] {
                (reached[z], has_grown) = (row, true);
                row = widened(row);
            }
        }
    }
}
