//! A game as a whole: how many boards need how many presses, the hardest board, and the table for
//! chasing lights by hand.
//!
//! The quiet patterns are a linear code, and a solvable board is one of its cosets. So the [`census`]
//! is that code's coset weight distribution, and the presses of the [`hardest`] board are its covering
//! radius. Both treat independent [`parts`] one by one, and count presses whatever they cost.

mod ball;
mod census;
pub(crate) mod chase;
pub(crate) mod hardest;
mod parts;
