//! The designer's control images, read in place.
//!
//! The second edition differs in [`Laid::frayed_reach`] and [`Laid::natural_biome`]. Their noise is
//! the same for every seed, so that a plan can be made for the painted land.

use super::params::{BLOCK, Params};
use super::salt::per;
use super::{cost, finite};
use crate::blueprint::{Blueprint, ImageDef, ImageKind, Setting, Table, WHOLE, settings::Landform};
use crate::built::{HAS_FINITE, HAS_IMAGES};
use crate::fixed::{FULL, length, lerp, scale, smoothstep, weight};
use crate::{BiomeId, Seed, hash::Key, noise::Fbm};

/// An image laid on the world.
struct Laid<'a> {
    image: ImageDef<'a>,
    /// Its width and depth in blocks.
    extent: [i32; 2],
}

/// Noise of about ±2^14, whose widest swings lie so many blocks apart.
fn noise(salt: u32, blocks: i32, octaves: u8, x: i32, z: i32) -> i32 {
    Fbm::simplex_points(Key::new(Seed(0), salt), per(1, blocks), octaves).sample(x, z).into()
}

impl<'a> Laid<'a> {
    /// The block of the image that counts at (x, z), from its corner, and how far outside (x, z) lies.
    fn nearest(&self, x: i32, z: i32) -> ([i32; 2], i32) {
        let from_corner = [x.saturating_sub(self.image.x), z.saturating_sub(self.image.z)];
        let inside = self.within(from_corner);
        let [dx, dz] =
            [0, 1].map(|axis| (from_corner[axis] - inside[axis]).clamp(-1 << 20, 1 << 20));
        (inside, length(dx, dz))
    }

    fn within(&self, block: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| block[axis].min(self.extent[axis] - 1).max(0))
    }

    /// The nearest block within the image, and how much of the image is left at (x, z).
    fn reach(&self, x: i32, z: i32) -> Option<([i32; 2], i32)> {
        let (inside, outside) = self.nearest(x, z);
        let fade = i32::from(self.image.fade) + 1;
        (outside < fade).then(|| (inside, FULL - outside * FULL / fade))
    }

    /// Like [`Self::reach`], but the image holds on for longer in some places than in others. A second
    /// block lies as far within the image as (x, z) lies outside it.
    fn frayed_reach(&self, x: i32, z: i32) -> Option<([[i32; 2]; 2], i32)> {
        let ((edge, left), fade) = (self.reach(x, z)?, i32::from(self.image.fade));
        if left == FULL {
            return Some(([edge; 2], left));
        }
        let raw = (noise(0, 2 * fade + 16, 5, x, z) / 6).clamp(-FULL, FULL);
        let swing = scale(raw, 2 * FULL - raw.abs()) / 2;
        let aside = scale(scale(fade, FULL - left), swing);
        let mirrored = [2 * edge[0] - (x - self.image.x), 2 * edge[1] - (z - self.image.z)];
        let hold = (FULL / 2 + swing) * 5 / 8;
        let left = (left + hold - FULL * 5 / 8) * 8 / 3 + 1;
        let blocks = [edge, mirrored].map(|block| self.within(block.map(|at| at + aside)));
        Some((blocks, left.clamp(0, FULL)))
    }

    /// Where a block's centre lies among the pixels, in 4096ths of one.
    fn pixel_place(&self, block: i32) -> i32 {
        ((2 * block as u64 + 1) * (WHOLE * FULL / 2) as u64 / u64::from(self.image.scale)) as i32
    }

    /// The pixel at (x, z), or the nearest, and its opacity as a weight. A level is scaled to 16 bits.
    fn pixel(&self, x: i32, z: i32) -> [i32; 2] {
        let ImageDef { kind, width, rows, pixels, .. } = self.image;
        let within = |at: i32, count: u16| at.min(i32::from(count) - 1).max(0) as usize;
        let first = (within(z, rows) * usize::from(width) + within(x, width)) * kind.pixel_bytes();
        let byte = |index: usize| pixels.get(first + index).map_or(0, |&byte| i32::from(byte));
        let opacity = |index: usize| (byte(index) * 0x1011) >> 8;
        match kind {
            ImageKind::Height8 => [byte(0) * 0x101, FULL],
            ImageKind::Height16 => [byte(0) | byte(1) << 8, FULL],
            ImageKind::HeightAlpha => [byte(0) | byte(1) << 8, opacity(2)],
            ImageKind::Moisture | ImageKind::Temperature => [byte(0) * 0x101, opacity(1)],
            ImageKind::Biome | ImageKind::Plan => [byte(0), FULL],
        }
    }

    /// The four pixels around a block, row by row, and how far east and south of the first it lies.
    fn pixels_around(&self, block: [i32; 2]) -> ([[i32; 2]; 4], [i32; 2]) {
        let [x, z] = block.map(|block| self.pixel_place(block) - FULL / 2);
        let pixels = [0, 1, 2, 3].map(|at| self.pixel((x >> 12) + (at & 1), (z >> 12) + at / 2));
        (pixels, [x & (FULL - 1), z & (FULL - 1)])
    }

    /// The level and the opacity at a block. A pixel counts as far as it is opaque.
    fn blended_pixel(&self, block: [i32; 2]) -> [i32; 2] {
        let (pixels, [east, south]) = self.pixels_around(block);
        let blend = |[a, b, c, d]: [i32; 4]| lerp(lerp(a, b, east), lerp(c, d, east), south);
        let level = blend(pixels.map(|[level, opacity]| scale(level, opacity)));
        match blend(pixels.map(|[_, opacity]| opacity)) {
            opacity @ 1..FULL => [(level * FULL / opacity).min(0xffff), opacity],
            opacity => [level, opacity],
        }
    }

    /// The code of the biome that has most of the pixels around a block, which noise pushes aside.
    fn natural_biome(&self, block: [i32; 2]) -> i32 {
        let pixel_blocks = (self.image.scale >> 13) as i32;
        let (blocks, sway) = ((4 * pixel_blocks).max(40), (pixel_blocks * 3 / 4).max(6));
        let aside = |salt: u32| (noise(salt, blocks, 3, block[0], block[1]) * sway) >> 15;
        let (pixels, [east, south]) =
            self.pixels_around(self.within([block[0] + aside(1), block[1] + aside(2)]));
        let weights = [
            (FULL - east, FULL - south),
            (east, FULL - south),
            (FULL - east, south),
            (east, south),
        ];
        let votes = |code: &i32| {
            let alike = pixels.iter().zip(weights).filter(|(pixel, _)| pixel[0] == *code);
            alike.map(|(_, (x, z))| x * z).sum::<i32>()
        };
        pixels.map(|[code, _]| code).into_iter().max_by_key(votes).unwrap_or(0)
    }
}

