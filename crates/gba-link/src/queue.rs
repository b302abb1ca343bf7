//! What the game and its interrupt handler share. The console's CPU has no atomic instructions.

use core::cell::UnsafeCell;

/// A value of at most a word, which one instruction reads or writes.
pub(crate) struct Shared<T>(UnsafeCell<T>);

// SAFETY: the console has one core, and no interrupt comes within an instruction.
unsafe impl<T: Copy> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub(crate) const fn new(value: T) -> Self {
        const { assert!(size_of::<T>() <= 4 && align_of::<T>() == size_of::<T>()) };
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> T {
        // SAFETY: no reference to the value is ever lent.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    pub(crate) fn set(&self, value: T) {
        // SAFETY: likewise.
        unsafe { self.0.get().write_volatile(value) }
    }
}

/// Words from one writer to one reader. `N` is a power of two, so that the counts may wrap.
pub(crate) struct Queue<const N: usize> {
    written: Shared<u16>,
    read: Shared<u16>,
    words: [Shared<u16>; N],
}

impl<const N: usize> Queue<N> {
    pub(crate) const fn new() -> Self {
        const { assert!(N.is_power_of_two() && N < 1 << 16) };
        Self { written: Shared::new(0), read: Shared::new(0), words: [const { Shared::new(0) }; N] }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.written.get().wrapping_sub(self.read.get()).into()
    }

    /// Adds all that `write` puts out, or nothing if that does not fit.
    #[inline(always)]
    pub(crate) fn push_all(&self, write: impl FnOnce(&mut Batch<N>)) -> bool {
        let (first, room) = (usize::from(self.written.get()), N - self.len());
        let mut batch = Batch { words: &self.words, next: first, end: first + room };
        write(&mut batch);
        let fits = batch.next <= batch.end;
        if fits {
            self.written.set(batch.next as u16);
        }
        fits
    }

    #[inline(always)]
    pub(crate) fn pop(&self) -> Option<u16> {
        let read = self.read.get();
        (read != self.written.get()).then(|| {
            let word = self.words[usize::from(read) % N].get();
            self.read.set(read.wrapping_add(1));
            word
        })
    }

    /// Only while interrupts are off.
    pub(crate) fn clear(&self) {
        self.read.set(self.written.get());
    }
}

/// Words that the reader cannot see yet.
pub(crate) struct Batch<'q, const N: usize> {
    words: &'q [Shared<u16>; N],
    next: usize,
    end: usize,
}

impl<const N: usize> Batch<'_, N> {
    #[inline(always)]
    pub(crate) fn put(&mut self, word: u16) {
        if self.next < self.end {
            self.words[self.next % N].set(word);
        }
        self.next += 1;
    }
}
