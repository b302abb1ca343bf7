//! Puts a blueprint's bytes into a buffer, at run time or at compile time.

use super::{HEADER_BYTES, ItemId, MAX_NAME_BYTES, table::NO_ROW, tagged::Tag};
use crate::BlockId;

/// A `for` loop, which a `const fn` lacks.
macro_rules! each {
    ($row:ident in $rows:expr => $body:block) => {
        let mut index = 0;
        while index < $rows.len() {
            let $row = &$rows[index];
            $body
            index += 1;
        }
    };
}

pub(super) use each;

/// Counts every byte, and stores those that fit.
pub(super) struct Writer<'a> {
    pub out: &'a mut [u8],
    pub len: usize,
    names_len: usize,
    sections: usize,
}

impl<'a> Writer<'a> {
    pub const fn new(out: &'a mut [u8]) -> Self {
        Self { out, len: 0, names_len: 0, sections: 0 }
    }

    pub const fn put(&mut self, at: usize, bytes: &[u8]) {
        if let Some((_, rest)) = self.out.split_at_mut_checked(at)
            && let Some((place, _)) = rest.split_at_mut_checked(bytes.len())
        {
            place.copy_from_slice(bytes);
        }
    }

    pub const fn bytes(&mut self, bytes: &[u8]) {
        self.put(self.len, bytes);
        self.len += bytes.len();
    }

    pub const fn u8(&mut self, value: u8) {
        self.bytes(&[value]);
    }

    pub const fn u16(&mut self, value: u16) {
        self.bytes(&value.to_le_bytes());
    }

    pub const fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub const fn block(&mut self, block: BlockId) {
        self.u16(block.index() as u16);
    }

    pub const fn item(&mut self, item: Option<ItemId>) {
        self.u16(if let Some(item) = item { item.0 } else { NO_ROW });
    }

    pub const fn name(&mut self, name: &str) {
        self.u32((self.names_len << 8 | storable(name).len()) as u32);
        self.names_len += storable(name).len();
    }

    pub const fn name_text(&mut self, name: &str) {
        self.bytes(storable(name));
    }

    pub const fn counted_text(&mut self, text: &str) {
        self.u32(text.len() as u32);
        self.bytes(text.as_bytes());
    }

    pub const fn end_section(&mut self) {
        self.put(HEADER_BYTES + 4 * self.sections, &(self.len as u32).to_le_bytes());
        self.sections += 1;
    }

    /// Leaves room for a length, and returns where that is.
    pub const fn begin_counted(&mut self) -> usize {
        self.len += 4;
        self.len - 4
    }

    /// Fills in and returns the length of what has followed. A length of 0 is not stored, since
    /// the caller takes its room back.
    pub const fn end_counted(&mut self, at: usize) -> usize {
        let len = self.len - at - 4;
        if len > 0 {
            self.put(at, &(len as u32).to_le_bytes());
        }
        len
    }

    /// Ends a list that follows its length, and begins the next.
    pub const fn next_counted(&mut self, at: usize) -> usize {
        self.put(at, &((self.len - at - 4) as u32).to_le_bytes());
        self.begin_counted()
    }

    /// Begins an optional section, and returns where. They go in the order of their tags.
    pub const fn begin_tagged(&mut self) -> usize {
        self.len += 1;
        self.begin_counted() - 1
    }

    /// Ends an optional section, or takes it back if it is empty.
    pub const fn end_tagged(&mut self, at: usize, tag: Tag) {
        if self.end_counted(at + 1) == 0 {
            self.len = at;
        } else {
            self.put(at, &[tag as u8]);
        }
    }
}

/// An overlong name is stored empty, so that the check refuses it instead of seeing it cut.
pub(super) const fn storable(name: &str) -> &[u8] {
    if name.len() > MAX_NAME_BYTES { &[] } else { name.as_bytes() }
}
