//! Splitting generators into groups that share no position, each a problem of its own.
//!
//! On a reduced basis this finds the finest split there is; on any other, a coarser one.

use super::{Change, Presolve, Price};
use crate::bits::{BitMatrix, BitSlice};
use crate::kernel::words::ones_of;
use crate::memory::matrix_bytes;
use crate::search::Stop;
use crate::search::problem::{Forest, Form, Problem, Span};
use crate::search::runtime::{Goal, Meter, Selection, Work, filled, pass};

/// Up to this dimension, walking the whole coset takes fewer passes than splitting it.
const NOT_WORTH_SPLITTING: usize = 5;
/// The words of each row that are looked at together: one cache line.
const STRIP_WORDS: usize = 8;
/// Looking at one row's share of a strip.
const VISIT: Work = 20.0;

/// Splits the whole problem, and gives each component a packed copy of its rows.
pub(super) struct Split;

impl Presolve for Split {
    fn price(&self, problem: &Problem) -> Option<Price> {
        let is_small = problem.matrix.as_ref()?.nrows() <= NOT_WORTH_SPLITTING;
        Some(Price { break_even: if is_small { Work::MAX } else { 0.0 }, ..Price::default() })
    }

    fn apply<'a>(&self, problem: &mut Problem<'a>, meter: &mut Meter) -> Result<Change<'a>, Stop> {
        let rows = problem.rows().expect("it was priced");
        problem.best.polish(rows, meter)?;
        Ok(Change::Split(problems(&components(rows, meter)?, problem, meter)?))
    }
}

/// The problem of each group of rows, through the vector of `parent`. A group in which no word counts
/// has none.
pub(super) fn problems<'a>(
    groups: &[Vec<BitSlice>],
    parent: &Problem<'a>,
    meter: &mut Meter,
) -> Result<Vec<Problem<'a>>, Stop> {
    let (Problem { run, best, .. }, mut problems) = (parent, Vec::new());
    for rows in groups {
        let Some(first) = rows.iter().position(|row| !best.bars(row.as_words())) else { continue };
        run.check(matrix_bytes(3, parent.len()))?;
        let support = support(rows, meter)?;
        // The rows, the offset, the best vector and the positions in no information set.
        let room = run.reserve(matrix_bytes(rows.len() + 3, support.len()))?;
        let mut span = Span::packed(&support, &best.vector(), rows, meter)?;
        let start = match run.goal {
            Goal::Lightest => span.offset.clone(),
            Goal::Distance => {
                span.offset.words_mut().fill(0);
                span.rows.row(first).to_vec()
            }
        };
        let problem = parent.within(support, start, room, meter)?;
        problems.push(Problem { form: Form::Packed, span, ..problem });
    }
    Ok(problems)
}

/// The non-zero rows, grouped by chains of shared positions.
pub(super) fn components<'m>(
    rows: &'m BitMatrix,
    meter: &mut Meter,
) -> Result<Vec<Vec<BitSlice<'m>>>, Stop> {
    let mut forest = Forest::new(rows.nrows());
    for start in (0..rows.stride()).step_by(STRIP_WORDS) {
        if forest.trees() == 1 {
            break;
        }
        join_overlapping(rows, start, &mut forest, meter)?;
    }
    let mut groups = vec![Vec::new(); rows.nrows()];
    for (index, row) in rows.rows().enumerate().filter(|(_, row)| !row.is_zero()) {
        groups[forest.root(index)].push(row);
    }
    groups.retain(|group| !group.is_empty());
    Ok(groups)
}

/// Joins the rows that overlap in the strip from word `start` on.
fn join_overlapping(
    rows: &BitMatrix,
    start: usize,
    forest: &mut Forest,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (mut covered, mut first_row) = ([0; STRIP_WORDS], [[0; 64]; STRIP_WORDS]);
    for (index, row) in rows.rows().enumerate() {
        for (at, &word) in row.as_words()[start..].iter().take(STRIP_WORDS).enumerate() {
            let mut shared = word & covered[at];
            while shared != 0 {
                let other = first_row[at][shared.trailing_zeros() as usize];
                forest.join(index, other);
                shared &= !rows.row(other).as_words()[start + at];
            }
            ones_of(word & !covered[at]).for_each(|bit| first_row[at][bit] = index);
            covered[at] |= word;
        }
        meter.spend(VISIT)?;
    }
    Ok(())
}

/// The positions at which any of these rows, of which there is at least one, has a one.
fn support(rows: &[BitSlice], meter: &mut Meter) -> Result<Selection, Stop> {
    let mut mask = filled(0, rows[0].as_words().len())?;
    for row in rows {
        mask.iter_mut().zip(row.as_words()).for_each(|(any, word)| *any |= word);
        meter.spend(2.0 * pass(mask.len()))?;
    }
    Selection::of(&mask)
}
