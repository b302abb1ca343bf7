//! The work that Terrella and its peers are measured on. `cargo xtask bench` races the two, and
//! `cargo bench` times Terrella's side alone.

pub mod edits;
pub mod entities;
pub mod horizon;
pub mod light;
pub mod luanti;
pub mod map;
pub mod mesh;
pub mod noise;
pub mod players;
pub mod saves;
pub mod stream;
pub mod terrain;
mod work;

pub use work::{Work, race};
