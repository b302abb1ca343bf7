//! Finding where a world differs from the model.

use super::{Atlas, Bag, DATA_IDS, INVENTORY, Land, Model};
use crate::release::{BLOCKS, Glossary};
use std::fmt::{Debug, Display};
use terrella::{Block, ChunkPos, ColumnPos, DimensionView, LocalColumn, Tile, World};

/// What differs, if anything.
type Comparison = Result<(), String>;

/// More than the game ever keeps under one id.
const DATA_BYTES: usize = 512;

impl Model {
    pub fn compare_records(&self, world: &World, glossary: &Glossary) -> Comparison {
        let mut slots = Bag::default();
        world.inventory(INVENTORY, &mut slots);
        same("the inventory", slots.map(|stack| glossary.stack(stack)), self.inventory)?;
        let records = world.records().iter().filter(|&(id, _)| id != INVENTORY);
        let records = records.map(|(id, bytes)| (id, bytes.to_vec())).collect();
        same("the records", &records, &self.records)?;
        same("the records' version", world.records().version(), self.records_version)?;
        if self.allows_clock(world.clock_ms()) {
            return Ok(());
        }
        same("the clock", world.clock_ms(), self.clock_ms)
    }
}

impl Land {
    /// Compares columns of one resident chunk, and its data.
    pub fn compare_chunk(
        &self,
        (view, glossary): (DimensionView, &Glossary),
        atlas: &Atlas,
        chunk: ChunkPos,
        columns: impl IntoIterator<Item = LocalColumn>,
    ) -> Comparison {
        let state = || format!("chunk {chunk} is {:?}", view.chunk_state(chunk));
        let whole = view.chunk(chunk).ok_or_else(state)?;
        for id in DATA_IDS {
            let data = &mut [0; DATA_BYTES];
            let len = whole.data(id, data);
            same(format_args!("data {id} of {chunk}"), &data[..len], self.data(chunk, id))?;
        }
        let found = &mut [Block::AIR; 256][..view.palette().height().blocks()];
        for column in columns.into_iter().filter_map(|local| chunk.column(local).ok()) {
            whole.fill_column(column.local(), found);
            self.compare_blocks((view, glossary), atlas, column, found)?;
            let tile = whole.tile(column.local());
            same(format_args!("the map at {column}"), whole.map_tile(column.local()), tile.into())?;
            // An animal's spawn point under a placed block looks the same, cleared or not.
            let is_cleared = whole.is_cleared(column.local());
            same(format_args!("{column} cleared"), is_cleared, self.cleared.contains(&column))?;
            if is_cleared && tile.feature.is_some() {
                return Err(format!("the feature at {column} is back"));
            }
        }
        Ok(())
    }

    /// Compares the blocks that were `found` in a column, its chests and signs, and its tile.
    pub fn compare_blocks(
        &self,
        (view, glossary): (DimensionView, &Glossary),
        atlas: &Atlas,
        column: ColumnPos,
        found: &[Block],
    ) -> Comparison {
        let expected = self.column(atlas, column);
        if let Some(y) = (0..found.len()).find(|&y| glossary.block(found[y]) != expected[y]) {
            let show = |block: Block| (BLOCKS[block.id().index()].name, block.bits());
            let (pos, found) = (column.at(y as u8), glossary.block(found[y]));
            return same(format_args!("block {pos}"), show(found), show(expected[y]));
        }
        let fittings = Self::fittings(atlas, column, 0..=u8::MAX);
        for pos in self.set_in(column).map(|(pos, _)| pos).chain(fittings) {
            let (chest, expected) = (view.chest(pos), self.chest(atlas, pos));
            if chest.is_some() || expected.is_some() {
                let chest = chest.unwrap_or_default().map(|stack| glossary.stack(stack));
                same(format_args!("chest {pos}"), chest, expected.unwrap_or_default())?;
            }
            let expected = &self.sign(atlas, pos);
            same(format_args!("sign {pos}"), &*view.sign(pos).unwrap_or_default(), expected)?;
        }
        let tile = view.tile(column).ok_or_else(|| format!("{column} has blocks and no tile"))?;
        compare_tile(view, tile, found).map_err(|text| format!("at {column}, {text}: {tile:?}"))
    }

    /// Reads the game's data in a chunk of the selected viewer's dimension, resident or not.
    pub fn compare_data(
        &self,
        world: &mut World,
        chunk: ChunkPos,
        id: u8,
    ) -> Result<Comparison, terrella::StoreError> {
        let data = &mut [0; DATA_BYTES];
        let len = world.chunk_data(chunk, id, data)?;
        Ok(same(format_args!("data {id} of {chunk}"), &data[..len], self.data(chunk, id)))
    }
}

/// Whether a tile says of its column what the blocks say.
fn compare_tile(view: DimensionView, tile: Tile, blocks: &[Block]) -> Comparison {
    let at = |y: usize| blocks.get(y).copied().unwrap_or(Block::AIR);
    let def = |block: Block| view.palette().block_def(block.id());
    let floor = usize::from(tile.floor);
    let (ground, body) = (at(floor - 1), [at(floor), at(floor + 1)]);
    same("the ground", tile.ground, ground)?;
    same("the ground bearing", def(ground).solid || def(ground).liquid || floor == 1, true)?;
    same("the feet being wet", def(body[0]).liquid && tile.floor < u8::MAX, false)?;
    let object = body.into_iter().find(|&block| block != Block::AIR && !def(block).liquid);
    same("the object", tile.object, object)?;
    let is_walled = body.iter().any(|&block| def(block).solid);
    same("being blocked", tile.blocked, is_walled || tile.blocked && def(ground).liquid)?;
    match tile.water.unwrap_or(tile.height) {
        0 | u8::MAX => Ok(()),
        surface => same("the top", tile.top, at(usize::from(surface) - 1)),
    }
}

fn same<T: PartialEq + Debug>(what: impl Display, found: T, expected: T) -> Comparison {
    if found == expected {
        Ok(())
    } else {
        Err(format!("{what}: found {found:?}, expected {expected:?}"))
    }
}
