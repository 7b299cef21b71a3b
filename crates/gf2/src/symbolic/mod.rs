//! Words of unknown bits, to run a generator or a checksum backwards.
//!
//! Write the code as usual, on [`Word`]s in place of integers, and say what came out. The
//! [`Solution`] then gives the value of any expression that the equations determine.
//!
//! ```
//! use gf2::MemoryLimit;
//! use gf2::symbolic::{Equations, Word};
//!
//! fn xorshift(x: &Word) -> Word {
//!     let x = x ^ x << 13;
//!     let x = &x ^ &x >> 17;
//!     &x ^ &x << 5
//! }
//! let mut system = Equations::new();
//! let seed = system.word(32);
//! system.require(&xorshift(&seed), 270_369)?;
//! let solution = system.solve(MemoryLimit::UNLIMITED)?;
//! assert_eq!(solution.get(&seed).unwrap().as_words(), [1]);
//! # Ok::<(), gf2::Error>(())
//! ```

// A word holds no coefficients, only a wire of a shared circuit for each bit. So an operation costs
// as little with 20,000 unknowns as with 20, and `rows` packs the equations once, at the end.
mod circuit;
mod rows;
mod solution;
mod word;

use self::circuit::{Shared, Wire, ZERO};
pub use self::solution::Solution;
pub use self::word::Word;
use crate::bits::BitVec;
use crate::error::Error;
use crate::memory::MemoryLimit;

/// Unknown words, and what is known of expressions in them.
///
/// A clone shares the unknowns, so words go with both, and each can be required more.
#[derive(Clone, Debug, Default)]
pub struct Equations {
    circuit: Shared,
    /// Each of these wires is required to be 0.
    zeros: Vec<Wire>,
    /// Where those of each call of `require` end.
    ends: Vec<usize>,
}

impl Equations {
    /// A system with no unknowns yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A word of so many new unknown bits.
    pub fn word(&mut self, width: usize) -> Word {
        let mut circuit = self.circuit.lock();
        Word::new(Some(self.circuit.clone()), (0..width).map(|_| circuit.unknown()).collect())
    }

    /// Says that `word` equals `value`, which is a constant or another word: an equation for each bit.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] if `value` is a constant with more bits than `word`.
    ///
    /// # Panics
    /// If a word belongs to other equations.
    pub fn require(&mut self, word: &Word, value: impl Into<Word>) -> Result<(), Error> {
        let value = value.into();
        if value.is_constant() && value.width() > word.width() {
            Error::check_size("bits in the value, at most", word.width(), value.width())?;
        }
        // Each side counts as it stands, without the bits that a shift has moved past its width.
        let sum = word.select(0..word.width()) ^ value.select(0..value.width());
        assert!(self.owns(&sum), "this word belongs to other equations");
        self.zeros.extend(sum.wires().filter(|&wire| wire != ZERO));
        self.ends.push(self.zeros.len());
        Ok(())
    }

    /// Whether a word was made from the unknowns of these equations, or from constants alone.
    pub fn owns(&self, word: &Word) -> bool {
        word.is_of(&self.circuit)
    }

    /// Solves the equations so far, by dense or sparse elimination as their rows suggest.
    ///
    /// # Errors
    /// [`Error::NoSolution`], whose witness marks calls of [`require`](Self::require) that contradict
    /// each other, or
    /// [`Error::OutOfMemory`].
    pub fn solve(&self, limit: MemoryLimit) -> Result<Solution, Error> {
        Solution::new(&self.circuit, &self.zeros, limit).map_err(|error| {
            let Some(bits) = error.witness() else { return error };
            let calls = bits.iter_ones().map(|bit| self.ends.partition_point(|&end| end <= bit));
            Error::NoSolution { witness: BitVec::from_indices(self.ends.len(), calls) }
        })
    }
}
