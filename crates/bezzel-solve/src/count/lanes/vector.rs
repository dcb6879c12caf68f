//! The few vector operations that the kernel needs. A `u32` of flags has a bit for each lane.

pub(super) trait Lanes: Copy {
    type Vector: Copy;
    const WIDTH: usize;

    fn splat(self, value: u32) -> Self::Vector;
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Writes the flagged lanes side by side, and anything after them, up to a whole vector.
    fn pack(self, vector: Self::Vector, flags: u32, to: &mut [u32]);
    /// The number of each lane's highest bit, and the lane without it.
    fn split_highest(self, masks: Self::Vector) -> (Self::Vector, Self::Vector);
    /// Each mask less the table's entry for its lane's `bit`.
    fn without(self, masks: Self::Vector, table: &[u32; 32], bit: Self::Vector) -> Self::Vector;
    fn at_least(self, vector: Self::Vector, least: u32) -> u32;
    fn add_nonzero(self, sums: Self::Vector, masks: Self::Vector) -> Self::Vector;
    fn add_ones(self, sums: Self::Vector, masks: Self::Vector, flags: u32) -> Self::Vector;
    fn sum(self, vector: Self::Vector) -> u32;

    #[inline(always)]
    fn nonzero(self, masks: Self::Vector) -> u32 {
        self.at_least(masks, 1)
    }
}

/// Plain arrays, which the compiler turns into whatever vectors the processor has.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    type Vector = [u32; 8];
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(self, value: u32) -> [u32; 8] {
        [value; 8]
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> [u32; 8] {
        let from = &from[..8];
        std::array::from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn pack(self, vector: [u32; 8], flags: u32, to: &mut [u32]) {
        let (to, mut next) = (&mut to[..8], 0);
        for (lane, value) in vector.into_iter().enumerate() {
            to[next % 8] = value;
            next += (flags >> lane & 1) as usize;
        }
    }

    #[inline(always)]
    fn split_highest(self, masks: [u32; 8]) -> ([u32; 8], [u32; 8]) {
        let bit = masks.map(|mask| (mask | 1).ilog2());
        (bit, std::array::from_fn(|lane| masks[lane] & !(1 << bit[lane])))
    }

    #[inline(always)]
    fn without(self, masks: [u32; 8], table: &[u32; 32], bit: [u32; 8]) -> [u32; 8] {
        std::array::from_fn(|lane| masks[lane] & !table[bit[lane] as usize % 32])
    }

    #[inline(always)]
    fn at_least(self, vector: [u32; 8], least: u32) -> u32 {
        (0..8).fold(0, |flags, lane| flags | u32::from(vector[lane] >= least) << lane)
    }

    #[inline(always)]
    fn add_nonzero(self, sums: [u32; 8], masks: [u32; 8]) -> [u32; 8] {
        std::array::from_fn(|lane| sums[lane] + u32::from(masks[lane] != 0))
    }

    #[inline(always)]
    fn add_ones(self, sums: [u32; 8], masks: [u32; 8], flags: u32) -> [u32; 8] {
        std::array::from_fn(|lane| sums[lane] + masks[lane].count_ones() * (flags >> lane & 1))
    }

    #[inline(always)]
    fn sum(self, vector: [u32; 8]) -> u32 {
        vector.into_iter().sum()
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use wide::Avx512;

/// SAFETY, for each block here: an `Avx512` exists only once the processor has shown that it has
/// these instructions, and each load and store goes through a slice of the vector's length.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod wide {
    use std::arch::x86_64::*;

    use super::super::kernel::{Pass, run};
    use super::Lanes;

    #[derive(Clone, Copy)]
    pub struct Avx512(());

    impl Avx512 {
        pub(in super::super) fn detect() -> Option<Self> {
            let has = is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512cd")
                && is_x86_feature_detected!("avx512vpopcntdq")
                && is_x86_feature_detected!("popcnt");
            has.then_some(Self(()))
        }

        pub(in super::super) fn run(self, pass: Pass) -> u64 {
            #[target_feature(enable = "avx512f,avx512cd,avx512vpopcntdq,popcnt")]
            fn enabled(lanes: Avx512, pass: Pass) -> u64 {
                run(lanes, pass)
            }
            unsafe { enabled(self, pass) }
        }
    }

    impl Lanes for Avx512 {
        type Vector = __m512i;
        const WIDTH: usize = 16;

        #[inline(always)]
        fn splat(self, value: u32) -> __m512i {
            unsafe { _mm512_set1_epi32(value as i32) }
        }

        #[inline(always)]
        fn load(self, from: &[u32]) -> __m512i {
            unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) }
        }

        #[inline(always)]
        fn pack(self, vector: __m512i, flags: u32, to: &mut [u32]) {
            unsafe {
                _mm512_storeu_si512(
                    to[..16].as_mut_ptr().cast(),
                    _mm512_maskz_compress_epi32(flags as u16, vector),
                )
            }
        }

        #[inline(always)]
        fn split_highest(self, masks: __m512i) -> (__m512i, __m512i) {
            unsafe {
                let bit = _mm512_sub_epi32(self.splat(31), _mm512_lzcnt_epi32(masks));
                (bit, _mm512_andnot_si512(_mm512_sllv_epi32(self.splat(1), bit), masks))
            }
        }

        #[inline(always)]
        fn without(self, masks: __m512i, table: &[u32; 32], bit: __m512i) -> __m512i {
            unsafe {
                _mm512_andnot_si512(
                    _mm512_permutex2var_epi32(self.load(table), bit, self.load(&table[16..])),
                    masks,
                )
            }
        }

        #[inline(always)]
        fn at_least(self, vector: __m512i, least: u32) -> u32 {
            unsafe { _mm512_cmpge_epu32_mask(vector, self.splat(least)).into() }
        }

        #[inline(always)]
        fn add_nonzero(self, sums: __m512i, masks: __m512i) -> __m512i {
            unsafe { _mm512_add_epi32(sums, _mm512_min_epu32(masks, self.splat(1))) }
        }

        #[inline(always)]
        fn add_ones(self, sums: __m512i, masks: __m512i, flags: u32) -> __m512i {
            unsafe { _mm512_mask_add_epi32(sums, flags as u16, sums, _mm512_popcnt_epi32(masks)) }
        }

        #[inline(always)]
        fn sum(self, vector: __m512i) -> u32 {
            unsafe { _mm512_reduce_add_epi32(vector) as u32 }
        }
    }
}
