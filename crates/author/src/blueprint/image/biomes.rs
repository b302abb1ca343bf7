//! Finds the biome that each pixel's colour stands for.

use super::{Picture, Pixels};
use crate::{files::Stream, input::Problem};
use png::Transformations;
use std::collections::HashMap;
use terrella::blueprint::{BiomeDef, ImageKind};

/// How far, in levels of 255, a pixel of a soft edge may lie from a true mix of its two sides.
const MIX_TOLERANCE: f32 = 4.0;
/// How far a colour may lie from a biome's and still be meant for it, as after a colour profile.
const NEAR_LEVELS: u32 = 8;
/// So many pixels, evenly spread, tell what an image is mostly painted in.
const SAMPLE_PIXELS: usize = 1 << 16;

/// For each pixel, 1 + the row of the biome of the nearest colour, or 0 where it is transparent.
pub fn biomes(file: impl Stream, biomes: &[BiomeDef]) -> Result<Pixels, Problem> {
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
