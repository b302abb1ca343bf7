//! `terrella save`.

use crate::{blueprint::BlueprintArgs, open_save::open, output, world::WorldArgs};
use anyhow::{Context, Result, bail, ensure};
use std::{
    io,
    path::{Path, PathBuf},
};
use terrella::{Block, BlockId, BlockPos, WORLD_LIMIT, blueprint::Blueprint, medium::Geometry};
use terrella_host::{
    file::draft_path,
    input::{Layout, Names, Problem, Row, Value},
    save::{self, Access, Info, Save},
};

const EDITS: Layout = Layout { columns: &["x", "y", "z", "block"], max_rows: 50_000_000 };
const MAX_CHIP_BYTES: u32 = 64 << 20;
/// The sector and word of a Game Boy Advance's flash, and of most serial NOR chips.
const NOR_SECTOR_BYTES: u32 = 4096;
const NOR_WRITE_BYTES: u32 = 1;

/// Make, edit, check and mend saves and images of save chips
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  terrella save new game.sav --seed 7 --preset classic
  terrella save new cartridge.sav --save game.sav --medium sram:32K
  printf 'x,y,z,block\\n0,60,0,log\\n' | terrella save edit game.sav -
  terrella save check game.sav || terrella save repair game.sav -o mended.sav")]
