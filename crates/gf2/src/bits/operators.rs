//! The operators that work entry by entry. Each panics if the lengths or the shapes differ.

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not,
};

use super::matrix::BitMatrix;
use super::slice::BitSlice;
use super::vector::BitVec;
use crate::kernel::backend::Backend;
use crate::kernel::words;

/// The operator for a vector, owned or borrowed, on either side.
macro_rules! vector_operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        /// With a row or a `&BitVec`. Panics if the lengths differ.
        impl<'a, V: Into<BitSlice<'a>>> $assign_trait<V> for BitVec {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, other: V) {
                let other = other.into();
                assert_eq!(self.len(), other.len(), "the vectors differ in length");
                let (own, other) = (self.words_mut(), other.as_words());
                Backend::current().vectorised(
                    #[inline(always)]
                    || own.iter_mut().zip(other).for_each(|(word, other)| word.$assign(other)),
                );
            }
        }

        /// Panics if the lengths differ.
        impl $assign_trait for BitVec {
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }

        vector_operator!($trait::$method, $assign_trait::$assign, BitVec, std::convert::identity);
        vector_operator!($trait::$method, $assign_trait::$assign, &BitVec, BitVec::clone);
        vector_operator!($trait::$method, $assign_trait::$assign, BitSlice<'_>, BitSlice::to_vec);
    };
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident, $left:ty, $own:path) => {
        /// Panics if the lengths differ.
        impl<V> $trait<V> for $left
        where
            BitVec: $assign_trait<V>,
        {
            type Output = BitVec;

            #[track_caller]
            fn $method(self, other: V) -> BitVec {
                let mut result = $own(self);
                result.$assign(other);
                result
            }
        }
    };
}

vector_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
vector_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
vector_operator!(BitOr::bitor, BitOrAssign::bitor_assign);

impl Not for BitVec {
    type Output = Self;

    fn not(mut self) -> Self {
        let len = self.len();
        self.words_mut().iter_mut().for_each(|word| *word = !*word);
        words::clear_padding(self.words_mut(), len);
        self
    }
}

impl Not for &BitVec {
    type Output = BitVec;

    fn not(self) -> BitVec {
        !self.clone()
    }
}

#[track_caller]
fn add_matrix(sum: &mut BitMatrix, other: &BitMatrix) {
    let [shape, other_shape] = [&*sum, other].map(|matrix| (matrix.nrows(), matrix.ncols()));
    assert_eq!(shape, other_shape, "the matrices differ in shape");
    Backend::current().vectorised(
        #[inline(always)]
        || words::xor(sum.words_mut(), other.as_words()),
    );
}

/// The sum of matrices under one of its two signs.
macro_rules! matrix_sum {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        /// Adds a matrix. Panics if the shapes differ.
        impl $assign_trait<&Self> for BitMatrix {
            #[track_caller]
            fn $assign(&mut self, other: &Self) {
                add_matrix(self, other);
            }
        }

        /// Panics if the shapes differ.
        impl $trait<&Self> for BitMatrix {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, other: &Self) -> Self {
                add_matrix(&mut self, other);
                self
            }
        }

        /// Panics if the shapes differ.
        impl $trait for &BitMatrix {
            type Output = BitMatrix;

            #[track_caller]
            fn $method(self, other: Self) -> BitMatrix {
                self.clone().$method(other)
            }
        }
    };
}

matrix_sum!(BitXor::bitxor, BitXorAssign::bitxor_assign);
matrix_sum!(Add::add, AddAssign::add_assign);

/// So that products add up. Panics if the shapes differ.
impl Add for BitMatrix {
    type Output = Self;

    #[track_caller]
    fn add(self, other: Self) -> Self {
        self + &other
    }
}
