//! The field with two elements.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::{One, Zero};

/// An element of GF(2): addition is XOR and multiplication is AND.
///
/// Vectors and matrices take and give `bool`; this type is for generic numeric code.
///
/// ```
/// use gf2::Gf2;
///
/// assert_eq!(Gf2::ONE + Gf2::ONE, Gf2::ZERO);
/// assert!(bool::from(Gf2::ONE * Gf2::from(true)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gf2(bool);

impl Gf2 {
    /// The identity of addition.
    pub const ZERO: Self = Self(false);
    /// The identity of multiplication.
    pub const ONE: Self = Self(true);
}

impl From<bool> for Gf2 {
    fn from(bit: bool) -> Self {
        Self(bit)
    }
}

impl From<Gf2> for bool {
    fn from(scalar: Gf2) -> Self {
        scalar.0
    }
}

impl fmt::Display for Gf2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(self.0).fmt(f)
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, $bitwise:path) => {
        impl $trait for Gf2 {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self($bitwise(self.0, other.0))
            }
        }

        impl $assign_trait for Gf2 {
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, std::ops::BitXor::bitxor);
operator!(Sub::sub, SubAssign::sub_assign, std::ops::BitXor::bitxor);
operator!(Mul::mul, MulAssign::mul_assign, std::ops::BitAnd::bitand);

impl Neg for Gf2 {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl Zero for Gf2 {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        !self.0
    }
}

impl One for Gf2 {
    fn one() -> Self {
        Self::ONE
    }
}

impl Sum for Gf2 {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Gf2 {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}
