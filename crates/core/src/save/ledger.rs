//! The room on the medium, as it will be when all accepted changes are saved. A change takes its
//! bytes when it is accepted, so a commit never fails for want of room.

/// Bytes that only undoing may use, since taking a block out of a wall makes its record longer.
const UNDO_BYTES: i32 = 32;

#[derive(Clone, Copy, Default)]
pub(crate) struct Ledger {
    /// It is below zero for a chip that an older format filled to the brim.
    free_bytes: i32,
    /// What is set aside for the game's records.
    pub records_bytes: i32,
    /// A bit for each dimension whose origin found no room when the world was opened.
    pub unpaid_dimensions: u16,
    /// Whether the clock has its room.
    pub has_clock: bool,
}

impl Ledger {
    pub fn room_for_edits(&self) -> u32 {
        self.free_bytes.saturating_sub(UNDO_BYTES).max(0) as u32
    }

    pub fn has_room(&self, bytes: i32, is_undo: bool) -> bool {
        bytes <= 0 || bytes <= self.free_bytes.saturating_sub(if is_undo { 0 } else { UNDO_BYTES })
    }

    /// Takes so many bytes, or gives them back if they are below zero.
    #[inline(never)]
    pub fn take(&mut self, bytes: i32) {
        self.free_bytes = self.free_bytes.saturating_sub(bytes);
    }

    /// Takes so many bytes if they are there, the reserve included, and says whether they were.
    pub fn try_take(&mut self, bytes: i32) -> bool {
        let has_room = self.has_room(bytes, true);
        self.take(if has_room { bytes } else { 0 });
        has_room
    }
}
