//! The derived runs of all resident chunks, in one sorted array.

use crate::edits::{Derived, Edit};
use crate::memory::{Memory, total_words, words_of};
use core::ops::Range;

#[derive(Default)]
pub(crate) struct Overlay<'a> {
    /// The pool's slot for each run. The runs are sorted by it, and then by key.
    owners: &'a mut [u16],
    runs: &'a mut [Edit],
    len: usize,
    /// Whether a chunk has come, gone or been edited since the rules last asked.
    pub has_news: bool,
}

impl<'a> Overlay<'a> {
    pub const fn words(runs: usize) -> usize {
        total_words(&[words_of::<u16>(runs), words_of::<Edit>(runs)])
    }

    pub fn new(memory: &mut Memory<'a>, runs: usize) -> Self {
        Self {
            owners: memory.take_counted(runs),
            runs: memory.take_counted(runs),
            len: 0,
            has_news: false,
        }
    }

    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(never)]
    fn places_of(&self, slot: usize) -> Range<usize> {
        let below = |slot| self.owners[..self.len].partition_point(|&it| usize::from(it) < slot);
        below(slot)..below(slot + 1)
    }

    pub fn of(&self, slot: usize) -> Derived<'_> {
        Derived::new(&self.runs[self.places_of(slot)])
    }
}

#[cfg(feature = "life")]
impl Overlay<'_> {
    pub const fn capacity(&self) -> usize {
        self.runs.len()
    }

    /// Puts as much of `new` as fits in place of a chunk's runs at `old`. It gives how many runs moved.
    pub fn splice(&mut self, slot: usize, old: Range<usize>, new: &[Edit]) -> usize {
        let start = self.places_of(slot).start + old.start;
        let (end, room) = (start + old.len(), self.runs.len() - self.len + old.len());
        let new = &new[..new.len().min(room)];
        let moved = if new.len() == old.len() { end..end } else { end..self.len };
        self.runs.copy_within(moved.clone(), start + new.len());
        self.owners.copy_within(moved.clone(), start + new.len());
        self.runs[start..][..new.len()].copy_from_slice(new);
        self.owners[start..][..new.len()].fill(slot as u16);
        self.len = self.len - old.len() + new.len();
        moved.len()
    }

    /// Takes all of a chunk's runs away, and gives how many others moved.
    pub fn clear(&mut self, slot: usize) -> usize {
        self.splice(slot, 0..self.places_of(slot).len(), &[])
    }
}
