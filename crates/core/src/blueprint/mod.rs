//! The data that defines a kind of world.
