//! Answers from a peeled system: each is an answer of the core, carried through the circuit.
//!
//! Rows and columns without a one take no part. Such a column is a null vector by itself, and such
//! a row is a witness by itself wherever the right-hand side has a one.

use std::borrow::Cow;

use super::lists::Lists;
use super::matrix::SparseMatrix;
use super::peeling::circuit::Circuit;
use super::peeling::order::Order;
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit, allocated};

/// From a one in this many entries, a dense row has fewer words than a sparse one has indices,
/// and peeling settles too few unknowns to pay for its substitutions.
const DENSE_FROM_ONE_IN: u128 = 64;

/// The bytes for each wire while a solution or a batch of null vectors is substituted.
const SOLVING_BYTES: u128 = 24;

/// A [`SparseMatrix`] peeled once, for any number of questions.
///
/// It answers as a [`Factorization`] does. Which solution, basis or witness it gives is repeatable
/// but unspecified.
///
/// ```
/// use gf2::SparseMatrix;
///
/// let factors = SparseMatrix::from_rows(3, [[0, 1], [1, 2], [0, 2]])?.factor();
/// assert_eq!((factors.rank(), factors.nullity()), (2, 1));
///
/// let error = factors.solve(&"100".parse::<gf2::BitVec>()?).unwrap_err();
/// assert_eq!(error.witness().unwrap().to_string(), "111");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SparseFactorization {
    nrows: usize,
    ncols: usize,
    /// The columns that have a one, in order: the circuit's unknowns.
    columns: Vec<u32>,
    circuit: Circuit,
    core: Factorization,
    limit: MemoryLimit,
}

impl SparseMatrix {
    /// Peels the matrix and eliminates its core. One too dense to peel is all core.
    #[track_caller]
    pub fn factor(&self) -> SparseFactorization {
        allocated(self.try_factor(MemoryLimit::UNLIMITED))
    }

    /// [`factor`](Self::factor) within a memory limit, which counts the matrix itself and then
    /// holds for each solution too.
    pub fn try_factor(&self, limit: MemoryLimit) -> Result<SparseFactorization, Error> {
        SparseFactorization::new(self, limit, wire_to_suit)
    }

