//! Every answer of a factorization, against textbook elimination.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::{few_used_columns, naive_product, on_every_path, random, seeded, size, structured};
use crate::bits::{BitMatrix, BitVec};
use crate::dense::basis::{Basis, Inserted};
use crate::error::Error;
use crate::memory::MemoryLimit;
use crate::watch::Phase;

/// The reduced form and its pivot columns.
fn naive_rref(matrix: &BitMatrix) -> (BitMatrix, Vec<usize>) {
    let mut rows: Vec<Vec<u64>> = matrix.rows().map(|row| row.as_words().to_vec()).collect();
    let mut pivots = Vec::new();
    for col in 0..matrix.ncols() {
        let has_one = |row: &Vec<u64>| row[col / 64] >> (col % 64) & 1 == 1;
        let Some(found) = rows[pivots.len()..].iter().position(has_one) else { continue };
        let pivot = rows.remove(pivots.len() + found);
        for row in rows.iter_mut().filter(|row| has_one(row)) {
            row.iter_mut().zip(&pivot).for_each(|(word, other)| *word ^= other);
        }
        rows.insert(pivots.len(), pivot);
        pivots.push(col);
    }
    (BitMatrix::from_words(matrix.nrows(), matrix.ncols(), rows.concat()).unwrap(), pivots)
}

