//! Turns a painted PNG into the pixels of a control image.

use crate::{files::Stream, input::Problem};
use png::{BitDepth, Transformations};
use std::collections::HashMap;
use terrella::blueprint::{BiomeDef, ImageKind, MAX_IMAGE_SIDE};

/// How far, in levels of 255, a pixel of a soft edge may lie from a true mix of its two sides.
const MIX_TOLERANCE: f32 = 4.0;
/// How far a colour may lie from a biome's and still be meant for it, as after a colour profile.
const NEAR_LEVELS: u32 = 8;
/// So many pixels, evenly spread, tell what an image is mostly painted in.
const SAMPLE_PIXELS: usize = 1 << 16;

pub(super) struct Pixels {
    pub kind: ImageKind,
    pub width: u16,
    pub rows: u16,
    pub bytes: Vec<u8>,
    /// What will come out otherwise than it was painted.
    pub warning: Option<String>,
}

/// A PNG of any colour type, with its palette and low bit depths expanded.
struct Picture {
    width: usize,
    rows: usize,
    channels: usize,
    is_deep: bool,
    bytes: Vec<u8>,
}

fn malformed(cause: png::DecodingError) -> Problem {
    Problem::malformed("a PNG", cause)
}

fn size_in(decoder: &mut png::Decoder<impl Stream>) -> Result<[u16; 2], Problem> {
    let (width, rows) = decoder.read_header_info().map_err(malformed)?.size();
    if width.max(rows) > MAX_IMAGE_SIDE.into() {
        return Err(Problem::OverLimit { limit: MAX_IMAGE_SIDE.into(), what: "pixels a side" });
    }
    Ok([width as u16, rows as u16])
}

/// The width and the rows, from the header alone.
pub(super) fn size(file: impl Stream) -> Result<[u16; 2], Problem> {
    size_in(&mut png::Decoder::new(file))
}

impl Picture {
    fn open(file: impl Stream, transformations: Transformations) -> Result<Self, Problem> {
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(transformations);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        size_in(&mut decoder)?;
        let mut reader = decoder.read_info().map_err(malformed)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(malformed)?;
        Ok(Self {
            width: frame.width as usize,
            rows: frame.height as usize,
            channels: frame.color_type.samples(),
            is_deep: frame.bit_depth == BitDepth::Sixteen,
            bytes,
        })
    }

    fn opaque(&self) -> u16 {
        if self.is_deep { u16::MAX } else { u8::MAX.into() }
    }

    fn rgba(&self, pixel: usize) -> [u16; 4] {
        let level = |channel: usize| {
            let at = pixel * self.channels + channel;
            if self.is_deep {
                u16::from_be_bytes([self.bytes[2 * at], self.bytes[2 * at + 1]])
            } else {
                self.bytes[at].into()
            }
        };
        let [red, green, blue] =
            if self.channels < 3 { [level(0); 3] } else { [0, 1, 2].map(level) };
        let has_alpha = self.channels.is_multiple_of(2);
        [red, green, blue, if has_alpha { level(self.channels - 1) } else { self.opaque() }]
    }

    /// The brightness of a pixel of this opacity over black. Grey keeps its exact level.
    fn brightness(&self, pixel: usize, alpha: u16) -> u16 {
        let [red, green, blue, _] = self.rgba(pixel).map(u64::from);
        let whole = 10_000 * u64::from(self.opaque());
        (((2_126 * red + 7_152 * green + 722 * blue) * u64::from(alpha) + whole / 2) / whole) as u16
    }

    /// A pixel's brightness in two bytes, the low one first, and its opacity in one.
    fn level_and_opacity(&self, pixel: usize) -> [u8; 3] {
        let widen = u16::MAX / self.opaque();
        let [low, high] = (self.brightness(pixel, self.opaque()) * widen).to_le_bytes();
        [low, high, (self.rgba(pixel)[3] * widen).to_be_bytes()[0]]
    }

