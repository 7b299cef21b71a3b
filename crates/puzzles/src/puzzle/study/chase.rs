//! The table for chasing lights by hand.
//!
//! A player presses below each light, row by row, until only the bottom row is lit. What presses in the
//! top row add to that row is linear in them. A breadth-first search over those sums gives each its
//! fewest presses.

use gf2::{BitMatrix, BitVec};

use super::parts::columns;
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::rules::moves::Offset;
use crate::puzzle::rules::wiring::Wiring;
use crate::size::Size;

/// The binary logarithm of the most rows in a table.
const MOST_FREE_COLUMNS: usize = 16;

/// A row of a [table for chasing lights](Puzzle::chase_table).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chase {
    /// The cells of the bottom row that are still wrong after a chase.
    pub bottom: BitVec,
    /// The fewest presses in the top row after which a second chase solves the board.
    pub top: BitVec,
}

impl Puzzle {
    /// For each bottom row that chasing a solvable board can leave unsolved, in reading order, the
    /// presses in the top row that clear it. To chase is to press below each wrong cell, from the top down.
    ///
    /// ```
    /// use puzzles::{Move, Puzzle};
    ///
    /// let table = Puzzle::grid(5, 5, Move::Plus).build()?.chase_table()?;
    /// assert_eq!(table.len(), 7);
    /// assert_eq!(format!("{} {}", table[0].bottom, table[0].top), "00111 00010");
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfReach`] if lights cannot be chased under these rules, or if the table would have
    /// more than 2^16 rows.
    pub fn chase_table(&self) -> Result<Vec<Chase>, Error> {
        let (offsets, size) = (self.chasing_move()?, self.rules.cells);
        let free = size.ncols.saturating_sub(self.nullity());
        if free > MOST_FREE_COLUMNS {
            let reason = format!(
                "the table for chasing would have 2^{free} - 1 rows; the most is 2^{MOST_FREE_COLUMNS}"
            );
            return Err(Error::OutOfReach { reason });
        }
        if size.len() == 0 {
            return Ok(Vec::new());
        }
        let row_bytes = size.ncols as u128 / 4 + 128;
        self.limit.check(((1 << free) + 2 * size.ncols as u128) * row_bytes)?;

        let bottoms = Vec::from_iter((0..size.ncols).map(|col| chased(col, offsets, size)));
        let reduced = BitMatrix::from_rows(size.ncols, &bottoms)?.transpose().rref();
        let numbers = columns(&reduced.select_rows(0..free));
        let dark = BitVec::zeros(size.ncols);
        let mut found = vec![(0, Chase { bottom: dark.clone(), top: dark })];
        let mut is_found = BitVec::from_indices(1 << free, [0]);
        for from in 0..1 << free {
            for (col, bottom) in bottoms.iter().enumerate() {
                let number = found[from].0 ^ numbers[col] as usize;
                if !is_found.get(number) {
                    is_found.set(number, true);
                    let mut chase = found[from].1.clone();
                    chase.bottom ^= bottom;
                    chase.top.flip(col);
                    found.push((number, chase));
                }
            }
        }
        let mut table = Vec::from_iter(found.into_iter().skip(1).map(|(_, chase)| chase));
        table.sort_unstable_by(|a, b| a.bottom.cmp(&b.bottom));
        Ok(table)
    }

    fn chasing_move(&self) -> Result<&[Offset], Error> {
        let rules = &self.rules;
        let reason = match &rules.wiring {
            _ if !rules.locked.is_empty() || !rules.ignored.is_empty() => {
                "a whole grid, in which every button can be pressed and every cell matters"
            }
            Wiring::Stencil { offsets, .. }
                if rules.cells.nrows < 2
                    || offsets.iter().filter(|(down, _)| *down < 0).eq(&[(-1, 0)]) =>
            {
                return Ok(offsets);
            }
            _ => {
                "a grid on which a press toggles the cell above it, and no other in the rows above"
            }
        };
        Err(Error::OutOfReach { reason: format!("chasing lights needs {reason}") })
    }
}

/// The bottom row after one press in the top row of a dark board, and a chase.
fn chased(col: usize, offsets: &[Offset], size: Size) -> BitVec {
    let Size { nrows, ncols } = size;
    let (mut lights, mut presses) = (BitVec::zeros(size.len()), BitVec::from_indices(ncols, [col]));
    for row in 0..nrows {
        for &(down, right) in offsets {
            if let Some(row) = row.checked_add_signed(down).filter(|&row| row < nrows) {
                let (to, from) = (right.max(0) as usize, (-right).max(0) as usize);
                lights.add_range(row * ncols + to, &presses, from..ncols - to);
            }
        }
        presses = lights.subvector(row * ncols..(row + 1) * ncols);
    }
    presses
}
