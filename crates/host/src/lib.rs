//! The parts of Terrella that need an operating system.

pub mod blueprint;
pub mod file;
pub mod pool;
pub mod save;