/// The images of a blueprint, apart from any seed.
#[derive(Clone, Copy)]
pub struct Painting<'a> {
    images: Table<'a, ImageDef<'a>>,
    /// The fine height of black, and from there to white.
    base: i32,
    relief: i32,
    is_frayed: bool,
    rim: Option<finite::Rim>,
}

impl<'a> Painting<'a> {
    /// The painting of a blueprint.
    pub fn new(blueprint: &Blueprint<'a>) -> Self {
        Self::with(blueprint, blueprint.is_planet(), |setting| blueprint.setting(setting))
    }

    /// Half the width and depth of an ellipse within which no seed sinks any ground, if the
    /// blueprint sinks some around a finite world.
    pub fn safe_halves(blueprint: &Blueprint) -> Option<[i32; 2]> {
        let halves = finite::halves(|side| blueprint.setting(side));
        (halves[0] > 0 && !blueprint.is_planet()).then(|| finite::safe_halves(halves))
    }

    fn of(params: &Params<'a>) -> Self {
        Self::with(&params.blueprint, params.is(Landform::Planet), |setting| params.get(setting))
    }

    fn with(blueprint: &Blueprint<'a>, is_planet: bool, get: impl Fn(Setting) -> i32) -> Self {
        Self {
            images: blueprint.control_images(),
            base: get(Setting::Base) * BLOCK,
            relief: get(Setting::Relief) * BLOCK,
            is_frayed: get(Setting::Edition) >= 2,
            rim: is_planet.then(|| finite::Rim::of(get)).flatten(),
        }
    }

