//! The game's API: a world that can be ticked, read, edited, meshed and saved.

mod blocks;
mod bytes;
mod edits;
mod horizon;
mod medium;
mod mesh;
mod opening;
mod position;
mod reads;

use crate::{Error, Result, whole};
use medium::SharedSave;
use mesh::Workbench;
use position::{Position, chunk_at, column_at};
use terrella::{Budget, ChunkState};
use terrella_host::owned::OwnedWorld;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// About two milliseconds of a desktop's browser.
const DEFAULT_BUDGET: Budget = Budget::new(50_000);

/// An endless world: the chunks around a player, their edits, and the save.
///
/// x runs east, y up and z south. A coordinate with a fraction stands for the block that holds it.
/// Call `free` when it is no longer needed, since it takes some 40 MiB.
#[wasm_bindgen]
pub struct World {
    owned: OwnedWorld,
    save: SharedSave,
    /// Made by the first call that needs it, so a 2D game has none.
    workbench: Option<Workbench>,
    /// The part of a millisecond that ticks have passed and the clock has yet to get.
    spare_ms: f64,
}

#[wasm_bindgen]
impl World {
    /// The seed, in decimal.
    #[wasm_bindgen(getter)]
    pub fn seed(&self) -> String {
        self.owned.read(|world| world.seed().to_string())
    }

    /// How many blocks high the world is: 64, 128 or 256.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.owned.read(|world| world.height().blocks())
    }

    /// The time that has been passed to ticks, since the world was created.
    #[wasm_bindgen(getter, js_name = clockMs)]
    pub fn clock_ms(&self) -> f64 {
        self.owned.read(|world| world.clock_ms() as f64)
    }

    /// The chunk in the middle of the resident square.
    #[wasm_bindgen(getter)]
    pub fn centre(&self) -> Result<Ts<Position>> {
        Ok(Position::from(self.owned.read(|world| world.centre())).into_ts()?)
    }

    /// Whether no chunk is still to come.
    #[wasm_bindgen(getter, js_name = isLoaded)]
    pub fn is_loaded(&self) -> bool {
        self.owned.read(|world| world.is_loaded())
    }

    /// Finds the spawn point: dry, open land near the origin. It takes as long as it needs.
    pub fn spawn(&mut self) -> Result<Ts<Position>> {
        let column = self.owned.write(|world| world.spawn()).map_err(Error::coded)?;
        Ok(Position::from(column).into_ts()?)
    }

    /// Loads all chunks around a column at once, as for a loading screen.
    #[wasm_bindgen(js_name = loadAround)]
    pub fn load_around(&mut self, x: f64, z: f64) -> Result<()> {
        let player = column_at(x, z)?;
        self.owned.write(|world| world.load_around(player)).map_err(Error::coded)
    }

    /// Does one frame's work: follows the player, loads the nearest missing chunks, and moves the
    /// clock on. It stops when `budget` units are spent, 50,000 by default.
    pub fn tick(
        &mut self,
        x: f64,
        z: f64,
        #[wasm_bindgen(js_name = elapsedMs)] elapsed_ms: f64,
        budget: Option<f64>,
    ) -> Result<()> {
        let (player, mut budget) = (column_at(x, z)?, budget_of(budget)?);
        let elapsed_ms = elapsed_ms + self.spare_ms;
        let whole_ms = whole("elapsedMs", elapsed_ms.floor())?;
        self.spare_ms = elapsed_ms.fract();
        self.owned.write(|world| world.tick(player, whole_ms, &mut budget)).map_err(Error::coded)
    }

    /// Whether a chunk can be read and edited, or why not.
    #[wasm_bindgen(
        js_name = chunkState,
        unchecked_return_type = r#""outside" | "queued" | "resident" | "noRoom" | "damaged""#
    )]
    pub fn chunk_state(&self, cx: f64, cz: f64) -> Result<String> {
        let chunk = chunk_at(cx, cz)?;
        let name = match self.owned.read(|world| world.chunk_state(chunk)) {
            ChunkState::Outside => "outside",
            ChunkState::Queued => "queued",
            ChunkState::Resident => "resident",
            ChunkState::NoRoom => "noRoom",
            ChunkState::Damaged => "damaged",
        };
        Ok(name.into())
    }

    /// Saves everything, and gives the whole save file, for `World.open`, for a game in Rust or C,
    /// and for the `terrella` command. Keeping it is up to the game.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn save(&mut self) -> Result<js_sys::Uint8Array> {
        self.owned.write(|world| world.commit()).map_err(Error::coded)?;
        Ok(self.save.to_array())
    }
}

fn budget_of(units: Option<f64>) -> Result<Budget> {
    units.map_or(Ok(DEFAULT_BUDGET), |units| whole("budget", units.floor()).map(Budget::new))
}

/// Fails where taking so much memory would end the module.
fn check_memory(bytes: usize) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes);
    std::hint::black_box(probe);
    reserved
        .map_err(|_| Error::new("the module's memory is full; free the worlds that are not in use"))
}
