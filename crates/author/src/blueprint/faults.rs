//! Gathers the faults of a folder, so that one run names them all.

use crate::input::{InputError, Place};
use std::cell::RefCell;

/// The most faults that one review lists.
pub const MAX_FAULTS: usize = 100;

#[derive(Default)]
pub(super) struct Faults {
    found: RefCell<Vec<InputError>>,
}

impl Faults {
    pub fn add(&self, fault: InputError) {
        let mut found = self.found.borrow_mut();
        if found.len() < MAX_FAULTS {
            found.push(fault);
        }
    }

    /// The value, or `None` once its fault is listed.
    pub fn keep<T>(&self, result: Result<T, InputError>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.found.borrow().is_empty()
    }

    /// Whether there is enough to mend, so that reading on is not worth its time.
    pub fn is_full(&self) -> bool {
        self.found.borrow().len() >= MAX_FAULTS
    }

    /// File by file, from the top down.
    pub fn into_sorted(self) -> Vec<InputError> {
        let mut found = self.found.into_inner();
        found.sort_by_cached_key(|fault| {
            let line = match fault.place {
                Place::File => 0,
                Place::Row(row) | Place::Cell { row, .. } => row,
                Place::Text { line, .. } => line as u64,
            };
            (fault.file.clone(), line)
        });
        found
    }
}
