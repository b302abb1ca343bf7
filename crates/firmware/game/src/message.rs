//! The line of text at the foot of the world. It is made of sprites, since the text's layer holds the night.

use crate::art;
use crate::text::{self, COLUMNS, Ink};
use crate::video::{self, Sprites};

const SHOWN_FRAMES: u32 = 120;

#[derive(Default)]
pub struct Message {
    letters: [u16; COLUMNS],
    frames_left: u32,
}

impl Message {
    /// Replaces the line.
    pub fn say(&mut self, text: &str) {
        *self = Self { letters: [art::SPRITE_GLYPHS[0][0]; COLUMNS], frames_left: SHOWN_FRAMES };
        self.put(1, Ink::Plain, text);
    }

    /// Writes ASCII into the line.
    pub fn put(&mut self, column: usize, ink: Ink, text: &str) {
        for (letter, byte) in self.letters.iter_mut().skip(column).zip(text.bytes()) {
            *letter = text::glyph(&art::SPRITE_GLYPHS[ink as usize], byte);
        }
    }

    /// Shows it for one more frame, unless its time is up.
    pub fn add_sprites(&mut self, sprites: &mut Sprites) {
        if self.frames_left > 0 {
            self.frames_left -= 1;
            sprites.add_line(&self.letters, video::HEIGHT - 8);
        }
    }
}
