//! What a host's game tells one client of its own state, such as the gold or the weather.

use bytemuck::{Pod, Zeroable};

/// The most bytes of [`Host::set_game_data`](crate::Host::set_game_data).
pub const GAME_DATA_BYTES: usize = 64;

/// The game's data is over [`GAME_DATA_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a client is told up to 64 bytes of the game's data")]
pub struct GameDataTooLong;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GameData {
    len: u32,
    bytes: [u8; GAME_DATA_BYTES],
}

impl GameData {
    pub fn get(&self) -> &[u8] {
        &self.bytes[..self.len as usize]
    }

    pub fn set(&mut self, bytes: &[u8]) -> Result<(), GameDataTooLong> {
        self.bytes.get_mut(..bytes.len()).ok_or(GameDataTooLong)?.copy_from_slice(bytes);
        self.len = bytes.len() as u32;
        Ok(())
    }
}
