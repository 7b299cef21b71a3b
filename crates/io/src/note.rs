//! What a reader has to say beside its result.

use std::borrow::Cow;
use std::fmt;

use crate::words::counted;

/// Something that was skipped on the way to a result, and could not have been data. It holds no
/// control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The name of the input.
    pub file: String,
    /// The line that it is about, from 1.
    pub line: Option<usize>,
    /// What happened.
    pub kind: NoteKind,
}

/// What a [`Note`] tells of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// A line above the data was skipped.
    #[non_exhaustive]
    Title {
        /// Its start, in backticks.
        quoted: String,
        /// Whether further titles get no note.
        is_last_noted: bool,
    },
    /// The last title of a pack has no board, and was skipped.
    LastTitle,
    /// A column with no cell in any row was dropped. It is the first such, counted from 1.
    EmptyColumn(usize),
    /// The bars of the only line were read as parting so many rows.
    BarsPartRows(usize),
    /// A saved game is so many moves in, and that position was read.
    MovesPlayed(usize),
    /// A line, or a part of it, is no whole record of a shard, and was skipped.
    DamagedRecord,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        write!(f, ": {}", self.kind)
    }
}

impl fmt::Display for NoteKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title { quoted, is_last_noted } => {
                let more = if *is_last_noted { "; further titles get no note" } else { "" };
                write!(f, "skipped the title {quoted}{more}")
            }
            Self::DamagedRecord => f.write_str("skipped a damaged record, or text that is none"),
            Self::LastTitle => f.write_str("skipped this title, which has no board"),
            Self::EmptyColumn(column) => write!(f, "dropped column {column}, which is empty"),
            Self::BarsPartRows(nrows) => write!(f, "read as {nrows} rows with bars between them"),
            Self::MovesPlayed(moves) => {
                write!(f, "read the position after the saved game's {}", counted(*moves, "move"))
            }
        }
    }
}

/// Readings for [`Advice::AssumeClean`].
pub(crate) const IS_TITLE: &str = "this line is a title";
pub(crate) const IS_BINARY: &str = "the entries are binary all the same";

/// What may get an input past an [`Error`](crate::Error).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// Name the dark and the lit character, as [`Symbols`](crate::Symbols).
    NameSymbols,
    /// The board is drawn in just these two symbols, and only its author knows which is lit.
    ChooseSymbols([String; 2]),
    /// Check the [`Symbols`](crate::Symbols) that were named.
    CheckSymbols,
    /// Read the input as several boards, with [`Input::levels`](crate::Input::levels).
    ReadPack,
    /// Name the [`Format`](crate::Format).
    NameFormat,
    /// Take whole numbers mod 2, with [`Input::mod2`](crate::Input::mod2).
    ReduceMod2,
    /// Read the numbers as [`Integers`](crate::Format::Integers) or [`Positions`](crate::Format::Positions).
    NameNumbers,
    /// Say which way the matrix lies, with [`Input::transpose`](crate::Input::transpose) or by
    /// naming its [`Format`](crate::Format).
    NameOrientation,
    /// The input has two readings. [`Input::assume_clean`](crate::Input::assume_clean) takes the one
    /// that these words give, such as "this line is a title".
    AssumeClean(&'static str),
    /// The board may have more than two values: name its number of [`States`](crate::States).
    NameStates,
    /// Those values are not numbers, so the order in which a press steps through them is needed.
    OrderStates,
    /// A cell is past the last of the [`States`](crate::States) that were named.
    CountStatesFromZero,
    /// Allow more memory.
    RaiseMemoryLimit,
    /// Words about the input itself, which need no option.
    Hint(Cow<'static, str>),
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NameSymbols => "name the symbols for a dark and a lit cell",
            Self::CheckSymbols => "the symbols are the dark character, then the lit one",
            Self::ReadPack => "several boards are read as a pack",
            Self::NameFormat => "another format can be named",
            Self::ReduceMod2 => "whole numbers can be taken mod 2",
            Self::NameNumbers => "a format can be named for rows that are integers, or positions",
            Self::NameOrientation => {
                "transpose it if it has its rows first, or else name its format"
            }
            Self::AssumeClean(reading) => return write!(f, "if {reading}, assume the input clean"),
            Self::ChooseSymbols([a, b]) => {
                return write!(f, "the board is drawn in `{a}` and `{b}`");
            }
            Self::NameStates => "if cells have more than two values, name their number of states",
            Self::OrderStates => "states that are not numbers need their order",
            Self::CountStatesFromZero => "states count from 0; the game may have more of them",
            Self::RaiseMemoryLimit => "the memory limit can be raised",
            Self::Hint(text) => text,
        })
    }
}

impl From<&'static str> for Advice {
    fn from(text: &'static str) -> Self {
        Self::Hint(text.into())
    }
}

impl From<String> for Advice {
    fn from(text: String) -> Self {
        Self::Hint(text.into())
    }
}
