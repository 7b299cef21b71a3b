//! The ways in which a run ends.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use crate::process::quota;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// An exit code. Where a run has many results, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    /// There is no solution, or no inverse.
    NoSolution,
    /// Time or memory ran out before the minimum was proven. It outranks `NoSolution`, which shows
    /// in the output.
    Unproven,
    /// `stress` found a fault, or `--check` two methods disagreeing.
    Disagreement,
    /// Bad usage, bad input, or past a limit.
    Refused,
    /// Ctrl-C or SIGTERM, which then has the last word on the code.
    Interrupted,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::NoSolution => 1,
            Self::Refused => 2,
            Self::Unproven => 3,
            Self::Disagreement => 4,
            Self::Interrupted => 130,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// Why a run ends without its answer. [`report::failure`](crate::report::failure) prints it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Bad arguments, or a request for help.
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error(transparent)]
    Input(#[from] flipsolve_io::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("{message}")]
    Other { status: Status, message: String, help: Option<String> },
}

impl Failure {
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self::Other { status, message: message.to_string(), help: None }
    }

    pub(crate) fn refused(message: impl Display) -> Self {
        Self::new(Status::Refused, message)
    }

    /// Adds advice to a failure made by [`new`](Self::new) or [`refused`](Self::refused).
    #[must_use]
    pub(crate) fn with_help(mut self, advice: impl Display) -> Self {
        if let Self::Other { help, .. } = &mut self {
            *help = Some(advice.to_string());
        }
        self
    }
}

/// Refuses the first of these options that was given.
pub(crate) fn refuse_options(given: &[(&str, bool)], cause: &str) -> Result<()> {
    given.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(flag, _)| {
        Err(Failure::refused(format_args!("{flag} does not go with {cause}")))
    })
}

impl From<gf2::Error> for Failure {
    fn from(error: gf2::Error) -> Self {
        match error {
            gf2::Error::NoSolution { .. } | gf2::Error::Singular { .. } => {
                Self::new(Status::NoSolution, error)
            }
            gf2::Error::OutOfMemory { limit: Some(_), .. } => {
                Self::refused(error).with_help(quota::memory_advice())
            }
            _ => Self::refused(error),
        }
    }
}

impl From<puzzles::Error> for Failure {
    fn from(error: puzzles::Error) -> Self {
        match error {
            puzzles::Error::Algebra(error) => error.into(),
            _ => Self::refused(error),
        }
    }
}
