//! Control images and models.

use crate::Result;
use js_sys::{Uint8Array, Uint16Array};
use serde::{Deserialize, Serialize};
use terrella_author::blueprint::{
    edit::{self, Section, Swatch},
    vox::VoxGrid,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const IMAGE_SECTION: &str = r#"
/** The sections that name a control image. */
export type ImageSection = Extract<Section, `${string}_image`>;
"#;

/// The pixels of a control image, row by row from the north.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Samples {
    /// Pixels from west to east.
    width: u16,
    /// Pixels from north to south.
    rows: u16,
    /// From black at 0 to white at 65,535, or in a biome image the biome's id.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint16Array")]
    values: Uint16Array,
    /// From 0, which leaves the generated value, to 255. A biome is painted from 128.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    opacity: Uint8Array,
}

fn swatches(biomes: &[Ts<Swatch>]) -> Result<Vec<Swatch>> {
    biomes.iter().map(|biome| Ok(biome.to_rust()?)).collect()
}

/// Reads any PNG as a build would. Only a biome image needs the outline's `biomes`.
#[wasm_bindgen(js_name = readImage)]
pub fn read_image(
    png: &[u8],
    #[wasm_bindgen(unchecked_param_type = "ImageSection")] section: Ts<Section>,
    biomes: Vec<Ts<Swatch>>,
) -> Result<Ts<Samples>> {
    let edit::Samples { width, rows, values, opacity } =
        edit::Samples::read(png, section.to_rust()?, &swatches(&biomes)?)?;
    Ok(Samples { width, rows, values: values[..].into(), opacity: opacity[..].into() }.into_ts()?)
}

/// A PNG that reads back as these samples.
#[wasm_bindgen(js_name = writeImage)]
pub fn write_image(
    samples: Ts<Samples>,
    #[wasm_bindgen(unchecked_param_type = "ImageSection")] section: Ts<Section>,
    biomes: Vec<Ts<Swatch>>,
) -> Result<Vec<u8>> {
    let Samples { width, rows, values, opacity } = samples.to_rust()?;
    let samples = edit::Samples { width, rows, values: values.to_vec(), opacity: opacity.to_vec() };
    Ok(samples.write(section.to_rust()?, &swatches(&biomes)?)?)
}

/// Checks a MagicaVoxel file, and gives its width, height and depth.
#[wasm_bindgen(js_name = checkVox, unchecked_return_type = "[number, number, number]")]
pub fn check_vox(bytes: &[u8]) -> Result<JsValue> {
    Ok(serde_wasm_bindgen::to_value(&VoxGrid::parse(bytes)?.size())?)
}
