//! The parts of Terrella that need an operating system.

#[cfg(feature = "blueprint")]
pub mod blueprint;
pub mod file;
pub mod horizon;
#[cfg(feature = "blueprint")]
pub mod input;
pub mod owned;
pub mod pool;
pub mod save;
mod terrain;