    fn laid(&self, is_wanted: impl Fn(ImageKind) -> bool) -> impl Iterator<Item = Laid<'a>> {
        self.images.iter().filter(move |image| is_wanted(image.kind)).map(|image| {
            let blocks = |pixels: u16| {
                (u64::from(pixels) * u64::from(image.scale)).div_ceil(WHOLE as u64) as i32
            };
            Laid { image, extent: [blocks(image.width), blocks(image.rows)] }
        })
    }

    /// The level of an image at (x, z), and how much it counts there.
    fn level(&self, laid: &Laid, x: i32, z: i32) -> Option<[i32; 2]> {
        let ([block, mirrored], left) = match self.is_frayed {
            true => laid.frayed_reach(x, z)?,
            false => laid.reach(x, z).map(|(block, left)| ([block; 2], left))?,
        };
        let [mut level, opacity] = laid.blended_pixel(block);
        // Drawn out, the last pixels would be stripes. The land's mirror image wears them down, and
        // dams no valley that leaves the picture.
        if mirrored != block && laid.image.kind.is_height() {
            let [mirrored, opacity] = laid.blended_pixel(mirrored);
            level = lerp(level, level.min(mirrored), opacity);
        }
        Some([level, scale(scale(weight(laid.image.influence.into()), smoothstep(left)), opacity)])
    }

    /// The height at (x, z) in 128ths of a block, given the generated one, and how much of it is
    /// painted, in 4096ths.
    #[inline(never)]
    pub fn height(&self, x: i32, z: i32, generated: i32) -> [i32; 2] {
        let levels = self.laid(ImageKind::is_height).filter_map(|laid| self.level(&laid, x, z));
        levels.fold([generated, 0], |[height, painted], [level, share]| {
            let level = self.base + ((self.relief * level + 0x8000) >> 16);
            let level = self.rim.map_or(level, |rim| rim.sink(x, z, level));
            [lerp(height, level, share), lerp(painted, FULL, share)]
        })
    }
}

/// What it costs to read the images at one column.
pub(super) fn units(params: &Params) -> u32 {
    if params.has_images() && params.is_second_edition() { cost::PAINT_FRAYED } else { cost::PAINT }
}

/// Whether an image, or the edge of a finite world, may count for some block within `blocks` of (x, z).
#[inline(always)]
pub(super) fn any_near(params: &Params, x: i32, z: i32, blocks: i32) -> bool {
    HAS_FINITE && finite::is_near(params, x, z, 2 * blocks)
        || params.has_images() && is_image_near(params, x, z, blocks)
}

#[inline(never)]
fn is_image_near(params: &Params, x: i32, z: i32, blocks: i32) -> bool {
    Painting::of(params)
        .laid(|kind| kind != ImageKind::Plan)
        .any(|laid| laid.nearest(x, z).1 <= i32::from(laid.image.fade) + 2 * blocks)
}

/// Blends the height images into a fine height, and sinks it at the edge of a finite world.
pub(super) fn height(params: &Params, x: i32, z: i32, generated: i32) -> i32 {
    let painted =
        if HAS_IMAGES { Painting::of(params).height(x, z, generated)[0] } else { generated };
    if finite::sinks(params) { finite::sink(params, x, z, painted) } else { painted }
}

/// How much of the height at (x, z) is painted, as a weight.
pub(super) fn share(params: &Params, x: i32, z: i32) -> i32 {
    Painting::of(params).height(x, z, 0)[1]
}

/// Blends the images of moisture or of temperature into a value in ten-thousandths.
#[inline(never)]
pub(super) fn climate(params: &Params, kind: ImageKind, x: i32, z: i32, generated: i32) -> i32 {
    let painting = Painting::of(params);
    let levels =
        painting.laid(|other| other == kind).filter_map(|laid| painting.level(&laid, x, z));
    levels.fold(generated, |value, [level, share]| lerp(value, (level * WHOLE) >> 16, share))
}

/// The biome that the images choose. Beyond its edge an image holds on in ragged patches.
pub(super) fn biome(params: &Params, x: i32, z: i32) -> Option<BiomeId> {
    let painting = Painting::of(params);
    let chosen = painting.laid(|kind| kind == ImageKind::Biome).filter_map(|laid| {
        let code = if painting.is_frayed {
            laid.natural_biome(laid.frayed_reach(x, z).filter(|(_, left)| *left > FULL / 2)?.0[0])
        } else {
            let (block, left) = laid.reach(x, z)?;
            if left < FULL
                && left <= FULL / 2 + (i32::from(params.detail.sample(x >> 1, z >> 1)) >> 4)
            {
                return None;
            }
            let [x, z] = block.map(|block| laid.pixel_place(block) >> 12);
            laid.pixel(x, z)[0]
        };
        (code as u8).checked_sub(1).map(BiomeId)
    });
    chosen.last()
}