    /// The colour of a pixel of an 8-bit picture, unless it is more transparent than not.
    fn paint(&self, pixel: usize) -> Option<[u8; 3]> {
        let [red, green, blue, alpha] = match self.channels {
            4 => self.bytes.as_chunks().0[pixel],
            _ => self.rgba(pixel).map(|level| level as u8),
        };
        (alpha >= 128).then_some([red, green, blue])
    }

    /// Whether a pixel has the colour of the four beside it.
    fn is_flat(&self, pixel: usize) -> bool {
        let (x, row) = (pixel % self.width, pixel / self.width);
        let inside = x > 0 && row > 0 && x + 1 < self.width && row + 1 < self.rows;
        inside
            && [pixel - 1, pixel + 1, pixel - self.width, pixel + self.width]
                .into_iter()
                .all(|beside| self.paint(beside) == self.paint(pixel))
    }

    fn with_opacity(&self) -> Pixels {
        let mut all = vec![[0; 3]; self.width * self.rows];
        if self.is_deep && self.channels == 2 {
            // Brushes write this kind, and each stroke waits for it.
            for (pixel, &[high, low, opacity, _]) in all.iter_mut().zip(self.bytes.as_chunks().0) {
                *pixel = [low, high, opacity];
            }
        } else {
            all.iter_mut().enumerate().for_each(|(at, pixel)| *pixel = self.level_and_opacity(at));
        }
        self.pixels(ImageKind::HeightAlpha, all.into_flattened())
    }

    fn pixels(&self, kind: ImageKind, bytes: Vec<u8>) -> Pixels {
        Pixels { kind, width: self.width as u16, rows: self.rows as u16, bytes, warning: None }
    }
}

/// Brightness. Without `keeps_alpha`, the picture lies on a black ground.
pub(super) fn heights(file: impl Stream, keeps_alpha: bool) -> Result<Pixels, Problem> {
    let picture = Picture::open(file, Transformations::EXPAND)?;
    let pixels = 0..picture.width * picture.rows;
    if keeps_alpha && pixels.clone().any(|pixel| picture.rgba(pixel)[3] < picture.opaque()) {
        return Ok(picture.with_opacity());
    }
    let levels = pixels.map(|pixel| picture.brightness(pixel, picture.rgba(pixel)[3]));
    Ok(if picture.is_deep {
        picture.pixels(ImageKind::Height16, levels.flat_map(u16::to_le_bytes).collect())
    } else {
        picture.pixels(ImageKind::Height8, levels.map(|level| level as u8).collect())
    })
}

/// Brightness in 16 bits and opacity, whatever the file has.
pub(super) fn levels(file: impl Stream) -> Result<Pixels, Problem> {
    Ok(Picture::open(file, Transformations::EXPAND)?.with_opacity())
}

/// Brightness as moisture or as temperature, with its opacity.
pub(super) fn climate(file: impl Stream, kind: ImageKind) -> Result<Pixels, Problem> {
    let pixels = levels(file)?;
    let pairs = pixels.bytes.as_chunks().0.iter().map(|&[_, high, opacity]| [high, opacity]);
    Ok(Pixels { kind, bytes: Vec::from_iter(pairs).into_flattened(), ..pixels })
}

/// For each pixel, 1 + the row of the biome of the nearest colour, or 0 where it is transparent.
pub(super) fn biomes(file: impl Stream, biomes: &[BiomeDef]) -> Result<Pixels, Problem> {
    let colours = Vec::from_iter(biomes.iter().map(|biome| biome.colour));
    let picture = Picture::open(file, Transformations::EXPAND | Transformations::STRIP_16)?;
    let (width, rows) = (picture.width, picture.rows);
    let mut remembered = vec![0u8; 1 << 24];
    let mut nearest = |paint: [u8; 3]| {
        let code = &mut remembered[u32::from_be_bytes([0, paint[0], paint[1], paint[2]]) as usize];
        if *code == 0 {
            let row = (0..colours.len()).min_by_key(|&row| distance_squared(colours[row], paint));
            *code = row.map_or(0, |row| row as u8 + 1);
        }
        *code
    };
    let mut codes: Vec<u8> =
        (0..width * rows).map(|pixel| picture.paint(pixel).map_or(0, &mut nearest)).collect();

    let is_settled = |(pixel, &code): (usize, &u8)| {
        code == 0
            || picture.paint(pixel) == Some(colours[usize::from(code) - 1])
            || picture.is_flat(pixel)
    };
    let settled: Vec<bool> = codes.iter().enumerate().map(is_settled).collect();
    if settled.contains(&false) {
        for row in 0..rows {
            sharpen(&picture, &settled, &mut codes, row * width, 1, width);
        }
        for x in 0..width {
            sharpen(&picture, &settled, &mut codes, x, width, rows);
        }
    }
    let warning = stray_paint(&picture, &codes, biomes);
    Ok(Pixels { warning, ..picture.pixels(ImageKind::Biome, codes) })
}

