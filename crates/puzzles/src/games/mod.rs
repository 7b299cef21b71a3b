//! Four judge problems, a folder each. In each folder `linear` states the game as a system for
//! [`gf2`], and `classic` is the solver that contestants write. The two share no solving code, so
//! that each checks the other.

pub mod blocks;
pub mod coins;
pub mod fliptile;
pub mod lamps;

use gf2::Search;

use crate::error::Error;

/// A classic solver would ignore costs and a linear one obey them, so neither is given any.
fn refuse_costs(search: &Search) -> Result<(), Error> {
    search.position_costs().map_or(Ok(()), |_| Err(Error::UnexpectedCosts))
}

/// A system without a solution is an answer to a game, and no error.
fn if_solvable<T>(solved: Result<T, gf2::Error>) -> Result<Option<T>, Error> {
    match solved {
        Err(gf2::Error::NoSolution { .. }) => Ok(None),
        solved => Ok(Some(solved?)),
    }
}
