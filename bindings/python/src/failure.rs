//! The libraries' errors as Python's exceptions.

use flipsolve_io::Advice;
use gf2::BitVec;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::unpack::Unpacked;

import_exception!(flipsolve._results, NoSolution);
import_exception!(numpy.linalg, LinAlgError);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// An exception that can be made on any thread, without the GIL.
pub(crate) enum Failure {
    Python(PyErr),
    NoSolution { message: String, witness: BitVec },
}

impl Failure {
    pub(crate) fn invalid(message: impl ToString) -> Self {
        PyValueError::new_err(message.to_string()).into()
    }

    /// The equations have no solution for the right-hand side of this name.
    pub(crate) fn contradiction(name: &str, witness: BitVec) -> Self {
        let message =
            format!("no solution for {name}: the equations that `witness` marks add up to 0 = 1");
        Self::NoSolution { message, witness }
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<gf2::Error> for Failure {
    fn from(error: gf2::Error) -> Self {
        use gf2::Error::{NoSolution, OutOfMemory, Singular};
        match error {
            NoSolution { witness, .. } => Self::contradiction("b", witness),
            Singular { .. } => LinAlgError::new_err(error.to_string()).into(),
            OutOfMemory { limit: None, .. } => PyMemoryError::new_err(error.to_string()).into(),
            OutOfMemory { .. } => PyMemoryError::new_err(format!("{error}; {MORE_MEMORY}")).into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<puzzles::Error> for Failure {
    fn from(error: puzzles::Error) -> Self {
        match error {
            puzzles::Error::Algebra(error) => error.into(),
            _ => Self::invalid(error),
        }
    }
}

impl From<flipsolve_io::Error> for Failure {
    fn from(error: flipsolve_io::Error) -> Self {
        let place = error.place().map(|place| format!(":{}:{}", place.line, place.column));
        let cause = format!("{}{}: {}", error.file(), place.unwrap_or_default(), error.message());
        let parts: Vec<_> = [cause].into_iter().chain(error.advice().iter().map(worded)).collect();
        if error.advice().contains(&Advice::RaiseMemoryLimit) {
            return PyMemoryError::new_err(parts.join("; ")).into();
        }
        Self::invalid(parts.join("; "))
    }
}

const MORE_MEMORY: &str = "see flipsolve.set_memory_limit";

/// Advice that names this package's keywords.
fn worded(advice: &Advice) -> String {
    match advice {
        Advice::NameSymbols => {
            "read_board takes other characters: the dark one and the lit one, as in symbols=\".#\""
                .into()
        }
        Advice::NameStates => {
            "if cells have more than two states, lights_out takes them with states=".into()
        }
        Advice::NameFormat => "format= names another format".into(),
        Advice::NameNumbers => {
            "format=\"integers\" takes each number for a row, and format=\"positions\" for the column of a one".into()
        }
        Advice::NameOrientation => {
            "transpose=True says rows first, and format=\"alist\" columns first".into()
        }
        Advice::AssumeClean(reading) => format!("if {reading}, assume_clean=True says so"),
        Advice::ReduceMod2 => "mod2=True takes whole numbers mod 2".into(),
        Advice::ReadPack => "read_board reads a single board".into(),
        Advice::RaiseMemoryLimit => MORE_MEMORY.into(),
        _ => advice.to_string(),
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            Failure::NoSolution { message, witness } => Python::attach(|py| {
                Unpacked(witness).into_pyobject(py).map_or_else(
                    |error| error,
                    |witness| NoSolution::new_err((message, witness.unbind())),
                )
            }),
        }
    }
}
