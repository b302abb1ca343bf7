//! `terrella save new`.

use crate::{open_save::advise, world::WorldArgs};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use terrella::{DimensionId, blueprint::Blueprint, medium::Geometry};
use terrella_host::save::{Access, Save, SlotFile};

const MAX_CHIP_BYTES: u32 = 64 << 20;
/// The sector and word of a Game Boy Advance's flash, and of most serial NOR chips.
const NOR_SECTOR_BYTES: u32 = 4096;
const NOR_WRITE_BYTES: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// The file to make; it may exist only if --slot or --dimension says what to add to it
    pub file: PathBuf,
    /// Make the image of a chip, such as sram:32K or nor:128K [default: a file that grows]
    #[arg(long, value_name = "KIND:SIZE", value_parser = parse_medium)]
    medium: Option<Geometry>,
    #[command(flatten)]
    world: WorldArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let WorldArgs { seed, blueprint, save, part } = &self.world;
        if let Some(original) = save {
            ensure!(part.dimension.is_none(), "a copy keeps all dimensions; leave out --dimension");
            let mut original = part.images.open(original, Access::Read)?;
            return match part.slot {
                Some(slot) => self.target()?.copy_from(&mut original, slot, slot),
                None => original.copy_to(&self.file, self.medium.unwrap_or(Geometry::File)),
            }
            .map_err(advise);
        }
        let bytes = blueprint.load()?;
        let blueprint = Blueprint::parse(&bytes)?;
        if part.dimension() == DimensionId::FIRST {
            let seed = seed.context("--seed is missing")?;
            return self.target()?.add_world(part.slot(), seed, blueprint).map_err(advise);
        }
        ensure!(self.file.try_exists()?, "make {} first, without --dimension", self.file.display());
        let save = Save::within(self.target()?, part.slot(), DimensionId::FIRST).map_err(advise)?;
        let own = save.info().seed;
        ensure!(
            seed.is_none_or(|seed| seed == own),
            "a dimension grows from its world's seed, which is {own}; leave out --seed"
        );
        Ok(save.add_dimension(part.dimension(), blueprint)?)
    }

    /// The file to add to, which may be a new one.
    fn target(&self) -> Result<SlotFile> {
        let part = &self.world.part;
        if part.slot.or(part.dimension).is_none() || !self.file.try_exists()? {
            return Ok(SlotFile::create(&self.file, self.medium.unwrap_or(Geometry::File))?);
        }
        let file = part.images.open(&self.file, Access::Write)?;
        ensure!(
            self.medium.is_none_or(|medium| medium == file.geometry()),
            "{} is for another medium; leave out --medium",
            self.file.display()
        );
        Ok(file)
    }
}

fn parse_medium(text: &str) -> Result<Geometry> {
    const FORM: &str = "expected sram or nor and a size, such as sram:32K or nor:128K";
    let text = text.to_ascii_lowercase();
    let (kind, size) = text.split_once(':').context(FORM)?;
    let (count, unit) = size.split_at(size.find(char::is_alphabetic).unwrap_or(size.len()));
    let unit_bytes: u32 = match unit {
        "" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        _ => bail!(FORM),
    };
    let bytes = count.trim().parse::<u32>().context(FORM)?.saturating_mul(unit_bytes);
    ensure!((1 << 10..=MAX_CHIP_BYTES).contains(&bytes), "a chip has 1K to 64M");
    match kind {
        "sram" => Ok(Geometry::Sram { bytes }),
        "nor" => {
            let is_whole = bytes.is_multiple_of(NOR_SECTOR_BYTES) && bytes > NOR_SECTOR_BYTES;
            ensure!(is_whole, "a NOR chip has two or more whole sectors of 4K");
            Ok(Geometry::Nor {
                bytes,
                sector_bytes: NOR_SECTOR_BYTES,
                write_bytes: NOR_WRITE_BYTES,
            })
        }
        _ => bail!(FORM),
    }
}
