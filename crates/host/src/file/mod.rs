//! A save in one file.
