//! Codes that are given by their parity checks, classical and quantum.
//!
//! Sparse checks often prove an answer in less time than it takes to expand their null space. So
//! a search first gives the clusters a [`head_start`], and only then turns to a basis and to all methods.

mod belief;
mod css;
mod head_start;

use std::sync::OnceLock;

pub use css::CssCode;
use fastrand::Rng;
use head_start::Outcome;

use super::best::{Best, Stop};
use super::lightest::{search_span, search_words};
use super::monitor::Monitor;
use super::options::{Search, Strategy};
use super::runtime::run::Goal;
use super::runtime::work::{Work, pass, span_size};
use super::span::SpanRef;
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::error::Error;
use crate::kernel::words::{words_for, xor};
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::sparse::tanner::Tanner;

/// Checks count as sparse up to this many ones in an average column, or one in this many entries.
const SPARSE: u128 = 16;
/// The least head start, and that for each edge: about what the other methods take to get going.
const HEAD_START: Work = 2e6;
const HEAD_START_PER_EDGE: Work = 200.0;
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
    system: System,
    /// With the row of each.
    checks: Option<(Tanner, Vec<usize>)>,
    basis: OnceLock<BitMatrix>,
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
        Ok(Self {
            system: System::new(matrix, limit.beside(held))?,
            checks,
            basis: OnceLock::new(),
        })
    }

    /// The factored checks. Their columns are the code's length, and their nullity its dimension.
    pub fn system(&self) -> &System {
        &self.system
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
        let solution = self.system.solve(syndrome)?;
        if solution.is_zero() {
            options.weigh(&solution);
            return Ok(Best::canonical(solution, 0));
        }
        self.search(unproven(solution, options), Goal::Lightest, options)
    }

    /// The lightest non-zero word, as [`BitMatrix::min_distance`] finds it from generators, or `None`
    /// for dimension 0. Expanding the null space counts against the search's limits.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if there is room neither for a basis nor for the checks' graph.
    #[track_caller]
    pub fn min_distance(&self, options: &Search) -> Result<Option<Best>, Error> {
        if self.system.nullity() == 0 {
            return Ok(None);
        }
        let options = Monitor::start(options).resume();
        self.check_room()?;
        let word = self.system.null_vector().expect("the dimension is positive");
        self.distance(unproven(word, &options), &options).map(Some)
    }

    fn graph(&self) -> Option<&Tanner> {
        self.checks.as_ref().map(|(graph, _)| graph)
    }

    fn basis_bytes(&self) -> u128 {
        matrix_bytes(self.system.nullity(), self.system.ncols())
    }

    /// Refuses a code that no search could hold, before a word of it is built.
    fn check_room(&self) -> Result<(), Error> {
        let words = matrix_bytes(4, self.system.ncols());
        self.system.room().check(words + if self.checks.is_some() { 0 } else { self.basis_bytes() })
    }

    /// The lightest word that the options do not bar, given any.
    fn distance(&self, start: Best, options: &Search) -> Result<Best, Error> {
        self.search(start, Goal::Distance, options)
    }

    /// Improves on `best`. Only the distance of a dense code fails for lack of room for a basis.
    fn search(&self, mut best: Best, goal: Goal, options: &Search) -> Result<Best, Error> {
        if options.is_enough(best.cost()) {
            return Ok(best.stopped(Stop::Enough, None));
        }
        let limit = options.memory.min(self.system.room());
        let monitor = Monitor::start(&Search { memory: limit, checks: self.graph(), ..*options });
        let from = |best: &Best| monitor.resume().lower_bound(best.lower_bound());

        let [short, long] = self.head_starts(options.strategy);
        if let Some(work) = short {
            match head_start::search(best.value().clone(), goal, &from(&best), work) {
                Outcome::Over(best) => return Ok(best),
                Outcome::Open(so_far) => best = so_far,
            }
        }
        if goal == Goal::Lightest
            && options.strategy != Strategy::ConnectedClusters
            && let Some(sparse) = self.system.sparse()
            && let Some(best) = sparse.search_local(best.value(), &from(&best))
        {
            return Ok(best);
        }
        if let Some(work) = long {
            match head_start::search(best.value().clone(), goal, &from(&best), work) {
                Outcome::Over(best) => return Ok(best),
                Outcome::Open(so_far) => best = so_far,
            }
        }
        let halt = || {
            monitor.report(best.cost(), best.lower_bound(), None);
            options.is_enough(best.cost()) || monitor.should_stop().is_some()
        };
        let rows = match self.basis(limit, (self.basis_bytes() > AT_ONCE).then_some(&halt)) {
            Ok(Some(rows)) => rows,
            Ok(None) => {
                return Ok(best.stopped(monitor.should_stop().unwrap_or(Stop::Enough), None));
            }
            Err(error) if goal == Goal::Distance && self.checks.is_none() => return Err(error),
            Err(_) => return Ok(best.stopped(Stop::Memory, None)),
        };
        let options = from(&best).memory_limit(limit.beside(self.basis_bytes()));
        Ok(match goal {
            Goal::Lightest => search_span(SpanRef { offset: best.value(), rows }, &options),
            Goal::Distance => search_words(rows, best.into_value(), &options),
        })
    }

    /// The work that the clusters get by themselves: a little before anything else is tried, and, if
    /// that is much more, what reducing a basis would take. Neither exceeds a walk of the whole code.
    fn head_starts(&self, strategy: Strategy) -> [Option<Work>; 2] {
        let (dim, row) = (self.system.nullity(), pass(words_for(self.system.ncols())));
        let (walk, reduction) = (span_size(dim) * row / 4.0, (dim as Work).powi(2) * row);
        match (self.graph(), strategy) {
            (Some(graph), Strategy::Auto) => {
                let short = walk.min(HEAD_START.max(HEAD_START_PER_EDGE * graph.edges() as Work));
                let long = Some(reduction.min(walk)).filter(|&long| long > 8.0 * short);
                [Some(short).filter(|&short| short > graph.edges() as Work), long]
            }
            (Some(_), Strategy::ConnectedClusters) => [None, Some(reduction)],
            _ => [None; 2],
        }
    }

    /// The basis, unless `halt` comes first.
    fn basis(
        &self,
        limit: MemoryLimit,
        halt: Option<&(dyn Fn() -> bool + Sync)>,
    ) -> Result<Option<&BitMatrix>, Error> {
        if self.basis.get().is_none()
            && let Some(basis) = self.system.null_space_until(limit, halt)?
        {
            self.basis.get_or_init(|| basis);
        }
        Ok(self.basis.get())
    }

    /// Up to 64 uniformly random words. With sparse checks that takes a solution each, and no basis.
    fn random_words(&self, count: usize, rng: &mut Rng) -> Result<BitMatrix, Error> {
        let room = self.system.room();
        let mut random_columns = |len| {
            room.check(2 * matrix_bytes(len, 64))?;
            BitMatrix::from_words(len, count, (0..len).map(|_| rng.u64(..)).collect())
        };
        let Some((graph, rows)) = &self.checks else {
            let basis = self.basis(room, None)?.expect("nothing halts it");
            return random_columns(basis.nrows())?.transpose().try_mul(basis, room);
        };
        let vectors = random_columns(self.system.ncols())?;
        let mut syndromes = BitMatrix::try_zeros(self.system.nrows(), count, room)?;
        for (check, &row) in graph.checks.iter().zip(rows) {
            let add = |sum, &col: &u32| sum ^ vectors.as_words()[col as usize];
            syndromes.words_mut()[row] = check.iter().fold(0, add);
        }
        let (mut vectors, syndromes) = (vectors.transpose(), syndromes.try_transpose(room)?);
        for (vector, solution) in vectors.rows_mut().zip(self.system.solve_many(&syndromes)?) {
            xor(vector, solution.expect("the vector is one").as_words());
        }
        Ok(vectors)
    }
}

