//! The designer's control images, read in place.

use super::{finite, params::Params};
use crate::BiomeId;
use crate::blueprint::{ImageDef, ImageKind, WHOLE};
use crate::fixed::{FULL, length, lerp, scale, smoothstep, weight};

/// An image laid on the world.
struct Laid<'a> {
    image: ImageDef<'a>,
    /// Its width and depth in blocks.
    extent: [i32; 2],
}

impl<'a> Laid<'a> {
    fn all(params: &Params<'a>) -> impl Iterator<Item = Self> + use<'a> {
        params.blueprint.control_images().iter().map(|image| {
            let blocks = |pixels: u16| {
                (u64::from(pixels) * u64::from(image.scale)).div_ceil(WHOLE as u64) as i32
            };
            Self { image, extent: [blocks(image.width), blocks(image.rows)] }
        })
    }

    /// The nearest block within the image, from its corner, and how far outside (x, z) lies.
    fn nearest(&self, x: i32, z: i32) -> ([i32; 2], i32) {
        let from_corner = [x.saturating_sub(self.image.x), z.saturating_sub(self.image.z)];
        let inside = [0, 1].map(|axis| from_corner[axis].min(self.extent[axis] - 1).max(0));
        let [dx, dz] =
            [0, 1].map(|axis| (from_corner[axis] - inside[axis]).clamp(-1 << 20, 1 << 20));
        (inside, length(dx, dz))
    }

    /// The nearest block within the image, and how much of the image is left at (x, z).
    fn reach(&self, x: i32, z: i32) -> Option<([i32; 2], i32)> {
        let (inside, outside) = self.nearest(x, z);
        let fade = i32::from(self.image.fade) + 1;
        (outside < fade).then(|| (inside, FULL - outside * FULL / fade))
    }

    /// Where a block's centre lies among the pixels, in 4096ths of one.
    fn pixel_place(&self, block: i32) -> i32 {
        ((2 * block as u64 + 1) * (WHOLE * FULL / 2) as u64 / u64::from(self.image.scale)) as i32
    }

    /// The pixel at (x, z), or the nearest; a height is scaled to 16 bits.
    fn pixel(&self, x: i32, z: i32) -> i32 {
        let ImageDef { kind, width, rows, pixels, .. } = self.image;
        let within = |at: i32, count: u16| at.min(i32::from(count) - 1).max(0) as usize;
        let index = within(z, rows) * usize::from(width) + within(x, width);
        let byte = |index: usize| pixels.get(index).map_or(0, |&byte| i32::from(byte));
        match kind {
            ImageKind::Height8 => byte(index) * 0x101,
            ImageKind::Height16 => byte(2 * index) | byte(2 * index + 1) << 8,
            ImageKind::Biome => byte(index),
        }
    }

    fn blended_pixel(&self, block: [i32; 2]) -> i32 {
        let [x, z] = block.map(|block| self.pixel_place(block) - FULL / 2);
        let row = |z| lerp(self.pixel(x >> 12, z), self.pixel((x >> 12) + 1, z), x & (FULL - 1));
        lerp(row(z >> 12), row((z >> 12) + 1), z & (FULL - 1))
    }
}

/// Whether an image, or the edge of a finite world, may count for some block within `blocks` of (x, z).
pub(super) fn any_near(params: &Params, x: i32, z: i32, blocks: i32) -> bool {
    finite::is_near(params, x, z, 2 * blocks)
        || params.has_images
            && Laid::all(params)
                .any(|laid| laid.nearest(x, z).1 <= i32::from(laid.image.fade) + 2 * blocks)
}

/// Blends the height images into a fine height, and sinks it at the edge of a finite world.
pub(super) fn height(params: &Params, x: i32, z: i32, generated: i32) -> i32 {
    let painted = blend_heights(params, x, z, generated);
    if finite::sinks(params) { finite::sink(params, x, z, painted) } else { painted }
}

fn blend_heights(params: &Params, x: i32, z: i32, generated: i32) -> i32 {
    let (base, relief) = (params.height_at(0), params.top() - params.height_at(0));
    Laid::all(params).filter(|laid| laid.image.kind != ImageKind::Biome).fold(
        generated,
        |height, laid| {
            let Some((block, left)) = laid.reach(x, z) else { return height };
            let painted = base + ((relief * laid.blended_pixel(block) + 0x8000) >> 16);
            lerp(height, painted, scale(weight(laid.image.influence.into()), smoothstep(left)))
        },
    )
}

/// The biome that the images choose. Beyond its edge an image holds on in ragged patches.
pub(super) fn biome(params: &Params, x: i32, z: i32) -> Option<BiomeId> {
    let chosen =
        Laid::all(params).filter(|laid| laid.image.kind == ImageKind::Biome).filter_map(|laid| {
            let (block, left) = laid.reach(x, z)?;
            if left < FULL
                && left <= FULL / 2 + (i32::from(params.detail.sample(x >> 1, z >> 1)) >> 4)
            {
                return None;
            }
            let [x, z] = block.map(|block| laid.pixel_place(block) >> 12);
            (laid.pixel(x, z) as u8).checked_sub(1).map(BiomeId)
        });
    chosen.last()
}