/// Warns of an image that paints nothing, or mostly in colours that no biome has.
fn stray_paint(picture: &Picture, codes: &[u8], biomes: &[BiomeDef]) -> Option<String> {
    let painted = || (0..codes.len()).filter(|&pixel| codes[pixel] != 0);
    let count = painted().count();
    if count == 0 {
        return Some(
            "the biome image is transparent all over, so it will change nothing; paint it in the \
         colours of the biome table"
                .into(),
        );
    }
    // An odd step does not keep to a few columns of an image whose width is a power of two.
    let samples = Vec::from_iter(painted().step_by((count / SAMPLE_PIXELS) | 1));
    let mut strays: HashMap<([u8; 3], u8), usize> = HashMap::new();
    for &pixel in &samples {
        let paint = picture.paint(pixel)?;
        let own = biomes[usize::from(codes[pixel]) - 1].colour;
        if paint != own
            && biomes.iter().all(|biome| distance_squared(biome.colour, paint) > NEAR_LEVELS.pow(2))
        {
            *strays.entry((paint, codes[pixel])).or_default() += 1;
        }
    }
    let stray_count: usize = strays.values().sum();
    let (([red, green, blue], code), _) =
        strays.into_iter().max_by_key(|&(stray, count)| (count, stray))?;
    (2 * stray_count > samples.len()).then(|| {
        format!(
            "{}% of the biome image's paint is no biome's colour, and will become whichever \
             biome is nearest: #{red:02x}{green:02x}{blue:02x} becomes `{}`; paint with the \
             colours of the biome table, and leave the rest transparent",
            100 * stray_count / samples.len(),
            biomes[usize::from(code) - 1].name,
        )
    })
}

/// Along one line of pixels, gives each mix of two painted areas to the nearer of the two. Map
/// colours lie close together, so the nearest of all would often be a third, and draw a halo.
fn sharpen(
    picture: &Picture,
    settled: &[bool],
    codes: &mut [u8],
    first: usize,
    stride: usize,
    count: usize,
) {
    let mut previous = None;
    for after in (0..count).map(|step| first + step * stride).filter(|&pixel| settled[pixel]) {
        if let Some(before) = previous.replace(after)
            && before + stride < after
            && let (Some(one), Some(other)) = (picture.paint(before), picture.paint(after))
        {
            for pixel in (before + stride..after).step_by(stride) {
                if let Some(share) = picture.paint(pixel).and_then(|paint| mix(paint, one, other)) {
                    codes[pixel] = codes[if share < 0.5 { before } else { after }];
                }
            }
        }
    }
}

/// How much of `other` has to be mixed into `one` to give `paint`, if any amount does.
fn mix(paint: [u8; 3], one: [u8; 3], other: [u8; 3]) -> Option<f32> {
    let from_one = |colour: [u8; 3]| [0, 1, 2].map(|at| f32::from(colour[at]) - f32::from(one[at]));
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (paint, other) = (from_one(paint), from_one(other));
    let share = (dot(paint, other) / dot(other, other).max(1.0)).clamp(0.0, 1.0);
    let rest = [0, 1, 2].map(|at| paint[at] - share * other[at]);
    (dot(rest, rest) <= MIX_TOLERANCE * MIX_TOLERANCE).then_some(share)
}

