//! The game's pictures. All are made at the start, from the names and colours of a world's blocks.

pub mod creatures;
mod icons;
mod items;
mod materials;
mod picture;
mod sprites;

pub use icons::{Gauge, Icons};

use picture::{CLEAR, Picture, SIDE};
use std::collections::HashMap;
use terrella::blueprint::{Blueprint, TextureSide};
use terrella::item::ItemId;
use terrella::{BlockId, BlockShape, Palette};

/// The textures in a row of the atlas. Each has its smaller copies to its right.
const ATLAS_COLUMNS: usize = 32;

/// The pictures that show how far a block has been dug.
const CRACK_STAGES: u16 = 6;

/// How an item lies in the world.
#[derive(Clone, Copy)]
pub enum ItemLook {
    /// As the picture of this number.
    Flat(u16),
    Cube(BlockId),
}

/// A texture for each side of each block, and for what moves among them.
pub struct Textures {
    pictures: Vec<Picture>,
    /// For each block, the numbers of the pictures on its top, sides and bottom.
    of_blocks: Vec<[u16; 3]>,
    of_items: Vec<ItemLook>,
    /// The number of the creatures' hide. The pouch and the cracks come after it.
    hide: u16,
}

impl Textures {
    pub fn new(blueprint: &Blueprint<'_>, palette: &Palette<'_>) -> Self {
        let (mut pictures, mut numbers) = (Vec::new(), HashMap::new());
        let ids = (0..palette.block_count()).filter_map(BlockId::new);
        let of_blocks = ids.map(|id| {
            palette.block_textures(id).all().map(|name| {
                *numbers.entry(name).or_insert_with(|| {
                    pictures.push(paint(palette, name, palette.block_id(name).unwrap_or(id)));
                    pictures.len() as u16 - 1
                })
            })
        });
        let (of_blocks, hide): (Vec<_>, _) = (of_blocks.collect(), pictures.len() as u16);
        pictures.extend([Picture::new(SIDE, materials::hide), items::pouch()]);
        pictures.extend((1..=CRACK_STAGES).map(|stage| {
            Picture::new(SIDE, |x, y| {
                materials::cracks(f32::from(stage) / f32::from(CRACK_STAGES), x, y)
            })
        }));
        let of_items = blueprint.items().iter().map(|item| {
            let is_bulky = |block| {
                palette.block_def(block).solid && !palette.block_style(block).shape.is_door()
            };
            match (items::sprite(item.name), item.places) {
                (Some(sprite), _) => {
                    pictures.push(sprite);
                    ItemLook::Flat(pictures.len() as u16 - 1)
                }
                (_, Some(block)) if is_bulky(block) => ItemLook::Cube(block),
                (_, Some(block)) => {
                    ItemLook::Flat(of_blocks[block.index()][TextureSide::Side as usize])
                }
                _ => ItemLook::Flat(hide + 1),
            }
        });
        Self { of_items: of_items.collect(), of_blocks, hide, pictures }
    }

    pub fn item(&self, item: ItemId) -> ItemLook {
        self.of_items.get(item.index()).copied().unwrap_or(ItemLook::Flat(self.hide + 1))
    }

    /// The number of a pale, mottled picture, which a creature's boxes dye.
    pub fn hide(&self) -> u16 {
        self.hide
    }

    /// The number of the picture for a block that is dug so far, from 0 to 1.
    pub fn cracks(&self, progress: f32) -> u16 {
        self.hide + 2 + ((progress * f32::from(CRACK_STAGES)) as u16).min(CRACK_STAGES - 1)
    }

    pub fn number(&self, block: BlockId, side: TextureSide) -> u16 {
        self.of_blocks.get(block.index()).map_or(0, |numbers| numbers[side as usize])
    }

    fn picture(&self, block: BlockId, side: TextureSide) -> &Picture {
        &self.pictures[usize::from(self.number(block, side))]
    }

    /// All of them in one image, with its width and height. `chunk.frag` knows the layout.
    pub fn atlas(&self) -> (Vec<u8>, [u16; 2]) {
        let side = SIDE as usize;
        let size = [2 * side * ATLAS_COLUMNS, side * self.pictures.len().div_ceil(ATLAS_COLUMNS)];
        let mut pixels = vec![CLEAR; size[0] * size[1]];
        for (number, picture) in self.pictures.iter().enumerate() {
            let (right, top) =
                (2 * side * (number % ATLAS_COLUMNS + 1), side * (number / ATLAS_COLUMNS));
            let halve = |it: &Picture| (it.side > 1).then(|| it.halved());
            for copy in std::iter::successors(Some(picture.clone()), halve) {
                let width = copy.side as usize;
                for (y, row) in copy.pixels.chunks(width).enumerate() {
                    pixels[(top + y) * size[0] + right - 2 * width..][..width].copy_from_slice(row);
                }
            }
        }
        (pixels.into_flattened(), size.map(|side| side as u16))
    }
}

fn plain_name(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "_")
}

/// A texture in the colour of `block`. An unknown name gets one that suits the kind of block.
fn paint(palette: &Palette<'_>, name: &str, block: BlockId) -> Picture {
    let (def, style, name) =
        (palette.block_def(block), palette.block_style(block), plain_name(name));
    let colour = [def.colour[0], def.colour[1], def.colour[2], u8::MAX];
    let stand_in = match style.shape {
        BlockShape::Plant => Some("tuft"),
        BlockShape::Torch => Some("torch"),
        BlockShape::Lantern => Some("lantern"),
        _ => None,
    };
    let sprite = |name: &str| sprites::by_name(name, colour);
    if let Some(picture) = stand_in.and_then(|other| sprite(&name).or_else(|| sprite(other))) {
        return picture;
    }
    let painter = materials::by_name(&name).unwrap_or(match style.shape {
        _ if style.blended => materials::glass,
        _ if def.liquid => materials::ripples,
        BlockShape::Cube if !def.opaque => materials::leaves,
        BlockShape::Cube | BlockShape::Slab | BlockShape::Stairs => materials::rock,
        BlockShape::Ladder => materials::ladder,
        _ => materials::planks,
    });
    // Nothing is meshed behind an opaque block, so it must have no holes.
    let hole = if def.opaque { picture::tone(colour, -0.35) } else { CLEAR };
    Picture::new(SIDE, |x, y| Some(painter(colour, x, y)).filter(|&it| it != CLEAR).unwrap_or(hole))
}

#[cfg(test)]
mod tests {
    use super::*;
    use terrella::{Config, Seed, blueprint::presets};
    use terrella_host::owned::OwnedWorld;

    #[test]
    fn every_block_has_a_pattern_and_an_opaque_one_has_no_holes() {
        for preset in [presets::PLANET, presets::CLASSIC] {
            let builder = OwnedWorld::builder(Config::new(0)).blueprint(preset.blueprint());
            let world = builder.unsaved(Seed(1)).unwrap();
            let (palette, textures) =
                (world.palette(), Textures::new(&world.blueprint(), world.palette()));
            for id in (1..palette.block_count()).filter_map(BlockId::new) {
                let (def, unknown) = (palette.block_def(id), paint(palette, "unheard of", id));
                for Picture { pixels, .. } in [textures.picture(id, TextureSide::Side), &unknown] {
                    assert!(pixels.iter().any(|&pixel| pixel != pixels[0]), "{}", def.name);
                    assert!(!def.opaque || !pixels.contains(&CLEAR), "{}", def.name);
                }
            }
        }
    }
}
