//! What a search is asked, and the part of it that a method works on.
//!
//! Every call states a [`Question`]: a span, by generators and perhaps by checks, and the words of it
//! that do not count. The schedule starts with one [`Problem`] on all positions, which presolve splits
//! into smaller ones. Dense generators are made only when the methods that do without them have failed.

mod checks;
mod filter;
mod forest;
mod generators;
mod linear;
mod position;
mod span;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use checks::Checks;
pub(crate) use checks::dual;
pub(crate) use filter::{HashFilter, hash};
pub(crate) use forest::Forest;
pub use generators::Generators;
pub(crate) use generators::matrix_of;
pub(crate) use linear::{Coefficients, Echelon, LinearMap, column};
pub(crate) use position::Position;
pub(crate) use span::{Span, SpanRef, copy_vector, one_from};

use super::{PositionMap, Stop};
use crate::bits::{BitMatrix, BitVec};
use crate::coset::system::System;
use crate::kernel::words::words_for;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::runtime::{
    Answer, Incumbent, Meter, Run, Scale, Selection, Weight, Work, no_room, pass, span_size,
};
use crate::sparse::lists::Lists;
use crate::sparse::tanner::Tanner;

/// What the methods on generators take to get going: at least this, and so much for each one of the
/// checks.
const SETUP: Work = 2e6;
const SETUP_PER_EDGE: Work = 200.0;
/// Sorting one position into its block.
const LABEL: Work = 15.0;

/// A span to search.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) source: Source<'a>,
    /// Sparse parity checks whose null space is the span.
    pub(crate) checks: Option<&'a Arc<Tanner>>,
    /// For a distance: a word counts only if it is odd on one of these rows. Without them, any word
    /// but zero does.
    pub(crate) observables: Option<&'a BitMatrix>,
    /// Given where the observables are only a sample. A word that is even on all of them still counts,
    /// unless it is a right-hand side that this system solves.
    pub(crate) subcode: Option<&'a System>,
    /// Sparse words that span those that do not count.
    pub(crate) stabilizers: Option<&'a Arc<Tanner>>,
}

/// Where the generators come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Its rows may be dependent or zero.
    Matrix(&'a BitMatrix),
    Lazy(&'a dyn Generators),
}

impl<'a> Question<'a> {
    pub(crate) fn new(source: Source<'a>) -> Self {
        Self { source, checks: None, observables: None, subcode: None, stabilizers: None }
    }
}

/// How far presolve has taken a problem's generators. Each form has all that the earlier ones do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// As the caller gave them, or as sparse [`Patterns`].
    Given,
    /// The problem has a [`Span`] of its own.
    Packed,
    /// Each row's first one is a pivot: no other row has a one there, nor has the offset.
    Reduced,
}

/// Some positions of a question that are independent of all others.
pub(crate) struct Problem<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) question: &'a Question<'a>,
    pub(crate) best: Incumbent<'a>,
    pub(crate) form: Form,
    /// The generators of the whole problem, once they are there as a matrix.
    pub(crate) matrix: Option<Cow<'a, BitMatrix>>,
    pub(crate) patterns: Option<Patterns>,
    pub(crate) checks: Checks,
    /// Empty until the form is [`Form::Packed`].
    pub(crate) span: Span,
    /// How many of its rows have been given a pivot.
    pub(crate) pivoted: usize,
    /// The work to a proof, as last estimated.
    pub(crate) outlook: Work,
    /// Whether presolve has had to stop for lack of memory.
    pub(crate) is_cramped: bool,
    pub(crate) room: Ledger,
}

/// Sparse generators. Positions that lie in the same ones flip together, and are one *class*.
pub(crate) struct Patterns {
    pub(crate) count: usize,
    /// The patterns of each class, and the class of each position.
    pub(crate) lists: Lists,
    pub(crate) class_of: Vec<u32>,
    /// If not, they fall into many groups of a few.
    pub(crate) are_connected: bool,
}

