//! A host and its clients over a simulated network, and the soak that plays them against a model.

mod compare;
mod machines;
mod model;
mod network;
mod player;
mod soak;

pub use compare::differences;
pub use machines::{Arena, Guest, Server, Sizes, step};
pub use network::{Weather, Wire};
pub use soak::simulate;
