//! A classical code: its distance, and the lightest error for a syndrome.

use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use super::costs::RealCosts;
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::error::Error;
use crate::kernel::words::xor;
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::search::problem::{Generators, Question, Source, matrix_of};
use crate::search::runtime::Goal;
use crate::search::{Best, Monitor, Search, schedule};
use crate::sparse::factor::SparseFactorization;
use crate::sparse::tanner::Tanner;

/// Checks count as sparse up to this many ones in an average column, or one in this many entries.
const SPARSE: u128 = 16;
/// A basis of up to so many bytes is expanded before any limit of time could matter.
const AT_ONCE: u128 = 1 << 16;

/// The words `x` with `H·x = 0`, prepared once for any number of searches.
///
/// It keeps the checks if they are sparse, for the cluster search, and a basis from the first search
/// that needs one. Threads can share it.
///
/// ```
/// use gf2::{BitMatrix, BitVec, Code, MemoryLimit, Search};
///
/// let checks: BitMatrix = "1010101\n0110011\n0001111".parse()?;
/// let hamming = Code::new(checks, MemoryLimit::UNLIMITED)?;
/// assert_eq!(hamming.min_distance(&Search::new())?.unwrap().weight(), 3);
/// for (syndrome, error) in [("110", "0010000"), ("101", "0000100")] {
///     let best = hamming.decode(&syndrome.parse::<BitVec>()?, &Search::new())?;
///     assert_eq!(best.value().to_string(), error);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Code {
    words: NullSpace,
    /// The graph of sparse checks, and which row of the matrix each check is. It has no zero rows.
    checks: Option<(Arc<Tanner>, Vec<usize>)>,
}

#[derive(Clone, Debug)]
struct NullSpace {
    system: System,
    basis: OnceLock<BitMatrix>,
}

impl Generators for NullSpace {
    fn dim(&self) -> usize {
        self.system.nullity()
    }

    fn each(&self) -> Box<dyn Iterator<Item = BitVec> + '_> {
        self.system.null_vectors()
    }

    fn matrix(
        &self,
        len: usize,
        limit: MemoryLimit,
        halt: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<BitMatrix>, Error> {
        self.system
            .null_space_until(limit, Some(halt).filter(|_| matrix_bytes(self.dim(), len) > AT_ONCE))
    }

    fn cache(&self) -> Option<&OnceLock<BitMatrix>> {
        Some(&self.basis)
    }

    fn factors(&self) -> Option<&SparseFactorization> {
        self.system.sparse()
    }
}

impl Code {
    /// Factors the checks, which may be dependent, within a limit that then holds for each search too.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the factors do not fit.
    pub fn new(checks: impl Into<Matrix>, limit: MemoryLimit) -> Result<Self, Error> {
        let matrix = checks.into();
        // They only save time, so they leave most of the memory to what cannot be done without.
        let ledger = &mut Ledger::new(MemoryLimit::bytes(limit.as_bytes() / 4));
        let checks = is_sparse(&matrix).then(|| graph(&matrix, ledger).ok()).flatten();
        let held = checks.as_ref().map_or(0, |_| ledger.total() as u128);
        let system = System::new(matrix, limit.beside(held))?;
        Ok(Self { words: NullSpace { system, basis: OnceLock::new() }, checks })
    }

    /// Two codes within one limit.
    pub(super) fn both(
        first: Matrix,
        second: Matrix,
        limit: MemoryLimit,
    ) -> Result<[Self; 2], Error> {
        let first = Self::new(first, limit)?;
        Self::new(second, first.room()).map(|second| [first, second])
    }

    /// What it leaves of its limit.
    pub(super) fn room(&self) -> MemoryLimit {
        self.words.system.room()
    }

    /// The factored checks. Their columns are the code's length, and their nullity its dimension.
    pub fn system(&self) -> &System {
        &self.words.system
    }

