//! Peeling with inactivation, also known as structured Gaussian elimination.
//!
//! An equation with one unknown left settles that unknown, which often leaves another equation
//! with one. When none is left, the equation with the fewest has all but one *inactivated*: they
//! are carried along unsolved. In the end every unknown is a sum of inactive ones, and the
//! equations that settled nothing form a small dense system in those alone: the *core*.
//!
//! ```text
//!             inactive   settled
//!            ┌─────────┬─────────┐
//!   pivots   │    S    │ L  ╲  0 │     L is triangular, with ones on its diagonal
//!            ├─────────┼─────────┤
//!   checks   │    C    │    D    │     core = C + D·L⁻¹·S
//!            └─────────┴─────────┘
//! ```
//!
//! With `k` inactive unknowns it costs about `k` bit operations for each one of the matrix, and
//! `k³` for the core. See Shokrollahi and Luby, "Raptor codes" (2011), on inactivation decoding.
//!
//! [`banded`] tries the order in which the equations are written, and [`order`] finds a better one.
//! [`circuit`] substitutes along it.

mod banded;
pub(super) mod circuit;
pub(super) mod order;
