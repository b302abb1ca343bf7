//! Large buffers, which lie outside the stack.

/// A `&'static mut [u32]` of so many zeros. On the GBA it lies in the external RAM.
///
/// # Panics
/// If the same use of the macro is reached twice.
#[macro_export]
macro_rules! static_words {
    ($words:expr) => {{
        static mut WORDS: [u32; $words] = [0; $words];
        static mut TAKEN: bool = false;
        // SAFETY: these programs have one thread, and the flag lets the words be lent only once.
        unsafe {
            assert!(!(&raw mut TAKEN).replace(true));
            (&raw mut WORDS).as_mut_unchecked().as_mut_slice()
        }
    }};
}
