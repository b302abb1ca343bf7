//! Faulty media, simulated players, and the plain model that the engine is checked against.

pub mod media;
pub mod records;
