//! What a save holds, for a page that shows it.

use crate::{Error, Result};
use js_sys::Uint8Array;
use serde::Serialize;
use terrella::{ChunkPos, DimensionId, OpenError};
use terrella_export::World;
use terrella_host::save::{self, Fault, Player, Save, Seat, SlotFile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Opening a save takes several times its size in memory. This one would hold millions of edits.
const MAX_SAVE_MIB: usize = 32;

/// One of the worlds in a save.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SaveSlot {
    slot: u8,
    /// In decimal.
    seed: String,
    /// The play clock.
    clock_ms: f64,
    dimensions: Vec<SaveDimension>,
    /// Those of Terrella's own games, and those who have joined over a network.
    players: Vec<SavePlayer>,
    /// Whether a later commit was never finished, and is left out.
    dropped_commit: bool,
}

/// One of a slot's terrains.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SaveDimension {
    dimension: u8,
    /// The preset that its blueprint equals.
    #[tsify(optional)]
    preset: Option<String>,
}

/// Where a saved player stands.
#[derive(Serialize, Tsify)]
pub struct SavePlayer {
    name: String,
    dimension: u8,
    x: i32,
    y: u8,
    z: i32,
}

/// The most bytes of a save that is shown.
#[wasm_bindgen(js_name = maxSaveBytes)]
pub fn max_save_bytes() -> usize {
    MAX_SAVE_MIB << 20
}

/// The slots that are in use in a save file, or in a chip's image such as an emulator's `.sav`.
#[wasm_bindgen(js_name = listSlots)]
pub fn list_slots(save: Vec<u8>) -> Result<Vec<u8>> {
    let slots = open(save, &[])?.slots().map_err(explain)?;
    if slots.is_empty() {
        return Err(Error::coded(OpenError::NoSave));
    }
    Ok(slots.into_iter().map(|(slot, _)| slot).collect())
}

/// What a slot holds. `images` are built blueprints whose control images the save of a cartridge
/// only names; without the right one, the error's code is "MissingImages".
#[wasm_bindgen(js_name = describeSlot)]
pub fn describe_slot(save: Vec<u8>, slot: f64, images: Vec<Uint8Array>) -> Result<Ts<SaveSlot>> {
    let (file, slot) = (open(save, &images)?, crate::whole("slot", slot)?);
    let mut save = Save::within(file, slot, DimensionId::FIRST).map_err(explain)?;
    let players = save.players().map_err(explain)?.into_iter().map(|player| SavePlayer {
        name: name_of(&player),
        dimension: player.dimension.0,
        x: player.pos.x(),
        y: player.pos.y(),
        z: player.pos.z(),
    });
    let info = save.info();
    let dimensions = info.dimensions.iter().map(|dimension| SaveDimension {
        dimension: dimension.id.0,
        preset: dimension.preset.map(String::from),
    });
    let described = SaveSlot {
        slot,
        seed: info.seed.to_string(),
        clock_ms: info.clock_ms as f64,
        dimensions: dimensions.collect(),
        players: players.collect(),
        dropped_commit: info.dropped_commit,
    };
    Ok(described.into_ts()?)
}

pub fn open(save: Vec<u8>, images: &[Uint8Array]) -> Result<SlotFile> {
    if save.len() > max_save_bytes() {
        return Err(Error::new(format!("the save is over the limit of {MAX_SAVE_MIB} MiB")));
    }
    Ok(SlotFile::from_bytes("the save", save)?.knowing(images.iter().map(Uint8Array::to_vec)))
}

/// Leaves out the file's name, which the page knows, and gives a refusal to open its code.
pub fn explain(error: save::Error) -> Error {
    match error {
        save::Error::Save { fault: Fault::Open(cause), .. } => Error::coded(cause),
        save::Error::Save { fault, .. } => Error::coded(fault),
        _ => error.into(),
    }
}

pub fn name_of(player: &Player) -> String {
    match &player.seat {
        Seat::Owner => "Player".into(),
        Seat::Guest => "Guest".into(),
        Seat::Named(name) => name.clone(),
    }
}

/// Where the players of one dimension are, and have been.
#[derive(Default)]
pub struct Played {
    pub players: Vec<Player>,
    pub chunks: Vec<ChunkPos>,
}

impl Played {
    /// Takes them from a save, and gives its world with all edits.
    pub fn read<'s>(&mut self, save: &'s mut Save) -> Result<World<'s>> {
        self.players = save.players().map_err(explain)?;
        self.players.retain(|player| player.dimension == save.info().dimension);
        let saved = save.read(|chunk| !Player::may_be_kept_in(chunk)).map_err(explain)?;
        let (seed, blueprint, palette) = (saved.seed(), saved.blueprint(), *saved.palette());
        let edits = saved.into_edits();
        self.chunks = edits.keys().copied().collect();
        self.chunks.sort_unstable();
        Ok(World::edited(seed, blueprint, palette, edits))
    }
}
