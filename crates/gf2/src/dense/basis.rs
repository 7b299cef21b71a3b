//! Elimination one equation at a time.

use std::sync::OnceLock;

use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// What an equation added to a [`Basis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inserted {
    /// It is independent of the earlier ones, and was kept.
    New,
    /// It follows from the earlier ones.
    Redundant,
    /// Its opposite follows from the earlier ones. It was not kept.
    Contradictory,
}

/// A system that takes equations one at a time, and says at once what each one adds.
///
/// An insertion costs about rank × unknowns bit operations. Where all equations are known at the
/// start, [`BitMatrix::factor`] is many times faster.
///
/// ```
/// use gf2::{Basis, BitVec, Inserted};
///
/// let row = |text: &str| text.parse::<BitVec>().unwrap();
/// let mut basis = Basis::new(3);
/// assert_eq!(basis.insert(&row("110"), true)?, Inserted::New);
/// assert_eq!(basis.insert(&row("011"), true)?, Inserted::New);
/// assert_eq!(basis.insert(&row("101"), false)?, Inserted::Redundant);
/// assert_eq!(basis.insert(&row("101"), true)?, Inserted::Contradictory);
/// assert!(basis.solution().dot(&row("110")));
/// # Ok::<(), gf2::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Basis {
    /// Each row is zero before its pivot, and at the pivots of the rows above it.
    rows: BitMatrix,
    right_hand_side: BitVec,
    pivots: Vec<usize>,
    /// The same span, reduced from the last column down, once [`nth`](Self::nth) has asked for it.
    rising: OnceLock<BitMatrix>,
}

impl Basis {
    /// A system in `ncols` unknowns, with no equations yet.
    pub fn new(ncols: usize) -> Self {
        Self {
            rows: BitMatrix::zeros(0, ncols),
            right_hand_side: BitVec::new(),
            pivots: Vec::new(),
            rising: OnceLock::new(),
        }
    }

    /// The number of unknowns.
    pub fn ncols(&self) -> usize {
        self.rows.ncols()
    }

    /// The number of equations kept.
    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// The dimension of the set of solutions: unknowns minus rank.
    pub fn nullity(&self) -> usize {
        self.ncols() - self.rank()
    }

    /// Adds the equation `coefficients·x = value`. To test vectors for independence alone, pass `false`.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless there is a coefficient for each unknown.
    pub fn insert<'a>(
        &mut self,
        coefficients: impl Into<BitSlice<'a>>,
        value: bool,
    ) -> Result<Inserted, Error> {
        let (residue, added) = self.clear_pivots(coefficients.into())?;
        let value = value ^ added;
        let Some(pivot) = residue.iter_ones().next() else {
            return Ok(if value { Inserted::Contradictory } else { Inserted::Redundant });
        };
        self.rows.push_row(&residue)?;
        self.right_hand_side.push(value);
        self.pivots.push(pivot);
        self.rising.take();
        Ok(Inserted::New)
    }

    /// Whether `vector` is a sum of the coefficients kept. One of another length is not.
    pub fn contains<'a>(&self, vector: impl Into<BitSlice<'a>>) -> bool {
        self.reduce(vector).is_ok_and(|residue| residue.is_zero())
    }

    /// Of `vector` plus every sum of the coefficients kept, the first in reading order. Two vectors
    /// reduce alike exactly if the basis [`contains`](Self::contains) their sum.
    ///
    /// ```
    /// let mut basis = gf2::Basis::new(3);
    /// basis.insert(&"110".parse::<gf2::BitVec>()?, false)?;
    /// assert_eq!(basis.reduce(&"101".parse::<gf2::BitVec>()?)?.to_string(), "011");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless there is an entry for each unknown.
    pub fn reduce<'a>(&self, vector: impl Into<BitSlice<'a>>) -> Result<BitVec, Error> {
        Ok(self.clear_pivots(vector.into())?.0)
    }

    /// The greatest sum of the coefficients kept, as an integer whose bit j is entry j.
    pub fn max(&self) -> BitVec {
        self.nth(&BitVec::ones(self.rank())).expect("there are 2^rank sums")
    }

    /// The sum that has `index` smaller ones, or `None` past the last. Both are integers whose bit j
    /// is entry j, and sum 0 is zero.
    ///
    /// ```
    /// let vector = |text: &str| text.parse::<gf2::BitVec>().unwrap();
    /// let mut basis = gf2::Basis::new(3);
    /// basis.insert(&vector("101"), false)?; // 5
    /// basis.insert(&vector("011"), false)?; // 6
    /// assert_eq!(basis.nth(&vector("1")), Some(vector("110"))); // 3
    /// assert_eq!(basis.max(), vector("011"));
    /// # Ok::<(), gf2::Error>(())
    /// ```
    pub fn nth<'a>(&self, index: impl Into<BitSlice<'a>>) -> Option<BitVec> {
        // Each row has a highest one that no other row has, so sums are ordered as their subsets are.
        let rising = self.rising.get_or_init(|| {
            let reversed = |rows: &BitMatrix| rows.select_columns((0..rows.ncols()).rev());
            reversed(&reversed(&self.rows).into_rref()).select_rows((0..self.rank()).rev())
        });
        let add = |sum: BitVec, row| (row < self.rank()).then(|| sum ^ rising.row(row));
        index.into().iter_ones().try_fold(BitVec::zeros(self.ncols()), add)
    }

    /// One solution of the equations kept. Which one is unspecified, but repeatable.
    pub fn solution(&self) -> BitVec {
        let mut x = BitVec::zeros(self.ncols());
        for (index, &pivot) in self.pivots.iter().enumerate().rev() {
            x.set(pivot, self.right_hand_side.get(index) ^ x.dot(self.rows.row(index)));
        }
        x
    }

    /// The system `A·x = b` of `rank` independent equations that has the same solutions.
    pub fn system(&self) -> (&BitMatrix, &BitVec) {
        (&self.rows, &self.right_hand_side)
    }

    /// The coefficients with every pivot cleared, and what that adds to their right-hand side.
    fn clear_pivots(&self, coefficients: BitSlice<'_>) -> Result<(BitVec, bool), Error> {
        Error::check_size("coefficients", self.ncols(), coefficients.len())?;
        let mut cleared = coefficients.to_vec();
        let residue = cleared.words_mut();
        let added = Backend::current().vectorised(
            #[inline(always)]
            || {
                let mut added = false;
                for (index, (&pivot, row)) in
                    self.pivots.iter().zip(self.rows.view().iter()).enumerate()
                {
                    if words::get(residue, pivot) {
                        // Starting at the same places each time lets loads follow the last stores.
                        let start = pivot / 512 * 8;
                        words::xor(&mut residue[start..], &row[start..]);
                        added ^= words::get(self.right_hand_side.as_words(), index);
                    }
                }
                added
            },
        );
        Ok((cleared, added))
    }
}
