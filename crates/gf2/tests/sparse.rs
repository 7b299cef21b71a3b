//! Sparse matrices against dense ones, and at sizes that only they can hold.

use fastrand::Rng;
use gf2::formats::Matrix;
use gf2::{Backend, BitMatrix, BitVec, Error, MemoryLimit, SparseMatrix, System};

/// Up to `weight` ones in each row, so that some rows and columns have none.
fn random_sparse(nrows: usize, ncols: usize, weight: usize, rng: &mut Rng) -> SparseMatrix {
    let mut row = |_| -> Vec<usize> {
        let count =
            if ncols == 0 || rng.usize(..20) == 0 { 0 } else { rng.usize(weight / 2..=weight) };
        (0..count).map(|_| rng.usize(..ncols)).collect()
    };
    SparseMatrix::from_rows(ncols, (0..nrows).map(&mut row)).unwrap()
}

fn random_vector(len: usize, rng: &mut Rng) -> BitVec {
    BitVec::from_fn(len, |_| rng.bool())
}

fn assert_solves_like_dense(a: &SparseMatrix, rng: &mut Rng) {
    let (dense, factors) = (a.to_dense(), a.factor());
    let expected = dense.factor();
    assert_eq!((factors.rank(), factors.nullity()), (expected.rank(), expected.nullity()));
    assert_eq!(factors.null_space().rref(), expected.null_space().rref());

    let reachable = a * &random_vector(a.ncols(), rng);
    let on_occupied_rows = dense.rows().map(|row| !row.is_zero() && rng.bool()).collect();
    for b in [reachable, on_occupied_rows, random_vector(a.nrows(), rng)] {
        match factors.solve(&b) {
            Ok(x) => assert_eq!(&dense * &x, b),
            Err(error) => {
                let y = error.witness().unwrap();
                assert!(y.dot(&b) && (&dense.transpose() * y).is_zero());
            }
        }
    }
}

#[test]
fn every_shape_solves_like_dense() {
    let mut rng = Rng::with_seed(1);
    let sizes = [0, 1, 2, 63, 65, 300, 700];
    for (nrows, ncols) in sizes.into_iter().flat_map(|r| sizes.map(|c| (r, c))) {
        for weight in [1, 2, 3, 6, 40] {
            assert_solves_like_dense(&random_sparse(nrows, ncols, weight, &mut rng), &mut rng);
        }
    }
}

#[test]
fn cores_of_several_strips_solve_like_dense_on_every_back_end() {
    let mut rng = Rng::with_seed(2);
    for backend in Backend::available() {
        for (nrows, ncols) in [(2600, 2000), (2000, 3000)] {
            let a = random_sparse(nrows, ncols, 30, &mut rng);
            backend.run(|| assert_solves_like_dense(&a, &mut rng));
        }
    }
}

#[test]
fn solutions_lists_each_solution_once() {
    let mut rng = Rng::with_seed(3);
    let a = SparseMatrix::from_rows(400, (0..394).map(|i| [i, i + 1, i + 6])).unwrap();
    let b = random_vector(394, &mut rng);
    let sorted = |coset: gf2::Coset| coset.iter().collect::<std::collections::BTreeSet<_>>();
    let solutions = sorted(a.solutions(&b).unwrap());
    assert_eq!(solutions.len(), 64);
    let dense = a.to_dense();
    assert!(solutions.iter().all(|x| &dense * x == b));
}

