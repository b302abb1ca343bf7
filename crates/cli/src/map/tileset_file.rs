//! The picture of a Tiled map's tileset. Designers repaint it, so one is replaced only if it is
//! provably as this program wrote it.

use super::{tile_ids::TileIds, tileset::COLUMNS};
use crate::output::{self, Output};
use anyhow::Result;
use md5::{Digest, Md5};
use png::{ColorType, Transformations};
use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

/// The keyword of the PNG's text that holds the MD5 of its pixels as they were drawn.
const MARK: &str = "Terrella pixels";
/// A designer may add so many rows of pixels at the bottom.
const MAX_ADDED_ROWS: usize = 8_192;

/// The picture that a map will use.
pub struct TilesetFile {
    pub name: String,
    pub size: [usize; 2],
    /// Nothing is written if a repainted one is kept.
    draft: Option<Output>,
    note: Option<String>,
}

impl TilesetFile {
    /// Chooses among `level.tileset.png`, `level.tileset-2.png` and so on, from the one that the
    /// map has used so far. It takes the first that is free or untouched, or repainted and with all
    /// the tiles. The art of one that only lacks new tiles is copied.
    pub fn beside(
        map: &Path,
        ids: &TileIds,
        [across, down]: [usize; 2],
        mut pixels: Vec<u8>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let size = [COLUMNS * across, ids.slots.len() / COLUMNS * down];
        let (mark, mut note) = (hash(&pixels), None);
        let mut number = ids.earlier_image.as_deref().and_then(number_of).unwrap_or(1);
        loop {
            let ending = if number == 1 { String::new() } else { format!("-{number}") };
            let path = map.with_extension(format!("tileset{ending}.png"));
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let kept = format!("kept {}, which has been repainted", path.display());
            match (Found::at(&path, size, &mark), ids.first_new) {
                (Found::Replaceable, _) => {
                    output::spare_inputs(&path, inputs)?;
                    let draft = Some(draw(&path, size, &pixels, mark)?);
                    let note = note.map(|note| format!("{note}; the map uses {name}"));
                    return Ok(Self { name, size, draft, note });
                }
                _ if note.is_some() => {}
                // Rows that the designer added at the bottom move no tile.
                (Found::Repainted(art), None) if art.len() >= pixels.len() => {
                    let size = [size[0], art.len() / 4 / size[0]];
                    let note = Some(format!("{kept}; delete it to have it drawn again"));
                    return Ok(Self { name, size, draft: None, note });
                }
                (Found::Repainted(art), Some(first_new)) => {
                    let bytes = art.len().min(4 * first_new * across * down);
                    pixels[..bytes].copy_from_slice(&art[..bytes]);
                    note = Some(format!("{kept}, and copied your art above the new tiles"));
                }
                _ => note = Some(format!("{kept} but no longer fits the tiles")),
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

fn number_of(image: &str) -> Option<u32> {
    let (_, number) = image.strip_suffix(".png")?.rsplit_once(".tileset-")?;
    number.parse::<u16>().ok().map(u32::from)
}

fn hash(pixels: &[u8]) -> String {
    format!("{:x}", Md5::digest(pixels))
}

fn draw(path: &Path, [width, height]: [usize; 2], pixels: &[u8], mark: String) -> Result<Output> {
    let mut out = Output::open(Some(path))?;
    let mut encoder = png::Encoder::new(&mut out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.add_text_chunk(MARK.to_owned(), mark)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(out)
}

/// What lies at a tileset's path.
enum Found {
    /// No file, or one with nobody's work in it.
    Replaceable,
    /// A picture of the right width, as red, green, blue and alpha.
    Repainted(Vec<u8>),
    Unfit,
}

impl Found {
    /// `mark` is that of the picture that is to be written.
    fn at(path: &Path, size: [usize; 2], mark: &str) -> Self {
        if !path.is_file() {
            return Self::Replaceable;
        }
        Self::read(path, size, mark).unwrap_or(Self::Unfit)
    }

    fn read(path: &Path, [own_width, own_height]: [usize; 2], mark: &str) -> Result<Self> {
        /// That of the largest tiles, since a map's tile size may have changed.
        const MAX_PIXELS: usize = 1 << 26;
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let [width, height] = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
        let most = MAX_PIXELS.max(own_width * (own_height + MAX_ADDED_ROWS));
        if width.saturating_mul(height) > most {
            return Ok(Self::Unfit);
        }
        let mut found = vec![0; reader.output_buffer_size().unwrap_or(0)];
        if reader.next_frame(&mut found)?.color_type == ColorType::GrayscaleAlpha {
            let pixels = found.as_chunks().0.iter();
            found = pixels.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        // A paint program may keep the mark, which then no longer fits the pixels.
        let (texts, hash) = (&reader.info().uncompressed_latin1_text, hash(&found));
        let is_untouched =
            hash == mark || texts.iter().any(|text| text.keyword == MARK && text.text == hash);
        Ok(match (is_untouched, width == own_width) {
            (true, _) => Self::Replaceable,
            (false, true) => Self::Repainted(found),
            (false, false) => Self::Unfit,
        })
    }
}