fn distance_squared(one: [u8; 3], other: [u8; 3]) -> u32 {
    one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use png::ColorType::{self, *};
    use std::io::Cursor;

    const SNOW: [u8; 3] = [255; 3];
    const BARE: [u8; 3] = [0xbb; 3];
    const SCORCHED: [u8; 3] = [0x99; 3];

    fn greys() -> [BiomeDef<'static>; 3] {
        let any = terrella::blueprint::presets::SOURCES[0].biomes[0];
        [SNOW, BARE, SCORCHED].map(|colour| BiomeDef { colour, ..any })
    }

    /// One row of pixels. Its palette is a transparent entry, snow and scorched.
    fn png(colour: ColorType, depth: BitDepth, width: u32, bytes: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == Indexed {
            encoder.set_palette([BARE, SNOW, SCORCHED].concat());
            encoder.set_trns(vec![0]);
        }
        encoder.write_header().unwrap().write_image_data(bytes).unwrap();
        file
    }

    #[test]
    fn sixteen_bits_keep_every_level_in_every_colour_type() {
        let levels = [0u16, 1, 255, 256, 65535];
        for (colour, greys, alpha) in
            [(Grayscale, 1, 0), (GrayscaleAlpha, 1, 2), (Rgb, 3, 0), (Rgba, 3, 2)]
        {
            let pixel = |level: u16| [level.to_be_bytes().repeat(greys), vec![255; alpha]].concat();
            let file = png(colour, BitDepth::Sixteen, 5, &levels.map(pixel).concat());
            let image = heights(Cursor::new(&file), true).unwrap();
            assert_eq!(image.kind, ImageKind::Height16);
            assert_eq!(image.bytes, levels.map(u16::to_le_bytes).concat(), "{colour:?}");
        }
    }

    #[test]
    fn palettes_and_few_bits_work_for_heights_and_biomes() {
        let indexed = png(Indexed, BitDepth::Two, 3, &[0b0001_1000]);
        assert_eq!(heights(Cursor::new(&indexed), false).unwrap().bytes, [0, 255, 0x99]);
        let veiled = [0xbb, 0xbb, 0, 255, 255, 255, 0x99, 0x99, 255];
        assert_eq!(heights(Cursor::new(&indexed), true).unwrap().bytes, veiled);
        let moisture = climate(Cursor::new(&indexed), ImageKind::Moisture).unwrap();
        assert_eq!(moisture.bytes, [0xbb, 0, 255, 255, 0x99, 255]);
        assert_eq!(biomes(Cursor::new(&indexed), &greys()).unwrap().bytes, [0, 1, 3]);
        let one_bit = png(Grayscale, BitDepth::One, 2, &[0b0100_0000]);
        assert_eq!(heights(Cursor::new(&one_bit), true).unwrap().bytes, [0, 255]);
        assert_eq!(biomes(Cursor::new(&one_bit), &greys()).unwrap().bytes, [3, 1]);
    }

    #[test]
    fn a_soft_edge_takes_the_nearer_side_and_no_third_biome() {
        let read = |pixels: &[[u8; 4]]| {
            let file = png(Rgba, BitDepth::Eight, pixels.len() as u32, &pixels.concat());
            biomes(Cursor::new(&file), &greys()).unwrap().bytes
        };
        let grey = |level| [level, level, level, 255];
        assert_eq!(read(&[255, 0xe8, 0xd0, 0xbd, 0xaa, 0x99].map(grey)), [1, 1, 1, 3, 3, 3]);
        assert_eq!(read(&[grey(0xbd), [250, 250, 250, 128], [250, 250, 250, 127]]), [2, 1, 0]);
    }

    #[test]
    fn an_image_past_the_limit_or_cut_short_is_refused() {
        let wide = png(Grayscale, BitDepth::Eight, 8193, &[0; 8193]);
        let message = |file: &[u8]| heights(Cursor::new(&file), true).err().unwrap().to_string();
        // With no pixels left, only the header can have given the size away.
        assert_eq!(message(&wide[..40]), "over the limit of 8192 pixels a side");
        assert!(message(&wide[..12]).starts_with("cannot be read as a PNG"));
    }
}