#[test]
fn entries_add_and_convert() {
    let mut rng = Rng::with_seed(4);
    for (nrows, ncols) in [(1, 1), (3, 70), (70, 3), (20, 20)] {
        let entries: Vec<_> = (0..150).map(|_| (rng.usize(..nrows), rng.usize(..ncols))).collect();
        let mut dense = BitMatrix::zeros(nrows, ncols);
        entries.iter().for_each(|&(row, col)| dense.flip(row, col));

        let a = SparseMatrix::from_entries(nrows, ncols, entries).unwrap();
        assert_eq!(a.to_dense(), dense);
        assert_eq!(a, SparseMatrix::from_dense(&dense).unwrap());
        assert_eq!(a.count_ones(), dense.count_ones());
        assert_eq!(a.transpose().to_dense(), dense.transpose());
        assert!((0..nrows).all(|row| a.row_ones(row).eq(dense.row(row).iter_ones())));
        let x = random_vector(ncols, &mut rng);
        assert_eq!(&a * &x, &dense * &x);
    }
}

#[test]
fn mistakes_are_named() {
    let message = |result: Result<SparseMatrix, Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(SparseMatrix::from_entries(2, 3, [(2, 0)])),
        "row 2, counted from 0, is outside a matrix of 2 rows"
    );
    assert_eq!(
        message(SparseMatrix::from_rows(3, [[3]])),
        "column 3, counted from 0, is outside a matrix of 3 columns"
    );
    assert_eq!(
        message(SparseMatrix::from_entries(1, 1 << 32, [])),
        "a sparse matrix holds at most 4294967295 columns"
    );
    let a = SparseMatrix::from_rows(3, [[0]]).unwrap();
    assert!(matches!(a.solve(&BitVec::zeros(2)), Err(Error::ShapeMismatch { .. })));
}

#[test]
fn a_huge_shape_costs_only_its_ones() {
    let (limit, huge) = (MemoryLimit::bytes(4096), u32::MAX as usize);
    let wide = SparseMatrix::try_from_entries(1, huge, [(0, huge - 1)], limit).unwrap();
    let tall = wide.try_transpose(limit).unwrap();
    assert_eq!(tall.try_factor(limit).unwrap().nullity(), 0);

    let factors = wide.try_factor(limit).unwrap();
    assert_eq!((factors.rank(), factors.nullity()), (1, huge - 1));
    let errors = [
        factors.solve(&BitVec::zeros(1)).unwrap_err(),
        System::new(wide, limit).unwrap().null_space().unwrap_err(),
        tall.try_to_dense(limit).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Error::OutOfMemory { .. })));
}

#[test]
fn a_limit_gives_the_same_rank_or_an_error() {
    let a = random_sparse(3000, 3000, 10, &mut Rng::with_seed(5));
    let rank =
        |kib: usize| a.try_factor(MemoryLimit::bytes(kib << 10)).map(|factors| factors.rank());
    let (ranks, errors): (Vec<_>, Vec<_>) =
        (0..1000).step_by(25).map(rank).partition(Result::is_ok);
    assert!(ranks.len() > 10 && errors.len() > 10);
    assert!(ranks.iter().all(|rank| *rank == ranks[0]) && ranks[0] == Ok(a.to_dense().rank()));
    assert!(errors.iter().all(|error| matches!(error, Err(Error::OutOfMemory { .. }))));
}

#[test]
fn a_product_is_the_same_whichever_factors_are_sparse() {
    let mut rng = Rng::with_seed(7);
    let both = |sparse: &SparseMatrix| [Matrix::from(sparse.to_dense()), sparse.clone().into()];
    for (nrows, depth, ncols) in [(0, 3, 2), (3, 0, 2), (3, 2, 0), (70, 130, 1), (65, 200, 129)] {
        let a = random_sparse(nrows, depth, 9, &mut rng);
        let b = random_sparse(depth, ncols, 9, &mut rng);
        for (left, right) in both(&a).iter().flat_map(|left| both(&b).map(|right| (left, right))) {
            let product = left.try_mul(&right, MemoryLimit::UNLIMITED);
            assert_eq!(product, Ok(a.to_dense() * b.to_dense()));
            let error = left.try_mul(left, MemoryLimit::UNLIMITED).unwrap_err();
            assert!(matches!(error, Error::ShapeMismatch { .. }));
        }
    }
}
