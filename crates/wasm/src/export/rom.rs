//! The GBA game, with a designer's world in it.

use crate::{BlueprintSource, Result, SeedSource};
use terrella_export::rom;
use wasm_bindgen::prelude::*;

/// A copy of the game's ROM that starts in this world, as `terrella rom` writes it.
#[wasm_bindgen(js_name = romWithWorld)]
pub fn rom_with_world(
    game: &[u8],
    blueprint: &BlueprintSource,
    seed: &SeedSource,
) -> Result<Vec<u8>> {
    Ok(rom::with_world(game, seed.read()?, blueprint.read()?.get())?)
}

/// The built blueprint that has been put into a ROM of the game, if any.
#[wasm_bindgen(js_name = romBlueprint)]
pub fn rom_blueprint(game: &[u8]) -> Result<Option<Vec<u8>>> {
    let world = rom::world_of(game)?;
    Ok(world.map(|(_, blueprint)| blueprint.parts().concat()))
}

/// What a new save of this blueprint leaves of the cartridge's memory for the player's edits.
#[wasm_bindgen(js_name = romSaveRoomBytes)]
pub fn rom_save_room_bytes(blueprint: &BlueprintSource) -> Result<u32> {
    Ok(rom::save_room_bytes(blueprint.read()?.get())?)
}
