//! `gf2`'s symbolic words, with Python's operators. These classes are public as they are.

use gf2::{BitVec, symbolic};
use num_bigint::{BigInt, BigUint, Sign};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::failure::{Failure, Result};
use crate::integers::to_integer;
use crate::runtime::{memory_limit, run};

import_exception!(flipsolve._results, Undetermined);

/// What a bit of a new word takes: its wire, and its gate in a list that doubles.
const BIT_BYTES: u128 = 32;

/// Unknown words, and what is known of expressions in them.
///
/// >>> system = Equations()
/// >>> x = system.word(8)
/// >>> system.require(x ^ x >> 1, 0b1100)
/// >>> system.solve()[x]
/// 8
#[pyclass(module = "flipsolve")]
pub(crate) struct Equations(symbolic::Equations);

#[pymethods]
impl Equations {
    #[new]
    fn new() -> Self {
        Self(symbolic::Equations::new())
    }

    /// A `Word` of so many new unknown bits.
    fn word(&mut self, width: i64) -> Result<Word> {
        let width = usize::try_from(width).ok().filter(|&width| width > 0);
        let width = width.ok_or_else(|| Failure::invalid("a word has at least one bit"))?;
        memory_limit().check(width as u128 * BIT_BYTES)?;
        Word::new(self.0.word(width))
    }

    /// Says that `word` equals `value`, which is an integer or another word.
    fn require(&mut self, word: Operand, value: Operand) -> Result<()> {
        check_owner(self.0.owns(&word.word) && self.0.owns(&value.word))?;
        let (word, value) = if word.is_integer { (value, word) } else { (word, value) };
        let width = word.word.width();
        if word.is_integer {
            return Ok(self.0.require(&(word.word ^ value.word), 0)?);
        } else if value.is_negative || (value.is_integer && value.word.width() > width) {
            return Err(Failure::invalid(format_args!(
                "the value does not fit the word's {width} bits"
            )));
        }
        Ok(self.0.require(&word.word, value.word)?)
    }

    /// All solutions of the equations so far.
    ///
    /// If there is none it raises `NoSolution`, whose `witness` marks calls of `require` that
    /// contradict each other.
    fn solve(slf: &Bound<'_, Self>) -> Result<Solution> {
        let equations = slf.borrow().0.clone();
        run(slf.py(), false, move |limit| match equations.solve(limit) {
            Err(gf2::Error::NoSolution { witness, .. }) => {
                let message = "no solution: the calls of `require` that `witness` marks contradict each other";
                Err(Failure::NoSolution { message: message.to_owned(), witness })
            }
            solution => Ok(Solution(solution?)),
        })
    }
}

/// A word, or an integer as a constant one.
struct Operand {
    word: symbolic::Word,
    is_integer: bool,
    is_negative: bool,
}

impl FromPyObject<'_, '_> for Operand {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(word) = value.cast::<Word>() {
            return Ok(Self { word: word.get().0.clone(), is_integer: false, is_negative: false });
        } else if let Ok(small) = value.extract::<u64>() {
            return Ok(Self { word: small.into(), is_integer: true, is_negative: false });
        }
        let number: BigInt = value.extract()?;
        let is_negative = number.sign() == Sign::Minus;
        memory_limit().check(u128::from(number.bits()) * BIT_BYTES).map_err(Failure::from)?;
        let bits =
            BitVec::from_fn(number.bits() as usize, |bit| number.bit(bit as u64) != is_negative);
        let word = symbolic::Word::from(bits.as_slice());
        Ok(Self { word: if is_negative { !word } else { word }, is_integer: true, is_negative })
    }
}

/// An unsigned integer whose bits are sums of unknowns, from `Equations.word`.
///
/// It has ``^``, ``~``, ``<<``, ``>>``, `rotl` and `rotr`; ``&`` and ``|`` with a constant; ``*`` of
/// a single bit by a constant; and ``x[i]`` and slices, from the lowest bit. Anything that is not
/// linear is a `TypeError`.
///
/// A shift keeps the width, and any other result is as wide as its wider operand. But
/// ``wide ^ byte << 4`` widens the byte first, and ``high << 8 | low`` joins two bytes. A word that has
/// lost bits to a shift is refused beside a wider one, until it is masked.
#[pyclass(frozen, module = "flipsolve")]
pub(crate) struct Word(symbolic::Word);

impl Word {
    fn new(word: symbolic::Word) -> Result<Self> {
        memory_limit().check(word.memory() as u128)?;
        Ok(Self(word))
    }

    fn operand(&self, other: Operand) -> Result<symbolic::Word> {
        if self.0.goes_with(&other.word) {
            return Ok(other.word);
        }
        Err(Failure::invalid(
            "these words belong to different Equations, or the narrower has lost bits to a shift; \
             mask it to its own width, or widen it before the shift, as in `(byte & 0xFFFF) << 4`",
        ))
    }
}

#[pymethods]
impl Word {
    /// Keeps numpy's integers from taking a word for a list of bits.
    #[classattr]
    fn __array_ufunc__() -> Option<()> {
        None
    }

    /// The number of bits.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// Rotates towards the higher bits.
    fn rotl(&self, count: i64) -> Self {
        Self(self.0.rotate_left(count.rem_euclid(self.width().max(1) as i64) as usize))
    }

