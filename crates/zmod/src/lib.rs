//! Sparse linear systems modulo a small number, prime or not, and their lightest solutions.
//!
//! The package is `flipsolve-zmod`; the library it holds is called `zmod`. A residue is a byte.
//! Limits and results are those of [`gf2`], which is far faster for the modulus 2.
//!
//! ```
//! use zmod::gf2::{MemoryLimit, Search};
//! use zmod::{Equations, Solution};
//!
//! // x + 2y and 2x, mod 6.
//! let mut equations = Equations::new(6, 2, MemoryLimit::UNLIMITED);
//! equations.push([(0, 1), (1, 2)])?;
//! equations.push([(0, 2)])?;
//! let system = equations.factor()?;
//! assert_eq!(system.solution_count(), "2");
//!
//! let Solution::Found(any) = system.solve(&[4, 4]) else { unreachable!() };
//! assert_eq!(system.lightest(any, 0, &Search::new()).value(), &[2, 1]);
//! assert!(matches!(system.solve(&[0, 1]), Solution::Witness(_)));
//! # Ok::<(), zmod::gf2::Error>(())
//! ```

// Imports go down this list:
//
//   system    the two halves joined, by the Chinese remainder theorem
//   lightest  the search among the solutions
//   chase     the sparse half: substitution, down to a small core
//   dense     the core, mod one prime power
//   rows, modulus

#![forbid(unsafe_code)]

mod chase;
mod dense;
mod lightest;
mod modulus;
mod rows;
mod system;

pub use gf2;
pub use system::{Equations, Solution, System};
