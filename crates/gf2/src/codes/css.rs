//! CSS codes: two classical codes, each of which holds the other's checks.

use fastrand::Rng;

use super::classical::{Code, is_sparse};
use crate::bits::{BitMatrix, BitVec};
use crate::coset::matrix::Matrix;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::search::problem::Question;
use crate::search::runtime::{Answer, Goal};
use crate::search::symmetry::exchange;
use crate::search::{Best, Monitor, Search, schedule};
use crate::sparse::matrix::SparseMatrix;

/// With so many random words more than there are logical qubits, 99 draws in 100 span them all.
const SPARE_WORDS: usize = 8;

/// A quantum code with the checks `HX` and `HZ`.
///
/// ```
/// use gf2::{BitMatrix, CssCode, MemoryLimit, Search};
///
/// // Shor's code. Its stabilizers of weight 2 pass HX, but are no logical operators.
/// let hx: BitMatrix = "111111000\n000111111".parse()?;
/// let hz = BitMatrix::from_fn(6, 9, |row, col| [0, 1].map(|at| row + row / 2 + at).contains(&col));
/// let shor = CssCode::new(hx, hz, MemoryLimit::UNLIMITED)?;
/// let sides = shor.distances(&Search::new().weight_only())?.unwrap();
/// assert_eq!(shor.dimension(), 1);
/// assert!(sides.iter().all(|side| side.is_optimal() && side.weight() == 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CssCode {
    sides: [Code; 2],
}

impl CssCode {
    /// Factors both matrices, whose rows may be dependent, within a limit that then holds for each
    /// search too.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if they differ in width, [`Error::NotCommuting`] with the first two
    /// rows that share an odd number of ones, and [`Error::OutOfMemory`].
    pub fn new(
        hx: impl Into<Matrix>,
        hz: impl Into<Matrix>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (hx, hz) = (hx.into(), hz.into());
        Error::check_size("columns in the second matrix", hx.ncols(), hz.ncols())?;
        if let Some(rows) = odd_overlap(&hx, &hz, limit)? {
            return Err(Error::NotCommuting { rows });
        }
        let x = Code::new(hx, limit)?;
        let z = Code::new(hz, x.system().room())?;
        Ok(Self { sides: [x, z] })
    }

    /// The number of physical qubits.
    pub fn length(&self) -> usize {
        self.sides[0].system().ncols()
    }

    /// The number of logical qubits.
    pub fn dimension(&self) -> usize {
        self.sides[0].system().nullity() - self.sides[1].system().rank()
    }

    /// The lightest logical operator of each side, or `None` for dimension 0: first the lightest word
    /// that passes `HX` and is no sum of rows of `HZ`, then the other way round. The
    /// [`lesser`](Best::lesser) of the two is the code's distance.
    ///
    /// The limits are for both sides together, and progress is that of the distance. Ask for
    /// [`weight_only`](Search::weight_only) unless the ties matter, as they gain nothing from symmetry.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the logical operators do not fit, or nothing to search with.
    ///
    /// # Panics
    /// If there are [costs](Search::costs), but not one for each qubit.
    pub fn distances(&self, options: &Search) -> Result<Option<[Best; 2]>, Error> {
        if self.dimension() == 0 {
            return Ok(None);
        }
        let monitor = Monitor::start(&self.sides[1].limited(options));
        let limit = monitor.resume().memory();
        self.sides.iter().try_for_each(|side| side.check_room(limit))?;
        let logicals = self.logical_operators(&monitor)?;
        let held = 2 * matrix_bytes(self.dimension(), self.length());
        let options = monitor.resume().memory_limit(limit.beside(held));

        let [start, other] = logicals.each_ref().map(|basis| basis.row(0).to_vec());
        let questions = [0, 1].map(|side| Question {
            observables: Some(&logicals[1 - side]),
            stabilizers: self.sides[1 - side].graph(),
            ..self.sides[side].question()
        });
        if logicals[0].nrows() < self.dimension() {
            let stop = monitor.should_stop().expect("only a stop leaves operators out");
            return Ok(Some(
                [start, other].map(|word| unproven(word, &options).stopped(stop, None)),
            ));
        }
        Ok(Some(match self.exchange(&options) {
            None => schedule::search_each(Goal::Distance, &questions, [start, other], &options),
            Some(images) => {
                let first = schedule::search(Goal::Distance, questions[0], start, &options);
                let second = first.clone().unsettled().map(|word| permuted(&word, &images));
                [first, second]
            }
        }))
    }

