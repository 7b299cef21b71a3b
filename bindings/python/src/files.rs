//! Matrices and boards from files, each with the reader's notes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use flipsolve_io::{Format, Input, Level, Rules};
use gf2::{BitMatrix, Ledger, MemoryLimit, SparseMatrix};
use puzzles::Board;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::failure::{Failure, Result};
use crate::runtime::{memory_limit, run};
use crate::unpack::{Unpacked, check_room};

/// What was read, and what was skipped on the way.
type Noted<T> = (T, Vec<String>);

/// The lights, the holes, and the cells that each button of a game of Flip toggles.
type Parts = (Unpacked<Board>, Option<Unpacked<Board>>, Option<Vec<Vec<usize>>>);

#[derive(IntoPyObject)]
pub(crate) enum Entries {
    Dense(Unpacked<BitMatrix>),
    /// The shape, and the row and then the column of each one.
    Sparse((usize, usize), Places),
}

impl Entries {
    fn sparse(matrix: &SparseMatrix, limit: MemoryLimit) -> Result<Self> {
        let mut places = Ledger::new(limit).with_capacity(2 * matrix.count_ones())?;
        places.extend(matrix.entries().flat_map(|(row, col)| [row as u64, col as u64]));
        Ok(Self::Sparse((matrix.nrows(), matrix.ncols()), Places(places)))
    }
}

pub(crate) struct Places(Vec<u64>);

impl<'py> IntoPyObject<'py> for Places {
    type Target = numpy::PyArray1<u64>;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(numpy::PyArray1::from_vec(py, self.0))
    }
}

#[pyfunction]
pub(crate) fn read_matrix(
    py: Python<'_>,
    path: PathBuf,
    format: Option<&str>,
    is_mod2: bool,
    is_sparse: bool,
    is_transposed: bool,
    is_clean: bool,
) -> Result<Noted<Entries>> {
    let format = format.map(named_format).transpose()?;
    run(py, false, move |limit| {
        let mut notes = Vec::new();
        let input = open(&path, limit, &mut notes)?.assume_clean(is_clean);
        let (matrix, _) = input.mod2(is_mod2).transpose(is_transposed).matrix(format)?;
        let entries = match is_sparse {
            true => Entries::sparse(&matrix.try_into_sparse(limit)?, limit)?,
            false => Entries::Dense(Unpacked::dense(matrix, limit)?),
        };
        Ok((entries, notes))
    })
}

/// The checks, the observables and the priors of a detector error model, from its path or its text.
#[pyfunction]
pub(crate) fn read_model<'py>(
    py: Python<'py>,
    source: &Bound<'py, PyAny>,
    is_path: bool,
    only_possible: bool,
) -> Result<(Entries, Entries, Bound<'py, numpy::PyArray1<f64>>)> {
    let path: Option<PathBuf> = is_path.then(|| source.extract()).transpose()?;
    let text: String = if is_path { String::new() } else { source.extract()? };
    let (checks, observables, priors) = run(py, false, move |limit| {
        let model = match path {
            Some(path) => open(&path, limit, &mut Vec::new())?.detector_model()?,
            None => Input::new("model", text.as_bytes()).memory_limit(limit).detector_model()?,
        };
        let priors = model.priors.clone();
        let [checks, observables] = if only_possible {
            model.into_faults(limit)?
        } else {
            [model.checks, model.observables]
        };
        Ok((Entries::sparse(&checks, limit)?, Entries::sparse(&observables, limit)?, priors))
    })?;
    Ok((checks, observables, numpy::PyArray1::from_vec(py, priors)))
}

fn named_format(name: &str) -> Result<Format> {
    Format::named(name).ok_or_else(|| {
        let names = Format::NAMED.map(|(name, _)| name).join(", ");
        Failure::invalid(format_args!("format is {name:?}; expected one of {names}"))
    })
}

#[pyfunction]
pub(crate) fn read_board(
    py: Python<'_>,
    path: PathBuf,
    symbols: Option<&str>,
    is_clean: bool,
) -> Result<Noted<Parts>> {
    let symbols = symbols.map(str::parse).transpose();
    let symbols = symbols.map_err(|cause| Failure::invalid(format_args!("symbols: {cause}")))?;
    run(py, false, move |limit| {
        let mut notes = Vec::new();
        let level = open(&path, limit, &mut notes)?.assume_clean(is_clean).level(symbols)?;
        Ok((parts(level, limit)?, notes))
    })
}

/// A board that is typed as `110/101/011`.
#[pyfunction]
pub(crate) fn parse_board(name: &str, rows: &str) -> Result<Parts> {
    parts(Level::from_rows(name, rows, None)?, memory_limit())
}

fn parts(level: Level, limit: MemoryLimit) -> Result<Parts> {
    check_room(level.lights.nrows(), level.lights.ncols(), limit)?;
    let (holes, buttons) = match level.rules {
        Rules::Grid { holes } => (holes.map(Unpacked), None),
        Rules::Listed(buttons) => (None, Some(buttons.lists(limit)?.collect())),
    };
    Ok((Unpacked(level.lights), holes, buttons))
}

/// Fails as Python's `open` does, with the subclass of `OSError` that names the cause.
fn open<'a>(path: &Path, limit: MemoryLimit, notes: &'a mut Vec<String>) -> Result<Input<'a>> {
    let name = path.to_string_lossy().into_owned();
    if path.is_dir() {
        return Err(PyErr::from(io::Error::new(io::ErrorKind::IsADirectory, name)).into());
    }
    let file = File::open(path).map_err(|error| match error.raw_os_error() {
        Some(code) => {
            let cause = error.to_string().replace(&format!(" (os error {code})"), "");
            PyOSError::new_err((code, cause, name.clone()))
        }
        None => error.into(),
    })?;
    let input = Input::from_file(&name, file).memory_limit(limit);
    Ok(input.on_note(|note| notes.push(note.to_string())))
}
