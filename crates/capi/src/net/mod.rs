//! Sharing a world between a host and its clients: bytes in and bytes out, over any transport.

pub mod client;
pub mod config;
mod errors;
pub mod frame;
pub mod host;
pub mod intent;
pub mod report;
pub mod roster;
