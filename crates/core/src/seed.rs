//! The number that a world grows from, and how typed text becomes one.

use core::{fmt, hash::Hasher, str::FromStr};
use md5::{Digest, Md5};

/// The number that a world grows from. It displays as the text that gives it back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(pub i64);

/// A way to turn text into a seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeedHash {
    /// The MD5 digest as a big-endian integer, mod 2^63 − 1.
    #[default]
    Md5,
    /// FNV-1a 64, read as signed.
    Fnv1a,
    /// The first 64 bits of MurmurHash3 x64_128 with seed 0, read as signed.
    Murmur3,
}

/// The text for a seed was empty or only white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the seed is empty; type a number or any text")]
pub struct EmptySeed;

impl Seed {
    /// The seed for what a player typed: trimmed, a decimal integer that fits an `i64` is itself,
    /// and any other text is hashed by MD5.
    pub fn from_text(text: &str) -> Result<Self, EmptySeed> {
        match text.trim().parse() {
            Ok(number) => Ok(Self(number)),
            Err(_) => Self::hashed(text, SeedHash::Md5),
        }
    }

    /// Hashes the trimmed text, digits too.
    #[inline]
    pub fn hashed(text: &str, hash: SeedHash) -> Result<Self, EmptySeed> {
        let bytes = text.trim().as_bytes();
        if bytes.is_empty() {
            return Err(EmptySeed);
        }
        Ok(Self(match hash {
            SeedHash::Md5 => mersenne_remainder(&md5(bytes)) as i64,
            SeedHash::Fnv1a => {
                let mut hasher = fnv::FnvHasher::default();
                hasher.write(bytes);
                hasher.finish() as i64
            }
            SeedHash::Murmur3 => mur3::murmurhash3_x64_128(bytes, 0).0 as i64,
        }))
    }
}

pub(crate) fn md5(bytes: &[u8]) -> [u8; 16] {
    Md5::digest(bytes).into()
}

/// A big-endian number mod 2^63 − 1. Since 2^63 leaves 1, no division is needed.
fn mersenne_remainder(digits: &[u8]) -> u64 {
    const MODULUS: u64 = (1 << 63) - 1;
    digits.iter().fold(0, |rest, &digit| {
        let sum = (rest << 8 & MODULUS | rest >> 55) + u64::from(digit);
        sum.checked_sub(MODULUS).unwrap_or(sum)
    })
}

impl FromStr for Seed {
    type Err = EmptySeed;

    fn from_str(text: &str) -> Result<Self, EmptySeed> {
        Self::from_text(text)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hash_gives_its_known_seeds() {
        for (hash, chinese, english) in [
            (SeedHash::Md5, 2981560909910880916, 5852315785960663909),
            (SeedHash::Fnv1a, 4395582750897440713, 8618312879776256743),
            (SeedHash::Murmur3, 1582172212183905625, 5998619086395760910),
        ] {
            assert_eq!(Seed::hashed("一段没什么意义的文字", hash), Ok(Seed(chinese)));
            assert_eq!(Seed::hashed(" hello world\n", hash), Ok(Seed(english)));
        }
    }

    #[test]
    fn the_remainder_is_that_of_a_division() {
        let modulus = i64::MAX as u128;
        for number in [0, modulus - 1, modulus, modulus + 1, modulus * modulus, u128::MAX] {
            assert_eq!(u128::from(mersenne_remainder(&number.to_be_bytes())), number % modulus);
        }
    }

    #[test]
    fn a_displayed_seed_gives_the_same_world_when_typed_back() {
        let hashed = Seed::hashed("a", SeedHash::Fnv1a).unwrap();
        for seed in [Seed(0), Seed(-7), Seed(i64::MIN), Seed(i64::MAX), hashed] {
            assert_eq!(Seed::from_text(&format!(" {seed} ")), Ok(seed));
        }
    }

    #[test]
    fn digits_that_overflow_are_text_and_blanks_are_refused() {
        let digits = "9223372036854775808";
        assert_eq!(Seed::from_text(digits), Seed::hashed(digits, SeedHash::Md5));
        assert_eq!(Seed::from_text(" \t\u{3000}"), Err(EmptySeed));
    }
}
