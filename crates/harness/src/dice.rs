//! The one source of a simulation's choices.

use fastrand::Rng;

/// Choices that follow from a seed, or that a fuzzer has written down.
pub enum Dice<'a> {
    /// Never runs out.
    Seeded(Rng),
    /// Gives zeros once it is spent.
    Recorded(&'a [u8]),
}

impl Dice<'_> {
    /// Dice that roll the same for the same seed.
    pub fn seeded(seed: u64) -> Self {
        Self::Seeded(Rng::with_seed(seed))
    }

    pub(crate) fn is_spent(&self) -> bool {
        matches!(self, Self::Recorded([]))
    }

    pub(crate) fn byte(&mut self) -> u8 {
        match self {
            Self::Seeded(rng) => rng.u8(..),
            Self::Recorded(bytes) => bytes.split_off_first().copied().unwrap_or(0),
        }
    }

    /// A number below `bound`, from as few bytes as can reach it.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        match self {
            Self::Seeded(rng) => rng.u32(..bound),
            Self::Recorded(_) => {
                let bytes = (bound - 1).max(1).ilog2() / 8 + 1;
                (0..bytes).fold(0, |number, _| number << 8 | u32::from(self.byte())) % bound
            }
        }
    }

    /// A number from `-reach` to `reach`.
    pub(crate) fn around(&mut self, reach: u32) -> i32 {
        self.below(2 * reach + 1).wrapping_sub(reach) as i32
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == chances - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }
}
