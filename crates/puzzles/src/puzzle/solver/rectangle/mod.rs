//! The polynomial chase: plain rectangles with the plus move, by chasing the lights along the long
//! side.
//!
//! Once the top row of presses is chosen, each later row must clear what is left in the row above.
//! That takes a few operations for 64 cells. What spills off the bottom is `M·top + spill(0)`, and
//! has to be zero.
//!
//! `M` is never formed. Let `x` be the map that adds up a cell's left and right neighbours, and
//! `Fₖ` the Fibonacci polynomials. Cell `k` of a row is `Fₖ(x)` applied to cell 0, and
//! `F_width(x) = 0`, so rows are polynomials modulo `F_width(x)`. On those, `M` multiplies by
//! `F_height(x + 1)`. Euclid's algorithm then gives the nullity and the top row in `width²` bit
//! operations, where elimination takes `width³`.

mod polynomial;

use gf2::{BitSlice, BitVec};

use self::polynomial::Polynomial;
use super::{PressesOrWitness, Solver};
use crate::error::Error;
use crate::puzzle::bits::edit;
use crate::puzzle::rules::Rules;
use crate::size::Size;

pub(super) struct Rectangle {
    width: usize,
    height: usize,
    /// Whether the chase's rows are the caller's columns.
    is_turned: bool,
    /// The greatest common divisor of `M` and the modulus. Its degree is the nullity.
    divisor: Polynomial,
    /// `inverse · M ≡ divisor`.
    inverse: Polynomial,
    /// The modulus over the divisor. Its multiples are the top rows of the quiet patterns.
    quiet: Polynomial,
}

impl Rectangle {
    pub(super) fn new(Size { nrows, ncols }: Size) -> Self {
        let (width, height) = (nrows.min(ncols), nrows.max(ncols));
        let modulus = Polynomial::fibonacci(width, &[1], |unreduced| unreduced);
        let spill = Polynomial::fibonacci(height, &[1, 0], |value| value.divide(&modulus).1);
        let (divisor, inverse) = spill.gcd_and_inverse(modulus.clone());
        let (quiet, _) = modulus.divide(&divisor);
        // A single row and a single column are the same vector.
        Self { width, height, is_turned: ncols > nrows && width > 1, divisor, inverse, quiet }
    }

    /// Chases `change`, or the dark board, from `top`. Shows `visit` each row of presses, and
    /// returns what spills off the bottom.
    fn chase(
        &self,
        top: BitVec,
        change: Option<&BitVec>,
        visit: impl FnMut(usize, &[u64]),
    ) -> BitVec {
        edit(top, |row| match *row {
            // A row of one word stays in a register.
            [word] => [row[0]] = self.chase_rows([0], [word], change, visit),
            _ => {
                let spill = self.chase_rows(vec![0; row.len()], row.to_vec(), change, visit);
                row.copy_from_slice(&spill);
            }
        })
    }

    /// The loop of [`chase`](Self::chase), compiled once for a row of one word and once for any.
    /// `above` starts as zeros. Each row of presses is built in the buffer of the row two above it.
    fn chase_rows<Row: AsMut<[u64]>>(
        &self,
        mut above: Row,
        mut row: Row,
        change: Option<&BitVec>,
        mut visit: impl FnMut(usize, &[u64]),
    ) -> Row {
        for start in (0..self.height).map(|index| index * self.width) {
            let (below, presses) = (above.as_mut(), row.as_mut());
            visit(start, presses);
            below.iter_mut().zip(&*presses).for_each(|(sum, own)| *sum ^= own);
            if let Some(change) = change {
                for (index, sum) in below.iter_mut().enumerate() {
                    *sum ^= change.as_slice().word_at(start + 64 * index);
                }
            }
            add_neighbours(below, presses, self.width);
            std::mem::swap(&mut above, &mut row);
        }
        row
    }

    /// All the presses of a chase, as the caller lays them out.
    fn presses(&self, top: BitVec, change: Option<&BitVec>) -> BitVec {
        let mut presses = BitVec::zeros(self.width * self.height);
        self.chase(
            top,
            change,
            #[inline(always)]
            |start, row| {
                let row = BitSlice::from_words(64 * row.len(), row).expect("no bit is spare");
                presses.add_range(start, row, 0..self.width);
            },
        );
        if self.is_turned { transpose(presses, self.height, self.width) } else { presses }
    }

