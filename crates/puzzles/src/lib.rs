//! Lights Out and other flip games, solved in the provably fewest presses.
//!
//! The package is `flipsolve-puzzles`; the library it holds is called `puzzles`. It re-exports
//! [`gf2`], whose [`Search`](gf2::Search) sets the limits of a search and whose
//! [`Best`](gf2::Best) says what one has proven.
//!
//! ```
//! use puzzles::gf2::Search;
//! use puzzles::{Board, Move, Outcome, Puzzle};
//!
//! // Building factors the rules once, for any number of boards.
//! let puzzle = Puzzle::grid(3, 3, Move::Plus).build()?;
//! let board: Board = "110\n101\n011".parse()?;
//!
//! match puzzle.fewest_presses(&board, &Search::new())? {
//!     Outcome::Solved(best) => {
//!         assert!(best.is_optimal());
//!         assert_eq!(best.value().to_string(), "100\n000\n001");
//!     }
//!     Outcome::Unsolvable { witness } => println!("one of these always stays lit:\n{witness}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a game | [`Puzzle::grid`] or [`Puzzle::torus`] with a [`Move`], [`Puzzle::graph`], [`Puzzle::buttons`] |
//! | add holes, a target, costs, locked buttons or cells that do not matter | [`PuzzleBuilder`] |
//! | take the rules from a user, as plain data | [`Spec`] |
//! | play with more than two states | [`Spec::build_dials`], for [`Dials`] on boards of [`Digits`] |
//! | solve a [`Board`] | [`solve`](Puzzle::solve), [`fewest_presses`](Puzzle::fewest_presses), [`solutions`](Puzzle::solutions) |
//! | study a game | [`rank`](Puzzle::rank), [`nullity`](Puzzle::nullity), [`quiet_patterns`](Puzzle::quiet_patterns), [`census`](Puzzle::census), [`hardest`](Puzzle::hardest), [`chase_table`](Puzzle::chase_table) |
//! | go down to the linear algebra | [`matrix`](Puzzle::matrix), [`coset`](Puzzle::coset) |
//! | make levels | [`random_boards`](Puzzle::random_boards), [`boards_needing`](Puzzle::boards_needing), or a [`Generator`] for a graded pack |
//!
//! Four classic judge problems have a module each: [`fliptile`], [`blocks`], [`coins`] and
//! [`lamps`]. Each is solved both as a linear system and by its classic solver, and a [`Method`]
//! chooses between the two.
//!
//! The default feature `parallel` lets long searches use rayon's current pool.

#![forbid(unsafe_code)]

mod board;
mod digits;
mod error;
mod games;
mod method;
mod puzzle;
mod size;

pub use board::Board;
pub use board::rows::Row;
pub use digits::Digits;
pub use error::Error;
pub use games::{blocks, coins, fliptile, lamps};
pub use gf2;
pub use method::Method;
pub use puzzle::Puzzle;
pub use puzzle::analysis::Analysis;
pub use puzzle::builder::PuzzleBuilder;
pub use puzzle::dials::Dials;
pub use puzzle::generate::Generator;
pub use puzzle::outcome::Outcome;
pub use puzzle::rules::moves::Move;
pub use puzzle::spec::{Layout, Spec, Target};
pub use puzzle::study::chase::Chase;
pub use puzzle::study::hardest::Hardest;
pub use size::Size;
