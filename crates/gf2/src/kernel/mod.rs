//! The lowest layer: loops on bare words, with a file per instruction set, and threads.
//!
//! All of the crate's `unsafe` is here, in the files that allow it.

mod ascii;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod backend;
mod dispatch;
mod four_russians;
pub(crate) mod gather;
#[cfg(target_arch = "x86_64")]
mod gfni;
pub(crate) mod isa;
#[cfg(target_arch = "x86_64")]
mod narrow;
pub(crate) mod operands;
pub(crate) mod pages;
pub(crate) mod parallel;
#[cfg(target_arch = "x86_64")]
mod prefetch;
mod scratch;
mod tables;
#[cfg(target_arch = "x86_64")]
mod tiles;
mod vectors;
pub(crate) mod view;
pub(crate) mod words;
