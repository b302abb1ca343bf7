//! The file of a Tiled map's tileset. Designers repaint it, so one is replaced only if it is
//! provably as this program wrote it.

use crate::output::{self, Output};
use anyhow::Result;
use md5::{Digest, Md5};
use serde::Deserialize;
use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

/// The keyword of the PNG's text that holds the MD5 of its pixels as they were drawn.
const MARK: &str = "Terrella pixels";

/// The tileset that a map will use.
pub struct TilesetFile {
    pub name: String,
    pub size: [usize; 2],
    /// Nothing is written if a repainted one is kept.
    draft: Option<Output>,
    note: Option<String>,
}

impl TilesetFile {
    /// Chooses among `level.tileset.png`, `level.tileset-2.png` and so on, from the one that the
    /// map has used so far. It takes the first that is free or untouched, or repainted and still
    /// laid out as `types`.
    pub fn beside(
        map: &Path,
        types: &[&str],
        size: [usize; 2],
        pixels: &[u8],
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let earlier = earlier_tileset(map);
        let mut number = earlier.as_ref().map_or(1, Earlier::number);
        let mut outgrown: Option<PathBuf> = None;
        loop {
            let ending = if number == 1 { String::new() } else { format!("-{number}") };
            let path = map.with_extension(format!("tileset{ending}.png"));
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let has_moved = outgrown.is_some()
                || earlier.as_ref().is_some_and(|it| it.image == name && it.differs_from(types));
            match Found::at(&path, size, pixels) {
                Found::Replaceable => {
                    output::spare_inputs(&path, inputs)?;
                    let note = outgrown.map(|old| format!(
                        "kept {}, which has been repainted but no longer fits the blueprint's tiles; \
                         the map uses {name}, into which you can copy your art",
                        old.display()
                    ));
                    return Ok(Self { name, size, draft: Some(draw(&path, size, pixels)?), note });
                }
                // Rows that the designer added at the bottom move no tile.
                Found::Repainted([width, height])
                    if width == size[0] && height >= size[1] && !has_moved =>
                {
                    let note = format!(
                        "kept {}, which has been repainted; delete it to have it drawn again",
                        path.display()
                    );
                    return Ok(Self { name, size: [width, height], draft: None, note: Some(note) });
                }
                _ => _ = outgrown.get_or_insert(path),
            }
            number += 1;
        }
    }

    pub fn finish(self) -> Result<()> {
        self.draft.map(Output::finish).transpose()?;
        self.note.iter().for_each(|note| output::note(format_args!("note: {note}")));
        Ok(())
    }
}

fn hash(pixels: &[u8]) -> String {
    format!("{:x}", Md5::digest(pixels))
}

fn draw(path: &Path, [width, height]: [usize; 2], pixels: &[u8]) -> Result<Output> {
    let mut out = Output::open(Some(path))?;
    let mut encoder = png::Encoder::new(&mut out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(MARK.to_owned(), hash(pixels))?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(out)
}

/// What lies at a tileset's path.
enum Found {
    /// No file, or one with nobody's work in it.
    Replaceable,
    /// A picture of this width and height.
    Repainted([usize; 2]),
    Unreadable,
}

impl Found {
    fn at(path: &Path, size: [usize; 2], pixels: &[u8]) -> Self {
        if !path.is_file() {
            return Self::Replaceable;
        }
        Self::read(path, size, pixels).unwrap_or(Self::Unreadable)
    }

    fn read(path: &Path, [own_width, _]: [usize; 2], pixels: &[u8]) -> Result<Self> {
        /// Far above the largest tileset that a blueprint gives.
        const MAX_HEIGHT: usize = 8_192;
        let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
        let [width, height] = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
        if width != own_width || height > MAX_HEIGHT {
            return Ok(Self::Repainted([width, height]));
        }
        let mut found = vec![0; reader.output_buffer_size().unwrap_or(0)];
        reader.next_frame(&mut found)?;
        // A paint program may keep the mark, which then no longer fits the pixels.
        let (texts, hash) = (&reader.info().uncompressed_latin1_text, hash(&found));
        let is_untouched =
            found == pixels || texts.iter().any(|text| text.keyword == MARK && text.text == hash);
        Ok(if is_untouched { Self::Replaceable } else { Self::Repainted([width, height]) })
    }
}

/// The tileset of the map that is about to be replaced.
#[derive(Deserialize)]
struct Earlier {
    image: String,
    tiles: Vec<TypedTile>,
}

#[derive(Deserialize)]
struct TypedTile {
    id: usize,
    /// Tiled 1.9 saves it as `class`.
    #[serde(rename = "type", alias = "class")]
    name: Option<String>,
}

impl Earlier {
    fn number(&self) -> u32 {
        let ending = self.image.strip_suffix(".png").and_then(|stem| stem.rsplit_once(".tileset-"));
        ending.and_then(|(_, number)| number.parse::<u16>().ok()).map_or(1, u32::from)
    }

    /// Whether a tile now shows something else, or is new and so has no picture.
    fn differs_from(&self, types: &[&str]) -> bool {
        let had = |(id, name): (usize, &&str)| {
            self.tiles.iter().any(|tile| tile.id == id && tile.name.as_deref() == Some(name))
        };
        !types.iter().enumerate().all(had)
    }
}

fn earlier_tileset(map: &Path) -> Option<Earlier> {
    #[derive(Deserialize)]
    struct Map {
        tilesets: Vec<serde_json::Value>,
    }
    let file = File::open(Some(map).filter(|map| map.is_file())?).ok()?;
    let map: Map = serde_json::from_reader(BufReader::new(file)).ok()?;
    map.tilesets
        .into_iter()
        .find(|set| set["name"] == "terrella")
        .and_then(|set| serde_json::from_value(set).ok())
}
