//! What the game is doing, kept where a debugger or the scripted play test can read it.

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
}

#[unsafe(no_mangle)]
static STATUS: [GbaCell<u32>; 9] = [const { GbaCell::new(0) }; 9];

pub fn set(field: Field, value: u32) {
    STATUS[field as usize].write(value);
}

pub fn count(field: Field) {
    set(field, STATUS[field as usize].read().wrapping_add(1));
}
