//! Vectors, matrices and elimination, through the public API alone.

mod exhaustive;
mod independent;
mod operations;
mod parts;
mod shapes;
mod text;
mod vectors;

use gf2::{BitMatrix, BitVec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Lengths from empty to a few vector registers, most of them next to a word or a register.
fn length() -> impl Strategy<Value = usize> {
    prop_oneof![0..4_usize, 62..67_usize, 510..515_usize, 0..700_usize]
}

fn random_matrix(nrows: usize, ncols: usize, seed: u64) -> BitMatrix {
    let mut rng = fastrand::Rng::with_seed(seed);
    let words = (0..nrows * ncols.div_ceil(64)).map(|_| rng.u64(..)).collect();
    BitMatrix::from_words(nrows, ncols, words).unwrap()
}

fn random_vector(len: usize, seed: u64) -> BitVec {
    random_matrix(1, len, seed).row(0).to_vec()
}
