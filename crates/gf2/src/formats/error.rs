//! Why a file could not be read.

use std::{fmt, io};

use crate::error::{Error, ParseError};

/// Why a [`Reader`](super::Reader) has no matrix.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream failed.
    Io(io::Error),
    /// The text breaks the format.
    Parse(ParseError),
    /// A comment names [another field](super::other_field) than GF(2).
    OtherField(ParseError),
    /// The matrix, or one line of its text, is past a limit.
    #[non_exhaustive]
    TooLarge {
        /// The line that asks for too much, counted from 1.
        line: usize,
        /// The limit that it is past.
        cause: Error,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Parse(error) | Self::OtherField(error) => error.fmt(f),
            Self::TooLarge { line, cause } => write!(f, "line {line}: {cause}"),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
