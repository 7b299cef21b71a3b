//! GFNI's multiply-add for a `b` of at most 128×128 bits, which stays in registers or next to them.
//!
//! The lowest levels of elimination are such products, down thousands of rows. Packing `a` would
//! cost more than they do, so each word of eight rows is turned into tiles where it is used.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::tiles::{as_matrices, transpose_bytes};
use super::view::{View, ViewMut};

/// `c += a·b`, for rows of `D` words in `a`, and of `N` in `b` and `c`.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
pub(super) fn mul_add<const D: usize, const N: usize>(
    mut c: ViewMut<'_>,
    a: View<'_>,
    b: View<'_>,
) {
    let mut rows = [[[0; N]; 64]; D];
    b.copy_padded(rows.as_flattened_mut());
    let mut matrices = [[[_mm512_setzero_si512(); N]; 8]; D];
    for (matrices, rows) in
        matrices.as_flattened_mut().iter_mut().zip(rows.as_flattened().as_chunks::<8>().0)
    {
        for (word, matrices) in matrices.iter_mut().enumerate() {
            *matrices = as_matrices(transpose_bytes::<true>(cast(rows.map(|row| row[word]))));
        }
    }
    let (nrows, whole) = (a.nrows(), a.nrows() / 8 * 8);
    add_groups(c.rows(0..whole), a.rows(0..whole), &matrices);
    if whole < nrows {
        let (mut last, mut sums) = ([[0; D]; 8], [[0; N]; 8]);
        a.rows(whole..nrows).copy_padded(&mut last);
        add_groups(
            ViewMut::new(sums.as_flattened_mut(), 8, N),
            View::new(last.as_flattened(), 8, D),
            &matrices,
        );
        c.rows(whole..nrows).add_rows(&sums);
    }
}

/// `c += a·b` for whole groups of eight rows.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,gfni")]
fn add_groups<const D: usize, const N: usize>(
    mut c: ViewMut<'_>,
    a: View<'_>,
    b: &[[[__m512i; N]; 8]; D],
) {
    for group in 0..a.nrows() / 8 {
        let (a, mut c) = (a.rows(group * 8..group * 8 + 8), c.rows(group * 8..group * 8 + 8));
        let mut sums = [_mm512_setzero_si512(); N];
        for (word, b) in b.iter().enumerate() {
            let rows = cast::<[u64; 8], _>(from_fn(|row| a.row(row)[word]));
            for (tile, b) in (0..).zip(b) {
                // Byte `tile` of each row, eight times over.
                let bytes = _mm512_set1_epi64(0x3830_2820_1810_0800 + tile * 0x0101_0101_0101_0101);
                let tiles = _mm512_permutexvar_epi8(bytes, rows);
                for (sum, &b) in sums.iter_mut().zip(b) {
                    *sum = _mm512_xor_si512(*sum, _mm512_gf2p8affine_epi64_epi8::<0>(tiles, b));
                }
            }
        }
        for (word, sum) in sums.into_iter().enumerate() {
            let rows: [u64; 8] = cast(transpose_bytes::<false>(sum));
            for (row, bits) in rows.into_iter().enumerate() {
                c.row(row)[word] ^= bits;
            }
        }
    }
}
