//! Reads, checks and edits the files that a designer edits.
//!
//! It needs no file system and no threads, so the command line and a web page run the same code.
//! `terrella-host` supplies the disk.

pub mod blueprint;
pub mod files;
pub mod input;
