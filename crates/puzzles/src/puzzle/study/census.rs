//! The number of boards that need each number of presses. As a polynomial, it is the product of those
//! of the parts.

use gf2::{Monitor, Search};

use super::ball::{Ball, poll};
use super::parts::{Parts, WORD};
use crate::error::Error;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// How many solvable boards need 0, 1, 2 … presses, up to the most that any needs. Boards that
    /// differ only in ignored cells count as one.
    ///
    /// It takes up to 2^rank / 4 bytes, which is 1 GiB at the greatest rank of 32.
    ///
    /// ```
    /// use puzzles::gf2::Search;
    /// use puzzles::{Move, Puzzle};
    ///
    /// let census = Puzzle::grid(4, 4, Move::Plus).build()?.census(&Search::new())?;
    /// assert_eq!(census, [1, 16, 120, 560, 1387, 1440, 540, 32]);
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfReach`] past that rank, [`Error::Stopped`] if the search's time runs out or it is
    /// cancelled, and [`Error::Algebra`] if memory does.
    pub fn census(&self, search: &Search<'_>) -> Result<Vec<u64>, Error> {
        let rank = self.rank();
        if rank > WORD {
            let reason = format!(
                "a census visits all 2^rank solvable boards, so it goes up to rank {WORD}; \
                 this game has rank {rank}"
            );
            return Err(Error::OutOfReach { reason });
        }
        let (monitor, parts) = (Monitor::start(search), Parts::of(self)?);
        let mut census = parts.lone.iter_ones().fold(vec![1], |all, _| product(&all, &[1, 1]));
        for part in parts.connected {
            let syndromes = part.syndromes.expect("no part has a greater rank than the whole");
            let mut ball = Ball::new(&syndromes, part.rank, search.memory().min(self.limit))?;
            while !ball.is_whole() {
                let reached = census.len() + ball.counts.len() - 1;
                ball.grow(&|| poll(&monitor, reached, rank)).map_err(Error::Stopped)?;
            }
            census = product(&census, &ball.counts);
        }
        Ok(census)
    }
}

fn product(left: &[u64], right: &[u64]) -> Vec<u64> {
    let mut product = vec![0; left.len() + right.len() - 1];
    for (shift, factor) in left.iter().enumerate() {
        product[shift..].iter_mut().zip(right).for_each(|(sum, count)| *sum += factor * count);
    }
    product
}
