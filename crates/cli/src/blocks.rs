//! `terrella blocks`.

use crate::{
    area::AreaArgs,
    output::{self, Output},
    progress::Progress,
    world::WorldArgs,
};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use terrella_export::blocks::{self, Heights};

/// Export every block of an area that is not air
#[derive(clap::Args)]
#[command(after_help = "\
Without --size, the area is 16x16.

Examples:
  terrella blocks --seed 7 --origin 0,0 --size 1x1
  terrella blocks --save game.sav --origin -32,-32 --size 64x64 -o land.glb
  terrella blocks --save game.sav --origin 10,20 --size 9x7 --heights 64..72 -o house.vox")]
pub struct Args {
    /// The file to write, .csv, .glb or .vox [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only the blocks from one y to another, both included; either may be left out
    #[arg(long, value_name = "FROM..TO", allow_hyphen_values = true, value_parser = parse_heights)]
    heights: Option<Heights>,
    /// List every block, air too, with the columns `sky` and `lamp`, from 0 to 15
    #[arg(long)]
    light: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    area: AreaArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Glb,
    Vox,
}

fn parse_heights(text: &str) -> Result<Heights> {
    let parse =
        |y: &str, open: u8| if y.trim().is_empty() { Some(open) } else { y.trim().parse().ok() };
    let heights = text
        .split_once("..")
        .and_then(|(lowest, highest)| Heights::new(parse(lowest, 0)?, parse(highest, u8::MAX)?));
    heights.context("expected the lowest and the highest y, from 0 to 255, such as 64..80")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let path = self.output.as_deref();
        let format = output::format_of(path)?.unwrap_or(Format::Csv);
        ensure!(
            !self.light || matches!(format, Format::Csv),
            "--light needs CSV: a model holds no light"
        );
        let mut loaded = self.world.load()?;
        let area = self.area.resolve([16, 16], || loaded.spawn())?;
        path.map(|path| output::spare_inputs(path, &self.world.files())).transpose()?;

        let world =
            &loaded.world(Some(area), if self.light { blocks::LIGHT_REACH_COLUMNS } else { 0 })?;
        let (mut out, heights) = (Output::open(path)?, self.heights.unwrap_or(Heights::ALL));
        let job = &Progress::new();
        match format {
            Format::Csv => blocks::write_csv(world, area, heights, self.light, job, &mut out)?,
            Format::Glb => blocks::write_glb(world, area, heights, job, &mut out)?,
            Format::Vox => blocks::write_vox(world, area, heights, job, &mut out)?,
        }
        out.finish()
    }
}
