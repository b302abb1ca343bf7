//! Coordinate hashes.
