//! Control images as samples, for brushes to work on.

use super::{outline::Swatch, value::Section};
use crate::blueprint::image;
use crate::input::{Problem, Value};
use png::{BitDepth, ColorType, Compression, Filter};
use std::io::Cursor;
use terrella::blueprint::{BiomeDef, MAX_IMAGE_SIDE, TableName, presets};

/// The pixels of a control image, row by row from the north.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Samples {
    /// Pixels from west to east.
    pub width: u16,
    /// Pixels from north to south.
    pub rows: u16,
    /// From black at 0 to white at 65,535, or in a biome image the biome's id.
    pub values: Vec<u16>,
    /// From 0, which leaves the generated value, to 255. A biome is painted from 128.
    pub opacity: Vec<u8>,
}

fn colours(biomes: &[Swatch]) -> Result<Vec<[u8; 3]>, Problem> {
    let limit = TableName::Biomes.max_rows();
    if biomes.len() > limit {
        return Err(Problem::OverLimit { limit: limit as u64, what: "biomes" });
    }
    let colour = |biome: &Swatch| {
        let missing = |_| Problem::Missing(format!("the colour of the biome {:?}", biome.name));
        Value::new(&biome.colour).colour().map_err(missing)
    };
    biomes.iter().map(colour).collect()
}

impl Samples {
    /// Reads any PNG by the reader's own rules. Only a biome image needs `biomes`.
    pub fn read(png: &[u8], section: Section, biomes: &[Swatch]) -> Result<Self, Problem> {
        let png = Cursor::new(png);
        let (pixels, (values, opacity)) = if section == Section::BiomeImage {
            let any = presets::SOURCES[0].biomes[0];
            let rows = Vec::from_iter(
                colours(biomes)?.into_iter().map(|colour| BiomeDef { colour, ..any }),
            );
            let pixels = image::biomes(png, &rows)?;
            let split =
                |&code: &u8| (u16::from(code.saturating_sub(1)), if code == 0 { 0 } else { 255 });
            let both = pixels.bytes.iter().map(split).unzip();
            (pixels, both)
        } else {
            let pixels = image::levels(png)?;
            let split =
                |&[low, high, opacity]: &[u8; 3]| (u16::from_le_bytes([low, high]), opacity);
            let both = pixels.bytes.as_chunks().0.iter().map(split).unzip();
            (pixels, both)
        };
        Ok(Self { width: pixels.width, rows: pixels.rows, values, opacity })
    }

    /// A PNG that reads back as these samples.
    pub fn write(&self, section: Section, biomes: &[Swatch]) -> Result<Vec<u8>, Problem> {
        if self.width.max(self.rows) > MAX_IMAGE_SIDE {
            return Err(Problem::OverLimit { limit: MAX_IMAGE_SIDE.into(), what: "pixels a side" });
        }
        let count = usize::from(self.width) * usize::from(self.rows);
        if count == 0 || self.values.len() != count || self.opacity.len() != count {
            return Err(Problem::Refused(
                "an image needs a value and an opacity for each pixel".into(),
            ));
        }
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width.into(), self.rows.into());
        // A stroke of a brush waits for this.
        encoder.set_compression(Compression::Fast);
        encoder.set_filter(Filter::Up);
        let pixels = self.values.iter().copied().zip(self.opacity.iter().copied());
        let bytes: Vec<u8> = if section == Section::BiomeImage {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette([&[[0; 3]], &colours(biomes)?[..]].concat().concat());
            encoder.set_trns(vec![0]);
            let code = |(id, opacity): (u16, u8)| match opacity {
                0..128 => Ok(0),
                _ if usize::from(id) < biomes.len() => Ok(id as u8 + 1),
                _ => Err(Problem::Missing(format!("biome number {id}"))),
            };
            pixels.map(code).collect::<Result<_, _>>()?
        } else if self.opacity.iter().all(|&opacity| opacity == u8::MAX) {
            encoder.set_depth(BitDepth::Sixteen);
            Vec::from_iter(self.values.iter().map(|value| value.to_be_bytes())).into_flattened()
        } else {
            encoder.set_depth(BitDepth::Sixteen);
            encoder.set_color(ColorType::GrayscaleAlpha);
            let deep =
                |(value, opacity): (u16, u8)| [(value >> 8) as u8, value as u8, opacity, opacity];
            Vec::from_iter(pixels.map(deep)).into_flattened()
        };
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&bytes)?;
            writer.finish()
        });
        written.map_err(|error| Problem::Refused(error.to_string()))?;
        Ok(png)
    }
}
