//! A picture for each item: a sprite, or the block that it places.

use super::creatures::{Part, creature};
use super::items::{pouch, sprite};
use super::picture::{CLEAR, Picture, SIDE, rgb, tone};
use super::{Textures, sprites};
use macroquad::texture::{FilterMode, Texture2D};
use terrella::blueprint::{Blueprint, CreatureDef, TextureSide};
use terrella::item::ItemId;
use terrella::{BlockId, BlockShape, Palette};

const ICON_SIDE: i32 = 2 * SIDE;

/// A row of signs above the hotbar.
#[derive(Clone, Copy)]
pub enum Gauge {
    Health,
    Food,
    Breath,
}

/// The sprite of each [`Gauge`], and its colour.
const GAUGES: [(&str, u32); 3] =
    [("heart", 0xd8342c), ("drumstick", 0xb06a34), ("bubble", 0x78b4f0)];

pub struct Icons {
    of_items: Vec<Texture2D>,
    /// For an item that only the save has.
    unknown: Texture2D,
    gauges: [Texture2D; 3],
}

impl Icons {
    pub fn new(blueprint: &Blueprint<'_>, palette: &Palette<'_>, textures: &Textures) -> Self {
        let upload = |picture: Picture| {
            let side = picture.side as u16;
            let texture = Texture2D::from_rgba8(side, side, picture.pixels.as_flattened());
            texture.set_filter(FilterMode::Nearest);
            texture
        };
        let rules = blueprint.rules();
        let icons = blueprint.items().iter().enumerate().map(|(id, item)| {
            let placed = || Some(of_block(item.places?, palette, textures));
            let creature =
                || Some(portrait(&creature(item.name, rules.row::<CreatureDef>(id)?.temper)));
            upload(sprite(item.name).or_else(placed).or_else(creature).unwrap_or_else(pouch))
        });
        let gauge = |(name, colour)| sprites::by_name(name, rgb(colour)).expect("the sheet has it");
        let gauges = GAUGES.map(gauge).map(upload);
        Self { of_items: icons.collect(), unknown: upload(pouch()), gauges }
    }

    pub fn get(&self, item: ItemId) -> &Texture2D {
        self.of_items.get(item.index()).unwrap_or(&self.unknown)
    }

    pub fn gauge(&self, gauge: Gauge) -> &Texture2D {
        &self.gauges[gauge as usize]
    }
}

/// A creature from the front, at a pixel to a sixteenth.
fn portrait(parts: &[Part]) -> Picture {
    Picture::new(ICON_SIDE, |x, y| {
        let at = [(x - SIDE) as f32 + 0.5, (ICON_SIDE - y) as f32 - 0.5];
        let covers = |part: &&Part| {
            (0..2).all(|axis| (0.0..part.size[axis]).contains(&(at[axis] - part.min[axis])))
        };
        let nearest = parts.iter().filter(covers).min_by(|a, b| a.min[2].total_cmp(&b.min[2]));
        nearest.map_or(CLEAR, |part| part.colour)
    })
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