    /// The row that stands for the polynomial 1.
    fn first_cell(&self) -> BitVec {
        BitVec::from_indices(self.width, [0])
    }

    fn times_x(&self, row: &BitVec) -> BitVec {
        edit(BitVec::zeros(self.width), |sum| add_neighbours(sum, row.as_words(), self.width))
    }

    /// `factor(x)` applied to a row, by Horner's rule.
    fn times(&self, factor: &Polynomial, row: &BitVec) -> BitVec {
        edit(BitVec::zeros(self.width), |sum| {
            let mut before = sum.to_vec();
            for power in (0..factor.len()).rev() {
                before.copy_from_slice(sum);
                match factor.coefficient(power) {
                    true => sum.copy_from_slice(row.as_words()),
                    false => sum.fill(0),
                }
                add_neighbours(sum, &before, self.width);
            }
        })
    }

    fn quiet_tops(&self) -> impl Iterator<Item = BitVec> + '_ {
        let first = self.times(&self.quiet, &self.first_cell());
        std::iter::successors(Some(first), |top| Some(self.times_x(top))).take(self.nullity())
    }

    /// The game is symmetric, so a witness is a quiet pattern that meets the change in an odd
    /// number of cells. That number has the parity of its bottom row's overlap with the spill.
    fn witness(&self, spill: &BitVec) -> BitVec {
        let bottom = self.quiet_tops().find(|row| row.dot(spill));
        let bottom = bottom.expect("a spill outside the image of M meets its null space");
        // Upside down it is quiet too, so chasing from its bottom row ends at its top row.
        let top = edit(BitVec::zeros(self.width), |top| {
            self.chase(bottom, None, |_, row| top.copy_from_slice(row));
        });
        self.presses(top, None)
    }
}

impl Solver for Rectangle {
    /// Any cut through the board is wider than its nullity.
    fn checks(&self, _: &Rules, _: gf2::MemoryLimit) -> Option<gf2::SparseMatrix> {
        None
    }

    fn nullity(&self) -> usize {
        self.divisor.len() - 1
    }

    fn solve(&self, change: &BitVec) -> Result<PressesOrWitness, Error> {
        let turned = self.is_turned.then(|| transpose(change.clone(), self.width, self.height));
        let change = Some(turned.as_ref().unwrap_or(change));
        let spill = self.chase(BitVec::zeros(self.width), change, |_, _| {});
        let (quotient, remainder) = as_polynomial(&spill).divide(&self.divisor);
        if !remainder.is_zero() {
            return Ok(Err(self.witness(&spill)));
        }
        let top = self.times(&self.inverse, &self.times(&quotient, &self.first_cell()));
        Ok(Ok(self.presses(top, change)))
    }

    fn quiet_patterns(&self) -> Box<dyn Iterator<Item = BitVec> + Send + '_> {
        Box::new(self.quiet_tops().map(|top| self.presses(top, None)))
    }
}

/// Adds to each of `width` cells of `sum` its two neighbours in `row`, and clears the spare bits.
#[inline(always)]
fn add_neighbours(sum: &mut [u64], row: &[u64], width: usize) {
    sum.iter_mut().zip(row).for_each(|(sum, own)| *sum ^= own << 1 ^ own >> 1);
    sum[1..].iter_mut().zip(row).for_each(|(sum, left)| *sum ^= left >> 63);
    sum.iter_mut().zip(&row[1..]).for_each(|(sum, right)| *sum ^= right << 63);
    sum[(width - 1) / 64] &= u64::MAX >> (width.next_multiple_of(64) - width);
}

/// The sum of `Fₖ(x)` over the lit cells `k`.
fn as_polynomial(row: &BitVec) -> Polynomial {
    let mut sum = Polynomial::default();
    let (mut before, mut current) = (Polynomial::default(), Polynomial::one());
    for is_lit in row.iter() {
        if is_lit {
            sum.add_shifted(&current, 0);
        }
        before.add_shifted(&current, 1);
        std::mem::swap(&mut before, &mut current);
    }
    sum
}

/// The cells of a board of this shape, column by column.
fn transpose(cells: BitVec, nrows: usize, ncols: usize) -> BitVec {
    Size { nrows, ncols }.board(cells).into_transpose().into_cells()
}