/// A vector of a search in which zero is no answer, with the bound that follows from that.
#[track_caller]
fn unproven(vector: BitVec, options: &Search) -> Best {
    let (ones, cost) = (vector.count_ones() as u64, options.weigh(&vector));
    let cheapest = options.costs.and_then(|costs| costs.iter().min()).map_or(1, |&it| it.into());
    Best::bounded(vector, ones, 0).with_cost(cost, options.lower_bound.max(cheapest))
}

fn is_sparse(matrix: &Matrix) -> bool {
    let ones = match matrix {
        Matrix::Dense(dense) => dense.count_ones(),
        Matrix::Sparse(sparse) => sparse.count_ones(),
    };
    ones as u128 <= matrix.ncols() as u128 * SPARSE.max(matrix.nrows() as u128 / SPARSE)
}

/// The Tanner graph, and the row of each of its checks.
fn graph(matrix: &Matrix, ledger: &mut Ledger) -> Result<(Tanner, Vec<usize>), Error> {
    let entries = || -> Box<dyn Iterator<Item = (usize, usize)>> {
        match matrix {
            Matrix::Sparse(sparse) => Box::new(sparse.entries()),
            Matrix::Dense(dense) if dense.ncols() == 0 => Box::new(std::iter::empty()),
            Matrix::Dense(dense) => {
                let rows = dense.rows().enumerate();
                Box::new(rows.flat_map(|(at, row)| row.iter_ones().map(move |col| (at, col))))
            }
        }
    };
    let graph = Tanner::new(matrix.ncols(), entries(), ledger)?;
    let mut rows = ledger.with_capacity(graph.nchecks())?;
    for (row, _) in entries() {
        rows.extend((rows.last() != Some(&row)).then_some(row));
    }
    Ok((graph, rows))
}
