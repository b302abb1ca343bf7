//! Large values lie in the external RAM, since the stack shares the internal one with the hot code.

use core::mem::MaybeUninit;

/// How many words [`place`] needs.
pub const fn words_for<T>() -> usize {
    (size_of::<T>() + align_of::<T>()).div_ceil(4)
}

/// Makes a value in lent words. It passes through the stack only during this call, and is never dropped.
///
/// # Panics
/// If the words are too few.
#[inline(never)]
pub fn place<T>(words: &mut [u32], make: impl FnOnce() -> T) -> &mut T {
    // SAFETY: a `MaybeUninit` may hold any bytes, and the callers never read the words again.
    let (_, places, _) = unsafe { words.align_to_mut::<MaybeUninit<T>>() };
    places[0].write(make())
}
