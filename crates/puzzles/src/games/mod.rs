//! Four judge problems, a folder each. In each folder `linear` states the game as a system for
//! [`gf2`], and `classic` is the solver that contestants write. The two share no solving code, so
//! that each checks the other.

pub mod blocks;
pub mod coins;
pub mod fliptile;
pub mod lamps;
