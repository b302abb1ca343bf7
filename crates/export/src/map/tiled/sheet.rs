//! The picture of Terrella's tileset.

use super::{tile_art, tile_ids::TileIds, tileset::COLUMNS};
use crate::{error::Result, map::palette::Palette, world::World};
use md5::{Digest, Md5};
use std::io::Write;

/// The file that holds the picture of Terrella's tileset, as a map refers to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its name, beside the map.
    pub name: String,
    /// Its pixels across and down.
    pub size: [usize; 2],
}

/// Terrella's tiles, drawn from a blueprint's colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// Its pixels across and down.
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<u8>,
    /// The [`mark_of`](Self::mark_of) the pixels as they were drawn.
    pub mark: String,
    /// Where among those bytes the tiles begin that an earlier map did not have, if there are any.
    pub first_new_byte: Option<usize>,
}

impl Sheet {
    /// The keyword of the PNG's text that holds the mark.
    pub const MARK_KEYWORD: &str = "Terrella pixels";

    pub(super) fn new(world: &World, ids: &TileIds, [across, down]: [usize; 2]) -> Self {
        let pixels = tile_art::pixels(&Palette::of(world), &ids.slots, [across, down]);
        Self {
            size: [COLUMNS * across, ids.slots.len() / COLUMNS * down],
            mark: Self::mark_of(&pixels),
            pixels,
            first_new_byte: ids.first_new.map(|id| 4 * id * across * down),
        }
    }

    /// A hash that tells whether a designer has repainted the picture.
    pub fn mark_of(pixels: &[u8]) -> String {
        format!("{:x}", Md5::digest(pixels))
    }

    /// Writes it as a PNG, with its mark.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut encoder = png::Encoder::new(out, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk(Self::MARK_KEYWORD.to_owned(), self.mark.clone())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }
}
