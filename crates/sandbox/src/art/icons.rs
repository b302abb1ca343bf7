//! A picture for each item: a sprite, or the block that it places.

use super::picture::{CLEAR, Picture, SIDE, rgb, tone};
use super::{Textures, plain_name, sprites};
use macroquad::texture::{FilterMode, Texture2D};
use terrella::blueprint::{Blueprint, TextureSide};
use terrella::item::ItemId;
use terrella::{BlockId, BlockShape, Palette};

const ICON_SIDE: i32 = 2 * SIDE;
const WOOD: u32 = 0xbf9b5f;

/// Items whose sprite has another name or colour.
const SPRITES: [(&str, &str, u32); 5] = [
    ("iron", "ingot", 0xaeb2b8),
    ("gold", "ingot", 0xd9ab2e),
    ("coin", "coin", 0xd9ab2e),
    ("gem", "gem", 0x35b5c4),
    ("bread", "bread", 0xb9813c),
];

pub struct Icons {
    of_items: Vec<Texture2D>,
    /// For an item that only the save has.
    unknown: Texture2D,
}

impl Icons {
    pub fn new(blueprint: &Blueprint<'_>, palette: &Palette<'_>, textures: &Textures) -> Self {
        let upload = |picture: Picture| {
            let side = picture.side as u16;
            let texture = Texture2D::from_rgba8(side, side, picture.pixels.as_flattened());
            texture.set_filter(FilterMode::Nearest);
            texture
        };
        let icons = blueprint.items().iter().map(|item| {
            let placed = || Some(of_block(item.places?, palette, textures));
            upload(sprite(&plain_name(item.name)).or_else(placed).unwrap_or_else(pouch))
        });
        Self { of_items: icons.collect(), unknown: upload(pouch()) }
    }

    pub fn get(&self, item: ItemId) -> &Texture2D {
        self.of_items.get(item.index()).unwrap_or(&self.unknown)
    }
}

fn sprite(item: &str) -> Option<Picture> {
    let (_, name, colour) = SPRITES.into_iter().find(|it| it.0 == item).unwrap_or(("", item, WOOD));
    sprites::by_name(name, rgb(colour))
}

fn pouch() -> Picture {
    sprite("pouch").expect("the sheet has it")
}

fn of_block(block: BlockId, palette: &Palette<'_>, textures: &Textures) -> Picture {
    let [top, side, bottom] = [TextureSide::Top, TextureSide::Side, TextureSide::Bottom]
        .map(|side| textures.picture(block, side));
    match palette.block_style(block).shape {
        BlockShape::Cube => solid(top, side, |_, _| true),
        BlockShape::Slab => solid(top, side, |y, _| y < SIDE / 2),
        BlockShape::Stairs => solid(top, side, |y, z| y.min(z) < SIDE / 2),
        shape if shape.is_door() => Picture::new(ICON_SIDE, |x, y| match x - SIDE / 2 {
            x @ 0..SIDE => if y < SIDE { top } else { bottom }.get(x, y),
            _ => CLEAR,
        }),
        _ => side.clone(),
    }
}

/// A block seen from above a corner, painted a texel at a time from the back. `holds` takes y and z.
fn solid(top: &Picture, side: &Picture, holds: impl Fn(i32, i32) -> bool) -> Picture {
    let mut icon = Picture::new(ICON_SIDE, |_, _| CLEAR);
    for [y, z, x] in (0..SIDE.pow(3)).map(|at| [at / SIDE / SIDE, at / SIDE % SIDE, at % SIDE]) {
        let (left, row, down) = (SIDE - 1 + x - z, (x + z) / 2 + SIDE - 1 - y, SIDE - 1 - y);
        let (lit, dim) = (tone(top.get(x, z), 0.05), |along, by| tone(side.get(along, down), by));
        let pixels = [lit, lit, dim(x, -0.18), dim(SIDE - 1 - z, -0.36)];
        for (corner, pixel) in (0..).zip(pixels).filter(|_| holds(y, z)) {
            icon.set(left + corner % 2, row + corner / 2, pixel);
        }
    }
    icon
}
