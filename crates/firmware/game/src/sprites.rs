//! The sprites of a frame.

use crate::art;
use crate::pictures::{Figure, Icon, Tall};
use crate::video::{HEIGHT, LINE_TILE, WIDTH};
use gba::prelude::*;

const HIDDEN: ObjAttr0 = ObjAttr0::new().with_style(ObjDisplayStyle::NotDisplayed);
/// With a picture's bank and tile, this puts a sprite behind the darkness and the text.
const IN_THE_WORLD: u16 = 1 << 10;

#[derive(Clone, Copy)]
pub enum Size {
    /// 8 × 8 pixels.
    Digit,
    /// 16 × 8.
    Bar,
    /// 16 × 16.
    Square,
}

/// The next frame's sprites, from the front to the back.
pub struct Sprites {
    list: heapless::Vec<ObjAttr, 128>,
    /// Whether trees may be see-through. At night the darkness takes the console's one blending.
    pub can_blend: bool,
    shown: usize,
}

impl Sprites {
    pub fn new() -> Self {
        // The first frame hides them all.
        Self { list: heapless::Vec::new(), can_blend: false, shown: 128 }
    }

    /// `at` is the upper left pixel, here and below.
    pub fn add_figure(&mut self, figure: Figure, at: [i32; 2]) {
        self.add_square(art::FIGURES[figure as usize], at, false);
    }

    /// A picture of 16 × 16 pixels in the world.
    pub fn add_square(&mut self, picture: u16, at: [i32; 2], mirrored: bool) {
        let size = ObjAttr1::new().with_size(1).with_hflip(mirrored);
        self.add(ObjAttr0::new(), size, picture | IN_THE_WORLD, at);
    }

    /// `x` and `y` are of the tile that it stands on.
    pub fn add_tall(&mut self, tall: Tall, [x, y]: [i32; 2], see_through: bool) {
        let mode = if see_through && self.can_blend {
            ObjEffectMode::SemiTransparent
        } else {
            ObjEffectMode::Normal
        };
        let shape = ObjAttr0::new().with_shape(ObjShape::Vertical).with_mode(mode);
        let picture = art::TALLS[tall as usize] | IN_THE_WORLD;
        self.add(shape, ObjAttr1::new().with_size(3), picture, [x - 8, y - 48]);
    }

    /// A picture in front of the darkness and the text. Add these before any of the world.
    #[inline]
    pub fn add_sign(&mut self, picture: u16, size: Size, at: [i32; 2]) {
        let (shape, size) = match size {
            Size::Digit => (ObjShape::Square, 0),
            Size::Bar => (ObjShape::Horizontal, 0),
            Size::Square => (ObjShape::Square, 1),
        };
        self.add(ObjAttr0::new().with_shape(shape), ObjAttr1::new().with_size(size), picture, at);
    }

    pub fn add_icon(&mut self, icon: Icon, at: [i32; 2]) {
        self.add_sign(art::ICONS[icon as usize], Size::Square, at);
    }

    /// The line of letters across the screen, in front of the darkness.
    pub fn add_line(&mut self, y: i32) {
        let (shape, size) =
            (ObjAttr0::new().with_shape(ObjShape::Horizontal), ObjAttr1::new().with_size(1));
        for part in 0..8 {
            self.add(
                shape,
                size,
                art::LINE_BANK << 12 | (LINE_TILE + 4 * part),
                [32 * i32::from(part), y],
            );
        }
    }

    #[inline]
    fn add(&mut self, shape: ObjAttr0, size: ObjAttr1, look: u16, [x, y]: [i32; 2]) {
        let look =
            ObjAttr2::new().with_tile_id(look).with_priority(look >> 10).with_palbank(look >> 12);
        // Coordinates wrap, so a sprite far off one side would appear on the other.
        if (-32..WIDTH).contains(&x) && (-64..HEIGHT).contains(&y) {
            // Trees come last, so the farthest of them are what a full list leaves out.
            let _ = self.list.push(ObjAttr(shape.with_y(y as u16), size.with_x(x as u16), look));
        }
    }

    /// Hands the list to the hardware and empties it. Call it between two frames.
    pub fn present(&mut self) {
        OBJ_ATTR_ALL.iter().zip(&self.list).for_each(|(place, sprite)| sprite.write(place));
        (self.list.len()..self.shown).for_each(|index| OBJ_ATTR0.index(index).write(HIDDEN));
        self.shown = self.list.len();
        self.list.clear();
    }
}