pub enum Command {
    /// Make a save of a new world, or copy one to another medium
    New {
        /// The file to make; it must not exist
        file: PathBuf,
        /// Make the image of a chip, such as sram:32K or nor:128K [default: a file that grows]
        #[arg(long, value_name = "KIND:SIZE", value_parser = parse_medium)]
        medium: Option<Geometry>,
        #[command(flatten)]
        world: WorldArgs,
    },
    /// Apply a table of x,y,z,block as one commit
    Edit {
        #[command(flatten)]
        save: SaveArgs,
        /// CSV or xlsx with the columns x, y, z and block; - reads standard input
        edits: PathBuf,
    },
    /// Describe a save
    Info(SaveArgs),
    /// Verify every record, and fail if any is damaged
    Check {
        /// The save
        file: PathBuf,
    },
    /// Upgrade a save to the newest format, or move it to another blueprint
    Migrate {
        #[command(flatten)]
        save: SaveArgs,
        #[command(flatten)]
        blueprint: BlueprintArgs,
    },
    /// Copy out all that is undamaged, and list what is lost
    Repair {
        /// The damaged save, which stays as it is
        file: PathBuf,
        /// The file to make; it must not exist
        #[arg(short, long, value_name = "NEW")]
        output: PathBuf,
    },
    /// Replace chunks with those of JSON chunk files, as one commit
    Import {
        #[command(flatten)]
        save: SaveArgs,
        /// The chunk files
        #[arg(value_name = "CHUNK.json", required = true)]
        chunks: Vec<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct SaveArgs {
    /// The save, or the image of a chip
    file: PathBuf,
    /// The blueprint that holds the control images which a chip's save only names
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
}

impl SaveArgs {
    fn open(&self, access: Access) -> Result<Save> {
        let save = open(&self.file, self.images.as_deref(), access)?;
        if access == Access::Write {
            tidy_on_interrupt(&self.file);
        }
        Ok(save)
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

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::New { file, medium, world } => {
                tidy_on_interrupt(&file);
                world.load()?.save_as(&file, medium.unwrap_or(Geometry::File))
            }
            Self::Edit { save, edits } => {
                let mut save = save.open(Access::Write)?;
                let edits = read_edits(&edits, save.info())?;
                let _spinner = output::spinner();
                Ok(save.edit(edits)?)
            }
            Self::Info(save) => describe(save.open(Access::Read)?.info()),
            Self::Check { file } => check(&file),
            Self::Migrate { save, blueprint } => {
                let bytes = blueprint.load_if_given()?;
                let blueprint = bytes.as_deref().map(Blueprint::parse).transpose()?;
                Ok(save.open(Access::Write)?.migrate(blueprint)?)
            }
            Self::Repair { file, output } => {
                tidy_on_interrupt(&output);
                let losses = save::repair(file, output)?;
                if losses.is_empty() {
                    return output::print("nothing was damaged");
                }
                losses.iter().try_for_each(output::print)
            }
            Self::Import { save, chunks } => Ok(save.open(Access::Write)?.import(&chunks)?),
        }
    }
}

/// Says that a commit is left out. In a short image, that may be because a copy broke off.
fn dropped_commit(info: &Info) -> Option<String> {
    info.dropped_commit.then(|| match info.trimmed_bytes {
        0 => "a later commit was never finished, and is left out".into(),
        bytes => format!(
            "a later commit is incomplete, and is left out; the image lacks its last {bytes} bytes, \
             so look for a whole copy"
        ),
    })
}

/// Has Ctrl-C remove the draft of the save at `path`.
fn tidy_on_interrupt(path: &Path) {
    output::remove_on_interrupt(draft_path(&path.canonicalize().unwrap_or(path.into())));
}

fn check(file: &Path) -> Result<()> {
    let losses = save::check(file)?;
    if !losses.is_empty() {
        // On standard error, so that a closed pipe cannot turn damage into success.
        losses.iter().for_each(output::note);
        bail!("{} is damaged; `terrella save repair` copies out the rest", file.display());
    }
    let dropped = Save::open_read_only(file).ok().and_then(|save| dropped_commit(save.info()));
    let remark = dropped.map(|remark| format!("; {remark}")).unwrap_or_default();
    output::print(format_args!("{} is sound{remark}", file.display()))
}

fn describe(info: &Info) -> Result<()> {
    let medium = match info.geometry {
        Geometry::File => "file".to_owned(),
        Geometry::Sram { bytes } => format!("sram, {bytes} bytes"),
        Geometry::Nor { bytes, sector_bytes, .. } => {
            format!("nor, {bytes} bytes in sectors of {sector_bytes}")
        }
    };
    let mut lines = vec![
        format!("seed: {}", info.seed),
        format!("blueprint: {}", info.preset.unwrap_or("custom")),
        format!("height: {}", info.height.blocks()),
        format!("format: {}", info.format),
        format!("medium: {medium}"),
        format!("edited chunks: {}", info.chunks),
        format!("game records: {}", info.records),
        format!("bytes used: {}", info.used_bytes),
    ];
    lines.extend(info.room_bytes.map(|bytes| format!("bytes free: {bytes}")));
    lines.extend(dropped_commit(info).map(|remark| format!("note: {remark}")));
    output::print(lines.join("\n"))
}

fn read_edits(file: &Path, info: &Info) -> Result<Vec<(BlockPos, Block)>> {
    let names = Names::new("block", &info.block_names);
    let coordinate = |least: i32, most: i32| {
        move |value: Value| match value.integer(i64::MIN..=i64::MAX) {
            Ok(at) if !(least.into()..=most.into()).contains(&at) => Err(Problem::Refused(
                format!("{} is outside the world, which runs from {least} to {most}", value.text()),
            )),
            _ => value.integer(least.into()..=most.into()).map(|at| at as i32),
        }
    };
    let across = coordinate(-WORLD_LIMIT, WORLD_LIMIT);
    let up = coordinate(0, info.height.blocks() as i32 - 1);
    let mut edits = Vec::new();
    let visit = |row: Row| {
        let pos = BlockPos::new(row.get("x", across)?, row.get("y", up)?, row.get("z", across)?);
        let id = BlockId::new(row.get("block", |name| names.find(name.text()))?);
        edits.push((pos.expect("each part is in range"), id.expect("it has a name").into()));
        Ok(())
    };
    if file == Path::new("-") {
        EDITS.read(Path::new("standard input"), io::stdin().lock(), visit)?;
    } else {
        EDITS.read_file(file, visit)?;
    }
    Ok(edits)
}
