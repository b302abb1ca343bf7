//! Terrella for JavaScript. `cargo xtask studio` builds this into the npm package in `package/`.
//!
//! Doc comments on what is exported become the package's own, so they speak JavaScript.

#[cfg(feature = "design")]
mod author;
mod error;
#[cfg(feature = "design")]
mod export;
mod game;
#[cfg(feature = "design")]
mod map;
mod number;
#[cfg(feature = "design")]
mod saves;
mod source;

pub use error::{Error, Result};
pub use number::whole;
pub use source::{BlueprintSource, OwnedBlueprint, SeedSource};

use wasm_bindgen::prelude::*;

/// Has a bug say where it is, and not only "unreachable".
#[wasm_bindgen(start, skip_typescript)]
fn start() {
    console_error_panic_hook::set_once();
}