impl<'a> Problem<'a> {
    /// The problem of all positions.
    pub(crate) fn whole(
        run: &'a Run<'a>,
        question: &'a Question<'a>,
        answer: &'a Answer,
    ) -> Result<Self, Stop> {
        let (scale, room) = run.scale()?;
        let best = Incumbent::whole(run, answer, scale, question.observables, question.subcode);
        let matrix = match question.source {
            Source::Matrix(rows) => Some(Cow::Borrowed(rows)),
            Source::Lazy(_) => None,
        };
        Ok(Self { matrix, ..Self::new(question, best, room) })
    }

    /// The problem of some of this one's positions, still without generators. `start` is on those
    /// positions, and is charged to `room` already.
    pub(crate) fn within(
        &self,
        positions: Selection,
        start: BitVec,
        mut room: Ledger,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let observables = self.best.observables().map_or(0, BitMatrix::nrows);
        let costs = self.run.options.costs.map_or(0, |_| Scale::bytes(positions.len()));
        let bytes = matrix_bytes(observables, positions.len()) + costs + positions.bytes();
        room.charge(bytes).map_err(no_room)?;
        let problem = Self::new(self.question, self.best.within(positions, start, meter)?, room);
        Ok(Self { checks: self.checks.inherit(), ..problem })
    }

    fn new(question: &'a Question<'a>, best: Incumbent<'a>, room: Ledger) -> Self {
        Self {
            run: best.run,
            question,
            best,
            form: Form::Given,
            matrix: None,
            patterns: None,
            checks: Checks::default(),
            span: Span::default(),
            pivoted: 0,
            outlook: Work::INFINITY,
            is_cramped: false,
            room,
        }
    }

    /// Where its positions are in the caller's vectors.
    pub(crate) fn place(&self) -> &Selection {
        self.best.place()
    }

    /// The number of positions.
    pub(crate) fn len(&self) -> usize {
        self.place().len()
    }

    /// The positions in each block of a partition, unless there are more than `most` blocks.
    pub(crate) fn blocks(
        &self,
        partition: PositionMap,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Vec<u32>>>, Stop> {
        let mut blocks = BTreeMap::<usize, Vec<u32>>::new();
        for (at, index) in (0..).zip(self.place().positions()) {
            blocks.entry(partition(index)).or_default().push(at);
            if blocks.len() > most {
                return Ok(None);
            }
            meter.spend(LABEL)?;
        }
        Ok(Some(blocks.into_values().collect()))
    }

    /// The number of generators.
    pub(crate) fn dim(&self) -> usize {
        match (self.rows(), &self.patterns) {
            (Some(rows), _) => rows.nrows(),
            (_, Some(patterns)) => patterns.count,
            _ => self.lazy().map_or(0, Generators::dim),
        }
    }

    /// The generators, if they are there as a matrix.
    pub(crate) fn rows(&self) -> Option<&BitMatrix> {
        if self.form == Form::Given { self.matrix.as_deref() } else { Some(&self.span.rows) }
    }

    /// What makes the generators of the whole problem, if this is that.
    pub(crate) fn lazy(&self) -> Option<&'a dyn Generators> {
        match self.question.source {
            Source::Lazy(generators) if self.place().is_all() => Some(generators),
            _ => None,
        }
    }

    pub(crate) fn is_reduced(&self) -> bool {
        self.form == Form::Reduced
    }

    /// See [`Incumbent::target`].
    pub(crate) fn target(&self) -> Weight {
        self.best.target()
    }

    /// The work that is worth spending on the checks before anything else is tried: about what the
    /// methods on generators take to get going, unless a walk of the whole span takes less.
    pub(crate) fn first_look(&self) -> Work {
        let Some(checks) = self.question.checks else { return 0.0 };
        let edges = checks.edges() as Work * self.len() as Work / checks.ncols() as Work;
        let work = self.quick_walk().min(SETUP.max(SETUP_PER_EDGE * edges));
        if work > edges { work } else { 0.0 }
    }

    /// The least that visiting every vector takes.
    pub(crate) fn quick_walk(&self) -> Work {
        span_size(self.dim()) * pass(words_for(self.len())) / 4.0
    }
}
