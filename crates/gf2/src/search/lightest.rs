//! The calls that start a search.

use super::best::Best;
use super::gray::walk;
use super::options::{Search, Strategy};
use super::runtime::run::Goal;
use super::runtime::work::Work;
use super::schedule;
use super::span::SpanRef;
use crate::bits::matrix::BitMatrix;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::error::Error;

/// The work that a search may do where nothing else would end it: a few seconds on one core.
const BUDGET: Work = 4e9;

impl Coset {
    /// The lightest vector; of several, the first in reading order.
    ///
    /// # Errors
    /// [`Error::BudgetExhausted`], with the best vector found, if the proof takes more than a fixed
    /// amount of work: a few seconds' worth, counted in steps and not by the clock.
    /// [`search`](Self::search) goes on for as long as it is told to.
    #[inline]
    pub fn lightest(&self) -> Result<BitVec, Error> {
        if let Some((vector, _)) = walk::lightest_if_tiny(self) {
            return Ok(vector);
        }
        let best = schedule::search(
            self.span(),
            self.offset().clone(),
            Goal::Lightest,
            &Search::new(),
            BUDGET,
        );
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
        if options.costs.is_none()
            && (options.strategy == Strategy::Auto || self.dim() == 0)
            && let Some((vector, weight)) = walk::lightest_if_tiny(self)
        {
            return Best::canonical(vector, weight);
        }
        schedule::search(
            self.span(),
            self.offset().clone(),
            Goal::Lightest,
            options,
            budget(options),
        )
    }

    fn span(&self) -> SpanRef<'_> {
        SpanRef { offset: self.offset(), rows: self.basis() }
    }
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
        let code = SpanRef { offset: &BitVec::zeros(self.ncols()), rows: self };
        Some(schedule::search(code, start, Goal::Distance, options, budget(options)))
    }
}

/// Random information sets alone prove nothing, so without a deadline they would never end.
fn budget(options: &Search) -> Work {
    let endless = options.strategy == Strategy::RandomInformationSets && !options.has_deadline();
    if endless { BUDGET } else { Work::INFINITY }
}
