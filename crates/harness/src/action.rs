//! What a player, or bad luck, can do.

use crate::media::{After, Fault};
use terrella::ColumnPos;

/// The block that an action is done to.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// So many blocks east of the player, above the ground there, and south of the player.
    Near([i8; 3]),
    /// The player's column, at this y.
    Height(u8),
    /// One of the resident blocks that have been changed.
    Changed(u8),
    /// One of the resident chests and signs.
    Entity(u8),
}

/// One step of a session. Blocks, items, recipes and slots are numbers, taken modulo how many there
/// are, so every action means something in every state.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Puts the player here, for one tick.
    Step(ColumnPos),
    /// Lets so many ticks pass.
    Wait(u16),
    /// Ticks until all chunks around the player are there.
    Settle,
    /// Walks to and fro across the nearest chunk border, which must reload nothing.
    Pace,
    /// Sets a block, with state bits.
    Set(Aim, u16),
    /// Sets a cube of blocks: its corner, the block and its side.
    Fill(Aim, u16, u8),
    /// Puts back what was generated.
    Undo(Aim),
    /// Clears one of the features in the player's chunk.
    Fell(u8),
    /// Digs a block into the inventory.
    Dig(Aim),
    /// Places the item in a slot.
    Place(Aim, u8),
    /// Adds so many of an item to the inventory.
    Find(u8, u8),
    /// Crafts a recipe.
    Craft(u8),
    /// Moves so many items from a slot of the inventory into a chest.
    Stow(Aim, u8, u8),
    /// Moves so many items from a slot of a chest into the inventory.
    Fetch(Aim, u8, u8),
    /// Writes so many letters on a sign.
    Write(Aim, u8),
    /// Sets a record of the game's own to so many bytes.
    Note(u8),
    /// Asks for a commit, and lets at most so many ticks pass for it.
    Save(u16),
    /// Commits without a budget.
    SaveNow,
    /// Makes the medium fail later.
    Arm(Fault, After),
    /// Makes room on a medium that has run full.
    Heal,
    /// Flips bits in a byte of a copy of the save, and opens or salvages that.
    Rot(u32, u8),
    /// Switches the console off and on.
    Restart,
    /// Switches it off, and on with the game's next release.
    Update,
}
