//! Decodes a PNG, and reads its pixels whatever its colour type.

use super::Pixels;
use crate::{files::Stream, input::Problem};
use png::{BitDepth, Transformations};
use terrella::blueprint::{ImageKind, MAX_IMAGE_SIDE};

/// A PNG of any colour type, with its palette and low bit depths expanded.
pub(super) struct Picture {
    pub width: usize,
    pub rows: usize,
    channels: usize,
    pub is_deep: bool,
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
pub fn size(file: impl Stream) -> Result<[u16; 2], Problem> {
    size_in(&mut png::Decoder::new(file))
}

impl Picture {
    pub fn open(file: impl Stream, transformations: Transformations) -> Result<Self, Problem> {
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

    pub fn opaque(&self) -> u16 {
        if self.is_deep { u16::MAX } else { u8::MAX.into() }
    }

    pub fn rgba(&self, pixel: usize) -> [u16; 4] {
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
    pub fn brightness(&self, pixel: usize, alpha: u16) -> u16 {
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
    pub fn paint(&self, pixel: usize) -> Option<[u8; 3]> {
        let [red, green, blue, alpha] = match self.channels {
            4 => self.bytes.as_chunks().0[pixel],
            _ => self.rgba(pixel).map(|level| level as u8),
        };
        (alpha >= 128).then_some([red, green, blue])
    }

    /// Whether a pixel has the colour of the four beside it.
    pub fn is_flat(&self, pixel: usize) -> bool {
        let (x, row) = (pixel % self.width, pixel / self.width);
        let inside = x > 0 && row > 0 && x + 1 < self.width && row + 1 < self.rows;
        inside
            && [pixel - 1, pixel + 1, pixel - self.width, pixel + self.width]
                .into_iter()
                .all(|beside| self.paint(beside) == self.paint(pixel))
    }

    pub fn with_opacity(&self) -> Pixels {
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

    pub fn pixels(&self, kind: ImageKind, bytes: Vec<u8>) -> Pixels {
        Pixels { kind, width: self.width as u16, rows: self.rows as u16, bytes, warning: None }
    }
}
