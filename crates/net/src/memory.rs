//! Cuts the memory that a game lends into typed slices.

use bytemuck::Pod;

/// The lent memory is shorter than the configuration's `words`, or the configuration is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The buffer is too short.
    #[error("the memory is too small; it needs {needed_words} words")]
    Memory {
        /// What the configuration's `words` gives.
        needed_words: usize,
    },
    /// A field of [`Link`](crate::Link) is out of its range.
    #[error(
        "a link has packets of 96 to 1,400 bytes, a window of 2 to 32, and 500 bytes a second or more"
    )]
    Link,
    /// The radius is over [`MAX_RADIUS`](crate::MAX_RADIUS).
    #[error("a client's radius is 32 at most")]
    Radius,
    /// The host's world was opened with [`Config::events`](terrella::Config::events) at 0.
    #[error("a host's world needs room for events")]
    NoEvents,
}

/// The words that `count` values take, with one to spare if they need aligning.
pub(crate) const fn words_of<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>()).div_ceil(4).saturating_add((align_of::<T>() > 4) as usize)
}

/// The sum of several sizes. An absurd one saturates, and is then refused like any that is too large.
pub(crate) const fn total_words(mut parts: &[usize]) -> usize {
    let mut words = 0usize;
    while let [first, rest @ ..] = parts {
        (words, parts) = (words.saturating_add(*first), rest);
    }
    words
}

/// The part of the lent memory that has not been taken yet.
pub(crate) struct Memory<'a>(&'a mut [u32]);

impl<'a> Memory<'a> {
    /// Clears as many words as are needed.
    pub fn new(words: &'a mut [u32], needed_words: usize) -> Result<Self, SetupError> {
        let words = words.get_mut(..needed_words).ok_or(SetupError::Memory { needed_words })?;
        words.fill(0);
        Ok(Self(words))
    }

    /// Takes `count` values of all zeros, which the configuration has counted.
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let words = self.0.split_off_mut(..words_of::<T>(count)).unwrap_or_default();
        let skipped = words.as_ptr().addr() % align_of::<T>();
        let bytes = bytemuck::cast_slice_mut::<u32, u8>(words);
        let values = bytes.get_mut(skipped..skipped + count * size_of::<T>());
        let values = values.and_then(|bytes| bytemuck::try_cast_slice_mut(bytes).ok());
        debug_assert!(values.is_some() || count == 0, "the configuration counts all memory");
        values.unwrap_or_default()
    }

    pub fn take_one<T: Pod>(&mut self) -> Result<&'a mut T, SetupError> {
        self.take(1).first_mut().ok_or(SetupError::Memory { needed_words: usize::MAX })
    }
}
