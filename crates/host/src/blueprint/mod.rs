//! Blueprint folders: the TOML, tables and images that a designer edits.
