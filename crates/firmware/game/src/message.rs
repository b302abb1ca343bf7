//! The line of text at the foot of the world. It is made of sprites, since the text's layer holds the night.

use crate::text::{self, COLUMNS, Ink};
use crate::{art, sprites::Sprites, status, video};

const MAX_BYTES: usize = 96;
const SHOWN_FRAMES: u32 = 120;
const LINE_LETTERS: usize = COLUMNS - 2;

/// Room for a message that is put together.
pub type Text = heapless::String<MAX_BYTES>;

#[derive(Default)]
pub struct Message {
    frames_left: u32,
    /// What follows once this line's time is up.
    rest: Text,
}

impl Message {
    /// Replaces the line. A longer text is shown line after line.
    pub fn say(&mut self, text: &str) {
        let end = text.char_indices().nth(LINE_LETTERS).map_or(text.len(), |(end, _)| {
            text.as_bytes()[..=end].iter().rposition(|&byte| byte == b' ').unwrap_or(end)
        });
        let (line, rest) = text.split_at(end);
        self.rest = rest.trim_start_matches(' ').try_into().unwrap_or_default();
        self.frames_left = SHOWN_FRAMES;
        let blanks = core::iter::once(0).chain(1 + line.chars().count()..COLUMNS);
        blanks.for_each(|column| put_letter(column, Ink::Plain, b' '));
        self.put(1, Ink::Plain, line);
    }

    /// Writes into the line.
    pub fn put(&mut self, column: usize, ink: Ink, text: &str) {
        for (column, letter) in (column..COLUMNS).zip(text.chars()) {
            put_letter(column, ink, text::shown_as(letter));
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
            sprites.add_line(video::HEIGHT - 8);
        }
    }
}

fn put_letter(column: usize, ink: Ink, letter: u8) {
    video::put_letter(column, text::glyph(&art::LINE_GLYPHS[ink as usize], letter));
    status::set_letter(column, letter);
}
