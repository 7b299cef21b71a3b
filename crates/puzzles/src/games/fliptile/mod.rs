//! Fliptile (BOJ 1704): clear a board with the fewest presses, each of which toggles a cell and
//! its four neighbours.
//!
//! As linear algebra that is the lightest solution of `A·x = b`. The classic solver tries every
//! first row of presses, which decides all the others.

mod classic;
mod linear;

use std::fmt;

use gf2::{Best, Search};

use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// [`Method::Auto`] enumerates on boards of up to this many cells, where that measured faster.
const MOST_CELLS_TO_ENUMERATE: usize = 200;

/// It also enumerates where the short side is at most this. On wider boards that is at best twice
/// as fast as the polynomial chase, and tens of times slower where there are many solutions.
const WIDEST_TO_ENUMERATE: usize = 4;

/// Up to this many cells, dense elimination measured about as fast as sparse, or faster.
const MOST_DENSE_CELLS: usize = 1024;

/// The algorithm that answered a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Route {
    /// Gaussian elimination on the whole matrix.
    Dense,
    /// Elimination on the matrix in its sparse form.
    Sparse,
    /// Chasing the lights, with the first row from Euclid's algorithm. It forms no matrix.
    Polynomial,
    /// Chasing the lights from every first row: the classic solver.
    Enumeration,
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dense => "dense elimination",
            Self::Sparse => "sparse elimination",
            Self::Polynomial => "the polynomial chase",
            Self::Enumeration => "enumeration of first rows",
        })
    }
}

/// The result of [`solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The algorithm that answered.
    pub route: Route,
    /// The fewest presses, or `None` if no presses clear the board.
    pub best: Option<Best<Board>>,
}

/// The fewest plus-shaped presses that clear `board`, or `None` if no presses do. Among equally
/// few, they are the first in reading order.
///
/// If `search` ends early the presses still clear the board, and [`Best`] says what is proven.
///
/// ```
/// use puzzles::gf2::Search;
/// use puzzles::{Method, fliptile};
///
/// let board = "110\n101\n011".parse()?;
/// let best = fliptile::fewest_presses(&board, Method::Auto, &Search::new())?;
/// assert_eq!(best.expect("it is solvable").value().to_string(), "100\n000\n001");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] from [`Method::Enumeration`] if both sides are longer than 32,
/// [`Error::Algebra`] past the memory limit, and [`Error::UnexpectedCosts`].
pub fn fewest_presses(
    board: &Board,
    method: Method,
    search: &Search,
) -> Result<Option<Best<Board>>, Error> {
    Ok(solve(board, method, search)?.best)
}

/// [`fewest_presses`], with the route that it took.
///
/// [`Method::Elimination`] eliminates wherever the system fits the memory limit of `search`, or
/// 4 GiB if it has none. A larger board is answered by [`Route::Polynomial`].
///
/// ```
/// use puzzles::fliptile::{self, Route};
/// use puzzles::gf2::Search;
/// use puzzles::{Board, Method};
///
/// let solved = fliptile::solve(&Board::lit(15, 15), Method::Elimination, &Search::new())?;
/// assert_eq!(solved.route, Route::Dense);
/// # Ok::<(), puzzles::Error>(())
/// ```
///
/// # Errors
/// As for [`fewest_presses`].
pub fn solve(board: &Board, method: Method, search: &Search) -> Result<Solved, Error> {
    super::refuse_costs(search)?;
    let (cells, short_side) = (board.cells().len(), board.nrows().min(board.ncols()));
    let route = match method {
        Method::Elimination if cells <= MOST_DENSE_CELLS => Route::Dense,
        Method::Elimination => Route::Sparse,
        Method::Auto if cells > MOST_CELLS_TO_ENUMERATE && short_side > WIDEST_TO_ENUMERATE => {
            Route::Polynomial
        }
        Method::Auto | Method::Enumeration => Route::Enumeration,
    };
    solve_by(route, board, search)
}

/// Takes `route`, or the next smaller one if its system does not fit.
fn solve_by(route: Route, board: &Board, search: &Search) -> Result<Solved, Error> {
    let (result, smaller) = match route {
        _ if board.cells().is_empty() => (Ok(Some(Best::canonical(board.clone(), 0))), None),
        Route::Dense => (linear::dense(board, search), Some(Route::Sparse)),
        Route::Sparse => (linear::sparse(board, search), Some(Route::Polynomial)),
        Route::Polynomial => (linear::polynomial(board, search), None),
        Route::Enumeration => (classic::fewest_presses(board, search), None),
    };
    match (result, smaller) {
        (
            Err(Error::Algebra(gf2::Error::OutOfMemory { .. } | gf2::Error::TooLarge { .. })),
            Some(smaller),
        ) => solve_by(smaller, board, search),
        (result, _) => Ok(Solved { route, best: result? }),
    }
}
