//! `terrella rom`.

use crate::{
    blueprint::BlueprintArgs,
    output::{self, Output},
};
use anyhow::{Context, Result};
use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};
use terrella::{Seed, blueprint::Blueprint};
use terrella_export::rom;

/// Put a world into the Game Boy Advance game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  terrella rom terrella.gba --seed 7 --preset planet -o seven.gba
  terrella rom terrella.gba --seed 7 --blueprint island -o island.gba")]
pub struct Args {
    /// The game's ROM, with or without a world in it
    rom: PathBuf,
    /// The ROM to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A whole number or any text
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true, help_heading = "World")]
    seed: Seed,
    #[command(flatten)]
    blueprint: BlueprintArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let name = self.rom.display();
        output::spare_inputs(
            &self.output,
            &[self.blueprint.files(), vec![self.rom.clone()]].concat(),
        )?;
        let game = read(&self.rom).with_context(|| format!("cannot read {name}"))?;
        let bytes = self.blueprint.load()?;
        let blueprint = Blueprint::parse(&bytes)?;
        let patched = rom::with_world(&game, self.seed, blueprint)
            .with_context(|| format!("cannot put the world into {name}"))?;
        let room_bytes = rom::save_room_bytes(blueprint)?;
        let mut file = Output::open(Some(&self.output))?;
        file.write_all(&patched)?;
        file.finish()?;
        output::note(format_args!(
            "{}: {} bytes; its save has {room_bytes} bytes for the player's edits",
            self.output.display(),
            patched.len()
        ));
        Ok(())
    }
}

/// Reads no more of a huge file than shows that it is no ROM.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(rom::MAX_ROM_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
