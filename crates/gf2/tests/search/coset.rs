//! Building a coset, and listing it.

use std::collections::BTreeSet;

use fastrand::Rng;
use gf2::{BitMatrix, BitVec, Coset, Error, MemoryLimit};

use crate::cases::{generators, random_matrix, random_vector};

#[test]
fn a_coset_lists_each_of_its_vectors_once_in_gray_order() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let (count, len) = (rng.usize(..8), rng.usize(..9));
        let (rows, offset) = (generators(rng, count, len), random_vector(rng, len));
        let coset = Coset::new(offset.clone(), rows.clone()).unwrap();
        let expected = rows.rows().fold(BTreeSet::from([offset]), |sums, row| {
            sums.iter().flat_map(|sum| [sum.clone(), sum ^ row]).collect()
        });
        let listed: Vec<_> = coset.iter().collect();
        assert_eq!((coset.len(), 1 << coset.dim()), (len, expected.len()));
        assert_eq!(coset.iter().size_hint(), (listed.len(), Some(expected.len())));
        assert_eq!(BTreeSet::from_iter(listed.clone()), expected);
        for pair in listed.windows(2) {
            assert!(coset.basis().rows().any(|row| &pair[0] ^ row == pair[1]));
        }
        let other = random_vector(rng, len);
        assert_eq!(coset.contains(&other), expected.contains(&other));
        assert!(!coset.contains(&BitVec::zeros(len + 1)));
    }
}

#[test]
fn long_generators_keep_their_span_wherever_their_rank_shows() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..150 {
        let (count, len) = ([1, 5, 70][rng.usize(..3)], rng.usize(1..40_000));
        // Each row lives on a stretch of its own, so the rank grows from strip to strip.
        let (mut rows, reach) = (BitMatrix::zeros(count, len), [1, 300, len][rng.usize(..3)]);
        for row in 0..count {
            let start = rng.usize(..len.min(reach));
            (start..len.min(start + 200)).for_each(|col| rows.set(row, col, rng.bool()));
        }
        if rng.bool() {
            rows = &random_matrix(rng, count + 2, count) * &rows;
        }
        let coset = Coset::new(BitVec::zeros(len), rows.clone()).unwrap();
        assert_eq!((coset.dim(), coset.basis().rank()), (rows.rank(), rows.rank()));
        assert!(coset.basis().rows().all(|kept| rows.rows().any(|row| row == kept)));
    }
}

#[test]
fn independent_generators_are_not_copied() {
    let rows = random_matrix(&mut Rng::with_seed(4), 10, 100_000);
    let place = rows.as_words().as_ptr();
    let coset = Coset::new(BitVec::zeros(100_000), rows).unwrap();
    assert_eq!((coset.dim(), coset.basis().as_words().as_ptr()), (10, place));
}

#[test]
fn any_number_of_empty_generators_spans_nothing() {
    assert_eq!(Coset::new(BitVec::new(), BitMatrix::zeros(usize::MAX, 0)).unwrap().dim(), 0);
}

#[test]
fn listing_is_lazy_at_any_dimension() {
    let coset = Coset::new(BitVec::zeros(300), BitMatrix::identity(300)).unwrap();
    assert_eq!(coset.iter().take(100).collect::<BTreeSet<_>>().len(), 100);
    assert_eq!(coset.iter().size_hint(), (usize::MAX, None));
}

#[test]
fn generators_of_another_length_are_refused() {
    let result = Coset::new(BitVec::zeros(3), BitMatrix::zeros(0, 4));
    assert!(matches!(result, Err(Error::ShapeMismatch { expected: 3, found: 4, .. })));
}

#[test]
fn solutions_are_all_the_vectors_that_solve_the_system() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let (nrows, ncols) = (rng.usize(..7), rng.usize(..7));
        let (a, b) = (random_matrix(rng, nrows, ncols), random_vector(rng, nrows));
        let all = (0..1 << ncols).map(|x| BitVec::from_fn(ncols, |bit| x >> bit & 1 == 1));
        let expected: BTreeSet<_> = all.filter(|x| &a * x == b).collect();
        match a.solutions(&b) {
            Ok(coset) => assert_eq!(coset.iter().collect::<BTreeSet<_>>(), expected),
            Err(error) => assert!(expected.is_empty() && error.witness().is_some()),
        }
    }
}

#[test]
fn a_null_space_past_the_limit_is_refused() {
    let result = gf2::System::new(BitMatrix::zeros(1, 100_000), MemoryLimit::bytes(1 << 20))
        .unwrap()
        .solutions(&BitVec::zeros(1));
    assert!(matches!(result, Err(Error::OutOfMemory { .. })));
}
