//! Online judges' problems, read and answered in their own formats.
//!
//! A [`Problem`] reads an input into an [`Instance`], whose [`Answer`] is written as the judge
//! expects it. A problem also makes [random inputs](Problem::random_input) and [test cases](Case), and an
//! instance of a classic game can [explain](Instance::explain) its answer.
//!
//! ```
//! use flipsolve_io::judge::Problem;
//! use flipsolve_io::{Input, Writer};
//!
//! let coins = Problem::named("boj1285").unwrap();
//! let instance = coins.read(Input::new("sample", &b"2\nTT\nTH\n"[..]))?;
//! let answer = instance.solve(puzzles::Method::Auto, &gf2::Search::new())?;
//!
//! let mut out = Writer::new(Vec::new());
//! answer.write(&mut out)?;
//! assert_eq!(out.into_inner()?, b"1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod explain;
mod formats;
mod instance;
mod moves;
mod problems;
mod random;
mod solve;
mod stress;
mod syntax;

pub use answer::Answer;
pub use explain::Trial;
pub use instance::Instance;
pub use problems::Problem;
pub use solve::Unanswered;
pub use stress::Case;
