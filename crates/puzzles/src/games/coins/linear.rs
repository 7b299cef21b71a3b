//! Coins as a coset: the board plus the span of its rows and columns. The fewest tails are the
//! weight of its lightest vector.

use gf2::{Best, BitMatrix, BitVec, Coset, Monitor, Search};

use super::Flips;
use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// The most bit operations in reducing the linear form's generators. Nothing can interrupt that,
/// and this many take about 0.1 s.
const MOST_REDUCING_WORK: u128 = 1 << 38;

/// Copies of the generators that a coset and its search may hold at once.
const GENERATOR_COPIES: u128 = 3;

pub(super) fn flips(board: &Board, search: &Search) -> Result<Best<Flips>, Error> {
    Ok(lightest_board(board, search)?.map(|after| {
        // With the top row left as it is, its changes are the columns' flips.
        let (changed, ncols) = (after ^ board.cells(), board.ncols());
        let rows = BitVec::from_fn(board.nrows(), |row| changed.get(row * ncols) != changed.get(0));
        Flips { rows, columns: changed.subvector(0..ncols) }
    }))
}

pub(super) fn check_size(board: &Board, search: &Search) -> Result<(), Error> {
    let (nrows, ncols, cells) = (board.nrows(), board.ncols(), board.cells().len());
    let bits = (nrows as u128 + ncols as u128) * cells as u128;
    if bits.saturating_mul(nrows as u128 + ncols as u128) > MOST_REDUCING_WORK {
        let reason = format!(
            "the board is {nrows}x{ncols}, but cells * (rows + columns)^2 must be at most 2^{}",
            MOST_REDUCING_WORK.ilog2()
        );
        return Err(Error::TooLarge { method: Method::Elimination, reason });
    }
    Ok(search.memory().check(GENERATOR_COPIES * bits.div_ceil(8))?)
}

pub(super) fn lightest_board(board: &Board, search: &Search) -> Result<Best, Error> {
    check_size(board, search)?;
    let (nrows, ncols, cells) = (board.nrows(), board.ncols(), board.cells().len());
    let monitor = Monitor::start(search);
    let mut flips = BitMatrix::try_zeros(nrows + ncols, cells, search.memory())?;
    for row in 0..nrows {
        for col in 0..ncols {
            flips.set(row, row * ncols + col, true);
            flips.set(nrows + col, row * ncols + col, true);
        }
    }
    let coset = Coset::new(board.cells().clone(), flips)?;
    Ok(coset.search(&monitor.resume().weight_only()))
}
