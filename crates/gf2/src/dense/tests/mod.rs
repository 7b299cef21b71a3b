//! Dense algebra against naive versions, on every back end. These tests live inside the crate
//! because they lower its thresholds, so that small matrices reach the recursive, Strassen and
//! threaded paths.

mod elimination;
mod products;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bits::BitMatrix;
use crate::dense::engine::{TUNING, Tuning};
use crate::kernel::backend::Backend;

const TINY: Tuning = Tuning {
    strassen_side: 48,
    winograd_side: 200,
    strassen_words: 2,
    padded_side: 64,
    parallel_work: u64::MAX,
    strip_words: 2,
    strip_span: 0,
    piece_words: 192,
    piece_work: 1 << 20,
};
const TINY_THREADED: Tuning = Tuning { parallel_work: 1, strip_words: 4, ..TINY };

/// Runs a check on every back end, with the real thresholds and with tiny ones.
fn on_every_path(check: impl Fn() + Sync) {
    let tuned = |tuning| {
        TUNING.set(tuning);
        Backend::available().for_each(|backend| backend.adopt(&check));
        TUNING.set(None);
    };
    tuned(None);
    tuned(Some(&TINY));
    // Three threads split unevenly, and split twice.
    #[cfg(feature = "parallel")]
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let threaded = || tuned(Some(&TINY_THREADED));
    #[cfg(feature = "parallel")]
    let threaded = || pool.install(threaded);
    threaded();
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

/// Sizes from empty to several strips, most of them next to a word or a cache line.
fn size() -> impl Strategy<Value = usize> {
    prop_oneof![
        0..6_usize,
        62..67_usize,
        126..131_usize,
        510..515_usize,
        0..300_usize,
        0..1200_usize
    ]
}

fn random(nrows: usize, ncols: usize, rng: &mut fastrand::Rng) -> BitMatrix {
    let words = (0..nrows * ncols.div_ceil(64)).map(|_| rng.u64(..)).collect();
    BitMatrix::from_words(nrows, ncols, words).unwrap()
}

/// A matrix of one of the structures that elimination and the kernels treat specially.
fn structured(nrows: usize, ncols: usize, seed: u64) -> BitMatrix {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let dense = random(nrows, ncols, rng);
    let masked = |keep: &mut dyn FnMut(usize, usize) -> bool| {
        BitMatrix::from_fn(nrows, ncols, |row, col| keep(row, col) && dense.get(row, col))
    };
    match rng.u8(0..10) {
        0 => {
            let rank = rng.usize(0..=nrows.min(ncols));
            naive_product(&random(nrows, rank, rng), &random(rank, ncols, rng))
        }
        1 => {
            let (run, share) = (rng.usize(1..100), rng.f64());
            let kept: Vec<bool> = (0..ncols).map(|_| rng.f64() < share).collect();
            masked(&mut |_, col| kept[col / run])
        }
        2 => {
            let sources: Vec<usize> = (0..ncols)
                .map(|col| if rng.u8(0..4) == 0 { rng.usize(0..=col) } else { col })
                .collect();
            BitMatrix::from_fn(nrows, ncols, |row, col| dense.get(row, sources[col]))
        }
        3 => {
            let mut order: Vec<usize> = (0..nrows.max(ncols)).collect();
            rng.shuffle(&mut order);
            BitMatrix::from_fn(nrows, ncols, |row, col| order[row] == col)
        }
        4 => {
            let band = rng.usize(0..100);
            masked(&mut |row, col| row.abs_diff(col) <= band)
        }
        5 => masked(&mut |_, _| rng.usize(0..=ncols) < 6),
        6 => masked(&mut |row, col| row + col >= nrows),
        7 => few_used_columns(nrows, ncols, rng),
        _ => dense,
    }
}

/// A structured matrix whose columns are spread among at least eight times as many zero ones.
fn few_used_columns(nrows: usize, ncols: usize, rng: &mut fastrand::Rng) -> BitMatrix {
    if nrows.min(ncols) == 0 {
        return BitMatrix::zeros(nrows, ncols);
    }
    let used = structured(nrows, rng.usize(0..=nrows.min(ncols) / 8), rng.u64(..));
    let mut sources: Vec<usize> = (0..ncols).collect();
    rng.shuffle(&mut sources);
    BitMatrix::from_fn(nrows, ncols, |row, col| {
        sources[col] < used.ncols() && used.get(row, sources[col])
    })
}

fn naive_product(a: &BitMatrix, b: &BitMatrix) -> BitMatrix {
    let mut product = BitMatrix::zeros(a.nrows(), b.ncols());
    for row in 0..a.nrows() {
        for index in a.row(row).iter_ones() {
            product
                .row_mut(row)
                .iter_mut()
                .zip(b.row(index).as_words())
                .for_each(|(sum, word)| *sum ^= word);
        }
    }
    product
}
