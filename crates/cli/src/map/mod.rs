//! `terrella map`.

mod grid;
mod height_mesh;
mod labels;
mod layer;
mod own_tileset;
mod paint;
mod palette;
mod picture;
mod raw_heights;
mod records;
mod sample;
mod sweep;
mod text;
mod tile_art;
mod tile_ids;
mod tile_layers;
mod tiled;
mod tileset;
mod tileset_file;
mod tileset_reader;
mod watch;

use crate::{
    area::AreaArgs,
    output::{self, Output},
    world::WorldArgs,
};
use anyhow::{Context, Result, ensure};
use grid::Grid;
use labels::{LabelArgs, Labels};
use layer::Layer;
use std::path::PathBuf;
use tiled::TiledArgs;

/// Draw or export an area, seen from above
#[derive(clap::Args)]
#[command(after_help = "\
Without --size, a text map is 72x36 samples, a raw height map 513x513 and any other 512x512.

Examples:
  terrella map --seed \"hello world\" --origin -40,-8 --size 80x24
  terrella map --seed 7 --size 1024x1024 -o world.png
  terrella map --seed 7 --size 16384x16384 --step 16 -o overview.png
  terrella map --seed 7 --preset planet --size 8192x8192 --step 8 --labels -o atlas.png
  terrella map --seed 7 --layer height -o height.png
  terrella map --seed 7 --blueprint island --size 900x900 -o island.png --watch
  terrella map --save game.sav --size 64x64 --tileset art.tsx -o level.tmj")]
pub struct Args {
    /// The file to write; its extension chooses the format [default: text on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where no extension gives it
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Draw one quantity alone, as a PNG
    #[arg(long, ignore_case = true)]
    layer: Option<Layer>,
    /// Zoom out: take every Nth column
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..=1 << 24))]
    step: u32,
    /// Draw again whenever a file of the blueprint changes
    #[arg(long, requires = "blueprint", conflicts_with_all = ["preset", "save"])]
    watch: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    area: AreaArgs,
    #[command(flatten)]
    labels: LabelArgs,
    #[command(flatten)]
    tiled: TiledArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A character for each column
    #[value(alias = "text")]
    Txt,
    /// A picture
    Png,
    /// A row for each column
    Csv,
    /// An array with an object for each column
    Json,
    /// A Tiled map, with its tileset beside it
    Tmj,
    /// A glTF height mesh
    Glb,
    /// A raw 16-bit height map for Unity
    #[value(alias = "raw")]
    R16,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let format = match self.format {
            Some(format) => format,
            None => output::format_of(self.output.as_deref())?.unwrap_or(Format::Txt),
        };
        ensure!(self.layer.is_none() || format == Format::Png, "--layer needs -o with a .png file");
        ensure!(self.step == 1 || format != Format::Tmj, "a Tiled map cannot be made with --step");
        ensure!(!self.labels.labels || format == Format::Png, "--labels needs -o with a .png file");
        let names_tiles = self.tiled.tileset.is_some() || self.tiled.tile_size.is_some();
        ensure!(
            !names_tiles || format == Format::Tmj,
            "--tileset and --tile-size need -o with a .tmj file"
        );
        if self.output.is_none() && matches!(format, Format::Png | Format::Glb | Format::R16) {
            output::refuse_terminal()?;
        }
        let draw = || self.draw(format);
        if self.watch { watch::watch(&self.world, self.output.is_none(), draw) } else { draw() }
    }

    fn draw(&self, format: Format) -> Result<()> {
        let (path, mut inputs) = (self.output.as_deref(), self.world.files());
        inputs.extend(self.labels.font.iter().chain(&self.tiled.tileset).cloned());
        path.map(|path| output::spare_inputs(path, &inputs)).transpose()?;
        let mut loaded = self.world.load()?;
        let samples = match format {
            Format::Txt => [72, 36],
            Format::R16 => [raw_heights::DEFAULT_SIDE; 2],
            _ => [512, 512],
        };
        let size = samples.map(|side: u32| side.saturating_mul(self.step));
        let grid = Grid::new(self.area.resolve(size, || loaded.spawn())?, self.step)?;
        let world = &loaded.world(Some(grid.area), paint::MARGIN as u32 * grid.step)?;
        let mut out = Output::open(path)?;
        match format {
            Format::Txt => text::write(world, grid, path.is_none(), &mut out)?,
            Format::Png => {
                let labels = Labels::new(world, grid, &self.labels)?;
                picture::write(world, grid, self.layer, &labels, &mut out)?;
            }
            Format::R16 => raw_heights::write(world, grid, &mut out)?,
            Format::Csv => records::write_csv(world, grid, &mut out)?,
            Format::Json => records::write_json(world, grid, &mut out)?,
            Format::Glb => height_mesh::write(world, grid, &mut out)?,
            Format::Tmj => {
                let path =
                    path.context("a Tiled map needs -o, since its tileset lies beside it")?;
                tiled::write(world, grid, &self.tiled, (path, &inputs), &mut out)?;
            }
        }
        out.finish()
    }
}
