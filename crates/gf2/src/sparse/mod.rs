//! Sparse matrices, and solving them by peeling.
//!
//! An equation with one unknown left settles that unknown, which often leaves another equation
//! with one. When none is left, the equation with the fewest keeps all but one as *symbols*. In the
//! end every unknown is a sum of symbols, and the equations that settled nothing form a small dense
//! system in the symbols alone: the *core*.
//!
//! ```text
//!              symbols   settled
//!            ┌─────────┬─────────┐
//!   pivots   │    S    │ L  ╲  0 │     L is triangular, with ones on its diagonal
//!            ├─────────┼─────────┤
//!   checks   │    C    │    D    │     core = C + D·L⁻¹·S
//!            └─────────┴─────────┘
//! ```
//!
//! [`sweep`] tries the order in which the equations are written, and [`peel`] finds a better one.
//! [`circuit`] substitutes along it, and [`factor`] gives the answers.

mod budget;
mod circuit;
pub(crate) mod factor;
mod lists;
pub(crate) mod matrix;
mod peel;
mod sweep;
