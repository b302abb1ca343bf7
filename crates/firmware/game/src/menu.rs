//! The screens before and between play.

use crate::console::{Console, key};
use crate::status::Screen;
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use core::fmt::{Display, Write};
use terrella::{Seed, hash::Key};

/// Room for any seed's number, with its sign.
type SeedText = heapless::String<24>;

const KEYBOARD: [&[u8; 13]; 5] =
    [b"abcdefghijklm", b"nopqrstuvwxyz", b"ABCDEFGHIJKLM", b"NOPQRSTUVWXYZ", b"0123456789-. "];

/// Covers the screen with a title and some lines.
pub fn page(title: &str, lines: impl Display) {
    text::paper(0..COLUMNS, 0..ROWS);
    video::show(Scene::Nothing);
    text::write(2, 2, Ink::Bright, title);
    text::write(2, 5, Ink::Plain, lines);
}

/// A list of choices, of which one is marked.
pub struct Choices<'a> {
    pub names: &'a [&'a str],
    pub column: usize,
    pub row: usize,
    pub marked: usize,
}

impl Choices<'_> {
    /// Follows the pad for one frame. Returns the choice once A is pressed.
    pub fn update(&mut self, console: &Console) -> Option<usize> {
        let moved = self.marked.saturating_add_signed(console.pad_push()[1] as isize);
        self.marked = moved.min(self.names.len() - 1);
        for (index, name) in self.names.iter().enumerate() {
            let (ink, mark) =
                if index == self.marked { (Ink::Bright, '>') } else { (Ink::Plain, ' ') };
            text::write(self.column, self.row + 2 * index, ink, format_args!("{mark} {name}"));
        }
        console.pressed(key::A).then_some(self.marked)
    }
}

/// Waits for one of some choices at the foot of a [`page`].
pub fn choose(console: &mut Console, screen: Screen, names: &[&str]) -> usize {
    let mut choices = Choices { names, column: 2, row: ROWS - 1 - 2 * names.len(), marked: 0 };
    loop {
        console.next_frame(screen);
        if let Some(choice) = choices.update(console) {
            return choice;
        }
    }
}

/// Shows a page until A is pressed.
pub fn notice(console: &mut Console, title: &str, lines: impl Display) {
    page(title, lines);
    choose(console, Screen::Notice, &["OK"]);
}

pub fn confirm_erase(console: &mut Console) -> bool {
    page("Erase the save?", "Its world and all that you\nbuilt will be gone.");
    choose(console, Screen::Notice, &["No, keep it", "Yes, erase it"]) == 1
}

/// Lets the player type or roll a seed, unless they would rather join a friend.
pub fn ask_seed(console: &mut Console) -> Option<Seed> {
    page("TERRELLA", "");
    text::write(11, 2, Ink::Dim, "Name your world");
    text::write(2, 16, Ink::Dim, "A type    B undo    R roll\nSTART begin    SELECT join");
    let mut typed = SeedText::new();
    let [mut column, mut row] = [0usize; 2];
    loop {
        text::paper(2..COLUMNS, 4..5);
        text::write(2, 4, Ink::Bright, format_args!("{typed}_"));
        draw_keyboard(column, row);
        console.next_frame(Screen::Seed);

        let [across, down] = console.pad_push();
        let wrap = |place: usize, step: i32, len: usize| {
            (place as i32 + step).rem_euclid(len as i32) as usize
        };
        (column, row) = (wrap(column, across, KEYBOARD[0].len()), wrap(row, down, KEYBOARD.len()));
        if console.pressed(key::A) {
            // A full line takes no more.
            let _ = typed.push(KEYBOARD[row][column].into());
        } else if console.pressed(key::B) {
            typed.pop();
        } else if console.pressed(key::R) {
            typed = roll(console);
        } else if console.pressed(key::SELECT) {
            return None;
        } else if console.pressed(key::START) {
            match Seed::from_text(&typed) {
                Ok(seed) => return Some(seed),
                Err(_) => typed = roll(console),
            }
        }
    }
}

/// The moment of a key press is all the chance that this console has.
fn roll(console: &Console) -> SeedText {
    let mut text = SeedText::new();
    write!(text, "{}", Key::new(Seed(console.frames.into()), 0).hash2(0, 0))
        .expect("ten digits fit");
    text
}

fn draw_keyboard(marked_column: usize, marked_row: usize) {
    for (row, keys) in KEYBOARD.iter().enumerate() {
        for (column, &key) in keys.iter().enumerate() {
            let is_marked = (column, row) == (marked_column, marked_row);
            let shown = [if is_marked { b'>' } else { b' ' }, if key == b' ' { b'_' } else { key }];
            let ink = if is_marked { Ink::Bright } else { Ink::Plain };
            text::put(1 + 2 * column, 6 + 2 * row, ink, &shown);
        }
    }
}
