//! Changing a world. A call that is refused changes nothing.

use super::World;
use super::blocks::{BlockSource, Facing};
use super::bytes::Bytes;
use super::position::{block_at, chunk_at, column_at};
use crate::{Error, Result, whole};
use terrella::EditError;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl World {
    /// Changes a block, given by its name or its id. Its chunk has to be resident.
    #[wasm_bindgen(js_name = setBlock)]
    pub fn set_block(
        &mut self,
        x: f64,
        y: f64,
        z: f64,
        block: &BlockSource,
        facing: Option<Ts<Facing>>,
    ) -> Result<()> {
        let (place, block) = (block_at(x, y, z)?, block.read(self.owned.palette())?);
        let facing = facing.map(|facing| facing.to_rust()).transpose()?;
        let block = facing.map_or(block, |facing| block.with_facing(facing.into()));
        self.edit(&|world| world.set_block(place, block))
    }

    /// Fills the box between two corners, both included.
    #[expect(clippy::too_many_arguments, reason = "the other calls take plain coordinates too")]
    pub fn fill(
        &mut self,
        x1: f64,
        y1: f64,
        z1: f64,
        x2: f64,
        y2: f64,
        z2: f64,
        block: &BlockSource,
    ) -> Result<()> {
        let (corner, opposite) = (block_at(x1, y1, z1)?, block_at(x2, y2, z2)?);
        let block = block.read(self.owned.palette())?;
        self.edit(&|world| world.fill(corner, opposite, block))
    }

    /// Puts back what was generated there.
    #[wasm_bindgen(js_name = resetBlock)]
    pub fn reset_block(&mut self, x: f64, y: f64, z: f64) -> Result<()> {
        let place = block_at(x, y, z)?;
        self.edit(&|world| world.reset_block(place))
    }

    /// Puts a chunk back to generated terrain. It need not be resident.
    #[wasm_bindgen(js_name = resetChunk)]
    pub fn reset_chunk(&mut self, cx: f64, cz: f64) -> Result<()> {
        let chunk = chunk_at(cx, cz)?;
        self.edit(&|world| world.reset_chunk(chunk))
    }

    /// Replaces a tile's highest block. With air it digs, or takes a bridge away.
    #[wasm_bindgen(js_name = setTop)]
    pub fn set_top(&mut self, x: f64, z: f64, block: &BlockSource) -> Result<()> {
        let (column, block) = (column_at(x, z)?, block.read(self.owned.palette())?);
        self.edit(&|world| world.set_top(column, block))
    }

    /// Puts a block on a tile's floor, which over water makes a bridge. Air takes the object away.
    #[wasm_bindgen(js_name = setObject)]
    pub fn set_object(&mut self, x: f64, z: f64, block: &BlockSource) -> Result<()> {
        let (column, block) = (column_at(x, z)?, block.read(self.owned.palette())?);
        self.edit(&|world| world.set_object(column, block))
    }

    /// Takes away the whole tree or rock that stands on a tile.
    #[wasm_bindgen(js_name = clearFeature)]
    pub fn clear_feature(&mut self, x: f64, z: f64) -> Result<()> {
        let column = column_at(x, z)?;
        self.edit(&|world| world.clear_feature(column))
    }

    /// Opens or closes both halves of a door.
    #[wasm_bindgen(js_name = swingDoor)]
    pub fn swing_door(&mut self, x: f64, y: f64, z: f64) -> Result<()> {
        let place = block_at(x, y, z)?;
        self.edit(&|world| world.swing_door(place))
    }

    /// Writes up to 64 bytes of text on a sign.
    #[wasm_bindgen(js_name = setSign)]
    pub fn set_sign(&mut self, x: f64, y: f64, z: f64, text: &str) -> Result<()> {
        let place = block_at(x, y, z)?;
        self.edit(&|world| world.set_sign(place, text))
    }

    /// Keeps bytes of the game's own, such as the player's place, under an id from 0 to 255. They are
    /// saved with the chunks. All records together have 64 KiB, or 256 bytes on a chip's image.
    #[wasm_bindgen(js_name = setRecord)]
    pub fn set_record(&mut self, id: f64, bytes: &Bytes) -> Result<()> {
        let (id, bytes) = (whole("id", id)?, bytes.read("a record", 1)?);
        self.edit(&|world| world.set_record(id, &bytes))
    }

    /// Removes one of the game's records, if it is there.
    #[wasm_bindgen(js_name = removeRecord)]
    pub fn remove_record(&mut self, id: f64) -> Result<()> {
        let id = whole("id", id)?;
        self.owned.write(|world| world.remove_record(id));
        Ok(())
    }

    fn edit(&mut self, change: &Change<'_>) -> Result<()> {
        self.owned.write(change).map_err(Error::coded)
    }
}

type Change<'c> = dyn Fn(&mut terrella::World<'_>) -> std::result::Result<(), EditError> + 'c;
