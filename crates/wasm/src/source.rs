//! Seeds and blueprints, as JavaScript passes them.

use crate::{Error, Result, whole};
use js_sys::Uint8Array;
use self_cell::self_cell;
use terrella::Seed;
use terrella::blueprint::{Blueprint, presets, presets::Preset};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SOURCES: &str = r#"
/** Any text, as a player types it, or the seed's own number. */
export type SeedSource = string | number | bigint;
/** A built-in blueprint. */
export type PresetName = "continent" | "classic" | "provinces" | "cells" | "patchwork" | "planet";
/** A preset, or the bytes of a built blueprint. */
export type BlueprintSource = PresetName | Uint8Array;
"#;

#[wasm_bindgen]
extern "C" {
    /// A seed's text or number.
    #[wasm_bindgen(typescript_type = "SeedSource")]
    pub type SeedSource;
    /// A preset's name, or built bytes.
    #[wasm_bindgen(typescript_type = "BlueprintSource")]
    pub type BlueprintSource;
}

impl SeedSource {
    /// The seed that it stands for.
    pub fn read(&self) -> Result<Seed> {
        if let Some(text) = self.as_string() {
            Seed::from_text(&text).map_err(Error::coded)
        } else if let Some(number) = self.as_f64() {
            whole("the seed", number).map(Seed)
        } else {
            let number = i64::try_from(JsValue::from(self)).map(Seed);
            number.map_err(|_| Error::new("a seed is a text, or a whole number of up to 64 bits"))
        }
    }
}

impl BlueprintSource {
    /// The blueprint, checked.
    pub fn read(&self) -> Result<OwnedBlueprint> {
        if let Some(name) = self.as_string() {
            let blueprint = preset(&name)?.blueprint();
            Ok(OwnedBlueprint(Parsed::new(Vec::new(), |_| blueprint)))
        } else if let Some(bytes) = self.dyn_ref::<Uint8Array>() {
            OwnedBlueprint::parse(bytes.to_vec())
        } else {
            Err(Error::new("a blueprint is a preset's name, or built bytes in a Uint8Array"))
        }
    }
}

self_cell!(
    struct Parsed {
        owner: Vec<u8>,
        #[covariant]
        dependent: Blueprint,
    }
);

/// A checked blueprint with its bytes.
pub struct OwnedBlueprint(Parsed);

impl OwnedBlueprint {
    /// Checks the bytes of a built blueprint.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        Parsed::try_new(bytes, |bytes| Blueprint::parse(bytes)).map(Self).map_err(Error::coded)
    }

    /// The blueprint.
    pub fn get(&self) -> Blueprint<'_> {
        *self.0.borrow_dependent()
    }
}

pub(crate) fn preset(name: &str) -> Result<Preset> {
    presets::by_name(name).ok_or_else(|| {
        Error::new(format!("there is no preset {name:?}; there are {}", preset_names().join(", ")))
    })
}

/// The seed that a text stands for, in decimal, as `terrella seed` prints it.
#[wasm_bindgen(js_name = seedOf)]
pub fn seed_of(seed: &SeedSource) -> Result<String> {
    Ok(seed.read()?.to_string())
}

/// The names of the built-in blueprints.
#[wasm_bindgen(js_name = presetNames, unchecked_return_type = "PresetName[]")]
pub fn preset_names() -> Vec<String> {
    presets::ALL.iter().map(|preset| preset.name().into()).collect()
}

/// The built bytes of a preset.
#[wasm_bindgen(js_name = presetBytes)]
pub fn preset_bytes(
    #[wasm_bindgen(unchecked_param_type = "PresetName")] name: &str,
) -> Result<Vec<u8>> {
    let blueprint = preset(name)?.blueprint();
    Ok(blueprint.parts().concat())
}
