//! A word whose bits are wires, and the operations that keep it linear.

use std::ops::{BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr};

use super::circuit::{Gate, ONE, Shared, Wire, ZERO};
use crate::bits::BitSlice;

/// Past any word, and short enough that a width can be added to it.
const LONGEST_SHIFT: usize = i32::MAX as usize;

/// An unsigned integer whose bits are sums of unknowns. Bit 0 is the lowest.
///
/// It has `^`, `!`, `<<` and `>>`; `&` and `|` with a constant; and `*` of a single bit by a
/// constant. An operator panics where its result is not linear, or its words belong to different
/// equations. A `u64` or a [`BitSlice`] is a constant, as wide as its highest one.
///
/// A shift keeps the width, and any other result is as wide as its wider operand. No bit is lost
/// on the way to a wider word:
///
/// - `wide ^ byte << 4` widens the byte before it is shifted, and `!byte & 0xffff` before it is inverted.
/// - `high << 8 | low` joins two bytes, since a shift by the whole width can mean nothing else.
/// - A word that has lost bits to a shift, as `x ^ x << 3` has, [goes with](Self::goes_with) no
///   wider one until it is masked.
#[derive(Clone, Debug)]
#[must_use]
pub struct Word {
    /// `None` for a constant.
    circuit: Option<Shared>,
    wires: Vec<Wire>,
    /// A shift to the left that is yet to be applied, once the width of the result is known.
    shift: usize,
    /// The bits above the others, which `!` makes ones.
    fill: Wire,
    /// Whether a shift has dropped bits that no mask asked to drop.
    is_cut: bool,
}

impl Word {
    pub(super) fn new(circuit: Option<Shared>, wires: Vec<Wire>) -> Self {
        Self { circuit, wires, shift: 0, fill: ZERO, is_cut: false }
    }

    /// The number of bits.
    pub fn width(&self) -> usize {
        self.wires.len()
    }

    /// The word of these bits, from the lowest. Those past the width are 0.
    pub fn select(&self, bits: impl IntoIterator<Item = usize>) -> Self {
        let wire = |bit| if bit < self.width() { self.wire(bit) } else { ZERO };
        Self::new(self.circuit.clone(), bits.into_iter().map(wire).collect())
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
        self.zip(other, true, |a, b| match (a, b) {
            (ZERO, _) | (_, ZERO) => Some(ZERO),
            (ONE, wire) | (wire, ONE) => Some(wire),
            _ => None,
        })
    }

    /// `|`, or `None` unless at each bit one of the two is constant.
    pub fn checked_or(&self, other: &Self) -> Option<Self> {
        self.zip(other, false, |a, b| match (a, b) {
            (ONE, _) | (_, ONE) => Some(ONE),
            (ZERO, wire) | (wire, ZERO) => Some(wire),
            _ => None,
        })
    }

    /// `*`, or `None` unless this word is 0 or 1 and the other is a constant.
    pub fn checked_mul(&self, constant: &Self) -> Option<Self> {
        let is_bit = self.wires().skip(1).chain([self.fill]).all(|wire| wire == ZERO);
        let copies = || Self { fill: self.wire(0), ..self.select(vec![0; self.width()]) };
        (is_bit && constant.is_constant()).then(|| copies().checked_and(constant))?
    }

    /// Whether the two can meet in an operation: neither has unknowns of other equations, and the
    /// narrower has lost no bits to a shift.
    pub fn goes_with(&self, other: &Self) -> bool {
        let would_miss_bits = |a: &Self, b: &Self| a.is_cut && a.width() < b.width();
        other.circuit.as_ref().is_none_or(|circuit| self.is_of(circuit))
            && !(would_miss_bits(self, other) || would_miss_bits(other, self))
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
        bit.checked_sub(self.shift)
            .map_or(ZERO, |bit| self.wires.get(bit).copied().unwrap_or(self.fill))
    }

    /// Applies `gate` to each pair of bits. `is_mask` for `&`, which drops bits on purpose.
    #[track_caller]
    fn zip(
        &self,
        other: &Self,
        is_mask: bool,
        mut gate: impl FnMut(Wire, Wire) -> Option<Wire>,
    ) -> Option<Self> {
        assert!(self.goes_with(other), "these words do not go with each other");
        let mut width = self.width().max(other.width());
        if !is_mask {
            let is_joined =
                |word: &&Self| word.shift >= word.width() && word.shift + word.width() > width;
            let joined =
                [self, other].into_iter().filter(is_joined).map(|word| word.shift + word.width());
            width = joined.max().unwrap_or(width);
        }
        let mut wires = vec![ZERO; width];
        for (bit, wire) in wires.iter_mut().enumerate() {
            *wire = gate(self.wire(bit), other.wire(bit))?;
        }
        let is_cut = |word: &Self| {
            word.is_cut || (width..word.width() + word.shift).any(|bit| word.wire(bit) != ZERO)
        };
        let circuit = self.circuit.as_ref().or(other.circuit.as_ref()).cloned();
        let (fill, is_cut) =
            (gate(self.fill, other.fill)?, !is_mask && (is_cut(self) || is_cut(other)));
        Some(Self { fill, is_cut, ..Self::new(circuit, wires) })
    }

    #[track_caller]
    fn sum(&self, other: &Self) -> Option<Self> {
        let mut circuit = self.circuit.as_ref().or(other.circuit.as_ref()).map(Shared::lock);
        self.zip(other, false, |a, b| {
            Some(circuit.as_mut().map_or(a ^ b, |circuit| circuit.xor(a, b)))
        })
    }
}

impl From<BitSlice<'_>> for Word {
    fn from(bits: BitSlice<'_>) -> Self {
        let width = bits.iter().rposition(|bit| bit).map_or(0, |highest| highest + 1);
        Self::new(None, bits.iter().take(width).map(Wire::from).collect())
    }
}

impl From<u64> for Word {
    fn from(value: u64) -> Self {
        Self::new(
            None,
            (0..64 - value.leading_zeros()).map(|bit| (value >> bit & 1) as Wire).collect(),
        )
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
                Word { shift: self.shift.saturating_add(count).min(LONGEST_SHIFT), ..self.clone() }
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
                let ones = Word { fill: ONE, ..Word::new(None, Vec::new()) };
                ones ^ Word { fill: self.fill, ..self.select(0..self.width()) }
            }
        }
    };
}

operators!(Word: BitXor bitxor sum, BitAnd bitand checked_and, BitOr bitor checked_or, Mul mul checked_mul);
operators!(&Word: BitXor bitxor sum, BitAnd bitand checked_and, BitOr bitor checked_or, Mul mul checked_mul);
