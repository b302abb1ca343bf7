//! What a save lies on.
