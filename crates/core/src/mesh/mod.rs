//! Visible faces as quads.
