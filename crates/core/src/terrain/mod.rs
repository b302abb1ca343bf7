//! World generation.
