//! A queue of plain values in lent memory.

use bytemuck::Pod;

/// The latest values that were pushed. Each reader keeps the count of those that it has read.
pub(crate) struct Ring<'a, T> {
    values: &'a mut [T],
    pushed: u32,
}

impl<'a, T: Pod> Ring<'a, T> {
    /// The length is a power of two, so that the counts may wrap around.
    pub fn new(values: &'a mut [T]) -> Self {
        debug_assert!(values.len().is_power_of_two());
        Self { values, pushed: 0 }
    }

    pub fn pushed(&self) -> u32 {
        self.pushed
    }

    /// Whether another value would overwrite one that this reader has not read.
    pub fn is_full_for(&self, read: u32) -> bool {
        self.pushed.wrapping_sub(read) as usize >= self.values.len()
    }

    pub fn push(&mut self, value: T) {
        self.values[self.pushed as usize & (self.values.len() - 1)] = value;
        self.pushed = self.pushed.wrapping_add(1);
    }

    /// A reader's next value. One who has fallen behind skips to the oldest.
    pub fn peek(&self, read: &mut u32) -> Option<&T> {
        if self.is_full_for(*read) {
            *read = self.pushed.wrapping_sub(self.values.len() as u32);
        }
        (*read != self.pushed).then(|| &self.values[*read as usize & (self.values.len() - 1)])
    }

    pub fn pop(&self, read: &mut u32) -> Option<&T> {
        self.peek(read).inspect(|_| *read = read.wrapping_add(1))
    }
}
