//! The best vector of one task of a sweep, found without building any that ties with it.

use std::ops::Range;

use super::terms::Terms;
use super::transform::Watcher;
use crate::bits::BitVec;
use crate::kernel::words::ones_of;
use crate::search::Stop;
use crate::search::problem::Span;
use crate::search::runtime::{Incumbent, Meter};

/// The greatest sum, and of those the least coefficients, which for reduced rows is reading order.
pub(super) struct Leader<'a> {
    span: &'a Span,
    terms: &'a Terms,
    best: &'a Incumbent<'a>,
    sum: i64,
    /// `None` until a vector matches the sum that the task set out to beat.
    coefficients: Option<u64>,
    /// The coefficients that stand for a candidate.
    valid: Range<u64>,
}

impl<'a> Leader<'a> {
    pub(super) fn new(span: &'a Span, terms: &'a Terms, best: &'a Incumbent<'a>) -> Self {
        let sum = terms.total - 2 * best.weight() as i64;
        let valid = best.run.goal.fewest_ones() as u64..1 << terms.rows.len();
        Self { span, terms, best, sum, coefficients: None, valid }
    }

    fn vector(&self, coefficients: u64, meter: &mut Meter) -> Result<BitVec, Stop> {
        self.span.member(ones_of(coefficients).map(|bit| self.terms.rows[bit]), meter)
    }
}

impl Watcher for Leader<'_> {
    fn bar(&self, coefficients: u64) -> i64 {
        self.sum + i64::from(self.coefficients.is_some_and(|leading| leading < coefficients))
    }

    fn see(&mut self, coefficients: u64, sum: i64, meter: &mut Meter) -> Result<(), Stop> {
        if sum >= self.bar(coefficients)
            && self.valid.contains(&coefficients)
            && (self.best.observables().is_none()
                || !self.best.bars(self.vector(coefficients, meter)?.as_words()))
        {
            (self.sum, self.coefficients) = (sum, Some(coefficients));
        }
        Ok(())
    }

    fn finish(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if let Some(coefficients) = self.coefficients {
            self.best.offer(self.vector(coefficients, meter)?.as_words());
        }
        Ok(())
    }
}
