//! Boards, matrices and judge input as people really have them, and answers as text, JSON or pictures.
//!
//! | To | Use |
//! |---|---|
//! | read a board, or a pack of them | [`Input::level`], [`Input::levels`] |
//! | read boards of more than two [`States`] | [`Input::dial_level`], [`Input::dial_levels`] |
//! | read a matrix, or a right-hand side | [`Input::matrix`], [`Input::vector`] |
//! | read equations, with names or whole numbers | [`Input::equations`] |
//! | read a code: a matrix, Pauli strings or a detector error model | [`Input::code`], [`Input::detector_model`] |
//! | read a mask, or a table of costs | [`Input::mask`], [`Input::costs`] |
//! | read a [`Network`] of named lights | [`Input::graph`], [`Input::buttons`], and then [`Input::names`] |
//! | read and answer an online judge's problem | [`judge`] |
//! | store the record of a [shard](gf2::shard), and read it back | [`Writer::record`], [`Input::records`] |
//! | write rows of digits, or JSON | [`Writer`] |
//! | draw a board with its presses | [`Picture`], [`NetworkPicture`] |
//! | say what an answer comes to | [`words`] |
//!
//! An [`Input`] is a file or any other stream. Its encoding, line ends, separators and format are
//! told from its content:
//!
//! ```
//! use flipsolve_io::{Input, Writer};
//! use puzzles::{Move, Puzzle};
//!
//! let saved = "My level\r\n#;#;#\r\n.;#;.\r\n";
//! let level = Input::new("level.csv", saved.as_bytes()).level(None)?;
//! let puzzle = Puzzle::grid(2, 3, Move::Plus).build()?;
//! let best = puzzle.fewest_presses(&level.lights, &gf2::Search::new())?.solved().unwrap();
//!
//! let mut out = Writer::new(Vec::new());
//! out.object().board("presses", best.value(), None).field("count", &best.weight()).end()?;
//! assert_eq!(out.into_inner()?, b"{\"presses\":[\"010\",\"000\"],\"count\":1}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Input with two readings is refused, never guessed. An [`Error`] has its [`Place`], and may have
//! [`Advice`]; whatever is skipped gets a [`Note`]. Both display in words that fit any program, and
//! one with options of its own can match on them to name those:
//!
//! ```
//! use flipsolve_io::{Advice, Input};
//!
//! let mut notes = Vec::new();
//! let input = Input::new("pack.txt", &b"Two levels\n11\n01\n\n10\n00\n"[..]);
//! let error = input.on_note(|note| notes.push(note.to_string())).level(None).unwrap_err();
//! assert_eq!(error.place().unwrap().line, 4);
//! assert!(error.advice().contains(&Advice::ReadPack));
//! assert_eq!(notes, ["pack.txt, line 1: skipped the title `Two levels`"]);
//! ```
//!
//! Nothing here touches a standard stream. The feature `parallel`, on by default, lets [`judge`]
//! solve on several threads.

// Imports go down this list:
//
//   record          a shard's record, both ways
//   quantum         Pauli strings and detector error models
//   equations       written equations, and whole numbers as right-hand sides
//   rules           masks, costs, graphs, lists of buttons, and boards of several states
//   judge, input    the entry points for reading
//   shape           what the lines add up to: a declared format, a literal, or rows
//   cells           one tokenizer, one set of separators, one title rule
//   text            UTF-8 lines that end in `\n`, within the limits
//   container       gzip and numpy's files, by their first bytes; other binaries are refused
//   write, picture  the entry points for writing
//   network, error, note, quote, words, forecast

#![forbid(unsafe_code)]

mod cells;
mod container;
mod equations;
mod error;
mod forecast;
mod input;
pub mod judge;
mod network;
mod note;
mod picture;
mod quantum;
mod quote;
mod record;
mod rules;
mod shape;
mod text;
pub mod words;
mod write;

pub use cells::symbols::Symbols;
pub use equations::{Equations, Sides};
pub use error::{Error, Place};
pub use forecast::Forecast;
pub use input::Input;
pub use input::levels::Levels;
pub use network::{Names, Network};
pub use note::{Advice, Note, NoteKind};
pub use picture::network::NetworkPicture;
pub use picture::text::TextDrawing;
pub use picture::{Mark, Picture};
pub use quantum::{CodeFile, DetectorModel, pauli_string};
pub use quote::printable;
pub use rules::costs::CostTable;
pub use rules::dials::{DialLevel, States};
pub use rules::mask::Mask;
pub use shape::format::Format;
pub use shape::level::{Buttons, Level, Rules};
pub use write::Writer;
pub use write::json::Object;
