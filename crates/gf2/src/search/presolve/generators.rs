//! Making dense generators: those of the whole problem, or those of some sparse patterns.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Change, Presolve, Price};
use crate::bits::BitMatrix;
use crate::kernel::words::words_for;
use crate::memory::matrix_bytes;
use crate::search::problem::{Form, Patterns, Problem, Span, copy_vector, matrix_of};
use crate::search::runtime::{Goal, Meter, PATIENCE, Work, no_room, pass, span_size};
use crate::search::{Stop, Strategy};

/// Before dense generators are made, the clusters run for as long as reducing those would take. They
/// do so only if that is this many times what they have had already: less is hardly one more pass.
const WORTH_A_SECOND_LOOK: f64 = 8.0;
/// Only a reduced problem is split among shards, and each of them repeats all that comes before. So they
/// take just this share of that look.
const SHARDS_LOOK: f64 = 1.0 / 16.0;
/// Sparse patterns are not written out as rows if the trellis proves them in less work than this.
const QUICK_PROOF: Work = 1e7;
/// Nor if it takes less than this for each byte of those rows: four times what making them takes.
const PER_DENSE_BYTE: Work = 40.0;
/// But they are if a dense search is surely quicker: it takes at most this for each vector of the span.
const PER_VECTOR: Work = 0.5;
/// Up to this dimension a dense search is mostly setup, so that estimate is not used.
const SMALL_DIM: usize = 16;
/// Setting one entry of a row, which is a cache miss in a large matrix.
const ENTRY: Work = 4.0;

/// Asks the caller's lazy generators for their matrix.
pub(super) struct Expand;

impl Presolve for Expand {
    fn price(&self, problem: &Problem) -> Option<Price> {
        (problem.lazy().is_some() && problem.matrix.is_none()).then(|| second_look(problem))
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, _: &mut Meter) -> Result<Change<'a>, Stop> {
        let (run, len, stop) = (problem.run, problem.len(), OnceLock::new());
        let generators = problem.lazy().expect("it was priced");
        // Only a walk needs no packed copy of the rows. Otherwise batches make better use of the room.
        let copies = if problem.quick_walk() <= PATIENCE { 1 } else { 2 };
        run.check(copies * matrix_bytes(generators.dim(), len))?;
        let (limit, room) = (run.memory_left(), run.reserve(matrix_bytes(generators.dim(), len))?);
        let halt = || run.meter().poll().map_err(|reason| stop.get_or_init(|| reason)).is_err();
        problem.matrix =
            run.uncounted(|| matrix_of(generators, len, limit, &halt)).map_err(no_room)?;
        match problem.matrix {
            None => return Err(stop.into_inner().expect("a generator is missing")),
            Some(Cow::Owned(_)) => problem.room.absorb(room),
            Some(Cow::Borrowed(_)) => run.keep(room),
        }
        Ok(Change::Finished)
    }
}

/// Writes a problem's [`Patterns`] out as rows.
pub(super) struct Pack;

impl Presolve for Pack {
    fn price(&self, problem: &Problem) -> Option<Price> {
        let dim = problem.patterns.as_ref()?.count;
        let dense = if dim > SMALL_DIM { PER_VECTOR * span_size(dim) } else { Work::INFINITY };
        let setup = QUICK_PROOF.max(PER_DENSE_BYTE * matrix_bytes(dim, problem.len()) as Work);
        let price = second_look(problem);
        Some(Price { break_even: price.break_even.max(setup.min(dense)), ..price })
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop> {
        let Patterns { count, lists, class_of, .. } =
            problem.patterns.as_ref().expect("it was priced");
        let (limit, len) = (problem.run.memory_left(), problem.len());
        let room = problem.run.reserve(matrix_bytes(count + 2, len))?;
        let mut rows = BitMatrix::try_zeros(*count, len, limit).map_err(no_room)?;
        for (position, &class) in class_of.iter().enumerate() {
            let patterns = lists.get(class as usize);
            patterns.iter().for_each(|&pattern| rows.flip(pattern as usize, position));
            meter.spend(ENTRY * patterns.len() as Work)?;
        }
        problem.best.polish(&rows, meter)?;
        problem.span = Span { offset: copy_vector(&problem.best.vector())?, rows };
        problem.form = Form::Packed;
        problem.room.absorb(room);
        Ok(Change::Finished)
    }
}

/// Sparse checks often prove an answer in less time than dense generators take to reduce.
fn second_look(problem: &Problem) -> Price {
    let share = if problem.run.options.role.is_some() { SHARDS_LOOK } else { 1.0 };
    let reduction = share * (problem.dim() as Work).powi(2) * pass(words_for(problem.len()));
    let (first, second) = (problem.first_look(), reduction.min(problem.quick_walk()));
    let work = match problem.run.options.strategy {
        _ if problem.question.checks.is_none() => 0.0,
        Strategy::ConnectedClusters => reduction,
        _ if second > WORTH_A_SECOND_LOOK * first => second,
        _ => first,
    };
    let price = Price::after_checks(problem, work);
    if problem.run.goal == Goal::Lightest { price.after_a_look(problem, second) } else { price }
}
