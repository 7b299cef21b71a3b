//! A word whose bits are wires, and the operations that keep it linear.

use std::ops::{BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr};

use super::circuit::{Gate, ONE, Shared, Wire, ZERO};
use crate::bits::BitSlice;

/// An unsigned integer whose bits are sums of unknowns. Bit 0 is the lowest.
///
/// It has `^`, `!`, `<<` and `>>`; `&` and `|` with a constant; and `*` of a single bit by a
/// constant. An operator panics where its result is not linear, or its words belong to different
/// equations. A `u64` or a [`BitSlice`] is a constant, as wide as its highest one.
///
/// A shift keeps the width, and any other result is as wide as its wider operand. As in C, a narrow
/// word is widened before its shift, so `crc ^ byte << 8` loses nothing if `crc` has 16 bits.
#[derive(Clone, Debug)]
#[must_use]
pub struct Word {
    /// `None` for a constant.
    circuit: Option<Shared>,
    wires: Vec<Wire>,
    /// A shift to the left that is yet to be applied, once the width of the result is known.
    shift: usize,
}

impl Word {
    pub(super) fn of(circuit: &Shared, wires: Vec<Wire>) -> Self {
        Self { circuit: Some(circuit.clone()), wires, shift: 0 }
    }

    /// The number of bits.
    pub fn width(&self) -> usize {
        self.wires.len()
    }

    /// The word of these bits, from the lowest. Those past the width are 0.
    pub fn select(&self, bits: impl IntoIterator<Item = usize>) -> Self {
        let wire = |bit| if bit < self.width() { self.wire(bit) } else { ZERO };
        Self {
            circuit: self.circuit.clone(),
            wires: bits.into_iter().map(wire).collect(),
            shift: 0,
        }
    }

    /// Rotates towards the higher bits.
    pub fn rotate_left(&self, count: usize) -> Self {
        self.rotate_right(self.width() - count % self.width().max(1))
    }

    /// Rotates towards the lower bits.
    pub fn rotate_right(&self, count: usize) -> Self {
        let width = self.width();
        self.select((0..width).map(|bit| (bit + count % width) % width))
    }

    /// `&`, or `None` unless at each bit one of the two is constant.
    pub fn checked_and(&self, other: &Self) -> Option<Self> {
        self.zip(other, |a, b| match (a, b) {
            (ZERO, _) | (_, ZERO) => Some(ZERO),
            (ONE, wire) | (wire, ONE) => Some(wire),
            _ => None,
        })
    }

    /// `|`, or `None` unless at each bit one of the two is constant.
    pub fn checked_or(&self, other: &Self) -> Option<Self> {
        self.zip(other, |a, b| match (a, b) {
            (ONE, _) | (_, ONE) => Some(ONE),
            (ZERO, wire) | (wire, ZERO) => Some(wire),
            _ => None,
        })
    }

    /// `*`, or `None` unless this word is 0 or 1 and the other is a constant.
    pub fn checked_mul(&self, constant: &Self) -> Option<Self> {
        let is_bit = self.wires().skip(1).all(|wire| wire == ZERO);
        let copies = || self.select(vec![0; self.width().max(constant.width())]);
        (is_bit && constant.is_constant()).then(|| copies().checked_and(constant))?
    }

    /// Whether the two can meet in an operation: neither has unknowns of other equations.
    pub fn goes_with(&self, other: &Self) -> bool {
        other.circuit.as_ref().is_none_or(|circuit| self.is_of(circuit))
    }

    /// The bytes that its equations hold for all operations so far. They are freed with the last word.
    pub fn memory(&self) -> usize {
        self.circuit.as_ref().map_or(0, |it| it.lock().gates.capacity() * size_of::<Gate>())
    }

    pub(super) fn is_of(&self, circuit: &Shared) -> bool {
        self.circuit.as_ref().is_none_or(|own| own.is(circuit))
    }

    pub(super) fn is_constant(&self) -> bool {
        self.circuit.is_none()
    }

    pub(super) fn wires(&self) -> impl Iterator<Item = Wire> + '_ {
        (0..self.width()).map(|bit| self.wire(bit))
    }

    /// A bit at any position, also one that a shift has moved past the width.
    #[inline]
    fn wire(&self, bit: usize) -> Wire {
        bit.checked_sub(self.shift).and_then(|bit| self.wires.get(bit)).copied().unwrap_or(ZERO)
    }

    #[track_caller]
    fn zip(&self, other: &Self, mut gate: impl FnMut(Wire, Wire) -> Option<Wire>) -> Option<Self> {
        assert!(self.goes_with(other), "these words belong to different equations");
        let mut wires = vec![ZERO; self.width().max(other.width())];
        for (bit, wire) in wires.iter_mut().enumerate() {
            *wire = gate(self.wire(bit), other.wire(bit))?;
        }
        Some(Self {
            circuit: self.circuit.as_ref().or(other.circuit.as_ref()).cloned(),
            wires,
            shift: 0,
        })
    }

    #[track_caller]
    fn sum(&self, other: &Self) -> Option<Self> {
        let mut circuit = self.circuit.as_ref().or(other.circuit.as_ref()).map(Shared::lock);
        self.zip(other, |a, b| Some(circuit.as_mut().map_or(a ^ b, |circuit| circuit.xor(a, b))))
    }
}

impl From<BitSlice<'_>> for Word {
    fn from(bits: BitSlice<'_>) -> Self {
        let width = bits.iter().rposition(|bit| bit).map_or(0, |highest| highest + 1);
        Self { circuit: None, wires: bits.iter().take(width).map(Wire::from).collect(), shift: 0 }
    }
}

impl From<u64> for Word {
    fn from(value: u64) -> Self {
        BitSlice::new(&[value], 64).into()
    }
}

impl From<&Word> for Word {
    fn from(word: &Word) -> Self {
        word.clone()
    }
}

/// Implements the operators for a word and for a reference to one.
macro_rules! operators {
    ($word:ty: $($name:ident $method:ident $checked:ident),*) => {
        $(impl<T: Into<Word>> $name<T> for $word {
            type Output = Word;

            #[track_caller]
            fn $method(self, other: T) -> Word {
                self.$checked(&other.into()).expect("this operation is not linear")
            }
        })*

        impl Shl<usize> for $word {
            type Output = Word;

            fn shl(self, count: usize) -> Word {
                Word { shift: self.shift.saturating_add(count), ..self.clone() }
            }
        }

        impl Shr<usize> for $word {
            type Output = Word;

            fn shr(self, count: usize) -> Word {
                self.select((0..self.width()).map(|bit| bit.saturating_add(count)))
            }
        }

        impl Not for $word {
            type Output = Word;

            fn not(self) -> Word {
                let ones = Word { circuit: None, wires: vec![ONE; self.width()], shift: 0 };
                ones ^ self
            }
        }
    };
}

operators!(Word: BitXor bitxor sum, BitAnd bitand checked_and, BitOr bitor checked_or, Mul mul checked_mul);
operators!(&Word: BitXor bitxor sum, BitAnd bitand checked_and, BitOr bitor checked_or, Mul mul checked_mul);
