//! The two ways to a world: new, or from a save.

use super::{World, bytes::Bytes, check_memory, medium::SharedSave};
use crate::{BlueprintSource, Error, OwnedBlueprint, Result, SeedSource, whole};
use js_sys::Array;
use serde::Deserialize;
use terrella::medium::Medium;
use terrella::{ColumnPos, Config, DimensionId, ViewerError};
use terrella_host::{file::SaveFile, owned::OwnedWorld};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const DEFAULT_RADIUS: u8 = 8;
const MAX_RADIUS: u8 = 64;
const MAX_SAVE_MIB: u32 = 256;
/// What a world may come to need beside its own memory: a mesher, a lighter and its first saves.
const SPARE_BYTES: usize = 64 << 20;

/// How a new world is set up.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct CreateOptions {
    /// Chunks from the player's to a side of the resident square: 8 by default, and at most 64.
    radius: Option<f64>,
}

/// How a save is opened.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct OpenOptions {
    /// Chunks from the player's to a side of the resident square: 8 by default, and at most 64.
    radius: Option<f64>,
    /// The game's blueprint, whose blocks the world then has. By default it is the save's own.
    /// Terrain always comes from the blueprint that the save was made with.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "BlueprintSource")]
    blueprint: JsValue,
    /// Blueprints with control images or models that a chip's save names and does not hold.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "BlueprintSource[]")]
    known: JsValue,
    /// One of the save's slots, from 0 to 7.
    slot: Option<f64>,
    /// One of the slot's dimensions, from 0 to 15. The others stay as they are.
    dimension: Option<f64>,
}

#[wasm_bindgen]
impl World {
    /// A new world.
    pub fn create(
        seed: &SeedSource,
        blueprint: &BlueprintSource,
        options: Option<Ts<CreateOptions>>,
    ) -> Result<World> {
        let CreateOptions { radius } = options_of(options)?;
        let (seed, blueprint, config) = (seed.read()?, blueprint.read()?, config_of(radius)?);
        check_memory(config.words() * 4 + blueprint.get().images().len() + SPARE_BYTES)?;
        let save = SharedSave::new(SaveFile::from_bytes("the save", Vec::new())?);
        let builder = OwnedWorld::builder(config).blueprint(blueprint.get());
        Ok(Self::new(builder.create(seed, save.clone()).map_err(Error::coded)?, save))
    }

    /// The world in a save file, or in an emulator's image of a save chip, of up to 256 MiB.
    pub fn open(save: &Bytes, options: Option<Ts<OpenOptions>>) -> Result<World> {
        let OpenOptions { radius, blueprint, known, slot, dimension } = options_of(options)?;
        let slot = whole("slot", slot.unwrap_or(0.0))?;
        let dimension = DimensionId(whole("dimension", dimension.unwrap_or(0.0))?);
        if dimension.index() >= DimensionId::COUNT {
            return Err(Error::coded(ViewerError::NoSuchDimension));
        }
        let file = SaveFile::from_bytes("the save", save.read("a save", MAX_SAVE_MIB)?)?;
        let config = fitted(config_of(radius)?, &file);
        let generators = config.generator_bytes as usize * dimension.index();
        check_memory(config.words() * 4 + generators + file.bytes().len() + SPARE_BYTES)?;

        let mut builder = OwnedWorld::builder(config).slot(slot);
        if !blueprint.is_null_or_undefined() {
            builder = builder.blueprint(blueprint_of(blueprint)?.get());
        }
        for blueprint in list_of(known)? {
            builder = builder.known(blueprint_of(blueprint)?.get());
        }
        let builder = (0..dimension.0).fold(builder, |builder, _| builder.dimension(None));
        let save = SharedSave::new(file);
        let mut owned = builder.open(save.clone()).map_err(Error::coded)?;
        if dimension != DimensionId::FIRST {
            owned.write(|world| world.enter(dimension, ColumnPos::ORIGIN)).map_err(Error::coded)?;
        }
        Ok(Self::new(owned, save))
    }

    fn new(owned: OwnedWorld, save: SharedSave) -> Self {
        Self { owned, save, workbench: None, spare_ms: 0.0 }
    }
}

/// The options that were passed, or the defaults.
pub(super) fn options_of<T>(options: Option<Ts<T>>) -> Result<T>
where
    T: Tsify<JsType: Clone> + Default + serde::de::DeserializeOwned,
{
    Ok(options.map(|options| options.to_rust()).transpose()?.unwrap_or_default())
}

fn config_of(radius: Option<f64>) -> Result<Config> {
    match whole("radius", radius.unwrap_or(DEFAULT_RADIUS.into()))? {
        // Nothing here reads events, or derives flow and growth.
        radius @ ..=MAX_RADIUS => Ok(Config { events: 0, derived: 0, ..Config::desktop(radius) }),
        radius => Err(Error::new(format!("radius is {radius}, and the limit is {MAX_RADIUS}"))),
    }
}

/// Adds room for a file's records. On a chip, a desktop's reserve for them would crowd out edits.
fn fitted(config: Config, file: &SaveFile) -> Config {
    let is_chip = file.geometry().bytes().is_some();
    Config {
        record_bytes: if is_chip { Config::new(0).record_bytes } else { config.record_bytes },
        update_bytes: config.update_bytes + 2 * file.bytes().len().min(16 << 20) as u32,
        ..config
    }
}

fn blueprint_of(value: JsValue) -> Result<OwnedBlueprint> {
    value.unchecked_into::<BlueprintSource>().read()
}

fn list_of(known: JsValue) -> Result<Array> {
    if known.is_null_or_undefined() {
        return Ok(Array::new());
    }
    known.dyn_into().map_err(|_| Error::new("known has to be an array of blueprints"))
}
