//! CSS codes: two classical codes, each of which holds the other's checks.

use super::classical::Code;
use super::logical::{centre, check_commuting, overlaps, paired_words, plain_basis};
use crate::bits::{BitMatrix, BitVec};
use crate::coset::matrix::Matrix;
use crate::coset::system::System;
use crate::error::Error;
use crate::memory::{MemoryLimit, matrix_bytes};
use crate::search::problem::Question;
use crate::search::runtime::{Answer, Goal};
use crate::search::symmetry::exchange;
use crate::search::{Best, Monitor, Search, schedule};

/// Past so many logical qubits, a search keeps only a sample of the operators: one strip of random words.
const MOST_LOGICALS: usize = 256;
const SAMPLE: usize = 56;
/// Shortest cycles need them all, and beat clusters unless a code has a logical qubit in so many. Such
/// a code has a small distance.
const CYCLES_RATE: usize = 32;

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
    /// The checks of a subsystem code, whose sides are its gauge generators.
    centre: Option<[Code; 2]>,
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
        check_commuting(&overlaps(&hx, &hz, limit)?)?;
        Ok(Self { sides: Code::both(hx, hz, limit)?, centre: None })
    }

    /// The subsystem code of these X and Z gauge generators, which need not commute. Its distances are
    /// the dressed ones, and its logical operators are bare.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if they differ in width, and [`Error::OutOfMemory`].
    pub fn subsystem(
        gx: impl Into<Matrix>,
        gz: impl Into<Matrix>,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (gx, gz) = (gx.into(), gz.into());
        Error::check_size("columns in the second matrix", gx.ncols(), gz.ncols())?;
        let checks = |own, other| centre(own, overlaps(other, own, limit)?, limit);
        let (hx, hz) = (checks(&gx, &gz)?, checks(&gz, &gx)?);
        let sides = Code::both(gx, gz, limit)?;
        Ok(Self { centre: Some(Code::both(hx, hz, sides[1].room())?), sides })
    }

    /// The number of physical qubits.
    pub fn length(&self) -> usize {
        self.sides[0].system().ncols()
    }

    /// The number of logical qubits.
    pub fn dimension(&self) -> usize {
        self.checks(0).system().nullity() - self.sides[1].system().rank()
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
        let monitor = Monitor::start(&self.checks(1).limited(options));
        let limit = monitor.resume().memory();
        (0..2).try_for_each(|side| self.checks(side).check_room(limit))?;
        let subcodes = self.subcodes(limit)?;
        let (wanted, limit) =
            subcodes.as_ref().map_or((self.dimension(), limit), |it| (SAMPLE, it[1].room()));
        let logicals = paired_words(&self.sides, wanted, &monitor)?;
        let held = 2 * matrix_bytes(logicals[0].nrows(), self.length());
        let options = monitor.resume().memory_limit(limit.beside(held));

        let [start, other] = logicals.each_ref().map(|basis| basis.row(0).to_vec());
        let questions = [0, 1].map(|side| Question {
            observables: Some(&logicals[1 - side]),
            subcode: subcodes.as_ref().map(|it| &it[side]),
            stabilizers: self.sides[1 - side].graph(),
            ..self.checks(side).question()
        });
        if logicals[0].nrows() < wanted {
            let stop = monitor.should_stop().expect("only a stop leaves operators out");
            let unproven = |word| Answer::new(Goal::Distance, word, &options).finish();
            return Ok(Some([start, other].map(|word| unproven(word).stopped(stop, None))));
        }
        Ok(Some(match self.exchange(&options) {
            None => schedule::search_each(Goal::Distance, &questions, [start, other], &options),
            Some(images) => {
                let first = schedule::search(Goal::Distance, questions[0], start, &options);
                let second = first.clone().unsettled().map(|word| {
                    BitVec::from_indices(word.len(), word.iter_ones().map(|at| images[at] as usize))
                });
                [first, second]
            }
        }))
    }

    /// An X̄ and a Z̄ for each logical qubit, as the rows of `LX` and `LZ`. `LX` passes `HZ`, `LZ` passes `HX`,
    /// and `LX·LZᵀ` is the identity.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if they do not fit.
    pub fn logicals(&self) -> Result<[BitMatrix; 2], Error> {
        let limit = self.checks(1).room();
        let basis = |side| plain_basis(&self.sides, side, self.dimension());
        let (x, z) = (basis(1)?, basis(0)?);
        let products = x.try_mul(&z.try_transpose(limit)?, limit)?;
        Ok([Matrix::from(products).try_into_inverse(limit)?.try_mul(&x, limit)?, z])
    }

    /// What the words of one side have to pass.
    fn checks(&self, side: usize) -> &Code {
        &self.centre.as_ref().unwrap_or(&self.sides)[side]
    }

    /// If a sample of the logical operators serves better than all, what tells for each side whether a
    /// word that passes the sample is trivial.
    fn subcodes(&self, limit: MemoryLimit) -> Result<Option<[System; 2]>, Error> {
        let [Some(x), Some(z)] = self.sides.each_ref().map(Code::graph) else { return Ok(None) };
        let has_cycles = x.column_weight().min(z.column_weight()) <= 2;
        let most = if has_cycles { self.length() / CYCLES_RATE } else { 0 };
        if self.dimension() <= MOST_LOGICALS.max(most) {
            return Ok(None);
        }
        let first = System::new(z.transposed(limit)?, limit)?;
        let second = System::new(x.transposed(limit)?, first.room())?;
        Ok(Some([first, second]))
    }

    /// A permutation of the qubits that exchanges the two matrices, and so the two sides' answers.
    fn exchange(&self, options: &Search) -> Option<Vec<u32>> {
        let [x, z] = [self.sides[0].graph()?, self.sides[1].graph()?];
        (options.weight_only && x.edges() == z.edges()).then(|| exchange([x, z], options))?
    }
}
