//! The instruction sets, and which of them this CPU has.

#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, vectors::Vectors};

/// An instruction set. Each variant but `Portable` holds the proof that the CPU has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kernels {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Gfni(avx2::Avx2, avx2::Gfni),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Kernels {
    /// What this CPU has, best first.
    pub(crate) fn detect() -> impl Iterator<Item = Self> + Clone {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect()
                .zip(avx2::Gfni::detect())
                .map(|(avx2, gfni)| Self::Gfni(avx2, gfni)),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        candidates.into_iter().flatten()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(..) => "gfni",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable => "portable",
        }
    }

    /// Runs `work`, compiled for this instruction set if it is inlined.
    #[inline(always)]
    pub(crate) fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.vectorised(work),
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(cpu, _) | Self::Avx2(cpu) => cpu.vectorised(work),
            Self::Portable => work(),
        }
    }
}
