//! A mistake in the input: where it is, what was expected and what was found.

use std::ops::Range;
use std::{fmt, io};

use gf2::formats::ReadError;

use crate::note::{Advice, IS_BINARY};
use crate::quote::{CONTEXT, chars, printable, push_printable, shortened};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an input was refused. Its texts hold no control characters.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    file: String,
    place: Option<Place>,
    message: String,
    advice: Vec<Advice>,
}

impl Error {
    /// A mistake in a file, or at one place in it.
    pub(crate) fn new(file: &str, place: Option<Place>, message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string());
        Self(Box::new(Details { file: printable(file), place, message, advice: Vec::new() }))
    }

    /// A mistake in a line whose text is not at hand.
    pub(crate) fn in_line(file: &str, number: usize, message: impl fmt::Display) -> Self {
        Self::new(file, Some(Place::bare(number, 1)), message)
    }

    pub(crate) fn unreadable(file: &str, cause: &io::Error) -> Self {
        Self::new(file, None, format_args!("cannot be read: {cause}"))
    }

    /// The input asks for more than there is room for.
    pub(crate) fn too_large(file: &str, place: Option<Place>, cause: &gf2::Error) -> Self {
        let error = Self::new(file, place, cause);
        match cause {
            gf2::Error::OutOfMemory { limit: Some(_), .. } => {
                error.with_help(Advice::RaiseMemoryLimit)
            }
            _ => error,
        }
    }

    /// An error of one of `gf2`'s readers, which began to count below `skipped_lines`.
    pub(crate) fn of_format(file: &str, skipped_lines: usize, error: ReadError) -> Self {
        let at = |line, column| Some(Place::bare(skipped_lines + line, column));
        match error {
            ReadError::Parse(error) => {
                Self::new(file, at(error.line(), error.column()), error.message())
            }
            ReadError::OtherField(error) => {
                Self::new(file, at(error.line(), error.column()), error.message())
                    .with_help(Advice::AssumeClean(IS_BINARY))
            }
            ReadError::TooLarge { line, cause, .. } => Self::too_large(file, at(line, 1), &cause),
            _ => Self::unreadable(file, &io::Error::other(error)),
        }
    }

    /// Adds advice, unless there is some already: the first to give it knows the most.
    #[must_use]
    pub(crate) fn with_help(self, advice: impl Into<Advice>) -> Self {
        if self.0.advice.is_empty() { self.with_more_help(advice) } else { self }
    }

    /// Adds advice after any that there is already.
    #[must_use]
    pub(crate) fn with_more_help(mut self, advice: impl Into<Advice>) -> Self {
        self.0.advice.push(advice.into());
        self
    }

    /// Takes this advice away, and says whether it was there.
    pub(crate) fn withdraw(&mut self, advice: &Advice) -> bool {
        let before = self.0.advice.len();
        self.0.advice.retain(|given| given != advice);
        self.0.advice.len() < before
    }

    /// The same without this advice, for a caller whose users have no way to follow it.
    #[must_use]
    pub fn without(mut self, advice: &Advice) -> Self {
        self.withdraw(advice);
        self
    }

    /// The same without [`Advice::AssumeClean`], for an input that takes no options.
    pub(crate) fn without_assuming(mut self) -> Self {
        self.0.advice.retain(|advice| !matches!(advice, Advice::AssumeClean(_)));
        self
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Where the mistake is, unless it is in the input as a whole.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The cause: mostly what was expected, and what was found.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What may help, in the order in which to say it.
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file())?;
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message())?;
        self.advice().iter().try_for_each(|advice| write!(f, "; {advice}"))
    }
}

impl std::error::Error for Error {}

/// A place in the input, with the text around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// A window on the line, fit to print.
    pub excerpt: String,
    /// The bytes of the excerpt that are at fault.
    pub span: Range<usize>,
}

impl Place {
    /// A line and a column whose text is not at hand.
    pub(crate) fn bare(line: usize, column: usize) -> Self {
        Self { line, column, excerpt: String::new(), span: 0..0 }
    }

    /// The bytes `span` of a line.
    pub(crate) fn within(line: usize, text: &[u8], span: Range<usize>) -> Self {
        let before = &text[..span.start];
        let column = chars(before).count() + 1;
        let hidden = (column - 1).saturating_sub(CONTEXT);
        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        chars(before).skip(hidden).for_each(|(_, char)| push_printable(&mut excerpt, char));
        let start = excerpt.len();
        excerpt += &shortened(&text[span.clone()]);
        let end = excerpt.len();
        excerpt += &shortened(&text[span.end..]);
        Self { line, column, excerpt, span: start..end }
    }
}
