//! Frames and keys.

use crate::night::Night;
use crate::status::{self, Field, Screen};
use crate::{sprites::Sprites, video};
use gba::prelude::*;

/// Bits of the key register.
pub mod key {
    pub const A: u16 = 1 << 0;
    pub const B: u16 = 1 << 1;
    pub const SELECT: u16 = 1 << 2;
    pub const START: u16 = 1 << 3;
    pub const RIGHT: u16 = 1 << 4;
    pub const LEFT: u16 = 1 << 5;
    pub const UP: u16 = 1 << 6;
    pub const DOWN: u16 = 1 << 7;
    pub const R: u16 = 1 << 8;
    pub const L: u16 = 1 << 9;
}

pub struct Console {
    pub sprites: Sprites,
    pub night: Night,
    /// Frames since the power came on.
    pub frames: u32,
    held: u16,
    pressed: u16,
}

impl Console {
    pub fn start() -> Self {
        DISPCNT.write(DisplayControl::new().with_forced_blank(true));
        video::load_art();
        DISPSTAT.write(DisplayStatus::new().with_irq_vblank(true));
        IE.write(IrqBits::VBLANK);
        IME.write(true);
        Self { sprites: Sprites::new(), night: Night::new(), frames: 0, held: 0, pressed: 0 }
    }

    /// Sleeps until the screen has been drawn, shows the sprites and reads the keys.
    pub fn next_frame(&mut self, screen: Screen) {
        status::set(Field::Screen, screen as u32);
        status::count(Field::Frames);
        VBlankIntrWait();
        self.sprites.present();
        self.frames = self.frames.wrapping_add(1);
        let held = !KEYINPUT.read().to_u16();
        (self.pressed, self.held) = (held & !self.held, held);
    }

    /// Whether one of these keys went down in this frame.
    pub fn pressed(&self, keys: u16) -> bool {
        self.pressed & keys != 0
    }

    pub fn holds(&self, keys: u16) -> bool {
        self.held & keys != 0
    }

    /// The pad's step east and south, while it is held.
    pub fn pad(&self) -> [i32; 2] {
        step_of(self.held)
    }

    /// The same, only in the frame in which it was pushed.
    pub fn pad_push(&self) -> [i32; 2] {
        step_of(self.pressed)
    }
}

fn step_of(keys: u16) -> [i32; 2] {
    let axis = |less, more| i32::from(keys & more != 0) - i32::from(keys & less != 0);
    [axis(key::LEFT, key::RIGHT), axis(key::UP, key::DOWN)]
}