    /// The lightest `x` with `H·x = syndrome` that a search finds within its limits, and what it has
    /// proven. Expanding the null space counts against them.
    ///
    /// # Errors
    /// Those of [`System::solve`].
    ///
    /// # Panics
    /// If there are [costs](Search::costs), but not one for each column.
    #[track_caller]
    pub fn decode<'a>(
        &self,
        syndrome: impl Into<BitSlice<'a>>,
        options: &Search,
    ) -> Result<Best, Error> {
        let solution = self.system().solve(syndrome)?;
        // Unless the syndrome is zero, an error has at least one one.
        let cheapest =
            options.costs.and_then(|costs| costs.iter().min()).map_or(1, |&it| it.into());
        let bound = options.lower_bound.max(if solution.is_zero() { 0 } else { cheapest });
        Ok(self.lightest_through(solution, &options.lower_bound(bound)))
    }

    /// As [`decode`](Self::decode), under costs that are real numbers. The result's cost and bound, and
    /// those of `options`, count in their [`unit`](RealCosts::unit).
    ///
    /// In a tie, an entry of negative cost comes first if it is one.
    ///
    /// # Errors
    /// Those of [`System::solve`].
    ///
    /// # Panics
    /// Unless there is a cost for each column.
    #[track_caller]
    pub fn decode_real<'a>(
        &self,
        syndrome: impl Into<BitSlice<'a>>,
        costs: &RealCosts,
        options: &Search,
    ) -> Result<Best, Error> {
        let options = options.costs(costs.sizes());
        if costs.negative.is_zero() {
            return self.decode(syndrome, &options);
        }
        let solution = self.system().solve(syndrome)?;
        // A negative cost is paid in advance, and its size is then the cost of a zero.
        let restore = |vector: &BitVec| {
            let cost = vector.iter_ones().map(|col| u64::from(costs.sizes()[col])).sum();
            let error = vector ^ &costs.negative;
            let weight = error.count_ones() as u64;
            Best::bounded(error, weight, 0).with_cost(cost, 0)
        };
        options.translated(&restore, |it| Ok(self.lightest_through(solution ^ &costs.negative, it)))
    }

    #[track_caller]
    fn lightest_through(&self, solution: BitVec, options: &Search) -> Best {
        schedule::search(Goal::Lightest, self.question(), solution, &self.limited(options))
    }

    /// The lightest non-zero word, as [`BitMatrix::min_distance`] finds it from generators, or `None`
    /// for dimension 0. Expanding the null space counts against the search's limits.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if there is room neither for a basis nor for the checks' graph.
    #[track_caller]
    pub fn min_distance(&self, options: &Search) -> Result<Option<Best>, Error> {
        if self.words.dim() == 0 {
            return Ok(None);
        }
        let options = Monitor::start(&self.limited(options)).resume();
        self.check_room(options.memory())?;
        let word = self.words.each().next().expect("the dimension is positive");
        Ok(Some(schedule::search(Goal::Distance, self.question(), word, &options)))
    }

    pub(super) fn question(&self) -> Question<'_> {
        Question { checks: self.graph(), ..Question::new(Source::Lazy(&self.words)) }
    }

    pub(super) fn graph(&self) -> Option<&Arc<Tanner>> {
        self.checks.as_ref().map(|(graph, _)| graph)
    }

    /// The same options with the methods on checks, and within the memory that the code has left too.
    pub(super) fn limited<'a>(&self, options: &Search<'a>) -> Search<'a> {
        options.for_code().memory_limit(options.memory().min(self.room()))
    }

    /// Refuses a code that no search could hold, before a word of it is built.
    pub(super) fn check_room(&self, limit: MemoryLimit) -> Result<(), Error> {
        let basis = if self.checks.is_some() { 0 } else { self.words.dim() };
        limit.check(matrix_bytes(4 + basis, self.system().ncols()))
    }

    /// Up to 64 uniformly random words. With sparse checks that takes a solution each, and no basis.
    pub(super) fn random_words(&self, count: usize, rng: &mut Rng) -> Result<BitMatrix, Error> {
        let (system, room) = (self.system(), self.room());
        let mut random_columns = |len| {
            room.check(2 * matrix_bytes(len, 64))?;
            BitMatrix::from_words(len, count, (0..len).map(|_| rng.u64(..)).collect())
        };
        let Some((graph, rows)) = &self.checks else {
            let basis =
                matrix_of(&self.words, system.ncols(), room, &|| false)?.expect("nothing halts it");
            return random_columns(basis.nrows())?.transpose().try_mul(&basis, room);
        };
        let vectors = random_columns(system.ncols())?;
        let mut syndromes = BitMatrix::try_zeros(system.nrows(), count, room)?;
        for (check, &row) in graph.checks.iter().zip(rows) {
            let add = |sum, &col: &u32| sum ^ vectors.as_words()[col as usize];
            syndromes.words_mut()[row] = check.iter().fold(0, add);
        }
        let (mut vectors, syndromes) = (vectors.transpose(), syndromes.try_transpose(room)?);
        for (vector, solution) in vectors.rows_mut().zip(system.solve_many(&syndromes)?) {
            xor(vector, solution.expect("the vector is one").as_words());
        }
        Ok(vectors)
    }
}

pub(super) fn is_sparse(matrix: &Matrix) -> bool {
    let ones = match matrix {
        Matrix::Dense(dense) => dense.count_ones(),
        Matrix::Sparse(sparse) => sparse.count_ones(),
    };
    ones as u128 <= matrix.ncols() as u128 * SPARSE.max(matrix.nrows() as u128 / SPARSE)
}

/// The Tanner graph, and the row of each of its checks.
fn graph(matrix: &Matrix, ledger: &mut Ledger) -> Result<(Arc<Tanner>, Vec<usize>), Error> {
    let graph = Tanner::new(matrix.ncols(), matrix.ones(), ledger)?;
    let mut rows = ledger.with_capacity(graph.nchecks())?;
    for (row, _) in matrix.ones() {
        rows.extend((rows.last() != Some(&row)).then_some(row));
    }
    Ok((Arc::new(graph), rows))
}