    /// A basis of each side's logical operators; if the search is stopped first, at least one of each.
    ///
    /// A word of one side is a sum of the other's checks just if it is even on all of the other's
    /// words. So the products of random words of both sides have the rank that those span, and no
    /// basis of either side is needed.
    fn logical_operators(&self, monitor: &Monitor) -> Result<[BitMatrix; 2], Error> {
        let (rng, limit) = (&mut Rng::with_seed(0), monitor.resume().memory());
        let mut words = [(); 2].map(|()| BitMatrix::zeros(0, self.length()));
        let mut found = None;
        loop {
            let drawn = words[0].nrows();
            let missing = (self.dimension() + SPARE_WORDS).saturating_sub(drawn);
            let count = missing.min(4 * (drawn + SPARE_WORDS)).max(SPARE_WORDS);
            limit.check(5 * matrix_bytes(drawn + count, self.length()))?;
            for first in (0..count).step_by(64) {
                if monitor.should_stop().is_some()
                    && let Some(found) = found
                {
                    return Ok(found);
                }
                for (words, code) in words.iter_mut().zip(&self.sides) {
                    let strip = code.random_words((count - first).min(64), rng)?;
                    strip.rows().try_for_each(|word| words.push_row(word))?;
                }
            }
            let products = words[0].try_mul(&words[1].try_transpose(limit)?, limit)?;
            let independent = |words: &BitMatrix, products: BitMatrix| {
                words.select_rows(products.into_factorization().pivots().iter().copied())
            };
            let first = independent(&words[0], products.transpose());
            let bases = [first, independent(&words[1], products)];
            match bases[0].nrows() {
                0 => {}
                rank if rank == self.dimension() => return Ok(bases),
                _ => found = Some(bases),
            }
        }
    }

    /// A permutation of the qubits that exchanges the two matrices, and so the two sides' answers.
    fn exchange(&self, options: &Search) -> Option<Vec<u32>> {
        let [x, z] = [self.sides[0].graph()?, self.sides[1].graph()?];
        (options.weight_only && x.edges() == z.edges()).then(|| exchange([x, z], options))?
    }
}

/// A logical operator that no search has looked at.
#[track_caller]
fn unproven(word: BitVec, options: &Search) -> Best {
    Answer::new(Goal::Distance, word, options).finish()
}

fn permuted(word: &BitVec, images: &[u32]) -> BitVec {
    let mut image = BitVec::zeros(word.len());
    word.iter_ones().for_each(|col| image.flip(images[col] as usize));
    image
}

/// The first row of each matrix such that the two share an odd number of ones.
fn odd_overlap(x: &Matrix, z: &Matrix, limit: MemoryLimit) -> Result<Option<[usize; 2]>, Error> {
    if let (Matrix::Sparse(left), Matrix::Sparse(right)) = (x, z)
        && (is_sparse(x) || is_sparse(z))
    {
        return sparse_odd_overlap(left, right, limit);
    }
    let columns = z.try_transpose(limit)?.try_into_dense(limit)?;
    let products = match x {
        Matrix::Dense(dense) => dense.try_mul(&columns, limit)?,
        Matrix::Sparse(sparse) => sparse.try_to_dense(limit)?.try_mul(&columns, limit)?,
    };
    Ok(products.rows().enumerate().find_map(|(at, row)| Some([at, row.iter_ones().next()?])))
}

fn sparse_odd_overlap(
    x: &SparseMatrix,
    z: &SparseMatrix,
    limit: MemoryLimit,
) -> Result<Option<[usize; 2]>, Error> {
    let (columns, ledger) = (z.try_transpose(limit)?, &mut Ledger::new(limit));
    let (mut entries, mut met) = (x.entries().peekable(), Vec::new());
    while let Some((row, col)) = entries.next() {
        columns.row_ones(col).try_for_each(|other| ledger.push(&mut met, other))?;
        if entries.peek().is_none_or(|&(next, _)| next != row) {
            met.sort_unstable();
            if let Some(odd) = met.chunk_by(usize::eq).find(|shared| shared.len() % 2 == 1) {
                return Ok(Some([row, odd[0]]));
            }
            met.clear();
        }
    }
    Ok(None)
}