    /// Rotates towards the lower bits.
    fn rotr(&self, count: i64) -> Self {
        Self(self.0.rotate_right(count.rem_euclid(self.width().max(1) as i64) as usize))
    }

    fn __xor__(&self, other: Operand) -> Result<Self> {
        Self::new(&self.0 ^ self.operand(other)?)
    }

    fn __and__(&self, other: Operand) -> Result<Self> {
        linear(self.0.checked_and(&self.operand(other)?), "`&` of two unknown bits")
    }

    fn __or__(&self, other: Operand) -> Result<Self> {
        linear(self.0.checked_or(&self.operand(other)?), "`|` of two unknown bits")
    }

    fn __mul__(&self, other: Operand) -> Result<Self> {
        linear(
            self.0.checked_mul(&self.operand(other)?),
            "any `*` but that of a single bit by a constant",
        )
    }

    fn __rxor__(&self, other: Operand) -> Result<Self> {
        self.__xor__(other)
    }

    fn __rand__(&self, other: Operand) -> Result<Self> {
        self.__and__(other)
    }

    fn __ror__(&self, other: Operand) -> Result<Self> {
        self.__or__(other)
    }

    fn __rmul__(&self, other: Operand) -> Result<Self> {
        self.__mul__(other)
    }

    /// `-(x & 1)` is a mask in many a CRC.
    fn __neg__(&self) -> Result<Self> {
        linear(self.0.checked_mul(&!symbolic::Word::from(0)), "`-` of more than a single bit")
    }

    fn __invert__(&self) -> Result<Self> {
        Self::new(!&self.0)
    }

    fn __lshift__(&self, count: i64) -> Result<Self> {
        let count = shift(count)?;
        memory_limit().check(count as u128 * BIT_BYTES)?;
        Ok(Self(&self.0 << count))
    }

    fn __rshift__(&self, count: i64) -> Result<Self> {
        Ok(Self(&self.0 >> shift(count)?))
    }

    /// A word never changes, so it is its own copy.
    fn __deepcopy__<'py>(slf: Bound<'py, Self>, _memo: &Bound<'_, PyAny>) -> Bound<'py, Self> {
        slf
    }

    fn __len__(&self) -> usize {
        self.width()
    }

    fn __getitem__(&self, index: &Bound<'_, PyAny>) -> PyResult<Self> {
        let width = self.width() as isize;
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(width)?;
            let bit = |index: usize| (slice.start + index as isize * slice.step) as usize;
            return Ok(Self(self.0.select((0..slice.slicelength).map(bit))));
        }
        match index.extract::<isize>()? {
            bit if (-width..width).contains(&bit) => {
                Ok(Self(self.0.select([bit.rem_euclid(width) as usize])))
            }
            bit => Err(PyIndexError::new_err(format!("a word of {width} bits has no bit {bit}"))),
        }
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err(
            "a branch on an unknown word is not linear; for `if x & 1: y ^= c` write `y ^= x[0] * c`",
        ))
    }

    /// Left to Python, `x & 1 == 1` would quietly be false.
    fn __eq__(&self, _other: &Bound<'_, PyAny>) -> PyResult<bool> {
        Err(PyTypeError::new_err(
            "an unknown word cannot be compared; `require(word, value)` states an equation",
        ))
    }

    fn __repr__(&self) -> String {
        format!("<Word of {} bits>", self.width())
    }
}

/// All solutions of some `Equations`. Iterating gives each by itself.
///
/// ``solution[word]`` is the value of any expression, as an `int`. It raises `Undetermined` if the
/// solutions differ on it.
#[pyclass(frozen, module = "flipsolve")]
pub(crate) struct Solution(symbolic::Solution);

#[pymethods]
impl Solution {
    /// The unknown bits that the equations leave free. There are ``2 ** nullity`` solutions.
    #[getter]
    fn nullity(&self) -> usize {
        self.0.nullity()
    }

    /// The value of a word in one solution, which is the same for all words.
    fn any(&self, word: Operand) -> Result<BigUint> {
        check_owner(self.0.owns(&word.word))?;
        Ok(to_integer(self.0.any(&word.word).as_slice()))
    }

    fn __getitem__(&self, word: Operand) -> Result<BigUint> {
        check_owner(self.0.owns(&word.word))?;
        let message = "the solutions differ on this word; require more, or take `any(word)`";
        let value = self.0.get(&word.word).ok_or_else(|| Undetermined::new_err(message))?;
        Ok(to_integer(value.as_slice()))
    }

    fn __iter__(&self) -> Solutions {
        Solutions(Box::new(self.0.iter()))
    }

    fn __repr__(&self) -> String {
        format!("<Solution of nullity {}>", self.nullity())
    }
}

#[pyclass(module = "flipsolve._core")]
struct Solutions(Box<dyn Iterator<Item = symbolic::Solution> + Send + Sync>);

#[pymethods]
impl Solutions {
    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&mut self) -> Option<Solution> {
        self.0.next().map(Solution)
    }
}

fn linear(word: Option<symbolic::Word>, what: &str) -> Result<Word> {
    Ok(Word(word.ok_or_else(|| PyTypeError::new_err(format!("{what} is not linear")))?))
}

fn shift(count: i64) -> PyResult<usize> {
    count.try_into().map_err(|_| PyValueError::new_err("negative shift count"))
}

fn check_owner(is_own: bool) -> Result<()> {
    if is_own { Ok(()) } else { Err(Failure::invalid("this word belongs to other Equations")) }
}
