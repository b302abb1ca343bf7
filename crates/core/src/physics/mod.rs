//! Ray picking and box collision.
