//! What the game is doing, kept where a debugger or the scripted play test can read it.

use crate::text::COLUMNS;
use gba::prelude::GbaCell;

/// The index of a word of [`STATUS`].
#[derive(Clone, Copy)]
pub enum Field {
    /// A [`Screen`].
    Screen,
    /// Frames that the game has finished.
    Frames,
    /// The tile that the player stands on or is stepping to.
    X,
    Z,
    /// A bit for each direction in which a step from there is free, clockwise from north.
    Exits,
    /// Frames in which the player wanted to walk onto ground that was not there yet.
    Waits,
    /// Blocks that the player has dug and built.
    Edits,
    /// Commits since the world was opened.
    Commits,
    /// How dark it is, in 16ths.
    Darkness,
    /// 0 under the sky, 1 under a roof that has been lifted, and 2 in a dungeon.
    Shelter,
    /// Items in the bag.
    Items,
    Health,
    Food,
    /// Creatures in the world, and those of them that are on the screen.
    Creatures,
    ShownCreatures,
    /// The tile of the nearest creature on the screen.
    NearestX,
    NearestZ,
    /// The direction of the marked tile, clockwise from north.
    Facing,
    /// 0 without the other player, 1 while they are near, and 2 while they are on the screen.
    Friend,
}

#[derive(Clone, Copy)]
pub enum Screen {
    Seed = 1,
    Loading,
    World,
    Map,
    Menu,
    Damaged,
    Notice,
    Bag,
    Crafting,
    Dead,
    Joining,
    OtherWorld,
}

#[unsafe(no_mangle)]
static STATUS: [GbaCell<u32>; 19] = [const { GbaCell::new(0) }; 19];

/// The last line that was shown at the foot of the world, or the name of what a page has marked, in ASCII.
#[unsafe(no_mangle)]
static SAID: [GbaCell<u16>; COLUMNS] = [const { GbaCell::new(0) }; COLUMNS];

pub fn set_letter(column: usize, letter: u8) {
    SAID[column].write(letter.into());
}

pub fn set_line(text: &str) {
    let letters = text.bytes().chain(core::iter::repeat(b' '));
    (0..COLUMNS).zip(letters).for_each(|(column, letter)| set_letter(column, letter));
}

pub fn set(field: Field, value: u32) {
    STATUS[field as usize].write(value);
}

pub fn count(field: Field) {
    set(field, STATUS[field as usize].read().wrapping_add(1));
}
