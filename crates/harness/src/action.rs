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
    /// One of the resident halves of doors.
    Door(u8),
}

/// How a batch ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It stops at the first refusal, if there is one.
    Commit,
    /// The game goes on after a refusal, and asks for the rest to be kept.
    Heedless,
    /// The game gives it up after the last change.
    Abort,
}

/// What is done in the menu of slots.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// Plays this slot from now on.
    Play(u8),
    /// Copies the slot that is being played to this one.
    Copy(u8),
    /// Empties this slot.
    Erase(u8),
}

/// One step of a session. Blocks, items, recipes and slots are numbers, taken modulo how many there
/// are, so every action means something in every state.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Puts the player here, for one tick.
    Step(ColumnPos),
    /// Lets so many ticks pass.
    Wait(u16),
    /// Lets so many seconds pass in one tick.
    Sleep(u8),
    /// Ticks until all chunks around the players are there.
    Settle,
    /// Walks to and fro across the nearest chunk border, which must reload nothing.
    Pace,
    /// Adds a player of this radius beside the one who acts, and lets the new one act.
    Join(u8),
    /// Removes the player who acts.
    Leave,
    /// Lets another player act.
    Turn(u8),
    /// Changes the player's radius.
    Zoom(u8),
    /// Takes the player, or the open batch, to the other dimension.
    Portal,
    /// Lets the slower of two readers of events catch up.
    Look,
    /// Opens a batch, which gathers the changes to blocks, features, signs, data and records.
    Begin,
    /// Carries the open batch out.
    End(Ending),
    /// Sets a block, with state bits.
    Set(Aim, u16),
    /// Lights the chunk so far east and south of the player's, before and after it sets a block.
    Relight([i8; 2], Aim, u16),
    /// Sets a cube of blocks: its corner, the block and its side.
    Fill(Aim, u16, u8),
    /// Replaces a tile's top block.
    Top(Aim, u16),
    /// Puts an object on a tile, or takes it away.
    Object(Aim, u16),
    /// Puts back what was generated.
    Undo(Aim),
    /// Clears one of the features in the player's chunk.
    Fell(u8),
    /// Clears one for so many seconds.
    Harvest(u8, u8),
    /// Brings back one of the resident features that have been cleared.
    Restore(u8),
    /// Resets one of the edited chunks, resident or not.
    Reset(u8),
    /// Sets the data of the chunk so far east and south of the player's: its id and its length.
    Jot([i8; 2], u8, u8),
    /// Reads the data of one of the chunks that have any, resident or not.
    Recall(u8),
    /// Digs a block into the inventory.
    Dig(Aim),
    /// Places the item in a slot.
    Place(Aim, u8),
    /// Opens or closes a door.
    Swing(Aim),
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
    /// Destroys the names of blocks in a copy of the save, and salvages that.
    LoseNames,
    /// Closes the world, a second time if the first fails, and restarts.
    Quit,
    /// Restarts and does something in the menu, where the power may go after so many bytes.
    Menu(Choice, Option<u16>),
    /// Switches the console off and on.
    Restart,
    /// Switches it off, and on with the game's next release.
    Update,
}
