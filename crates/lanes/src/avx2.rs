//! Lanes in the registers of AVX2.
//!
//! The two vector types are private, and [`Detected::run`] alone names one. So code that holds a
//! vector or calls its methods runs only after the CPU has been asked, which is all that the
//! `unsafe` below relies on. None of it takes a pointer.

use crate::{Job, Lanes, Words};
use bytemuck::{Pod, Zeroable, cast};
use core::arch::{asm, x86_64::*};

// It also asks whether the operating system keeps the wide registers.
cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// Proof that the CPU has AVX2, and the instructions for bits that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Detected(());

impl Detected {
    #[inline(always)]
    pub fn new() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run_avx2<J: Job>(job: J) -> J::Output {
            job.run::<I16x16>()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { run_avx2(job) }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct I16x16(__m256i);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct U32x8(__m256i);

/// Calls intrinsics of AVX2 within a method of the two vector types.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: these types are reached only through `Detected::run`.
        unsafe { $intrinsics }
    };
}

/// The compiler sees the intrinsics for the high half of a product as 32-bit arithmetic, and in a
/// chain of them often leaves it so, at several times the cost.
macro_rules! high_product {
    ($name:ident, $instruction:literal) => {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn $name(a: __m256i, b: __m256i) -> __m256i {
            let product;
            // SAFETY: it is an instruction of AVX2, and touches only these registers.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            product
        }
    };
}

high_product!(signed_high_product, "vpmulhw");
high_product!(unsigned_high_product, "vpmulhuw");

impl Lanes for I16x16 {
    const COUNT: usize = 16;
    type Words = U32x8;

    binary! {
        add(a, b) = Self(avx2!(_mm256_add_epi16(a.0, b.0)));
        sub(a, b) = Self(avx2!(_mm256_sub_epi16(a.0, b.0)));
        sub_saturating(a, b) = Self(avx2!(_mm256_subs_epi16(a.0, b.0)));
        and(a, b) = Self(avx2!(_mm256_and_si256(a.0, b.0)));
        or(a, b) = Self(avx2!(_mm256_or_si256(a.0, b.0)));
        xor(a, b) = Self(avx2!(_mm256_xor_si256(a.0, b.0)));
        mul(a, b) = Self(avx2!(_mm256_mullo_epi16(a.0, b.0)));
        min(a, b) = Self(avx2!(_mm256_min_epi16(a.0, b.0)));
        min_unsigned(a, b) = Self(avx2!(_mm256_min_epu16(a.0, b.0)));
        add_unsigned_saturating(a, b) = Self(avx2!(_mm256_adds_epu16(a.0, b.0)));
        sub_unsigned_saturating(a, b) = Self(avx2!(_mm256_subs_epu16(a.0, b.0)));
        scale(a, b) = Self(avx2!(signed_high_product(a.0, b.0)));
        scale_unsigned(a, b) = Self(avx2!(unsigned_high_product(a.0, b.0)));
        less(a, b) = Self(avx2!(_mm256_cmpgt_epi16(b.0, a.0)));
        equal(a, b) = Self(avx2!(_mm256_cmpeq_epi16(a.0, b.0)));
    }

    shifts! {
        shl(a, BITS) = Self(avx2!(_mm256_sll_epi16(a.0, _mm_cvtsi32_si128(BITS as i32))));
        shr(a, BITS) = Self(avx2!(_mm256_sra_epi16(a.0, _mm_cvtsi32_si128(BITS as i32))));
        shr_unsigned(a, BITS) = Self(avx2!(_mm256_srl_epi16(a.0, _mm_cvtsi32_si128(BITS as i32))));
    }

    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value)))
    }

    #[inline(always)]
    fn double(self) -> Self {
        self.add(self)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(no.0, yes.0, self.0)))
    }

    #[inline(always)]
    fn bits(self, next: Self) -> u32 {
        // Packing works within each half of a register, so the quarters are put back in order.
        let bytes =
            avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(self.0, next.0)));
        avx2!(_mm256_movemask_epi8(bytes)) as u32
    }

    #[inline(always)]
    fn nonzero(words: &[u64; 16]) -> u16 {
        let mut zero = 0;
        for (index, &four) in words.as_chunks::<4>().0.iter().enumerate() {
            let mask = avx2!(_mm256_cmpeq_epi64(cast(four), _mm256_setzero_si256()));
            zero |= avx2!(_mm256_movemask_pd(cast(mask))) << (4 * index);
        }
        !zero as u16
    }

    #[inline(always)]
    fn pick<const N: usize>(words: U32x8, first: Self, _: usize) -> [[Self; 2]; N] {
        const LOW_THEN_HIGH: [u8; 16] = [0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15];
        // A shuffle too stays within a half, so each half gets the whole table.
        let sorted = avx2!(_mm256_shuffle_epi8(words.0, cast([LOW_THEN_HIGH; 2])));
        let low = avx2!(_mm256_permute4x64_epi64::<0b10_00_10_00>(sorted));
        let high = avx2!(_mm256_permute4x64_epi64::<0b11_01_11_01>(sorted));
        let both_bytes = Self::splat(0x0202);
        let mut bytes = first.mul(both_bytes).add(Self::splat(0x0100));
        let mut picked = [[first; 2]; N];
        for halves in &mut picked {
            halves[0] = Self(avx2!(_mm256_shuffle_epi8(low, bytes.0)));
            halves[1] = Self(avx2!(_mm256_shuffle_epi8(high, bytes.0)));
            bytes = bytes.add(both_bytes);
        }
        picked
    }
}

impl Words for U32x8 {
    const COUNT: usize = 8;

    binary! {
        add(a, b) = Self(avx2!(_mm256_add_epi32(a.0, b.0)));
        xor(a, b) = Self(avx2!(_mm256_xor_si256(a.0, b.0)));
        mul(a, b) = Self(avx2!(_mm256_mullo_epi32(a.0, b.0)));
    }

    shifts! {
        shr(a, BITS) = Self(avx2!(_mm256_srl_epi32(a.0, _mm_cvtsi32_si128(BITS as i32))));
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(avx2!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        // Three of the bits choose within each quarter of the table. A blend goes by the sign.
        let mut quarters: [__m256; 4] = cast(*table);
        for quarter in &mut quarters {
            *quarter = avx2!(_mm256_permutevar8x32_ps(*quarter, self.shr::<27>().0));
        }
        let ([a, b, c, d], second_bit) = (quarters, cast(self.add(self)));
        let (lower, upper) =
            avx2!((_mm256_blendv_ps(a, b, second_bit), _mm256_blendv_ps(c, d, second_bit)));
        cast(avx2!(_mm256_blendv_ps(lower, upper, cast(self))))
    }
}
