//! The classic solver: try every set of row flips, and turn each column to its better face.
//!
//! Here the rows are the lines along the long side, so that there are few of them. The solver
//! maximises the *lead* of heads over tails, which for fixed rows is the sum over the columns of
//! |heads − tails|.
//!
//! | Module | Job |
//! |---|---|
//! | [`overlap`] | first bounds, without a search |
//! | [`tree`] | branch and bound for square boards, on the lane-parallel tables of [`band`] |
//! | [`climb`] | local search, which gives the tree a lead to prune against |
//! | [`transform`] | every set of flips of a wide board, by the transform of [`hadamard`] |
//! | [`bounds`] | the best lead and its cap, which all of those share |

mod band;
mod bounds;
mod climb;
mod hadamard;
mod overlap;
#[cfg(test)]
mod tests;
mod transform;
mod tree;

use gf2::{Best, BitMatrix, BitVec, Search};

use self::bounds::Bounds;
use super::Flips;
use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// Past this short side the transform would take hours, so only pruning can give a proof.
const MOST_ROWS_TO_TRANSFORM: usize = 40;

pub(super) fn flips(board: &Board, search: &Search) -> Result<Best<Flips>, Error> {
    let best = long_lines(board, search)?;
    let is_wide = board.nrows() <= board.ncols();
    let (long, across) = (best.value(), board.nrows().max(board.ncols()));
    let is_tails = |line: usize, at: usize| {
        long.get(line) != if is_wide { board.get(line, at) } else { board.get(at, line) }
    };
    let mut left = 0;
    let short = BitVec::from_fn(across, |at| {
        let tails = (0..long.len()).filter(|&line| is_tails(line, at)).count();
        left += tails.min(long.len() - tails);
        2 * tails > long.len()
    });
    let (rows, columns) = if is_wide { (long.clone(), short) } else { (short, long.clone()) };
    // A search that was cut short may not have turned each column to its better face.
    let flips = Best::bounded(Flips { rows, columns }, left as u64, best.lower_bound());
    Ok(match best.stop() {
        Some(stop) if !flips.is_optimal() => flips.stopped(stop, best.time_left()),
        _ => flips,
    })
}

/// The best flips of the lines along the long side, which are the rows of a square board.
pub(super) fn long_lines(board: &Board, search: &Search) -> Result<Best, Error> {
    enumerate(board, Route::choose(board)?, search)
}

/// A way to go through every set of row flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Route {
    Tree,
    Transform,
}

impl Route {
    /// The route whose worst case is cheaper.
    fn choose(board: &Board) -> Result<Self, Error> {
        let (short, long) = (board.nrows().min(board.ncols()), board.nrows().max(board.ncols()));
        let transform_wins = || {
            short <= MOST_ROWS_TO_TRANSFORM
                && transform::cycles(short, long) < tree::cycles(short, long)
        };
        match (long <= band::MOST_COLUMNS, short <= transform::MOST_ROWS) {
            (true, _) if !transform_wins() => Ok(Self::Tree),
            (_, true) => Ok(Self::Transform),
            (_, false) => {
                let (rows, cols) = (transform::MOST_ROWS, band::MOST_COLUMNS);
                let reason = format!(
                    "the sides are {short} and {long}, but the short one must be at most {rows} \
                     or the long one at most {cols}"
                );
                Err(Error::TooLarge { method: Method::Enumeration, reason })
            }
        }
    }
}

fn enumerate(board: &Board, route: Route, search: &Search) -> Result<Best, Error> {
    let bounds = Bounds::start(board.cells().len(), search);
    let rows = long_rows(board, search)?;
    overlap::bound(&rows, &bounds);
    if !bounds.is_settled() {
        let left = search.memory().beside(size_of_val(rows.as_words()) as u128);
        match route {
            Route::Tree => tree::solve(&rows, &bounds, left),
            Route::Transform => transform::solve(&rows, &bounds, left),
        }
    }
    Ok(bounds.finish())
}

/// The board, turned so that it is at least as wide as it is tall.
fn long_rows(board: &Board, search: &Search) -> Result<BitMatrix, Error> {
    let (nrows, ncols) = (board.nrows(), board.ncols());
    let padded = |nrows: usize, ncols: usize| nrows as u128 * ncols.div_ceil(64) as u128 * 8;
    let turned = if nrows <= ncols { 0 } else { padded(ncols, nrows) };
    search.memory().check(padded(nrows, ncols) + turned)?;
    let rows = BitMatrix::from(board);
    Ok(if nrows <= ncols { rows } else { rows.try_transpose(search.memory())? })
}
