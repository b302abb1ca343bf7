//! Fixed-point noise, usable without a world.