    /// The number of independent rows.
    #[track_caller]
    pub fn rank(&self) -> usize {
        self.factor().rank()
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`.
    #[track_caller]
    pub fn null_space(&self) -> BitMatrix {
        self.factor().null_space()
    }

    /// [`null_space`](Self::null_space) within a memory limit.
    pub fn try_null_space(&self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        self.try_factor(limit)?.try_null_space(limit)
    }

    /// One `x` with `A·x = b`.
    ///
    /// # Errors
    /// As for [`SparseFactorization::solve`].
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        self.try_factor(MemoryLimit::UNLIMITED)?.solve(b)
    }

    /// The columns that have a one, and the occupied rows in terms of those alone.
    fn squeeze(&self, ledger: &mut Ledger) -> Result<(Vec<u32>, Cow<'_, Lists>), Error> {
        let ones = self.lists.items();
        if self.ncols() > ones.len() {
            // A table over all columns could outgrow the matrix.
            let mut columns = ledger.collect(ones.iter().copied())?;
            columns.sort_unstable();
            columns.dedup();
            let place = |col| columns.partition_point(|&other| other < col) as u32;
            let equations = self.lists.map(place, ledger)?;
            return Ok((columns, Cow::Owned(equations)));
        }
        let mut places: Vec<u32> = ledger.zeroed(self.ncols())?;
        ones.iter().for_each(|&col| places[col as usize] = 1);
        let mut columns = ledger.with_capacity(self.ncols())?;
        for (col, place) in places.iter_mut().enumerate().filter(|(_, used)| **used == 1) {
            *place = columns.len() as u32;
            columns.push(col as u32);
        }
        if columns.len() == self.ncols() {
            return Ok((columns, Cow::Borrowed(&self.lists)));
        }
        Ok((columns, Cow::Owned(self.lists.map(|col| places[col as usize], ledger)?)))
    }
}

/// A way from equations, their rows and the number of unknowns to a circuit.
type Wire = fn(&Lists, &[u32], usize, &mut Ledger) -> Result<Circuit, Error>;

/// The quickest way that leaves a small core, if there is one.
fn wire_to_suit(
    equations: &Lists,
    rows: &[u32],
    unknowns: usize,
    ledger: &mut Ledger,
) -> Result<Circuit, Error> {
    let area = equations.len() as u128 * unknowns as u128;
    let order = if equations.items().len() as u128 * DENSE_FROM_ONE_IN >= area {
        Order::unpeeled(equations, unknowns, ledger)?
    } else if let Some(circuit) = Circuit::banded(equations, rows, unknowns, ledger)? {
        return Ok(circuit);
    } else {
        Order::peeled(equations, unknowns, ledger)?
    };
    Circuit::new(equations, rows, &order, ledger)
}

impl SparseFactorization {
    fn new(matrix: &SparseMatrix, limit: MemoryLimit, wire: Wire) -> Result<Self, Error> {
        let ledger = &mut Ledger::new(limit);
        ledger.charge(4 * matrix.count_ones() as u128 + 8 * matrix.occupied.len() as u128)?;
        let (columns, circuit) = {
            let (columns, equations) = matrix.squeeze(ledger)?;
            let circuit = wire(&equations, &matrix.occupied, columns.len(), ledger)?;
            (columns, circuit)
        };
        let core = circuit.core(ledger)?.into_factorization();
        ledger.charge(circuit.wires() as u128 * SOLVING_BYTES)?;
        Ok(Self { nrows: matrix.nrows(), ncols: matrix.ncols(), columns, circuit, core, limit })
    }

    /// The number of rows of the matrix.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns of the matrix.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The number of independent rows.
    pub fn rank(&self) -> usize {
        self.circuit.pivots() + self.core.rank()
    }

    /// The dimension of the null space.
    pub fn nullity(&self) -> usize {
        self.ncols - self.rank()
    }

    /// One `x` with `A·x = b`.
    ///
    /// # Errors
    /// [`Error::NoSolution`] with a witness, or [`Error::ShapeMismatch`] unless `b` has an entry
    /// for each row. [`Error::OutOfMemory`] if `x` does not fit.
    pub fn solve<'a>(&self, b: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        let (b, circuit) = (b.into(), &self.circuit);
        Error::check_size("entries in the right-hand side", self.nrows, b.len())?;
        let mut wires = MemoryLimit::UNLIMITED.zeroed(circuit.wires() as u128)?;
        let mut ones = 0;
        for (wire, &row) in wires[circuit.inactive..].iter_mut().zip(&circuit.rows) {
            let entry = b.get(row as usize);
            *wire = [u64::from(entry)];
            ones += usize::from(entry);
        }
        if ones < b.count_ones() {
            return Err(Error::NoSolution { witness: self.empty_row_in(b)? });
        }
        circuit.forward(&mut wires);
        let lacking: BitVec =
            wires[circuit.first_check()..].iter().map(|&wire| wire == [1]).collect();
        let inactive = match self.core.solve(&lacking) {
            Err(Error::NoSolution { witness }) => {
                return Err(Error::NoSolution { witness: self.lift(&witness, wires)? });
            }
            other => other?,
        };
        let mut x = BitVec::try_zeros(self.ncols, self.limit)?;
        self.add_unknowns(&wires, &mut x);
        if !inactive.is_zero() {
            wires.fill([0]);
            inactive.iter_ones().for_each(|unknown| wires[unknown] = [1]);
            circuit.forward(&mut wires);
            self.add_unknowns(&wires, &mut x);
        }
        Ok(x)
    }

    fn add_unknowns(&self, wires: &[[u64; 1]], x: &mut BitVec) {
        let words = x.words_mut();
        for (&col, &wire) in self.columns.iter().zip(&self.circuit.wire_of) {
            words[col as usize / 64] ^= wires[wire as usize][0] << (col % 64);
        }
    }

    /// The first row that reads `0 = 1`, as a witness.
    fn empty_row_in(&self, b: BitSlice<'_>) -> Result<BitVec, Error> {
        let mut witness = BitVec::try_zeros(self.nrows, self.limit)?;
        self.circuit.rows.iter().for_each(|&row| witness.set(row as usize, true));
        let empty = b.iter_ones().find(|&row| !witness.get(row));
        self.circuit.rows.iter().for_each(|&row| witness.set(row as usize, false));
        witness.set(empty.expect("the circuit misses a one of b"), true);
        Ok(witness)
    }

    /// The rows that add up to the same contradiction as these checks of the core.
    fn lift(&self, checks: &BitVec, mut wires: Vec<[u64; 1]>) -> Result<BitVec, Error> {
        let circuit = &self.circuit;
        wires.fill([0]);
        checks.iter_ones().for_each(|check| wires[circuit.first_check() + check] = [1]);
        circuit.backward(&mut wires);
        let mut witness = BitVec::try_zeros(self.nrows, self.limit)?;
        for (&row, &wire) in circuit.rows.iter().zip(&wires[circuit.inactive..]) {
            witness.set(row as usize, wire == [1]);
        }
        Ok(witness)
    }

    /// A basis of the null space, a vector at a time.
    pub fn null_vectors(&self) -> impl Iterator<Item = BitVec> + '_ {
        let mut inactive = self.core.null_vectors();
        let batches = std::iter::from_fn(move || self.substitute(inactive.by_ref().take(64)));
        let spread = batches
            .flat_map(move |batch| (0..batch.nrows()).map(move |row| self.spread(batch.row(row))));
        spread.chain(self.untouched_columns().map(|col| {
            let mut unit = BitVec::zeros(self.ncols);
            unit.flip(col);
            unit
        }))
    }

    /// The unknowns for up to 64 choices of the inactive unknowns, a row each, or `None` for no choice.
    fn substitute(&self, choices: impl Iterator<Item = BitVec>) -> Option<BitMatrix> {
        let mut choices = choices.peekable();
        choices.peek()?;
        let (mut wires, mut lanes) = (vec![[0]; self.circuit.wires()], 0);
        for choice in choices {
            choice.iter_ones().for_each(|unknown| wires[unknown][0] |= 1 << lanes);
            lanes += 1;
        }
        self.circuit.forward(&mut wires);
        let words = self.circuit.wire_of.iter().map(|&wire| wires[wire as usize][0]).collect();
        let unknowns = BitMatrix::from_words(self.columns.len(), lanes, words);
        Some(unknowns.expect("each unknown has one word").transpose())
    }

    /// The circuit's unknowns, each in its column.
    fn spread(&self, unknowns: BitSlice<'_>) -> BitVec {
        if unknowns.len() == self.ncols {
            return unknowns.to_vec();
        }
        let mut vector = BitVec::zeros(self.ncols);
        unknowns.iter_ones().for_each(|unknown| vector.flip(self.columns[unknown] as usize));
        vector
    }

    fn untouched_columns(&self) -> impl Iterator<Item = usize> + '_ {
        let mut touched = self.columns.iter().peekable();
        (0..self.ncols).filter(move |&col| touched.next_if_eq(&&(col as u32)).is_none())
    }

    /// A matrix whose rows are the [`null_vectors`](Self::null_vectors).
    #[track_caller]
    pub fn null_space(&self) -> BitMatrix {
        allocated(self.try_null_space(MemoryLimit::UNLIMITED))
    }

    /// [`null_space`](Self::null_space) within a memory limit.
    pub fn try_null_space(&self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        let mut basis = BitMatrix::zeros(0, self.ncols);
        basis.try_reserve_rows(self.nullity(), limit)?;
        self.null_vectors().try_for_each(|vector| basis.push_row(&vector))?;
        Ok(basis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Matrices this small are never peeled unless it is forced.
    #[test]
    fn peeling_solves_every_system_up_to_three_by_four() {
        let bits = |len, value: usize| BitVec::from_fn(len, |index| value >> index & 1 == 1);
        let peeled: Wire = |equations, rows, unknowns, ledger| {
            Circuit::new(equations, rows, &Order::peeled(equations, unknowns, ledger)?, ledger)
        };
        let banded: Wire = |equations, rows, unknowns, ledger| {
            let circuit = Circuit::banded(equations, rows, unknowns, ledger)?;
            Ok(circuit.expect("so few unknowns may all be inactive"))
        };
        for (nrows, ncols, wire) in [(3, 4, peeled), (4, 3, peeled), (3, 4, banded), (4, 3, banded)]
        {
            for pattern in 0..1 << 12 {
                let dense =
                    BitMatrix::from_fn(nrows, ncols, |r, c| pattern >> (r * ncols + c) & 1 == 1);
                let a = SparseMatrix::from_dense(&dense).unwrap();
                let factors = SparseFactorization::new(&a, MemoryLimit::UNLIMITED, wire).unwrap();
                let images: Vec<_> = (0..1 << ncols).map(|x| &dense * &bits(ncols, x)).collect();
                assert_eq!(1 << factors.nullity(), images.iter().filter(|b| b.is_zero()).count());
                assert_eq!(factors.null_space().rref(), dense.null_space().rref());
                for b in (0..1 << nrows).map(|b| bits(nrows, b)) {
                    match factors.solve(&b) {
                        Ok(x) => assert_eq!(&dense * &x, b),
                        Err(error) => {
                            let y = error.witness().unwrap();
                            assert!(y.dot(&b) && images.iter().all(|image| !y.dot(image)));
                        }
                    }
                }
            }
        }
    }
}
