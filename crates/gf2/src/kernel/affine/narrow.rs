//! GFNI's multiply-add for a `b` of at most 128×128 bits, which stays in registers or next to them.
//!
//! The lowest levels of elimination are such products, down thousands of rows. Packing `a` would
//! cost more than they do, so each word of eight rows is turned into tiles where it is used.

use std::array::from_fn;

use bytemuck::{Zeroable, cast};

use super::tiles::{Affine, Tiles};
use crate::kernel::view::{View, ViewMut};

/// `c += a·b`, for rows of `D` words in `a`, and of `N` in `b` and `c`.
#[inline(always)]
pub(super) fn mul_add<const D: usize, const N: usize>(
    cpu: impl Affine,
    mut c: ViewMut<'_>,
    a: View<'_>,
    b: View<'_>,
) {
    cpu.compiled(
        #[inline(always)]
        move || {
            let mut rows = [[[0; N]; 64]; D];
            b.copy_padded(rows.as_flattened_mut());
            let mut matrices = [[[Tiles::zeroed(); N]; 8]; D];
            for (matrices, rows) in
                matrices.as_flattened_mut().iter_mut().zip(rows.as_flattened().as_chunks::<8>().0)
            {
                for (word, matrices) in matrices.iter_mut().enumerate() {
                    *matrices = cpu
                        .as_matrices(cpu.transpose_bytes::<true>(cast(rows.map(|row| row[word]))));
                }
            }
            let (nrows, whole) = (a.nrows(), a.nrows() / 8 * 8);
            add_groups(cpu, c.rows(0..whole), a.rows(0..whole), &matrices);
            if whole < nrows {
                let (mut last, mut sums) = ([[0; D]; 8], [[0; N]; 8]);
                a.rows(whole..nrows).copy_padded(&mut last);
                add_groups(
                    cpu,
                    ViewMut::new(sums.as_flattened_mut(), 8, N),
                    View::new(last.as_flattened(), 8, D),
                    &matrices,
                );
                c.rows(whole..nrows).add_rows(&sums);
            }
        },
    );
}

/// `c += a·b` for whole groups of eight rows.
#[inline(always)]
fn add_groups<const D: usize, const N: usize>(
    cpu: impl Affine,
    mut c: ViewMut<'_>,
    a: View<'_>,
    b: &[[[Tiles; N]; 8]; D],
) {
    cpu.compiled(
        #[inline(always)]
        move || {
            // A copy, which the compiler knows that `c` cannot change, and so keeps in registers.
            let b = *b;
            for group in 0..a.nrows() / 8 {
                let (a, mut c) =
                    (a.rows(group * 8..group * 8 + 8), c.rows(group * 8..group * 8 + 8));
                let mut sums = [Tiles::zeroed(); N];
                for (word, b) in b.iter().enumerate() {
                    let rows = cast::<[u64; 8], _>(from_fn(|row| a.row(row)[word]));
                    for (step, [even, odd]) in b.as_chunks::<2>().0.iter().enumerate() {
                        let a_even = cpu.repeat_from(rows, 2 * step);
                        let a_odd = cpu.repeat_from(rows, 2 * step + 1);
                        for (word, sum) in sums.iter_mut().enumerate() {
                            let first = cpu.multiply(a_even, even[word]);
                            *sum = cpu.add(*sum, first, cpu.multiply(a_odd, odd[word]));
                        }
                    }
                }
                for (word, sum) in sums.into_iter().enumerate() {
                    let rows: [u64; 8] = cast(cpu.transpose_bytes::<false>(sum));
                    for (row, bits) in rows.into_iter().enumerate() {
                        c.row(row)[word] ^= bits;
                    }
                }
            }
        },
    );
}
