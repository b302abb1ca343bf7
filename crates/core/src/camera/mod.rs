//! The view frustum.
