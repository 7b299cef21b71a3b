//! The calls that search a span from its generators.

use super::{Best, Monitor, Search, schedule};
use crate::bits::{BitMatrix, BitVec};
use crate::coset::Coset;
use crate::error::Error;
use crate::search::problem::{Generators, Question, Source};
use crate::search::runtime::Goal;

impl Coset {
    /// The lightest vector; of several, the first in reading order.
    ///
    /// # Errors
    /// [`Error::BudgetExhausted`], with the best vector found, if the proof takes more than a fixed
    /// amount of work: a few seconds' worth, counted in steps and not by the clock.
    /// [`search`](Self::search) goes on for as long as it is told to.
    #[inline]
    pub fn lightest(&self) -> Result<BitVec, Error> {
        let best = self.search_within_budget(&Search::new());
        match (best.stop(), best.lower_bound()) {
            (None, _) => Ok(best.into_value()),
            (_, lower_bound) => {
                Err(Error::BudgetExhausted { best: best.into_value(), lower_bound })
            }
        }
    }

    /// The lightest vector that a search finds within its limits, and what it has proven.
    ///
    /// ```
    /// use std::time::Duration;
    /// use gf2::{BitMatrix, BitVec, Coset, Proof, Search};
    ///
    /// // Five ones, and a move that flips any two neighbours.
    /// let moves = BitMatrix::from_fn(99, 100, |row, col| col == row || col == row + 1);
    /// let coset = Coset::new(BitVec::from_fn(100, |i| i < 5), moves)?;
    /// let best = coset.search(&Search::new().time_limit(Duration::from_secs(60)));
    /// assert_eq!((best.weight(), best.proof()), (1, Proof::Canonical));
    /// assert!(best.value().get(99));
    /// # Ok::<(), gf2::Error>(())
    /// ```
    ///
    /// # Panics
    /// If there are [costs](Search::costs), but not one for each position.
    #[inline]
    #[track_caller]
    pub fn search(&self, options: &Search) -> Best {
        lightest(self.offset(), self.basis(), options)
    }

    /// As [`search`](Self::search), but for no more work than [`lightest`](Self::lightest) does.
    #[inline]
    #[track_caller]
    pub fn search_within_budget(&self, options: &Search) -> Best {
        self.search(
            &options.work_limit(options.work_limit.unwrap_or(u64::MAX).min(schedule::BUDGET)),
        )
    }

    /// As [`search`](Self::search), in the coset of the same basis through another offset. Nothing
    /// is copied or checked anew, so one basis serves many offsets, on any number of threads.
    ///
    /// ```
    /// use gf2::{BitVec, Coset, Search};
    ///
    /// let repetition = Coset::new(BitVec::zeros(3), "111".parse()?)?;
    /// for (received, error) in [("110", "001"), ("010", "010")] {
    ///     let best = repetition.search_from(&received.parse()?, &Search::new())?;
    ///     assert_eq!(best.value().to_string(), error);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the offset has another length.
    #[track_caller]
    pub fn search_from(&self, offset: &BitVec, options: &Search) -> Result<Best, Error> {
        Error::check_size("entries in the offset", self.len(), offset.len())?;
        Ok(lightest(offset, self.basis(), options))
    }
}

impl Search<'_> {
    /// As [`Coset::search`], for `offset` plus the span of generators that are made only when needed.
    ///
    /// # Panics
    /// If there are [costs](Self::costs), but not one for each position.
    #[inline]
    #[track_caller]
    pub fn lightest_in(&self, offset: BitVec, generators: &dyn Generators) -> Best {
        schedule::search(Goal::Lightest, Question::new(Source::Lazy(generators)), offset, self)
    }
}

#[inline]
#[track_caller]
fn lightest(offset: &BitVec, rows: &BitMatrix, options: &Search) -> Best {
    schedule::search(Goal::Lightest, Question::new(Source::Matrix(rows)), offset.clone(), options)
}

impl BitMatrix {
    /// The lightest non-zero vector in the span of the rows, which may be dependent or zero. Its
    /// weight is the minimum distance of that code. `None` if there is no such vector.
    ///
    /// [`Search::weight_only`] saves settling which word of that weight comes first, which can take
    /// several times as long as the distance itself.
    ///
    /// ```
    /// use gf2::{BitMatrix, Search};
    ///
    /// let hamming: BitMatrix = "1101000\n0110100\n0011010\n0001101".parse()?;
    /// let best = hamming.min_distance(&Search::new().weight_only()).unwrap();
    /// assert!(best.is_optimal() && best.weight() == 3);
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    pub fn min_distance(&self, options: &Search) -> Option<Best> {
        let start = self.rows().find(|row| !row.is_zero())?.to_vec();
        Some(schedule::search(Goal::Distance, Question::new(Source::Matrix(self)), start, options))
    }

    /// The lightest vector in the span of the rows that is not in the span of those of `subcode`, or
    /// `None` if there is none. For parity checks, and above all sparse ones, see
    /// [`CssCode`](crate::CssCode).
    ///
    /// ```
    /// use gf2::{BitMatrix, Search};
    ///
    /// let (code, subcode): (BitMatrix, BitMatrix) = ("11000\n00111".parse()?, "11000".parse()?);
    /// let best = code.min_distance_outside(&subcode, &Search::new())?.unwrap();
    /// assert_eq!(best.value().to_string(), "00111");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if the two differ in width, and [`Error::OutOfMemory`].
    pub fn min_distance_outside(
        &self,
        subcode: &Self,
        options: &Search,
    ) -> Result<Option<Best>, Error> {
        Error::check_size("columns in the subcode", self.ncols(), subcode.ncols())?;
        let (options, limit) = (Monitor::start(options).resume(), options.memory);
        let dual = subcode.try_null_space(limit)?;
        let products = self.try_mul(&dual.try_transpose(limit)?, limit)?;
        let Some(start) = products.rows().position(|row| !row.is_zero()) else { return Ok(None) };
        let factored = products.try_into_factorization(limit)?;
        let observables = dual.select_rows(factored.pivots().iter().copied());
        let question =
            Question { observables: Some(&observables), ..Question::new(Source::Matrix(self)) };
        Ok(Some(schedule::search(Goal::Distance, question, self.row(start).to_vec(), &options)))
    }
}
