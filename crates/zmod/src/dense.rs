//! LU factors modulo a prime power, in cubic time.
//!
//! Each pivot is an entry with the fewest factors of the prime, so it divides all that are left. The
//! pivots are then the diagonal of the Smith normal form (Storjohann, *Algorithms for Matrix
//! Canonical Forms*, 2000).

use crate::modulus::Modulus;

#[derive(Debug)]
pub(crate) struct Factors {
    pub(crate) modulus: Modulus,
    /// U from the diagonal on, and left of it the multiples of the rows above that were added.
    entries: Vec<u8>,
    /// Where each row and each column was in the matrix.
    rows: Vec<usize>,
    cols: Vec<usize>,
    /// Each pivot as a power of the prime, and the inverse of the unit that it is multiplied by.
    pivots: Vec<(u8, u8)>,
}

impl Factors {
    pub(crate) fn new(
        prime: u8,
        modulus: Modulus,
        mut entries: Vec<u8>,
        [nrows, ncols]: [usize; 2],
    ) -> Self {
        entries.iter_mut().for_each(|entry| *entry = modulus.reduce((*entry).into()));
        let (rows, cols) = ((0..nrows).collect(), (0..ncols).collect());
        let mut factors = Self { modulus, entries, rows, cols, pivots: Vec::new() };
        let mut power = 1;
        while power < modulus.value {
            // Rows that have no pivot of this power get none from eliminating the others.
            for row in factors.pivots.len()..nrows {
                let rank = factors.pivots.len();
                let is_pivot = |entry: &u8| !entry.is_multiple_of(power * prime);
                if let Some(offset) = factors.row(row)[rank..].iter().position(is_pivot) {
                    factors.eliminate(row, rank + offset, power);
                }
            }
            power *= prime;
        }
        factors
    }

    fn row(&self, row: usize) -> &[u8] {
        &self.entries[row * self.cols.len()..][..self.cols.len()]
    }

    fn eliminate(&mut self, row: usize, col: usize, power: u8) {
        let (modulus, rank, ncols) = (self.modulus, self.pivots.len(), self.cols.len());
        self.rows.swap(rank, row);
        self.cols.swap(rank, col);
        (0..ncols).for_each(|col| self.entries.swap(rank * ncols + col, row * ncols + col));
        self.entries.chunks_mut(ncols).for_each(|row| row.swap(rank, col));

        let (pivot_row, below) = self.entries[rank * ncols..].split_at_mut(ncols);
        let inverse = modulus.inverse(pivot_row[rank] / power).expect("the prime is divided out");
        for row in below.chunks_mut(ncols).filter(|row| row[rank] != 0) {
            let factor = modulus.neg(modulus.mul(row[rank] / power, inverse));
            row[rank] = factor;
            modulus.add_multiple(&mut row[rank + 1..], factor, &pivot_row[rank + 1..]);
        }
        self.pivots.push((power, inverse));
    }

    /// An entry of the Smith form's diagonal, with the modulus for zero.
    fn divisor(&self, index: usize) -> u8 {
        self.pivots.get(index).map_or(self.modulus.value, |&(power, _)| power)
    }

    /// The orders of the cyclic groups that the right-hand sides fall into.
    pub(crate) fn cokernel(&self) -> impl Iterator<Item = u8> {
        (0..self.rows.len()).map(|row| self.divisor(row)).filter(|&order| order > 1)
    }

    /// The columns that give a generator of the null space, each with its order.
    pub(crate) fn kernel(&self) -> impl Iterator<Item = (usize, u8)> {
        (0..self.cols.len()).map(|col| (col, self.divisor(col))).filter(|&(_, order)| order > 1)
    }

    pub(crate) fn generator(&self, col: usize) -> Vec<u8> {
        let mut unknowns = vec![0; self.cols.len()];
        unknowns[col] = self.modulus.value / self.divisor(col);
        self.substitute(unknowns, &vec![0; col.min(self.pivots.len())])
    }

    /// A solution, or else a witness. The right-hand side need not be reduced.
    pub(crate) fn solve(&self, side: &[u8]) -> Result<Vec<u8>, Vec<u8>> {
        let (modulus, rank) = (self.modulus, self.pivots.len());
        let mut reduced = Vec::with_capacity(self.rows.len());
        for (row, &source) in self.rows.iter().enumerate() {
            let added = modulus.dot(&self.row(row)[..row.min(rank)], &reduced);
            reduced.push(modulus.add_product(side[source], 1, added));
            if !reduced[row].is_multiple_of(self.divisor(row)) {
                return Err(self.witness(row));
            }
        }
        Ok(self.substitute(vec![0; self.cols.len()], &reduced[..rank]))
    }

    /// Finds an unknown for each entry of `side`, and puts all back in the matrix's order.
    fn substitute(&self, mut unknowns: Vec<u8>, side: &[u8]) -> Vec<u8> {
        let modulus = self.modulus;
        for (row, (&side, &(power, inverse))) in side.iter().zip(&self.pivots).enumerate().rev() {
            let known = modulus.dot(&self.row(row)[row + 1..], &unknowns[row + 1..]);
            let rest = modulus.reduce_once(side + modulus.neg(known));
            unknowns[row] = modulus.mul(rest / power, inverse);
        }
        scattered(&unknowns, &self.cols)
    }

    /// The combination that made this row, times what makes its pivot vanish.
    fn witness(&self, failed: usize) -> Vec<u8> {
        let mut weights = vec![0; failed + 1];
        weights[failed] = self.modulus.value / self.divisor(failed);
        for row in (0..=failed).rev() {
            let (weight, added) = (weights[row], &self.row(row)[..row.min(self.pivots.len())]);
            self.modulus.add_multiple(&mut weights, weight, added);
        }
        scattered(&weights, &self.rows)
    }
}

fn scattered(values: &[u8], places: &[usize]) -> Vec<u8> {
    let mut result = vec![0; places.len()];
    values.iter().zip(places).for_each(|(&value, &place)| result[place] = value);
    result
}
