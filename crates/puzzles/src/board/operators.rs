//! The operators that work cell by cell. Each panics if the shapes differ.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Board;

/// The operator for a board, owned or borrowed, on either side.
macro_rules! operator {
    ($trait:ident::$method:ident, $assign_trait:ident::$assign:ident) => {
        /// Panics if the shapes differ.
        impl<B: Borrow<Board>> $assign_trait<B> for Board {
            #[track_caller]
            fn $assign(&mut self, other: B) {
                assert_eq!(self.size(), other.borrow().size(), "the boards differ in shape");
                self.cells.$assign(&other.borrow().cells);
            }
        }

        /// Panics if the shapes differ.
        impl<B: Borrow<Board>> $trait<B> for Board {
            type Output = Board;

            #[track_caller]
            fn $method(mut self, other: B) -> Board {
                self.$assign(other);
                self
            }
        }

        /// Panics if the shapes differ.
        impl<B: Borrow<Board>> $trait<B> for &Board {
            type Output = Board;

            #[track_caller]
            fn $method(self, other: B) -> Board {
                self.clone().$method(other)
            }
        }
    };
}

operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);

impl Not for Board {
    type Output = Self;

    fn not(self) -> Self {
        Self { cells: !self.cells, ..self }
    }
}

impl Not for &Board {
    type Output = Board;

    fn not(self) -> Board {
        !self.clone()
    }
}
