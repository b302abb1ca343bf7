//! Serves a Terrella world to invited players. The `terrella-server` command and the sandbox share this.
//!
//! A [`Server`] runs `terrella-net`'s host over the [`transport`], and a [`Guest`] its client.

mod guest;
mod options;
mod process;
mod server;
pub mod transport;
mod world;

pub use guest::Guest;
pub use options::Options;
pub use process::{StopSignal, print_line};
pub use server::Server;
pub use world::{NewWorld, start_life};
