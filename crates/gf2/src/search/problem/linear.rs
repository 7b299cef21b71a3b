//! Linear algebra on vectors that fit one integer, as the coefficients of a join do.

use std::ops::BitXor;

/// The coefficients of a vector: bit `i` says whether generator `i` is in the sum.
pub(crate) type Coefficients = u128;

/// A linear map, as a table for each byte of its argument.
pub(crate) struct LinearMap<T>(Vec<[T; 256]>);

impl<T: Copy + Default + BitXor<Output = T>> LinearMap<T> {
    /// The map that takes bit `i` to `images[i]`.
    pub(crate) fn new(images: &[T]) -> Self {
        let table = |images: &[T]| {
            let mut table = [T::default(); 256];
            for byte in 1_usize..1 << images.len() {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self(images.chunks(8).map(table).collect())
    }

    #[inline(always)]
    pub(crate) fn apply(&self, argument: Coefficients) -> T {
        let parts = self.0.iter().zip(argument.to_le_bytes());
        parts.fold(T::default(), |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}

/// Independent rows in reduced echelon form, each with a tag that records which rows it sums.
#[derive(Default)]
pub(crate) struct Echelon {
    /// A row's pivot is its lowest one.
    pub(crate) rows: Vec<(Coefficients, u128)>,
}

impl Echelon {
    /// A row and its tag, with every pivot cleared from the row.
    fn reduce(&self, row: Coefficients, tag: u128) -> (Coefficients, u128) {
        self.rows.iter().fold((row, tag), |sum, &(other, tag)| {
            let mask = u128::from(has_pivot_of(row, other)).wrapping_neg();
            (sum.0 ^ other & mask, sum.1 ^ tag & mask)
        })
    }

    pub(crate) fn contains(&self, row: Coefficients) -> bool {
        self.reduce(row, 0).0 == 0
    }

    /// Adds a row. If it depends on the others, returns the tag of the sum that is zero.
    pub(crate) fn insert(&mut self, row: Coefficients, tag: u128) -> Option<u128> {
        let (residue, tag) = self.reduce(row, tag);
        if residue == 0 {
            return Some(tag);
        }
        for other in self.rows.iter_mut().filter(|other| has_pivot_of(other.0, residue)) {
            *other = (other.0 ^ residue, other.1 ^ tag);
        }
        self.rows.push((residue, tag));
        None
    }

    /// The pivot of each row.
    pub(crate) fn pivots(&self) -> impl Iterator<Item = usize> + '_ {
        self.rows.iter().map(|(row, _)| row.trailing_zeros() as usize)
    }

    /// The tag of each unit vector, for rows of full rank.
    pub(crate) fn into_solution(mut self) -> Vec<u128> {
        self.rows.sort_unstable();
        self.rows.into_iter().map(|(_, tag)| tag).collect()
    }

    /// A basis of the vectors of `len` bits that are orthogonal to every row.
    pub(crate) fn kernel(&self, len: usize) -> Vec<Coefficients> {
        let free = (0..len).filter(|&bit| self.pivots().all(|pivot| pivot != bit));
        let vector = |bit: usize| {
            let rows = self.rows.iter().zip(self.pivots());
            rows.fold(1 << bit, |vector, ((row, _), pivot)| vector | (row >> bit & 1) << pivot)
        };
        free.map(vector).collect()
    }
}

fn has_pivot_of(row: Coefficients, other: Coefficients) -> bool {
    row & other & other.wrapping_neg() != 0
}

/// Bit `bit` of each of at most 64 rows, as one word.
pub(crate) fn column(rows: &[u128], bit: usize) -> u64 {
    rows.iter().rev().fold(0, |column, row| column << 1 | (row >> bit) as u64 & 1)
}
