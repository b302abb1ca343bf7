//! A generated chunk, kept as its description.
