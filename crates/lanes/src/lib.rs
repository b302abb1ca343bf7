//! Code that is written once over [`Lanes`], and runs on the widest that the CPU has.
//!
//! | CPU | lanes |
//! |---|---|
//! | x86-64 under an operating system, if it has AVX2 | 16, in one register |
//! | any other x86-64, and AArch64 | 16, through the `wide` crate |
//! | all others | one `i16` |
//!
//! Only the first is chosen at run time, so only it has a global variable and `unsafe` code.
//!
//! This crate is for Terrella's own use, and any release may change it.

#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

/// Methods of [`Lanes`] with two operands, each from an expression.
macro_rules! binary {
    ($($name:ident($a:ident, $b:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $b: Self) -> Self {
            let $a = self;
            $result
        }
    )*};
}

/// The same for shifts.
macro_rules! shifts {
    ($($name:ident($a:ident, $bits:ident) = $result:expr;)*) => {$(
        #[inline(always)]
        fn $name<const $bits: u32>(self) -> Self {
            let $a = self;
            $result
        }
    )*};
}

#[cfg(all(target_arch = "x86_64", any(unix, windows)))]
#[allow(unsafe_code)]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod portable;
mod scalar;
#[cfg(test)]
mod tests;
mod traits;

pub use traits::{Lanes, Words};

/// The lanes that every CPU of this target has.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub type Baseline = wide::i16x16;
/// The lanes that every CPU of this target has.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub type Baseline = i16;

/// Work that can be done with any lanes, and gives the same result with each.
pub trait Job {
    /// What it returns.
    type Output;

    /// Does the work. Only what is inlined into this gets AVX2, so mark it `#[inline(always)]`, and
    /// likewise each function and closure through which it uses `V`.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Instructions that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    #[cfg(all(target_arch = "x86_64", any(unix, windows)))]
    avx2: Option<avx2::Detected>,
}

impl Cpu {
    /// Those that the program was compiled for.
    pub const BASELINE: Self = Self {
        #[cfg(all(target_arch = "x86_64", any(unix, windows)))]
        avx2: None,
    };

    /// The fastest. After the first call it costs a load and a branch.
    #[inline(always)]
    pub fn best() -> Self {
        Self {
            #[cfg(all(target_arch = "x86_64", any(unix, windows)))]
            avx2: avx2::Detected::new(),
        }
    }

    /// Runs a job with these instructions.
    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(all(target_arch = "x86_64", any(unix, windows)))]
        return match self.avx2 {
            Some(avx2) => avx2.run(job),
            None => run_baseline(job),
        };
        #[cfg(not(all(target_arch = "x86_64", any(unix, windows))))]
        job.run::<Baseline>()
    }

    /// Runs plain code that the compiler may vectorise, or that counts bits. Mark the closure
    /// `#[inline(always)]`, as for [`Job::run`].
    #[inline(always)]
    pub fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
        struct Plain<F>(F);
        impl<R, F: FnOnce() -> R> Job for Plain<F> {
            type Output = R;

            #[inline(always)]
            fn run<V: Lanes>(self) -> R {
                self.0()
            }
        }
        self.run(Plain(work))
    }
}

/// Out of line, so that a CPU with AVX2 does not pay for its frame.
#[cfg(all(target_arch = "x86_64", any(unix, windows)))]
#[inline(never)]
fn run_baseline<J: Job>(job: J) -> J::Output {
    job.run::<Baseline>()
}
