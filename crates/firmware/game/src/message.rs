//! The line of text at the foot of the world. It is made of sprites, since the text's layer holds the night.

use crate::text::{self, COLUMNS, Ink};
use crate::video::{self, Sprites};
use crate::{art, status};

pub const MAX_BYTES: usize = 96;
const SHOWN_FRAMES: u32 = 120;
const LINE_LETTERS: usize = COLUMNS - 2;

#[derive(Default)]
pub struct Message {
    letters: [u16; COLUMNS],
    frames_left: u32,
    /// What follows once this line's time is up.
    rest: heapless::String<MAX_BYTES>,
}

impl Message {
    /// Replaces the line. A longer text is shown line after line.
    pub fn say(&mut self, text: &str) {
        let end = text.char_indices().nth(LINE_LETTERS).map_or(text.len(), |(end, _)| {
            text.as_bytes()[..=end].iter().rposition(|&byte| byte == b' ').unwrap_or(end)
        });
        let (line, rest) = text.split_at(end);
        self.rest = rest.trim_start_matches(' ').try_into().unwrap_or_default();
        (self.letters, self.frames_left) = ([art::SPRITE_GLYPHS[0][0]; COLUMNS], SHOWN_FRAMES);
        (0..COLUMNS).for_each(|column| status::set_letter(column, b' '));
        self.put(1, Ink::Plain, line);
    }

    /// Writes into the line. The font has only ASCII, and the words of a table's name are parted.
    pub fn put(&mut self, column: usize, ink: Ink, text: &str) {
        for (column, letter) in (column..COLUMNS).zip(text.chars()) {
            let byte = match letter {
                '_' => b' ',
                _ if letter.is_ascii() => letter as u8,
                _ => b'?',
            };
            self.letters[column] = text::glyph(&art::SPRITE_GLYPHS[ink as usize], byte);
            status::set_letter(column, byte);
        }
    }

    /// Shows it for one more frame, unless its time is up.
    pub fn add_sprites(&mut self, sprites: &mut Sprites) {
        if self.frames_left == 0 && !self.rest.is_empty() {
            let rest = self.rest.clone();
            self.say(&rest);
        }
        if self.frames_left > 0 {
            self.frames_left -= 1;
            sprites.add_line(&self.letters, video::HEIGHT - 8);
        }
    }
}
