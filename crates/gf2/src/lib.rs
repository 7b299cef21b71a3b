//! Linear algebra over GF(2), the field of 0 and 1 in which adding is XOR.
//!
//! The package is `flipsolve-gf2`; the library it holds is called `gf2`.
//!
//! ```
//! use gf2::{BitMatrix, BitVec};
//!
//! // Three lights in a ring. Column j is what button j toggles.
//! let a: BitMatrix = "110\n011\n101".parse()?;
//! assert_eq!(a.rank(), 2);
//!
//! // The solutions of A·x = b are a coset, and the best play is its lightest vector.
//! let b: BitVec = "110".parse()?;
//! let solutions = a.solutions(&b)?;
//! assert_eq!(solutions.iter().count(), 2);
//! assert_eq!(solutions.lightest()?.to_string(), "010");
//!
//! // Where there is no solution, the error proves it: these equations add up to 0 = 1.
//! let error = a.solve(&"100".parse::<BitVec>()?).unwrap_err();
//! assert_eq!(error.witness().unwrap().to_string(), "111");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | hold bits | [`BitVec`], [`BitMatrix`], and [`BitSlice`] for a borrowed row |
//! | take a matrix apart, or change its rows | [`column`](BitMatrix::column), [`submatrix`](BitMatrix::submatrix), [`select_rows`](BitMatrix::select_rows), [`add_row`](BitMatrix::add_row), [`swap_rows`](BitMatrix::swap_rows) |
//! | add and multiply | `&a + &b`, `&a * &b`, `&a * &x`, `&x * &a`, [`pow`](BitMatrix::pow), [`kronecker`](BitMatrix::kronecker) |
//! | eliminate | [`rank`](BitMatrix::rank), [`rref`](BitMatrix::rref), [`inverse`](BitMatrix::inverse), [`null_space`](BitMatrix::null_space), [`solve`](BitMatrix::solve), [`solutions`](BitMatrix::solutions) |
//! | ask one matrix many questions | [`factor`](BitMatrix::factor), which gives a [`Factorization`]; [`solve_many`](Factorization::solve_many) |
//! | solve a large system with few ones | [`SparseMatrix`], which has the same solving calls |
//! | solve a matrix of either kind | [`System`] |
//! | take equations one at a time; find the greatest XOR of a subset | [`Basis`] |
//! | recover a generator's state, or forge a checksum | [`symbolic`] |
//! | find the lightest solution, with proof | [`Coset::lightest`], or [`Coset::search`] with a [`Search`] for limits and progress |
//! | find a code's minimum distance | [`BitMatrix::min_distance`] from generators, [`Code`] from parity checks, [`CssCode`] or [`StabilizerCode`] for a quantum code, [`ErrorModel`] for a circuit |
//! | run one search on many machines | [`shard`] |
//! | decode many syndromes | [`Code::decode`] |
//! | show how far a long factoring has come | [`Phase::watch`] |
//! | read and write MatrixMarket and alist | [`formats`] |
//!
//! # What holds throughout
//!
//! - **Shapes.** Every shape is valid, 0×n and n×0 included. Calls that return a `Result` report a
//!   wrong shape as an [`Error`]; indexing and operators panic on one.
//! - **Memory.** Plain calls allocate as `Vec` does. Where a result can outgrow its input, a `try_`
//!   form takes a [`MemoryLimit`]. To solve within one, use a [`System`].
//! - **Ties.** Among equally light vectors the answer is the first in reading order, in which entry
//!   0 is the most significant. No result depends on the back end or the number of threads, unless
//!   a search is stopped early.
//! - **Speed.** Kernels for AVX-512, for GFNI, for AVX2 or for any CPU are chosen at run time, in
//!   an ordinary release build. See [`Backend`].
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `search` (default) | lightest vectors, codes and shards; without it, elimination alone is compiled |
//! | `parallel` (default) | threads for large inputs, from rayon's current pool |
//! | `nalgebra-0_35` | conversions between [`BitMatrix`] and nalgebra's `DMatrix` of [`Gf2`] |

#![cfg_attr(
    not(feature = "search"),
    allow(
        dead_code,
        unused_imports,
        reason = "the lower layers have calls that only the search makes"
    )
)]

// Each layer imports only from those below it.
pub mod formats;
pub mod symbolic;

#[cfg(feature = "search")]
mod codes;

#[cfg(feature = "search")]
mod search;

mod coset;

mod sparse;

mod dense;

mod bits;

mod kernel;

mod clock;
mod error;
mod memory;
mod watch;

pub use bits::matrix::BitMatrix;
pub use bits::scalar::Gf2;
pub use bits::slice::{BitSlice, Ones};
pub use bits::vector::BitVec;
#[cfg(feature = "search")]
pub use codes::{Code, CostUnit, CssCode, ErrorModel, RealCosts, StabilizerCode};
pub use coset::matrix::Matrix;
pub use coset::system::System;
pub use coset::{Coset, CosetIter};
pub use dense::basis::{Basis, Inserted};
pub use dense::factor::Factorization;
pub use error::{Error, ParseError};
pub use kernel::backend::Backend;
pub use kernel::parallel::threads;
pub use memory::{Ledger, MemoryLimit};
#[cfg(feature = "search")]
pub use search::{
    Best, Generators, Monitor, PositionMap, Progress, Proof, Search, Stop, Strategy, shard,
};
pub use sparse::factor::SparseFactorization;
pub use sparse::matrix::SparseMatrix;
pub use watch::Phase;
