//! Whole-save jobs for tools: editing, importing and repairing.
