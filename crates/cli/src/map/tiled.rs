//! The files of a Tiled map: the one that it replaces, a designer's tileset, and Terrella's picture.

use super::tileset_file::TilesetFile;
use crate::{output, progress::Progress};
use anyhow::{Context, Result};
use std::{
    fs::File,
    io::{BufReader, Write},
    path::{self, Path, PathBuf},
};
use terrella_export::{
    World,
    map::{
        Grid,
        tiled::{DESIGN_PIXELS, EarlierTileset, MAX_TILE_PIXELS, OwnTileset, TiledMap, Tiles},
    },
};

const MAX_TILESET_MIB: u64 = 16;

#[derive(clap::Args)]
#[command(next_help_heading = "Tiled")]
pub struct TiledArgs {
    /// Your own tileset, .tsx or .tsj, whose tiles' classes and terrains name what they show
    #[arg(long, value_name = "FILE")]
    pub tileset: Option<PathBuf>,
    /// The pixels along a side of Terrella's tiles [default: 16]
    #[arg(long, value_name = "N", conflicts_with = "tileset", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(4..=MAX_TILE_PIXELS as i64))]
    pub tile_size: Option<u16>,
}

/// Writes the map that is to lie at `path`, and its tileset beside that, sparing the `inputs`.
pub fn write(
    world: &World,
    grid: Grid,
    args: &TiledArgs,
    (path, inputs): (&Path, &[PathBuf]),
    out: &mut dyn Write,
) -> Result<()> {
    let mut inputs = inputs.to_vec();
    let (own, source);
    let tiles = match &args.tileset {
        Some(file) => {
            own = read_tileset(file)
                .with_context(|| format!("cannot read the tileset {}", file.display()))?;
            source = relative(file, path)?;
            inputs.push(file.with_file_name(own.image()));
            Tiles::Own(&own, &source)
        }
        None => Tiles::Drawn(args.tile_size.map_or(DESIGN_PIXELS, usize::from)),
    };
    let earlier = path.is_file().then(|| File::open(path).ok()).flatten();
    let earlier = earlier.and_then(|map| EarlierTileset::of_map(BufReader::new(map)));
    let map = TiledMap::new(world, grid, tiles, earlier.as_ref(), &Progress::new())?;

    let image = earlier.as_ref().map(|set| set.image.as_str());
    let file = map.sheet().map(|sheet| TilesetFile::beside(path, sheet, image, &inputs));
    let (file, drawn) = (file.transpose()?, map.drawn_types());
    map.write(file.as_ref().map(|file| &file.picture), out)?;
    out.flush()?;
    if let Some(own) = args.tileset.as_ref().filter(|_| !drawn.is_empty()) {
        output::note(format_args!(
            "note: {} has no class or terrain named {}; Terrella's tiles stand in for those",
            own.display(),
            drawn.join(", ")
        ));
    }
    file.map_or(Ok(()), TilesetFile::finish)
}

fn read_tileset(path: &Path) -> Result<OwnTileset> {
    Ok(OwnTileset::parse(&super::read_at_most(path, MAX_TILESET_MIB)?)?)
}

/// The way to a file from the folder of a map, as Tiled writes it.
fn relative(file: &Path, map: &Path) -> Result<String> {
    let folder = path::absolute(map)?.with_file_name(".").canonicalize()?;
    let file = file.canonicalize()?;
    let way = pathdiff::diff_paths(&file, folder).unwrap_or(file);
    Ok(way.to_string_lossy().replace(path::MAIN_SEPARATOR, "/"))
}
