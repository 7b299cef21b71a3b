//! Sparse systems that fall apart, and the search of their null spaces, against dense ones.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use gf2::{
    BitVec, Code, Coset, Error, Generators, MemoryLimit, Proof, Search, SparseFactorization,
    SparseMatrix, Stop,
};

fn shuffled(len: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    rng.shuffle(&mut order);
    order
}

/// The checks of a code whose generators are runs along a line, and a few that lie anywhere.
fn local_code(len: usize, runs: usize, spread: usize, rng: &mut Rng) -> SparseMatrix {
    let (places, reach) = (shuffled(len, rng), rng.usize(2..12));
    let rows = (0..runs + spread).map(|index| {
        let first = rng.usize(..len);
        let span = if index < runs { first..first + reach } else { 0..len };
        span.filter(|_| rng.u8(..3) > 0).map(|at| places[at % len]).collect::<Vec<_>>()
    });
    let generators = SparseMatrix::from_rows(len, rows).unwrap();
    SparseMatrix::from_dense(&generators.null_space()).unwrap()
}

/// A null space without its last positions, which counts the searches that expand it.
struct Shortened(SparseFactorization, usize, AtomicUsize);

impl Generators for Shortened {
    fn dim(&self) -> usize {
        self.0.nullity()
    }

    fn each(&self) -> Box<dyn Iterator<Item = BitVec> + '_> {
        self.2.fetch_add(1, Relaxed);
        Box::new(self.0.null_vectors().map(|vector| vector.subvector(0..self.1)))
    }

    fn factors(&self) -> Option<&SparseFactorization> {
        Some(&self.0)
    }
}

#[test]
fn a_local_search_finds_what_a_dense_one_does() {
    let (rng, mut expanded) = (&mut Rng::with_seed(1), 0);
    for round in 0..60 {
        let len = rng.usize(60..400);
        let factors = local_code(len, 26, round % 3, rng).factor();
        // The last unknowns may have no weight, and the others costs, some of them zero.
        let start = BitVec::from_fn(len - round % 2 * 5, |_| rng.bool());
        let costs = Vec::from_iter((0..start.len()).map(|_| [0, 1, 2, u32::MAX][rng.usize(..4)]));
        let search = if round % 5 == 0 { Search::new().costs(&costs) } else { Search::new() };
        let dense = factors.null_space().select_columns(0..start.len());
        let lazy = Shortened(factors, start.len(), AtomicUsize::new(0));
        let best = search.lightest_in(start.clone(), &lazy);
        assert_eq!(best, Coset::new(start, dense).unwrap().search(&search), "round {round}");
        expanded += lazy.2.into_inner();
    }
    assert!(expanded < 20, "{expanded} null spaces were not local");
}

/// Random blocks of these shapes along the diagonal, with the columns shuffled.
fn blocks(shapes: &[(usize, usize)], weight: usize, rng: &mut Rng) -> SparseMatrix {
    let ncols = shapes.iter().map(|shape| shape.1).sum();
    let (places, mut rows, mut first) = (shuffled(ncols, rng), Vec::new(), 0);
    for &(height, width) in shapes {
        let mut row = |_| Vec::from_iter((0..weight).map(|_| places[first + rng.usize(..width)]));
        rows.extend((0..height).map(&mut row));
        first += width;
    }
    rng.shuffle(&mut rows);
    SparseMatrix::from_rows(ncols, rows).unwrap()
}

#[test]
fn hard_parts_are_searched_beside_easy_ones() {
    let rng = &mut Rng::with_seed(2);
    let shapes = [vec![(30, 50), (30, 56), (31, 57)], vec![(3, 6); 400]].concat();
    let a = blocks(&shapes, 9, rng);
    let b = &a * &BitVec::from_fn(a.ncols(), |_| rng.bool());
    let best =
        Code::new(a.clone(), MemoryLimit::UNLIMITED).unwrap().decode(&b, &Search::new()).unwrap();
    assert_eq!(best, a.to_dense().solutions(&b).unwrap().search(&Search::new()));
}

#[test]
fn parts_solve_as_the_whole_does() {
    let rng = &mut Rng::with_seed(3);
    let shapes = [vec![(1500, 1400), (1300, 1600)], vec![(9, 8); 3000]].concat();
    let a = blocks(&shapes, 4, rng);
    // The core of the whole would not fit.
    let factors = a.try_factor(MemoryLimit::bytes(5 << 20)).unwrap();
    assert_eq!(factors.rank(), a.transpose().rank());
    assert_eq!(factors.null_vectors().filter(|x| (&a * x).is_zero()).count(), factors.nullity());
    let mut b = &a * &BitVec::from_fn(a.ncols(), |_| rng.bool());
    assert_eq!(&a * &factors.solve(&b).unwrap(), b);
    a.entries().take(200).for_each(|(row, _)| b.set(row, true));
    let error = factors.solve(&b).unwrap_err();
    assert!(error.witness().is_some_and(|y| y.dot(&b) && (&a.transpose() * y).is_zero()));
}

/// Each triple of unknowns is all alike, and one long equation has the first of each.
fn triples(count: usize) -> SparseMatrix {
    let alike = (0..count).flat_map(|i| [vec![3 * i, 3 * i + 1], vec![3 * i, 3 * i + 2]]);
    SparseMatrix::from_rows(3 * count, alike.chain([Vec::from_iter((0..count).map(|i| 3 * i))]))
        .unwrap()
}

#[test]
fn a_vast_null_space_with_a_parity_is_proven_in_little_memory() {
    // As a dense matrix it would take 340 MB.
    let (count, limit) = (30_000, MemoryLimit::bytes(24 << 20));
    let code = Code::new(triples(count), limit).unwrap();
    let b = BitVec::from_fn(2 * count + 1, |row| row == 2 * count);
    let best = code.decode(&b, &Search::new().memory_limit(limit)).unwrap();
    assert_eq!(best.proof(), Proof::Canonical);
    assert!(best.value().iter_ones().eq(3 * count - 3..3 * count));

    let cancel = AtomicBool::new(true);
    let stopped = code.decode(&b, &Search::new().cancel_flag(&cancel)).unwrap();
    assert_eq!((stopped.stop(), &triples(count) * stopped.value()), (Some(Stop::Cancelled), b));
}

#[test]
fn any_limit_gives_a_valid_answer_or_a_refusal() {
    let a = blocks(&[(5, 8); 1500], 3, &mut Rng::with_seed(4));
    let b = &a * &!BitVec::zeros(a.ncols());
    let least = Code::new(a.clone(), MemoryLimit::UNLIMITED).unwrap().decode(&b, &Search::new());
    let (least, mut outcomes) = (least.unwrap(), Vec::new());
    for limit in (0..40).map(|step| MemoryLimit::bytes(step << 16)) {
        let search = Search::new().memory_limit(limit);
        match Code::new(a.clone(), limit).and_then(|code| code.decode(&b, &search)) {
            Ok(best) if best.stop().is_none() => assert_eq!(best, least),
            Ok(best) => assert!(&a * best.value() == b && best.lower_bound() <= least.weight()),
            Err(error) => assert!(matches!(error, Error::OutOfMemory { .. })),
        }
        outcomes.push(Code::new(a.clone(), limit).is_ok());
    }
    assert!(!outcomes[0] && outcomes[39]);
}
