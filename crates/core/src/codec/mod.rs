//! The bytes of saved records.
