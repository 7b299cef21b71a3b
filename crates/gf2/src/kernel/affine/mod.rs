//! Multiply-add on GFNI's affine instruction, which multiplies pairs of 8×8 bit tiles.
//!
//! It is written once, over the operations on [`tiles`] that [`ymm`] and [`zmm`] give for registers
//! of 256 and of 512 bits. Small right factors go to [`narrow`], and all others to [`packed`].

mod narrow;
mod packed;
mod prefetch;
mod tiles;
mod ymm;
mod zmm;

use self::tiles::Affine;
use super::operands::{Sum, Targets};

pub(super) fn mul_add(cpu: impl Affine, c: Targets<'_>, a: Sum<'_>, b: Sum<'_>) {
    match (a.width(), b.width(), c, a, b) {
        (1, 1, Targets(c, None), Sum(a, None), Sum(b, None)) => {
            narrow::mul_add::<1, 1>(cpu, c, a, b)
        }
        (1, 2, Targets(c, None), Sum(a, None), Sum(b, None)) => {
            narrow::mul_add::<1, 2>(cpu, c, a, b)
        }
        (2, 2, Targets(c, None), Sum(a, None), Sum(b, None)) => {
            narrow::mul_add::<2, 2>(cpu, c, a, b)
        }
        (_, _, c, ..) => packed::mul_add(cpu, c, a, b),
    }
}
