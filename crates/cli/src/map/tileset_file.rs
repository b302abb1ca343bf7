//! The picture of a Tiled map's tileset. Designers repaint it, so one is replaced only if it is
//! provably as this program wrote it.

use crate::output::{self, Output};
use anyhow::Result;
use png::{ColorType, Transformations};
use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};
use terrella_export::map::tiled::{Picture, Sheet};

/// A designer may add so many rows of pixels at the bottom.
const MAX_ADDED_ROWS: usize = 8_192;

/// The picture that a map will use.
pub struct TilesetFile {
    pub picture: Picture,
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
        mut sheet: Sheet,
        earlier_image: Option<&str>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let (size, mut note) = (sheet.size, None);
        let mut number = earlier_image.and_then(number_of).unwrap_or(1);
        loop {
            let ending = if number == 1 { String::new() } else { format!("-{number}") };
            let path = map.with_extension(format!("tileset{ending}.png"));
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let kept = format!("kept {}, which has been repainted", path.display());
            match (Found::at(&path, size, &sheet.mark), sheet.first_new_byte) {
                (Found::Replaceable, _) => {
                    output::spare_inputs(&path, inputs)?;
                    let mut draft = Output::open(Some(&path))?;
                    sheet.write(&mut draft)?;
                    let note = note.map(|note| format!("{note}; the map uses {name}"));
                    return Ok(Self { picture: Picture { name, size }, draft: Some(draft), note });
                }
                _ if note.is_some() => {}
                // Rows that the designer added at the bottom move no tile.
                (Found::Repainted(art), None) if art.len() >= sheet.pixels.len() => {
                    let size = [size[0], art.len() / 4 / size[0]];
                    let note = Some(format!("{kept}; delete it to have it drawn again"));
                    return Ok(Self { picture: Picture { name, size }, draft: None, note });
                }
                (Found::Repainted(art), Some(first_new_byte)) => {
                    let bytes = art.len().min(first_new_byte);
                    sheet.pixels[..bytes].copy_from_slice(&art[..bytes]);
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
        let (texts, hash) = (&reader.info().uncompressed_latin1_text, Sheet::mark_of(&found));
        let is_untouched = hash == mark
            || texts.iter().any(|text| text.keyword == Sheet::MARK_KEYWORD && text.text == hash);
        Ok(match (is_untouched, width == own_width) {
            (true, _) => Self::Replaceable,
            (false, true) => Self::Repainted(found),
            (false, false) => Self::Unfit,
        })
    }
}
