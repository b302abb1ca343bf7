//! Turns a line of text in any script into pixels.

use std::{collections::BTreeSet, ops::Range};
use swash::{
    FontRef,
    scale::{Render, ScaleContext, Source, image::Image},
    shape::{Direction, ShapeContext, cluster::Glyph},
    text::{Category, Codepoint, Script},
    zeno::{Angle, Transform, Vector},
};
use unicode_bidi::ParagraphBidiInfo;

/// The width of the rim that sets letters off from the map.
const HALO_PIXELS: i32 = 2;
/// No glyph of a sound font reaches farther than this from where its line begins.
const MAX_REACH_PIXELS: i32 = 4096;

#[derive(Clone, Copy)]
pub struct Style {
    pub pixels: f32,
    pub is_slanted: bool,
    /// What is added to each side of a stroke, in pixels.
    pub weight: f32,
}

/// How much of each pixel a text and its halo cover, row by row.
pub struct Lettering {
    pub size: [i32; 2],
    pub cover: Vec<[u8; 2]>,
}

/// A TrueType or OpenType font.
#[derive(Clone, Debug)]
pub struct Font(Vec<u8>);

impl Font {
    /// There is none if the bytes are no such font, or one without outlines.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let has_outlines = |font: FontRef| ScaleContext::new().builder(font).build().has_outlines();
        FontRef::from_index(&bytes, 0).is_some_and(has_outlines).then_some(Self(bytes))
    }
}

pub struct Typesetter<'f> {
    /// A letter comes from the first that has it.
    fonts: Vec<FontRef<'f>>,
    shapes: ShapeContext,
    scales: ScaleContext,
}

/// Letters of one font and script.
struct Run {
    bytes: Range<usize>,
    font: usize,
    script: Script,
}

impl<'f> Typesetter<'f> {
    pub fn new(own_fonts: &'f [Font]) -> Self {
        let all = own_fonts.iter().map(|font| &font.0[..]).chain([dejavu::sans::regular()]);
        let fonts = all.filter_map(|bytes| FontRef::from_index(bytes, 0)).collect();
        Self { fonts, shapes: ShapeContext::new(), scales: ScaleContext::new() }
    }

    /// The letters of a text that no font has.
    pub fn lacking(&self, text: &str) -> BTreeSet<char> {
        let is_seen = |letter: &char| letter.category() != Category::Format;
        text.chars().filter(is_seen).filter(|&letter| self.font_with(letter).is_none()).collect()
    }

    fn font_with(&self, letter: char) -> Option<usize> {
        self.fonts.iter().position(|font| font.charmap().map(letter) != 0)
    }

    /// Spaces, digits and accents stay in the run before them, if its font has them.
    fn runs(&self, text: &str, bytes: Range<usize>) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (at, letter) in text[bytes.clone()].char_indices() {
            let (start, script) = (bytes.start + at, letter.script());
            let (end, is_neutral) =
                (start + letter.len_utf8(), matches!(script, Script::Common | Script::Inherited));
            let font = self.font_with(letter);
            match runs.last_mut() {
                Some(run)
                    if (is_neutral || script == run.script)
                        && (font.is_none() || self.fonts[run.font].charmap().map(letter) != 0) =>
                {
                    run.bytes.end = end;
                }
                _ => runs.push(Run {
                    bytes: start..end,
                    font: font.unwrap_or(self.fonts.len() - 1),
                    script,
                }),
            }
        }
        runs
    }

    /// Each glyph with its font, from left to right.
    fn glyphs(&mut self, text: &str, pixels: f32) -> Vec<(usize, Glyph)> {
        let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        let mut glyphs = Vec::new();
        for stretch in stretches {
            let (is_leftward, mut clusters) = (levels[stretch.start].is_rtl(), Vec::new());
            for run in self.runs(text, stretch) {
                let direction =
                    if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight };
                let builder = self.shapes.builder(self.fonts[run.font]);
                let mut shaper =
                    builder.script(run.script).direction(direction).size(pixels).build();
                shaper.add_str(&text[run.bytes]);
                shaper.shape_with(|cluster| {
                    clusters.push(Vec::from_iter(cluster.glyphs.iter().map(|&it| (run.font, it))));
                });
            }
            if is_leftward {
                clusters.reverse();
            }
            glyphs.extend(clusters.into_iter().flatten());
        }
        glyphs
    }

    /// It is `None` if the text has nothing to see.
    pub fn set(&mut self, text: &str, style: Style) -> Option<Lettering> {
        let slant = Transform::skew(Angle::from_degrees(12.0), Angle::from_degrees(0.0));
        let (mut pen, mut images) = (0.0, Vec::new());
        for (font, glyph) in self.glyphs(Some(text).filter(|text| !text.is_empty())?, style.pixels)
        {
            let builder = self.scales.builder(self.fonts[font]);
            let (mut scaler, x) = (builder.size(style.pixels).hint(true).build(), pen + glyph.x);
            let image = Render::new(&[Source::Outline])
                .offset(Vector::new(x - x.floor(), 0.0))
                .transform(style.is_slanted.then_some(slant))
                .embolden(style.weight)
                .render(&mut scaler, glyph.id);
            images.extend(image.map(|image| {
                let top = image.placement.top + glyph.y.round() as i32;
                ([x.floor() as i32 + image.placement.left, -top], image)
            }));
            pen += glyph.advance;
        }
        images.retain(|(corner, image)| {
            let mut reaches = corner.iter().copied().chain(extent(image));
            !image.data.is_empty() && reaches.all(|reach| reach.abs() < MAX_REACH_PIXELS)
        });
        Lettering::of(&images)
    }
}

fn extent(image: &Image) -> [i32; 2] {
    [image.placement.width, image.placement.height].map(|side| side as i32)
}

impl Lettering {
    /// Joins glyphs, each of which has the place of its top left corner.
    fn of(images: &[([i32; 2], Image)]) -> Option<Self> {
        let least = |axis: usize| images.iter().map(|(corner, _)| corner[axis]).min();
        let most =
            |axis: usize| images.iter().map(|(at, image)| at[axis] + extent(image)[axis]).max();
        let [left, top] = [least(0)? - HALO_PIXELS, least(1)? - HALO_PIXELS];
        let size = [most(0)? + HALO_PIXELS - left, most(1)? + HALO_PIXELS - top];
        let mut cover = vec![[0u8; 2]; (size[0] * size[1]) as usize];
        let around = -HALO_PIXELS..=HALO_PIXELS;
        let around =
            Vec::from_iter(around.clone().flat_map(|y| around.clone().map(move |x| (x, y))));
        for ([x, y], image) in images {
            let width = extent(image)[0];
            for (index, &ink) in (0..).zip(&image.data).filter(|(_, ink)| **ink > 0) {
                let at = (y - top + index / width) * size[0] + x - left + index % width;
                cover[at as usize][0] = cover[at as usize][0].saturating_add(ink);
                for &(east, south) in &around {
                    let fade =
                        (HALO_PIXELS as f32 + 0.5 - (east as f32).hypot(south as f32)).min(1.0);
                    let halo = &mut cover[(at + south * size[0] + east) as usize][1];
                    *halo = (*halo).max((f32::from(ink.saturating_mul(2)) * fade) as u8);
                }
            }
        }
        Some(Self { size, cover })
    }
}
