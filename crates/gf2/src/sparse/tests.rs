//! Each route against dense elimination. These tests live inside the crate because they force a
//! route, which matrices this small would never take.

use fastrand::Rng;

use super::equations::Equations;
use super::factor::SparseFactorization;
use super::matrix::SparseMatrix;
use super::peeling::Peeled;
use super::peeling::circuit::Circuit;
use super::peeling::order::Order;
use super::route::{Factored, in_fronts};
use crate::bits::{BitMatrix, BitVec};
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit};

type Route = fn(Equations, &mut Ledger) -> Result<Factored, Error>;

const PEELED: Route = |Equations { lists, rows, columns }, ledger| {
    let circuit = Circuit::new(lists, rows, &Order::peeled(lists, columns.len(), ledger)?, ledger)?;
    Peeled::new(circuit, columns, ledger).map(Factored::Peeled)
};
const BANDED: Route = |Equations { lists, rows, columns }, ledger| {
    let circuit = Circuit::banded(lists, rows, columns.len(), ledger)?;
    Peeled::new(circuit.expect("so few may all be inactive"), columns, ledger).map(Factored::Peeled)
};
const FRONTS: Route = |system, ledger| {
    let fronts = in_fronts(system, f64::INFINITY, &|| true, ledger)?;
    Ok(Factored::Fronts(fronts.expect("nothing rivals them")))
};

fn assert_solves(a: &SparseMatrix, route: Route, sides: impl IntoIterator<Item = BitVec>) {
    let whole = |system: Equations, ledger: &mut Ledger| Ok(vec![route(system, ledger)?]);
    let factors = SparseFactorization::new(a, MemoryLimit::UNLIMITED, whole).unwrap();
    let (rank, basis) = (a.to_dense().rank(), factors.null_space());
    assert_eq!(
        (factors.rank(), basis.nrows(), basis.rank()),
        (rank, a.ncols() - rank, a.ncols() - rank)
    );
    assert!(basis.rows().all(|x| (a * x).is_zero()));
    let transposed = a.transpose();
    let sides = Vec::from_iter(sides);
    // Enough for one strip, or for a full one and a part of another.
    let many = sides.iter().cycle().take(if a.nrows() <= 4 { 16 } else { 81 });
    let together = factors.solve_many(&BitMatrix::from_rows(a.nrows(), many).unwrap()).unwrap();
    for (index, b) in sides.iter().enumerate() {
        let alone = factors.solve(b);
        let mut repeats = together.iter().skip(index).step_by(sides.len());
        assert!(repeats.all(|x| x.as_ref() == alone.as_ref().ok()));
        match alone {
            Ok(x) => assert_eq!(a * &x, *b),
            Err(error) => {
                let y = error.witness().unwrap();
                assert!(y.dot(b) && (&transposed * y).is_zero());
            }
        }
    }
}

#[test]
fn each_route_solves_every_system_up_to_three_by_four() {
    for (nrows, ncols) in [(3, 4), (4, 3)] {
        for pattern in 0..1 << 12 {
            let dense =
                BitMatrix::from_fn(nrows, ncols, |r, c| pattern >> (r * ncols + c) & 1 == 1);
            let sides = (0..1 << nrows).map(|b| BitVec::from_fn(nrows, |row| b >> row & 1 == 1));
            for route in [PEELED, BANDED, FRONTS] {
                assert_solves(&SparseMatrix::from_dense(&dense).unwrap(), route, sides.clone());
            }
        }
    }
}

/// Equations among nearby unknowns of a grid, with some long rows and long columns, shuffled.
fn structured(rng: &mut Rng) -> SparseMatrix {
    let (ncols, width) = (rng.usize(1..2500), rng.usize(1..50));
    let (nrows, weight) = (rng.usize(ncols / 2..=ncols * 3 / 2) + 1, rng.usize(1..8));
    let mut names = Vec::from_iter(0..ncols);
    rng.shuffle(&mut names);
    let mut entries = Vec::new();
    for row in 0..nrows {
        let centre = rng.usize(..ncols);
        let near = |_| (row, names[(centre + rng.usize(..3) * width + rng.usize(..3)) % ncols]);
        entries.extend((0..weight).map(near));
    }
    for _ in 0..rng.usize(..3) {
        let row = rng.usize(..nrows);
        entries.extend((0..ncols).filter(|_| rng.bool()).map(|col| (row, col)));
    }
    for _ in 0..rng.usize(..3) {
        let col = rng.usize(..ncols);
        entries.extend((0..nrows).filter(|_| rng.bool()).map(|row| (row, col)));
    }
    SparseMatrix::from_entries(nrows, ncols, entries).unwrap()
}

#[test]
fn both_routes_solve_structured_systems_in_any_order() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..80 {
        let a = structured(rng);
        let reachable = &a * &BitVec::from_fn(a.ncols(), |_| rng.bool());
        // One wrong entry is found wherever its equations first meet, which may be high in the tree.
        let spoilt = (0..8).map(|_| rng.usize(..a.nrows()));
        let spoilt =
            spoilt.map(|row| BitVec::from_fn(a.nrows(), |other| other == row) ^ &reachable);
        let sides = Vec::from_iter(spoilt.chain([reachable.clone()]));
        [FRONTS, PEELED].into_iter().for_each(|route| assert_solves(&a, route, sides.clone()));
    }
}
