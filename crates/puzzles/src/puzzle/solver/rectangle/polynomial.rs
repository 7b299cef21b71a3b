//! Polynomials over GF(2), as far as the chase needs them. The arithmetic is schoolbook.

use gf2::BitVec;

/// Entry `i` is the coefficient of `xⁱ`. The last entry is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Polynomial(BitVec);

impl Polynomial {
    pub(super) fn one() -> Self {
        Self(BitVec::ones(1))
    }

    /// The number of coefficients: one more than the degree, and 0 for the zero polynomial.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn coefficient(&self, power: usize) -> bool {
        self.0.get(power)
    }

    /// Adds `other · x^power`.
    pub(super) fn add_shifted(&mut self, other: &Self, power: usize) {
        if other.is_zero() {
            return;
        }
        let (len, end) = (self.len(), other.len() + power);
        if end > len {
            self.0.resize(end);
        }
        self.0.add_range(power, &other.0, 0..other.len());
        if end == len {
            // The leading terms have cancelled.
            let words = self.0.as_words();
            let top = words.iter().rposition(|&word| word != 0);
            self.0.resize(top.map_or(0, |top| 64 * top + words[top].ilog2() as usize + 1));
        }
    }

    /// Cross terms come in pairs, so squaring only doubles each power.
    fn square(&self) -> Self {
        let len = (2 * self.len()).saturating_sub(1);
        Self(BitVec::from_indices(len, self.0.iter_ones().map(|power| 2 * power)))
    }

    /// The quotient and the remainder, by a divisor that is not zero.
    pub(super) fn divide(mut self, divisor: &Self) -> (Self, Self) {
        let (mut quotient, one) = (Self::default(), Self::one());
        while let Some(power) = self.len().checked_sub(divisor.len()) {
            self.add_shifted(divisor, power);
            quotient.add_shifted(&one, power);
        }
        (quotient, self)
    }

    /// The greatest common divisor `g` with `modulus`, and a `u` with `u · self ≡ g`.
    pub(super) fn gcd_and_inverse(self, modulus: Self) -> (Self, Self) {
        let (mut large, mut small) = ((modulus, Self::default()), (self, Self::one()));
        while !small.0.is_zero() {
            while let Some(power) = large.0.len().checked_sub(small.0.len()) {
                large.0.add_shifted(&small.0, power);
                large.1.add_shifted(&small.1, power);
            }
            (large, small) = (small, large);
        }
        large
    }

    /// `Fₙ(y)`, where `F₋₁ = 0`, `F₀ = 1` and `Fₖ₊₁ = y·Fₖ + Fₖ₋₁`. `y` is the sum of `x` to these
    /// powers, and `reduce` is applied to every intermediate value.
    ///
    /// The index doubles at each step: `F₂ₖ₋₁ = y·Fₖ₋₁²` and `F₂ₖ = Fₖ₋₁² + Fₖ²`.
    pub(super) fn fibonacci(n: usize, y: &[usize], reduce: impl Fn(Self) -> Self) -> Self {
        let times_y = |factor: &Self| {
            let mut product = Self::default();
            y.iter().for_each(|&power| product.add_shifted(factor, power));
            product
        };
        let (mut before, mut current) = (Self::default(), Self::one());
        for bit in (0..usize::BITS - n.leading_zeros()).rev() {
            let (low, high) = (before.square(), current.square());
            let mut even = low.clone();
            even.add_shifted(&high, 0);
            let pair =
                if n >> bit & 1 == 0 { (times_y(&low), even) } else { (even, times_y(&high)) };
            (before, current) = (reduce(pair.0), reduce(pair.1));
        }
        current
    }
}
