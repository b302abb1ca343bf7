//! Files for other tools, with the bytes that the command line writes.

mod rom;

use crate::map::{Area, Atlas, Layer};
use crate::{Error, Result};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use terrella_export::blocks::{self, Heights};
use terrella_export::map::tiled::{DESIGN_PIXELS, Picture, TiledMap, Tiles};
use terrella_export::map::{self, Grid, UnityImport};
use terrella_export::{Job, World};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What to export. `surface` is the smooth glTF of `terrella map`, and `blocks` that of `terrella blocks`.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    Png,
    Tiled,
    Surface,
    Blocks,
    Vox,
    RawHeights,
    Csv,
}

/// How much of a world a format takes. A browser holds the whole file in memory, so the command
/// line takes more.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExportLimits {
    /// The most pixels, tiles or columns along a side.
    most_samples: u32,
    /// Whether it can leave columns out. If not, its step is 1.
    takes_step: bool,
}

impl ExportFormat {
    fn limits(self) -> ExportLimits {
        let (most_samples, takes_step) = match self {
            Self::Png => (8_192, true),
            Self::RawHeights => (4_097, true),
            Self::Tiled => (2_048, false),
            Self::Surface | Self::Csv => (1_024, true),
            Self::Blocks | Self::Vox => (512, false),
        };
        ExportLimits { most_samples, takes_step }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Tiled => "tmj",
            Self::Surface | Self::Blocks => "glb",
            Self::Vox => "vox",
            Self::RawHeights => "r16",
            Self::Csv => "csv",
        }
    }
}

/// One export.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExportRequest {
    format: ExportFormat,
    /// What lies past the world's edge is cut off.
    area: Area,
    /// Blocks from one sample to the next.
    step: u32,
    /// The files' name, without an extension.
    name: String,
    /// For `png`: the exact values of one quantity, in place of the drawn map.
    #[serde(default)]
    layer: Layer,
    /// For `tiled`: the pixels along a side of a tile, from 4 to 256, and 16 by default.
    #[tsify(optional)]
    tile_size: Option<u16>,
    /// For `blocks` and `vox`: the lowest and the highest y.
    #[tsify(optional)]
    heights: Option<(u8, u8)>,
}

/// The result of an export.
#[derive(Serialize, Tsify)]
pub struct Exported {
    /// A Tiled map comes with its tileset, and any other format is one file.
    files: Vec<ExportedFile>,
    /// How another tool imports it.
    #[tsify(optional)]
    advice: Option<String>,
}

/// A file's name and contents.
#[derive(Serialize, Tsify)]
pub struct ExportedFile {
    name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
}

/// How much of a world a format takes.
#[wasm_bindgen(js_name = exportLimits)]
pub fn export_limits(format: Ts<ExportFormat>) -> Result<Ts<ExportLimits>> {
    Ok(format.to_rust()?.limits().into_ts()?)
}

#[wasm_bindgen]
impl Atlas {
    /// Exports an area. `progress` hears the share that is done, and cancels by throwing.
    #[wasm_bindgen(js_name = exportFiles)]
    pub fn export_files(
        &self,
        request: Ts<ExportRequest>,
        #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] progress: &Function,
    ) -> Result<Ts<Exported>> {
        let job = |done: u64, total: u64| {
            let heard = progress.call1(&JsValue::NULL, &(done as f64 / total as f64).into());
            heard.map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        let request = request.to_rust()?;
        Ok(self.with_world(|world| request.run(world, &job))?.into_ts()?)
    }
}

impl ExportRequest {
    fn run(&self, world: &World<'_>, job: &dyn Job) -> Result<Exported> {
        let area = self.area.within_world();
        let area = area.ok_or_else(|| Error::new("the area has no column of the world"))?;
        let ExportLimits { most_samples, takes_step } = self.format.limits();
        if self.step != 1 && !takes_step {
            return Err(Error::new("this format has every column, so its step must be 1"));
        }
        let grid = Grid::new(area, self.step)?.at_most(most_samples)?;
        let (lowest, highest) = self.heights.unwrap_or((0, u8::MAX));
        let heights = Heights::new(lowest, highest)
            .ok_or_else(|| Error::new("the lowest y lies above the highest"))?;

        let (mut bytes, mut beside, mut advice) = (Vec::new(), None, None);
        let out = &mut bytes;
        match self.format {
            ExportFormat::Png => map::write_png(world, grid, self.layer.into(), job, out)?,
            ExportFormat::Tiled => beside = self.write_tiled(world, grid, job, out)?,
            ExportFormat::Surface => map::write_glb(world, grid, job, out)?,
            ExportFormat::Blocks => blocks::write_glb(world, area, heights, job, out)?,
            ExportFormat::Vox => blocks::write_vox(world, area, heights, job, out)?,
            ExportFormat::Csv => map::write_csv(world, grid, job, out)?,
            ExportFormat::RawHeights => {
                map::write_r16(world, grid, job, out)?;
                advice = Some(UnityImport::of(world, grid).to_string());
            }
        }
        let file =
            ExportedFile { name: format!("{}.{}", self.name, self.format.extension()), bytes };
        Ok(Exported { files: [file].into_iter().chain(beside).collect(), advice })
    }

    /// Gives the picture of its tileset.
    fn write_tiled(
        &self,
        world: &World<'_>,
        grid: Grid,
        job: &dyn Job,
        out: &mut Vec<u8>,
    ) -> Result<Option<ExportedFile>> {
        if self.tile_size.is_some_and(|side| !(4..=256).contains(&side)) {
            return Err(Error::new("tileSize has to be from 4 to 256"));
        }
        let tiles = Tiles::Drawn(self.tile_size.map_or(DESIGN_PIXELS, usize::from));
        let map = TiledMap::new(world, grid, tiles, None, job)?;
        let (sheet, name) = (map.sheet(), format!("{}.tileset.png", self.name));
        let picture = sheet.as_ref().map(|sheet| Picture { name: name.clone(), size: sheet.size });
        map.write(picture.as_ref(), out)?;
        let mut bytes = Vec::new();
        let written = sheet.map(|sheet| sheet.write(&mut bytes)).transpose()?;
        Ok(written.map(|()| ExportedFile { name, bytes }))
    }
}
