//! Cuts the memory that a game lends into typed slices.
//!
//! A part adds up its needs with [`words_of`] and [`total_words`] in a `const fn`, so that the game
//! can size a static array, and then takes the same slices from a [`Memory`].

use bytemuck::Pod;

/// The most that [`Memory::take`] skips to align a type that holds a `u64`. A run of such types
/// needs it only once.
pub(crate) const PADDING_WORDS: usize = 1;

/// The words that `count` values take.
pub(crate) const fn words_of<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>()).div_ceil(size_of::<u32>())
}

/// The sum of several sizes. An absurd one saturates, and is then refused like any that is too large.
pub(crate) const fn total_words(mut parts: &[usize]) -> usize {
    let mut words = 0usize;
    while let [first, rest @ ..] = parts {
        (words, parts) = (words.saturating_add(*first), rest);
    }
    words
}

/// The lent memory ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortage {
    /// A length that would have got past this point.
    pub needed_words: usize,
}

/// The part of the lent memory that has not been taken yet.
pub(crate) struct Memory<'a> {
    rest: &'a mut [u32],
    lent_words: usize,
}

impl<'a> Memory<'a> {
    /// Accepts `words` if there are at least `needed_words` of them.
    pub fn new(words: &'a mut [u32], needed_words: usize) -> Result<Self, Shortage> {
        if words.len() < needed_words {
            return Err(Shortage { needed_words });
        }
        Ok(Self::of(words))
    }

    /// Accepts `words`, however few.
    pub fn of(words: &'a mut [u32]) -> Self {
        Self { lent_words: words.len(), rest: words }
    }

    /// The refusal for when so many bytes are wanted and not there.
    pub fn lacks(&self, bytes: usize) -> Shortage {
        Shortage { needed_words: self.lent_words.saturating_add(words_of::<u8>(bytes)) }
    }

    /// Takes `count` values from the front, with whatever bits lie there.
    pub fn take<T: Pod>(&mut self, count: usize) -> Result<&'a mut [T], Shortage> {
        let values = self.take_if_there(count);
        if values.len() == count {
            Ok(values)
        } else {
            Err(self.lacks(count.saturating_mul(size_of::<T>())))
        }
    }

    /// The same, from memory that was sized for them.
    #[inline(always)]
    pub fn take_counted<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let values = self.take_if_there(count);
        debug_assert!(values.len() == count, "the memory was sized for these values");
        values
    }

    /// Takes all `count` values, or none.
    #[inline(always)]
    fn take_if_there<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        const {
            assert!(align_of::<T>() <= 8, "padding aligns to at most two words");
            let size = size_of::<T>();
            assert!(
                size.is_multiple_of(4) || 4usize.is_multiple_of(size),
                "values must fill words"
            );
        }
        if align_of::<T>() > align_of::<u32>() && !self.rest.as_ptr().cast::<T>().is_aligned() {
            self.take_words(PADDING_WORDS, size_of::<u32>());
        }
        let words = self.take_words(count, size_of::<T>());
        let values: &mut [T] = match align_of::<T>() {
            ..=4 => bytemuck::cast_slice_mut(words),
            // Where there were too few, no words are aligned.
            _ => bytemuck::try_cast_slice_mut(words).unwrap_or_default(),
        };
        // Only values of under a word can leave some of the last word over.
        if size_of::<T>() < 4 { values.get_mut(..count).unwrap_or_default() } else { values }
    }

    /// Takes one value from the front, with whatever bits lie there.
    pub fn take_one<T: Pod>(&mut self) -> Result<&'a mut T, Shortage> {
        self.take_if_there(1).first_mut().ok_or_else(|| self.lacks(size_of::<T>()))
    }

    /// All that is left, to fill before its length is known. The next `take` gets the same bytes.
    pub fn peek(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self.rest)
    }

    /// One copy of this serves every type.
    #[inline(never)]
    fn take_words(&mut self, count: usize, bytes_each: usize) -> &'a mut [u32] {
        let words = words_of::<u8>(count.saturating_mul(bytes_each));
        self.rest.split_off_mut(..words).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_fit_their_stated_size_at_either_alignment() {
        let needed = total_words(&[words_of::<u8>(5), PADDING_WORDS, words_of::<u64>(2)]);
        let mut words = [0; 8];
        for start in 0..2 {
            let mut memory = Memory::new(&mut words[start..][..needed], needed).unwrap();
            assert_eq!(memory.take::<u8>(5).unwrap().len(), 5);
            assert_eq!(memory.take::<u64>(2).unwrap().len(), 2);
            assert_eq!(memory.take::<u32>(2), Err(Shortage { needed_words: needed + 2 }));
        }
    }

    #[test]
    fn too_little_memory_is_refused_with_the_need() {
        let needed = total_words(&[words_of::<u64>(usize::MAX), usize::MAX]);
        assert_eq!(
            Memory::new(&mut [0], needed).err(),
            Some(Shortage { needed_words: usize::MAX })
        );
    }
}
