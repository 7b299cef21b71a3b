//! Block flips (BOJ 1080): turn one board into another by flipping 3×3 blocks.
//!
//! A block's top left cell is covered by no block that comes later in reading order, so the blocks
//! are independent, and there is one set of flips or none.

mod classic;
mod linear;

use gf2::MemoryLimit;

use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// The side of a block.
const SIDE: usize = 3;

/// The fewest flips of 3×3 blocks, wholly inside the board, that turn `from` into `to`, or `None`
/// if no flips do.
///
/// ```
/// use puzzles::gf2::MemoryLimit;
/// use puzzles::{Board, Method, blocks};
///
/// let (from, to) = (Board::dark(3, 4), "1001\n1001\n1001".parse()?);
/// assert_eq!(blocks::fewest_flips(&from, &to, Method::Auto, MemoryLimit::UNLIMITED)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::ShapeMismatch`] if the boards differ in shape, and [`Error::Algebra`] if the linear
/// system does not fit `limit`. The classic solver keeps only two rows.
pub fn fewest_flips(
    from: &Board,
    to: &Board,
    method: Method,
    limit: MemoryLimit,
) -> Result<Option<usize>, Error> {
    from.size().check_same(to.size())?;
    match method {
        Method::Elimination => Ok(linear::flips(from, to, limit)?.map(|flips| flips.count_ones())),
        Method::Auto | Method::Enumeration => Ok(classic::count_flips(from, to)),
    }
}

/// The flips that [`fewest_flips`] counts: a board on which each block's top left cell is on.
///
/// ```
/// use puzzles::gf2::MemoryLimit;
/// use puzzles::{Board, Method, blocks};
///
/// let (from, to) = (Board::dark(3, 4), "1001\n1001\n1001".parse()?);
/// let flips = blocks::moves(&from, &to, Method::Auto, MemoryLimit::UNLIMITED)?;
/// assert!(flips.unwrap().iter_ones().eq([(0, 0), (0, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`fewest_flips`], and [`Error::Algebra`] if the result does not fit `limit`.
pub fn moves(
    from: &Board,
    to: &Board,
    method: Method,
    limit: MemoryLimit,
) -> Result<Option<Board>, Error> {
    from.size().check_same(to.size())?;
    match method {
        Method::Elimination => linear::flips(from, to, limit),
        Method::Auto | Method::Enumeration => classic::flips(from, to, limit),
    }
}
