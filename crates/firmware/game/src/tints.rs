//! Gives the spare grounds and trees the colours of a designer's blocks.

use crate::pictures::{Ground, Tall};
use crate::{art, video};
use heapless::Vec;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// Colours within this [`distance`] pass for one.
const ALIKE: u32 = 48;
const SPARE_LAND: [Ground; 7] = {
    use Ground::*;
    [OwnStone, OwnDirt, OwnGravel, OwnSand, OwnGrass, OwnLushGrass, OwnDryGrass]
};
const LAND: [Ground; 9] = {
    use Ground::*;
    [Sand, Gravel, Dirt, Stone, DryGrass, Grass, LushGrass, ColdGrass, Snow]
};
/// Paving and brick are left out, which stand for a chimney and a wall.
const BUILT: [Ground; 6] = {
    use Ground::*;
    [Planks, Masonry, Adobe, Roof, Shingles, Thatch]
};

/// The colours that have been given out. Those that come too late get the nearest.
#[derive(Default)]
pub struct Tints {
    land: Vec<(Ground, Rgb), { SPARE_LAND.len() }>,
    liquid: Option<Rgb>,
    crowns: Vec<(Tall, Rgb), 3>,
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

pub fn are_alike(one: Rgb, other: Rgb) -> bool {
    distance(one, other) <= ALIKE
}

fn drawn(ground: Ground) -> (Ground, Rgb) {
    let colour = art::BACKGROUND_COLOURS[usize::from(art::MAP_COLOURS[ground as usize][1])];
    (ground, [0, 5, 10].map(|shift| (colour >> shift << 3) as u8))
}

fn nearest(grounds: impl Iterator<Item = (Ground, Rgb)>, colour: Rgb) -> (Ground, Rgb) {
    grounds.min_by_key(|&(_, own)| distance(own, colour)).expect("there are grounds")
}

/// The colour in shadow, in plain light and in the sun. None is black, which is the colour of no ground.
fn shades(colour: Rgb, [shadow, sun]: [u16; 2]) -> [u16; 3] {
    let shade = |sixteenths: u16, lift: u16| {
        let [red, green, blue] =
            colour.map(|part| ((u16::from(part) * sixteenths / 16 + lift) >> 3).clamp(1, 31));
        red | green << 5 | blue << 10
    };
    [shade(shadow, 0), shade(16, 0), shade(sun, 16)]
}

fn tint(ground: Ground, colour: Rgb) {
    video::tint_ground(art::MAP_COLOURS[ground as usize], shades(colour, [13, 17]));
}

impl Tints {
    /// A ground of this colour, with a texture like that of `texture` if one is left.
    pub fn land(&mut self, colour: Rgb, texture: Ground) -> Ground {
        let grounds = LAND.into_iter().map(drawn).chain(self.land.iter().copied());
        let (near, its_colour) = nearest(grounds, colour);
        let is_free = |spare: &Ground| self.land.iter().all(|(taken, _)| taken != spare);
        let unlikeness = |spare: &Ground| (*spare as u8).abs_diff(texture as u8);
        match SPARE_LAND.into_iter().filter(is_free).min_by_key(unlikeness) {
            Some(spare) if !are_alike(its_colour, colour) => {
                self.land.extend([(spare, colour)]);
                tint(spare, colour);
                spare
            }
            _ => near,
        }
    }

    /// What a block looks like that only buildings and players use.
    pub fn built(colour: Rgb) -> Ground {
        nearest(BUILT.into_iter().map(drawn), colour).0
    }

    /// Whether [`Ground::OwnLiquid`] has this colour. The first one that asks gets it.
    pub fn liquid(&mut self, colour: Rgb) -> bool {
        let given = self.liquid.get_or_insert_with(|| {
            tint(Ground::OwnLiquid, colour);
            tint(Ground::OwnDeepLiquid, colour.map(|part| part - part / 5));
            colour
        });
        are_alike(*given, colour)
    }

    /// A tree of this shape with a crown of this colour. Each shape has one colour to give.
    pub fn tree(&mut self, tree: Tall, colour: Rgb) -> Tall {
        let Some(spare) = tree.spare() else { return tree };
        match self.crowns.iter().find(|&&(taken, _)| taken == spare) {
            Some(&(_, given)) if distance(given, colour) > 3 * ALIKE => return tree,
            Some(_) => {}
            None => {
                self.crowns.extend([(spare, colour)]);
                video::tint_sprite(art::CROWN_COLOURS[tree as usize], shades(colour, [11, 19]));
            }
        }
        spare
    }
}
