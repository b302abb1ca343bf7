//! `terrella blueprint`, and the options that choose a blueprint for other commands.

use crate::output::{self, Output};
use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::{
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};
use terrella::blueprint::{
    Blueprint, BlueprintError, Setting,
    presets::{self, Preset},
};
use terrella_host::{
    blueprint::{self as folder, MAX_FAULTS, Review, Warning},
    input::InputError,
};

/// Start, check and build a folder that defines a kind of world
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  terrella blueprint new island --preset cells
  terrella blueprint check island
  terrella blueprint build island -o island.bin")]
pub enum Command {
    /// Write a preset's settings and tables, ready to edit
    New {
        /// The folder to write them to
        dir: PathBuf,
        /// The preset to start from
        #[arg(long, value_name = "NAME", default_value = presets::PLANET.name(), ignore_case = true, value_parser = preset_parser())]
        preset: Preset,
    },
    /// Check a folder, and name its faults and what will not come out as it reads
    Check {
        /// The folder, or a built file
        dir: PathBuf,
    },
    /// Compile a folder into the bytes that a game includes
    Build {
        /// The folder
        dir: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::New { dir, preset } => Ok(folder::create(&dir, preset)?),
            Self::Check { dir } => {
                let (bytes, warnings) = load_counting(&dir)?;
                let blueprint = Blueprint::parse(&bytes)?;
                let verdict = match warnings {
                    0 => "is sound".to_owned(),
                    1 => "builds, with 1 warning".to_owned(),
                    count => format!("builds, with {count} warnings"),
                };
                output::print(format_args!(
                    "{} {verdict}: {} bytes; biomes {}, resources {}, blocks {}, items {}, pins {}, images {}",
                    dir.display(),
                    bytes.len(),
                    blueprint.biomes().len(),
                    blueprint.resources().len(),
                    blueprint.blocks().len(),
                    blueprint.items().len(),
                    blueprint.pins().len(),
                    blueprint
                        .control_images()
                        .iter()
                        .filter(|it| it.kind != terrella::blueprint::ImageKind::Plan)
                        .count(),
                ))
            }
            Self::Build { dir, output } => {
                output::spare_inputs(&output, &files(&dir))?;
                let bytes = load(&dir)?;
                let mut file = Output::open(Some(&output))?;
                file.write_all(&bytes)?;
                file.finish()
            }
        }
    }
}

fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(presets::ALL.map(Preset::name))
        .try_map(|name| presets::by_name(&name).ok_or("no such preset"))
}

/// The checked bytes of a blueprint's folder, or of a file that was built from one. Its
/// warnings go to standard error.
pub fn load(path: &Path) -> Result<Vec<u8>> {
    Ok(load_counting(path)?.0)
}

/// Also returns the number of warnings.
fn load_counting(path: &Path) -> Result<(Vec<u8>, usize)> {
    if !path.is_file() {
        let Review { outcome, warnings, .. } = folder::review(path);
        let count = warn(&warnings);
        return Ok((outcome.map_err(|faults| listing(&faults))?, count));
    }
    let read = || -> Result<(Vec<u8>, usize)> {
        // A look at its start spares reading all of some other, huge file.
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(64).read_to_end(&mut bytes)?;
        let is_other = Blueprint::parse(&bytes) == Err(BlueprintError::NotABlueprint);
        ensure!(!is_other, "expected a blueprint's folder, or a file that was built from one");
        file.read_to_end(&mut bytes)?;
        let count = warn(&folder::warnings(path, Blueprint::parse(&bytes)?));
        Ok((bytes, count))
    };
    read().with_context(|| path.display().to_string())
}

fn warn(warnings: &[Warning]) -> usize {
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    warnings.len()
}

/// One error that prints as a line for each fault.
fn listing(faults: &[InputError]) -> anyhow::Error {
    let lines = Vec::from_iter(faults.iter().map(InputError::to_string)).join("\nerror: ");
    match faults.len() {
        1 => anyhow!("{lines}"),
        MAX_FAULTS => anyhow!("{lines}\nstopped after {MAX_FAULTS} faults"),
        count => anyhow!("{lines}\nfound {count} faults"),
    }
}

pub fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() { vec![path.to_owned()] } else { folder::source_files(path) }
}

#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct BlueprintArgs {
    /// A built-in kind of world; a new world is a continent by default
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = preset_parser())]
    preset: Option<Preset>,
    /// A blueprint's folder, or a file that was built from one
    #[arg(long, value_name = "DIR", conflicts_with = "preset")]
    blueprint: Option<PathBuf>,
    /// Blocks across a cell or region, in place of the blueprint's own
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = scale_parser())]
    scale: Option<i32>,
}

fn scale_parser() -> impl TypedValueParser<Value = i32> {
    let (least, most) = Setting::CellSize.range().into_inner();
    clap::value_parser!(i32).range(i64::from(least)..=most.into())
}

impl BlueprintArgs {
    pub fn files(&self) -> Vec<PathBuf> {
        self.blueprint.as_deref().map(files).unwrap_or_default()
    }

    pub fn load_if_given(&self) -> Result<Option<Vec<u8>>> {
        let is_given = self.preset.is_some() || self.blueprint.is_some();
        ensure!(is_given || self.scale.is_none(), "--scale needs --preset or --blueprint here");
        is_given.then(|| self.load()).transpose()
    }

    pub fn load(&self) -> Result<Vec<u8>> {
        let bytes = match &self.blueprint {
            Some(path) => load(path)?,
            None => {
                let preset = self.preset.unwrap_or(presets::ALL[0]).blueprint();
                preset.parts().concat()
            }
        };
        let Some(scale) = self.scale else { return Ok(bytes) };
        let blueprint = Blueprint::parse(&bytes)?;
        let settings = blueprint.settings().with(&[(Setting::CellSize, scale)]);
        folder::with_settings(blueprint, settings).with_context(|| format!("--scale {scale}"))
    }
}
