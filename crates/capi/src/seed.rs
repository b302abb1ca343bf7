//! Seeds from text.

use crate::memory::{self, answer, one_of};
use crate::status::TerrellaStatus;
use core::ffi::c_char;
use terrella::{Seed, SeedHash};

/// A way to turn text into a seed.
#[repr(u8)]
pub enum TerrellaHash {
    Md5,
    Fnv1a,
    Murmur3,
}

/// The seed for what a player typed: trimmed, a decimal integer is itself, and any other text is
/// hashed by MD5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_seed_from_text(
    text: *const c_char,
    seed: *mut i64,
) -> TerrellaStatus {
    unsafe { answer(seed, || Ok(Seed::from_text(memory::text(text)?)?.0)) }
}

/// Hashes the trimmed text, digits too. `hash` is a `TerrellaHash`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_seed_hashed(
    text: *const c_char,
    hash: u8,
    seed: *mut i64,
) -> TerrellaStatus {
    let hash = one_of(&[SeedHash::Md5, SeedHash::Fnv1a, SeedHash::Murmur3], hash);
    unsafe { answer(seed, || Ok(Seed::hashed(memory::text(text)?, hash?)?.0)) }
}
