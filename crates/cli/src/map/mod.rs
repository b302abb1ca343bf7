//! `terrella map`.

mod labels;
mod tiled;
mod tileset_file;
mod watch;

use crate::{
    area::AreaArgs,
    output::{self, Output},
    progress::Progress,
    world::WorldArgs,
};
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, anyhow, ensure};
use labels::LabelArgs;
use std::{
    fs::File,
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};
use terrella_export::{
    Error, World,
    map::{self, Grid, MAX_LABEL_STEP, UnityImport},
};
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layer {
    /// 16-bit grey, from the bottom of the world to its top
    Height,
    /// 16-bit grey, from dry to wet
    Moisture,
    /// 16-bit grey, from cold to hot
    Temperature,
    /// The biomes' exact colours, fit to paint on
    #[value(alias = "biomes")]
    Biome,
    /// A colour for each cell or region, with borders
    #[value(alias = "cell")]
    Cells,
}

impl From<Layer> for map::Layer {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Height => Self::Height,
            Layer::Moisture => Self::Moisture,
            Layer::Temperature => Self::Temperature,
            Layer::Biome => Self::Biome,
            Layer::Cells => Self::Cells,
        }
    }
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
        ensure!(
            !self.labels.labels || self.step <= MAX_LABEL_STEP,
            "--labels needs a --step of at most {MAX_LABEL_STEP}"
        );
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
            Format::R16 => [513, 513],
            _ => [512, 512],
        };
        let size = samples.map(|side: u32| side.saturating_mul(self.step));
        let area = self.area.resolve(size, || loaded.spawn())?;
        let grid = Grid::new(area, self.step).map_err(advise)?;
        let world = &loaded.world(Some(area), grid.margin_blocks())?;
        let mut out = Output::open(path)?;
        match format {
            Format::Txt => write_text(world, grid, path.is_none(), &mut out)?,
            Format::Png if self.labels.labels => {
                let labels = self.labels.place(world, grid)?;
                map::write_labelled_png(world, grid, &labels, &Progress::new(), &mut out)?;
            }
            Format::Png => {
                let layer = self.layer.map(Layer::into);
                map::write_png(world, grid, layer, &Progress::new(), &mut out)?;
            }
            Format::R16 => {
                map::write_r16(world, grid, &Progress::new(), &mut out)?;
                let import = UnityImport::of(world, grid);
                let kind = if import.is_possible() { "note" } else { "warning" };
                output::note(format_args!("{kind}: {import}"));
            }
            Format::Csv => map::write_csv(world, grid, &Progress::new(), &mut out)?,
            Format::Json => map::write_json(world, grid, &Progress::new(), &mut out)?,
            Format::Glb => map::write_glb(world, grid, &Progress::new(), &mut out)?,
            Format::Tmj => {
                let path =
                    path.context("a Tiled map needs -o, since its tileset lies beside it")?;
                tiled::write(world, grid, &self.tiled, (path, &inputs), &mut out)?;
            }
        }
        out.finish()
    }
}

/// Adds what to do next.
fn advise(error: Error) -> anyhow::Error {
    match error {
        Error::TooManySamples { least_step, .. } => {
            anyhow!("{error}; zoom out with --step {least_step}")
        }
        _ => error.into(),
    }
}

/// Colour and a legend are for a person who watches standard output.
fn write_text(world: &World, grid: Grid, to_stdout: bool, out: &mut dyn Write) -> Result<()> {
    let in_colour = to_stdout && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let legend = map::write_text(world, grid, in_colour, &Progress::new(), out)?;
    out.flush()?;
    if io::stderr().is_terminal() {
        let entries = legend.iter().map(|(glyph, name)| format!("{glyph} {name}"));
        output::note(entries.collect::<Vec<_>>().join("   "));
    }
    Ok(())
}

fn read_at_most(path: &Path, mib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((mib << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= mib << 20, "it is over the limit of {mib} MiB");
    Ok(bytes)
}
