//! The lowest layer: loops on bare words, with a file per instruction set, and threads.
//!
//! All of the crate's `unsafe` is here, in the files that allow it.

#[cfg(target_arch = "x86_64")]
mod affine;
mod ascii;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod backend;
mod dispatch;
mod four_russians;
pub(crate) mod gather;
pub(crate) mod isa;
pub(crate) mod operands;
pub(crate) mod pages;
pub(crate) mod parallel;
mod scratch;
#[cfg(feature = "search")]
pub(crate) mod set;
mod tables;
mod vectors;
pub(crate) mod view;
pub(crate) mod words;
