//! `terrella save`.

mod new;
mod report;

use crate::{
    blueprint::BlueprintArgs,
    open_save::{ImagesArgs, PartArgs, advise, slot_parser},
    output, progress,
};
use anyhow::Result;
use std::{
    io,
    path::{Path, PathBuf},
};
use terrella::{Block, BlockId, BlockPos, WORLD_LIMIT, blueprint::Blueprint};
use terrella_host::{
    blueprint::Disk,
    file::draft_path,
    input::{Layout, Names, Problem, Row, Value},
    save::{Access, Info, Save, SlotFile},
};

const EDITS: Layout =
    Layout { columns: &["x", "y", "z", "block"], optional: 0, max_rows: 50_000_000 };

/// Make, edit, check and mend saves and images of save chips
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  terrella save new game.sav --seed 7 --preset classic
  terrella save new cartridge.sav --save game.sav --medium sram:32K
  terrella save new game.sav --slot 1 --seed 8
  terrella save new game.sav --slot 1 --dimension 1 --preset cells
  printf 'x,y,z,block\\n0,60,0,log\\n' | terrella save edit game.sav -
  terrella save check game.sav || terrella save repair game.sav -o mended.sav")]
pub enum Command {
    /// Make a save, add a slot or a dimension to one, or copy one to another medium
    New(new::Args),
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
        /// Read the chunks of this slot alone; all checksums are still verified
        #[arg(long, value_name = "N", value_parser = slot_parser())]
        slot: Option<u8>,
        #[command(flatten)]
        images: ImagesArgs,
    },
    /// Upgrade a save to the newest format, or move one dimension to another blueprint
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
        /// Copy out this slot alone [default: all]
        #[arg(long, value_name = "N", value_parser = slot_parser())]
        slot: Option<u8>,
        #[command(flatten)]
        images: ImagesArgs,
    },
    /// Copy a slot, with all its dimensions, into an empty one
    Copy {
        /// The save
        file: PathBuf,
        /// The slot to copy
        #[arg(long, value_name = "N", default_value_t = 0, value_parser = slot_parser())]
        slot: u8,
        /// The empty slot
        #[arg(long, value_name = "N", value_parser = slot_parser())]
        to: u8,
        /// The save that has the empty slot, if that is another one
        #[arg(long, value_name = "FILE")]
        into: Option<PathBuf>,
        #[command(flatten)]
        images: ImagesArgs,
    },
    /// Empty a slot for good, and give its room to the others
    Erase {
        /// The save
        file: PathBuf,
        /// The slot
        #[arg(long, value_name = "N", value_parser = slot_parser())]
        slot: u8,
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
    #[command(flatten)]
    part: PartArgs,
}

impl SaveArgs {
    fn open(&self, access: Access) -> Result<Save> {
        let save = self.part.open(&self.file, access)?;
        if access == Access::Write {
            tidy_on_interrupt(&self.file);
        }
        Ok(save)
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::New(args) => {
                tidy_on_interrupt(&args.file);
                args.run()
            }
            Self::Edit { save, edits } => {
                let mut save = save.open(Access::Write)?;
                let edits = read_edits(&edits, save.info())?;
                let _spinner = progress::spinner();
                Ok(save.edit(edits)?)
            }
            Self::Info(SaveArgs { file, part }) => report::info(&file, &part),
            Self::Check { file, slot, images } => report::check(&file, slot, &images),
            Self::Migrate { save, blueprint } => {
                let bytes = blueprint.load_if_given()?;
                let blueprint = bytes.as_deref().map(Blueprint::parse).transpose()?;
                save.open(Access::Write)?.migrate(blueprint).map_err(advise)
            }
            Self::Repair { file, output, slot, images } => {
                tidy_on_interrupt(&output);
                let losses =
                    images.open(&file, Access::Read)?.repair(output, slot).map_err(advise)?;
                if losses.is_empty() {
                    return output::print("nothing was damaged");
                }
                losses.iter().try_for_each(output::print)
            }
            Self::Copy { file, slot, to, into: None, images } => {
                tidy_on_interrupt(&file);
                images.open(&file, Access::Write)?.copy(slot, to).map_err(advise)
            }
            Self::Copy { file, slot, to, into: Some(into), images } => {
                tidy_on_interrupt(&into);
                let source = &mut images.open(&file, Access::Read)?;
                SlotFile::open(into, Access::Write)?.copy_from(source, slot, to).map_err(advise)
            }
            Self::Erase { file, slot } => {
                tidy_on_interrupt(&file);
                SlotFile::open(file, Access::Write)?.erase(slot).map_err(advise)
            }
            Self::Import { save, chunks } => Ok(save.open(Access::Write)?.import(&chunks)?),
        }
    }
}

/// Has Ctrl-C remove the draft of the save at `path`.
fn tidy_on_interrupt(path: &Path) {
    output::remove_on_interrupt(draft_path(&path.canonicalize().unwrap_or(path.into())));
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
        EDITS.read_file(&Disk, file, visit)?;
    }
    Ok(edits)
}
