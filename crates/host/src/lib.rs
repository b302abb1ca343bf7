//! The parts of Terrella that need an operating system.

#[cfg(feature = "blueprint")]
pub mod blueprint;
pub mod file;
pub mod horizon;
pub mod owned;
pub mod pool;
pub mod save;
mod terrain;

#[cfg(feature = "blueprint")]
pub use terrella_author::input;
