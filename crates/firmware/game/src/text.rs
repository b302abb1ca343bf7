//! The layer of 30 × 20 characters that lies over everything in menus.

use crate::{art, video};
use core::{fmt, ops::Range};

pub const COLUMNS: usize = 30;
pub const ROWS: usize = 20;

#[derive(Clone, Copy)]
pub enum Ink {
    Plain,
    Bright,
    Dim,
}

/// Makes these rows transparent.
pub fn clear(rows: Range<usize>) {
    cover(0..COLUMNS, rows, 0);
}

/// Covers a rectangle with blank paper.
pub fn paper(columns: Range<usize>, rows: Range<usize>) {
    cover(columns, rows, art::GLYPHS[0][0]);
}

fn cover(columns: Range<usize>, rows: Range<usize>, entry: u16) {
    for row in rows {
        columns.clone().for_each(|column| video::put_character(column, row, entry));
    }
}

/// Writes from a place to the right. A line break goes two rows down.
pub fn write(column: usize, row: usize, ink: Ink, text: impl fmt::Display) {
    // The pen never fails.
    let _ = fmt::write(&mut Pen { margin: column, column, row, ink }, format_args!("{text}"));
}

/// Writes one line of ASCII, much faster than [`write`].
pub fn put(column: usize, row: usize, ink: Ink, text: &[u8]) {
    for (column, byte) in (column..COLUMNS).zip(text) {
        video::put_character(column, row, *glyph(&art::GLYPHS[ink as usize], *byte));
    }
}

/// Writes a table's name, with its words parted.
pub fn put_name(column: usize, row: usize, ink: Ink, name: &str) {
    for (column, letter) in (column..COLUMNS).zip(name.chars()) {
        put(column, row, ink, &[shown_as(letter)]);
    }
}

/// The font has only ASCII, and the words of a table's name are parted.
pub fn shown_as(letter: char) -> u8 {
    match letter {
        '_' => b' ',
        _ if letter.is_ascii() => letter as u8,
        _ => b'?',
    }
}

/// A letter's picture, or a blank for one that is not ASCII.
pub fn glyph<T>(glyphs: &[T; 96], letter: u8) -> &T {
    glyphs.get(usize::from(letter.wrapping_sub(b' '))).unwrap_or(&glyphs[0])
}

struct Pen {
    margin: usize,
    column: usize,
    row: usize,
    ink: Ink,
}

impl fmt::Write for Pen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (index, line) in text.as_bytes().split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                (self.column, self.row) = (self.margin, (self.row + 2).min(ROWS - 1));
            }
            put(self.column, self.row, self.ink, line);
            self.column += line.len();
        }
        Ok(())
    }
}
