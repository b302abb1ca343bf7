//! `terrella map`.

mod grid;
mod height_mesh;
mod layer;
mod paint;
mod palette;
mod picture;
mod records;
mod sample;
mod sweep;
mod text;
mod tiled;
mod tileset;
mod tileset_file;
mod watch;

use crate::{
    area::AreaArgs,
    output::{self, Output},
    world::WorldArgs,
};
use anyhow::{Context, Result, ensure};
use grid::Grid;
use layer::Layer;
use std::path::PathBuf;

/// Draw or export an area, seen from above
#[derive(clap::Args)]
#[command(after_help = "\
Without --size, a text map is 72x36 samples and any other 512x512.

Examples:
  terrella map --seed \"hello world\" --origin -40,-8 --size 80x24
  terrella map --seed 7 --size 1024x1024 -o world.png
  terrella map --seed 7 --size 16384x16384 --step 16 -o overview.png
  terrella map --seed 7 --layer height -o height.png
  terrella map --seed 7 --blueprint island --size 900x900 -o island.png --watch
  terrella map --save game.sav --size 64x64 -o level.tmj")]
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
}

impl Args {
    pub fn run(self) -> Result<()> {
        let format = match self.format {
            Some(format) => format,
            None => output::format_of(self.output.as_deref())?.unwrap_or(Format::Txt),
        };
        ensure!(self.layer.is_none() || format == Format::Png, "--layer needs -o with a .png file");
        ensure!(self.step == 1 || format != Format::Tmj, "a Tiled map cannot be made with --step");
        if self.output.is_none() && matches!(format, Format::Png | Format::Glb) {
            output::refuse_terminal()?;
        }
        let draw = || self.draw(format);
        if self.watch { watch::watch(&self.world, self.output.is_none(), draw) } else { draw() }
    }

    fn draw(&self, format: Format) -> Result<()> {
        let (path, inputs) = (self.output.as_deref(), self.world.files());
        path.map(|path| output::spare_inputs(path, &inputs)).transpose()?;
        let mut loaded = self.world.load()?;
        let samples = if format == Format::Txt { [72, 36] } else { [512, 512] };
        let size = samples.map(|side: u32| side.saturating_mul(self.step));
        let grid = Grid::new(self.area.resolve(size, || loaded.spawn())?, self.step)?;
        let world = &loaded.world(Some(grid.area), paint::MARGIN as u32 * grid.step)?;
        let mut out = Output::open(path)?;
        match format {
            Format::Txt => text::write(world, grid, path.is_none(), &mut out)?,
            Format::Png => picture::write(world, grid, self.layer, &mut out)?,
            Format::Csv => records::write_csv(world, grid, &mut out)?,
            Format::Json => records::write_json(world, grid, &mut out)?,
            Format::Glb => height_mesh::write(world, grid, &mut out)?,
            Format::Tmj => {
                let path =
                    path.context("a Tiled map needs -o, since its tileset lies beside it")?;
                tiled::write(world, grid, path, &inputs, &mut out)?;
            }
        }
        out.finish()
    }
}
