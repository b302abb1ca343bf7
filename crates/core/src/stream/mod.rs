//! The chunks around the player.
