//! Turns a painted PNG into the pixels of a control image.

mod biomes;
mod picture;
#[cfg(test)]
mod tests;

pub(super) use {biomes::biomes, picture::size};

use crate::{files::Stream, input::Problem};
use picture::Picture;
use png::Transformations;
use terrella::blueprint::ImageKind;

pub(super) struct Pixels {
    pub kind: ImageKind,
    pub width: u16,
    pub rows: u16,
    pub bytes: Vec<u8>,
    /// What will come out otherwise than it was painted.
    pub warning: Option<String>,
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
