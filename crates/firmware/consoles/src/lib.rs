//! The core with the features that each console needs, to be compiled and never run.
#![no_std]

pub use terrella;
