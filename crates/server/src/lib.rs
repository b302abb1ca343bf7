//! Serves a Terrella world to invited players. The `terrella-server` command and the sandbox share this.

pub mod transport;