/// Checks that the outcome is a solution or a witness, and says which.
fn is_solved(a: &BitMatrix, b: &BitVec, outcome: Result<BitVec, Error>) -> bool {
    match outcome {
        Ok(x) => {
            assert_eq!(&(a * &x), b);
            true
        }
        Err(error) => {
            let witness = error.witness().expect("the shapes agree");
            assert!(
                naive_product(&BitMatrix::from_rows(a.nrows(), [witness]).unwrap(), a).is_zero()
            );
            assert!(witness.dot(b));
            false
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn reduced_form_is_the_naive_one(nrows in size(), ncols in size(), seed: u64) {
        let a = structured(nrows, ncols, seed);
        let (reduced, pivots) = naive_rref(&a);
        on_every_path(|| {
            let factored = a.factor();
            assert_eq!(factored.pivots(), pivots);
            assert!(factored.clone().into_rref(MemoryLimit::UNLIMITED).unwrap() == reduced);
        });
    }

    #[test]
    fn many_right_hand_sides_are_solved_as_one_is(
        nrows in size(), ncols in size(), count in size(), seed: u64,
    ) {
        let a = structured(nrows, ncols, seed);
        let solvable = naive_product(&structured(count, ncols, !seed), &a.transpose());
        let b = solvable.vstack(&structured(count / 8, nrows, seed / 2)).unwrap();
        on_every_path(|| {
            let factored = a.factor();
            let each = b.rows().map(|b| factored.solve(b).ok());
            assert!(factored.solve_many(&b).unwrap().into_iter().eq(each));
            assert!(factored.solve_many(&BitMatrix::zeros(20, nrows + 1)).is_err());
        });
    }

    #[test]
    fn the_reduced_form_is_the_same_when_cramped_or_watched(nrows in size(), ncols in size(), seed: u64) {
        let a = structured(nrows, ncols, seed);
        let (reduced, least) = (naive_rref(&a).0, MemoryLimit::bytes(40 * nrows.min(ncols)));
        on_every_path(|| {
            let factor = || a.clone().try_into_factorization(least).unwrap();
            assert!(Phase::watch(drop, || factor().into_rref(MemoryLimit::UNLIMITED).unwrap()) == reduced);
        });
    }

    #[test]
    fn null_space_is_a_basis(nrows in size(), ncols in size(), seed: u64) {
        let a = structured(nrows, ncols, seed);
        let basis = BitMatrix::from_rows(ncols, &a.factor().null_vectors().collect::<Vec<_>>()).unwrap();
        assert_eq!(basis.nrows(), ncols - naive_rref(&a).1.len());
        assert_eq!(basis.rank(), basis.nrows());
        assert!(naive_product(&basis, &a.transpose()).is_zero());
        on_every_path(|| assert!(a.null_space() == basis));
    }

    #[test]
    fn a_system_gets_a_solution_or_a_witness(nrows in size(), ncols in size(), seed: u64) {
        let (a, rng) = (structured(nrows, ncols, seed), &mut fastrand::Rng::with_seed(!seed));
        let (reachable, any) = (&a * random(1, ncols, rng).row(0), random(1, nrows, rng).row(0).to_vec());
        let outcomes = [a.solve(&reachable), a.solve(&any)];
        assert!(is_solved(&a, &reachable, outcomes[0].clone()));
        is_solved(&a, &any, outcomes[1].clone());
        on_every_path(|| {
            let factored = a.factor();
            assert_eq!([factored.solve(&reachable), factored.solve(&any)], outcomes);
        });
    }

    #[test]
    fn inverse_undoes_the_matrix(size in size(), seed: u64) {
        let mut a = structured(size, size, seed);
        let pivots = naive_rref(&a).1;
        if pivots.len() < size {
            assert_eq!(a.inverse(), Err(Error::Singular { rank: pivots.len() }));
            // Adding a free column's unit vector to each dependent row makes it invertible.
            let independent = a.transpose().factor();
            let dependent = (0..size).filter(|row| !independent.pivots().contains(row));
            for (row, col) in dependent.zip((0..size).filter(|col| !pivots.contains(col))) {
                a.flip(row, col);
            }
        }
        let inverse = a.inverse().unwrap();
        assert!(naive_product(&a, &inverse) == BitMatrix::identity(size));
        on_every_path(|| assert!(a.inverse().unwrap() == inverse));
    }

    #[test]
    fn a_basis_sorts_equations_as_elimination_does(nrows in 0..200_usize, ncols in size(), seed: u64) {
        let (a, rng) = (structured(nrows, ncols, seed), &mut fastrand::Rng::with_seed(!seed));
        let (b, independent) = (&a * random(1, ncols, rng).row(0), naive_rref(&a.transpose()).1);
        let mut basis = Basis::new(ncols);
        for (index, row) in a.rows().enumerate() {
            let expected = if independent.contains(&index) { Inserted::New } else { Inserted::Redundant };
            assert_eq!(basis.insert(row, b.get(index)), Ok(expected));
            assert_eq!(basis.insert(row, !b.get(index)), Ok(Inserted::Contradictory));
        }
        let (system, right_hand_side) = basis.system();
        assert_eq!(basis.rank(), independent.len());
        assert_eq!(&a * &basis.solution(), b);
        assert_eq!(&a * &system.solve(right_hand_side).unwrap(), b);
    }
}

#[test]
fn zero_columns_change_no_answer() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..24 {
        let (nrows, ncols) = (rng.usize(8..1500), rng.usize(512..1500));
        let a = few_used_columns(nrows, ncols, rng);
        let (reachable, any) =
            (&a * random(1, ncols, rng).row(0), random(1, nrows, rng).row(0).to_vec());
        let (reduced, pivots) = naive_rref(&a);
        on_every_path(|| {
            let factored = a.factor();
            assert!(
                factored.pivots() == pivots
                    && factored.clone().into_rref(MemoryLimit::UNLIMITED).unwrap() == reduced
            );
            assert!(is_solved(&a, &reachable, factored.solve(&reachable)));
            is_solved(&a, &any, factored.solve(&any));
        });
    }
}

#[test]
fn a_null_space_is_whole_or_given_up() {
    let factored = random(300, 700, &mut fastrand::Rng::with_seed(1)).factor();
    let polled = |most| {
        let polls = AtomicUsize::new(0);
        let halt = || polls.fetch_add(1, Relaxed) >= most;
        (
            factored.null_space_until(MemoryLimit::UNLIMITED, Some(&halt)).unwrap(),
            polls.into_inner(),
        )
    };
    on_every_path(|| {
        let (whole, polls) = polled(usize::MAX);
        assert!(whole == Some(factored.null_space()));
        assert!([0, polls / 2, polls - 1].into_iter().all(|most| polled(most).0.is_none()));
    });
}
