//! `flipsolve matrix distance`: of a classical code, a quantum code, or a circuit's error model.

use std::ops::ControlFlow;
use std::path::Path;

use flipsolve_io::{CodeFile, pauli_string};
use gf2::shard::Fingerprint;
use gf2::{Best, Code, CssCode, Error, ErrorModel, Matrix, Search, StabilizerCode, Stop};

use super::args::{Args, Distance};
use super::print::Printer;
use super::{open_matrix, read_matrix};
use crate::exit::{Failure, Result, Status, refuse_options};
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::{report, streams};

const USE_GAUGE: &str = "if they are the gauge generators of a subsystem code, `--gauge` says so; \
                         with --stabilizer, X and Z columns must not alternate";

/// What the input says, under the flags.
enum Question {
    Checks(Matrix),
    Generators(Matrix),
    Css([Matrix; 2]),
    Paulis(Matrix),
    Observed([Matrix; 2]),
}

pub(super) fn run(
    distance: &Distance,
    args: &Args,
    options: &Options,
    printer: &mut Printer,
) -> Result<Status> {
    let (question, is_gauge) = (Question::read(distance, args, options)?, distance.gauge);
    let searcher = Searcher::new(options).enough(distance.enough);
    let job = distance.shards.job(searcher, options, || Ok(question.fingerprint(is_gauge)))?;
    let run =
        |work: &dyn Fn(&Search) -> Result<Vec<Best>>| job.run(|search| work(&search.weight_only()));
    let (is_css, is_pauli) = (distance.css.is_some(), matches!(question, Question::Paulis(_)));
    let (length, dimension, sides) = match question {
        Question::Checks(checks) => {
            let code = Code::new(checks, options.memory())?;
            let word = run(&|search| Ok(Vec::from_iter(code.min_distance(search)?)))?;
            (code.system().ncols(), code.system().nullity(), word)
        }
        Question::Generators(generators) => {
            let generators = generators.try_into_dense(options.memory())?;
            let (length, dimension) =
                (generators.ncols(), generators.try_factor(options.memory())?.rank());
            // A search copies a few words before it consults its own limit.
            options.memory().check(4 * length.div_ceil(8) as u128 * u128::from(dimension > 0))?;
            let word =
                |search: &Search| (dimension > 0).then(|| generators.min_distance(search))?;
            (length, dimension, run(&|search| Ok(Vec::from_iter(word(search))))?)
        }
        Question::Css(matrices) => {
            let code = css_code(matrices, is_gauge, options)?;
            let sides = run(&|search| Ok(code.distances(search)?.map_or(Vec::new(), Vec::from)))?;
            (code.length(), code.dimension(), sides)
        }
        Question::Paulis(halves) => {
            let code = stabilizer_code(halves, is_gauge, options)?;
            (code.length(), code.dimension(), run(&|it| Ok(Vec::from_iter(code.distance(it)?)))?)
        }
        Question::Observed([checks, observables]) => {
            let model = ErrorModel::new(checks, observables, options.memory())?;
            (model.length(), model.dimension(), run(&|it| Ok(Vec::from_iter(model.distance(it)?)))?)
        }
    };
    let sides = match sides {
        ControlFlow::Continue(sides) => Some(sides).filter(|sides| !sides.is_empty()),
        ControlFlow::Break(status) => return Ok(status),
    };

    let best = sides.iter().flatten().cloned().reduce(Best::lesser);
    let each = |value: fn(&Best) -> u64| Some(Vec::from_iter(sides.as_ref()?.iter().map(value)));
    let (weight, word) = (best.as_ref().map(Best::weight), best.as_ref().map(Best::value));
    printer.value(best.as_ref().map_or("none".to_owned(), weight_or_range), |json| {
        let json =
            json.field("length", &length).field("dimension", &dimension).field("distance", &weight);
        if is_pauli {
            json.field("word", &word.map(pauli_string))
        } else {
            json.vector("word", word)
        }
        .field("lower_bound", &best.as_ref().map(Best::lower_bound))
        .field("optimal", &best.as_ref().is_none_or(Best::is_optimal))
        .optional("distances", is_css.then(|| each(Best::weight)))
        .optional("lower_bounds", is_css.then(|| each(Best::lower_bound)))
    })?;
    let Some(best) = best else { return Ok(job.status(Status::Answered)) };
    let unproven = |best: &Best| search::shortfall(best).filter(|_| !best.is_optimal());
    if let Some(text) = unproven(&best) {
        report::note(&text);
    } else if let Some(text) = sides.iter().flatten().find_map(unproven) {
        report::note(&format!("the distance is proven, but one of its two sides is {text}"));
    }
    Ok(job.status(search::status(&best)))
}

impl Question {
    fn read(distance: &Distance, args: &Args, options: &Options) -> Result<Self> {
        let Distance { input, css, observables, generator, stabilizer, gauge, .. } = distance;
        let (file, css, observables) =
            (input.file.as_deref(), css.as_deref(), observables.as_deref());
        streams::check_one_reader(&[
            ("the matrix", file.or(Some("-".as_ref()))),
            ("--css", css),
            ("--observables", observables),
            ("--merge", distance.shards.records()),
        ])?;
        let flags = [
            ("--css", css.is_some()),
            ("--observables", observables.is_some()),
            ("--generator", *generator),
            ("--stabilizer", *stabilizer),
            ("--gauge", *gauge),
        ];
        let needs_flag =
            |what| Failure::refused(format!("{what}, as for the X and Z halves of a quantum code"));
        let matrix = match open_matrix(file, args, options)?.code(args.format)? {
            CodeFile::Model(model) => {
                refuse_options(&flags, "a detector error model")?;
                return Ok(Self::Observed(model.into_faults(options.memory())?.map(Matrix::from)));
            }
            CodeFile::Paulis(halves) => {
                return refuse_options(&flags[..3], "Pauli strings")
                    .map(|()| Self::Paulis(halves.into()));
            }
            CodeFile::Complex(_) if !stabilizer => {
                return Err(needs_flag("the entries are complex")
                    .with_help("`--stabilizer` gives the distance of that code"));
            }
            CodeFile::Barred(rows)
                if !flags.iter().any(|flag| flag.1)
                    && StabilizerCode::new(rows.clone(), options.memory()).is_ok() =>
            {
                return Err(needs_flag("the rows have a bar in the middle and commute").with_help(
                    "`--stabilizer` says that they are; as classical checks, give them without the bar"));
            }
            CodeFile::Matrix(matrix) | CodeFile::Barred(matrix) | CodeFile::Complex(matrix) => {
                matrix
            }
        };
        match (css, observables) {
            (Some(path), _) => with_second(matrix, path, "qubit", args, options).map(Self::Css),
            (_, Some(path)) => {
                with_second(matrix, path, "fault", args, options).map(Self::Observed)
            }
            _ if *stabilizer && args.has_open_width() && args.cols.is_none() => {
                Err(Failure::refused("this format does not show where the Z half starts")
                    .with_help("`--cols` gives the width, which is twice the number of qubits"))
            }
            _ if *stabilizer => Ok(Self::Paulis(matrix)),
            _ if *gauge => {
                Err(Failure::refused("--gauge needs Pauli strings, --stabilizer or --css"))
            }
            _ if *generator => Ok(Self::Generators(matrix)),
            _ => Ok(Self::Checks(matrix)),
        }
    }

    fn fingerprint(&self, is_gauge: bool) -> Fingerprint {
        let (name, matrices) = match self {
            Self::Checks(matrix) => ("distance", std::slice::from_ref(matrix)),
            Self::Generators(matrix) => ("generated distance", std::slice::from_ref(matrix)),
            Self::Css(matrices) => ("distance", &matrices[..]),
            Self::Paulis(matrix) => ("stabilizer distance", std::slice::from_ref(matrix)),
            Self::Observed(matrices) => ("observed distance", &matrices[..]),
        };
        let name = if is_gauge { &format!("dressed {name}") } else { name };
        matrices.iter().fold(Fingerprint::new(name), Fingerprint::matrix)
    }
}

/// A matrix and the one at `path`, which both have a column for every `noun`.
fn with_second(
    first: Matrix,
    path: &Path,
    noun: &str,
    args: &Args,
    options: &Options,
) -> Result<[Matrix; 2]> {
    let second = read_matrix(Some(path), args, options)?;
    match (first.ncols(), second.ncols()) {
        (one, other) if one == other => Ok([first, second]),
        (one, other) if args.has_open_width() => Ok([
            widened(first, one.max(other), options)?,
            widened(second, one.max(other), options)?,
        ]),
        (one, other) => Err(Failure::refused(format!(
            "the matrices differ in width: the first has {one} columns, and the second {other}"
        ))
        .with_help(format!("each needs a column for every {noun}"))),
    }
}

fn css_code([x, z]: [Matrix; 2], is_gauge: bool, options: &Options) -> Result<CssCode> {
    let build = if is_gauge { CssCode::subsystem } else { CssCode::new };
    build(x, z, options.memory()).map_err(|error| match error {
        Error::NotCommuting { rows: [x, z], .. } => Failure::refused(format!(
            "the checks do not commute: row {} of the first matrix and row {} of the second \
             share an odd number of ones",
            x + 1,
            z + 1
        ))
        .with_help(USE_GAUGE),
        error => error.into(),
    })
}

fn stabilizer_code(halves: Matrix, is_gauge: bool, options: &Options) -> Result<StabilizerCode> {
    let build = if is_gauge { StabilizerCode::subsystem } else { StabilizerCode::new };
    build(halves, options.memory()).map_err(|error| match error {
        Error::ShapeMismatch { found, .. } => {
            Failure::refused(format!("{found} columns are not an X half and a Z half of one width"))
        }
        Error::NotCommuting { rows: [one, other], .. } => {
            Failure::refused(format!("operators {} and {} do not commute", one + 1, other + 1))
                .with_help(USE_GAUGE)
        }
        error => error.into(),
    })
}

/// A range for what is not proven, since a script would take a bare number for the distance.
fn weight_or_range(best: &Best) -> String {
    match best.is_optimal() || best.stop() == Some(Stop::Enough) {
        true => best.weight().to_string(),
        false => format!("{}..{}", best.lower_bound(), best.weight()),
    }
}

fn widened(matrix: Matrix, ncols: usize, options: &Options) -> Result<Matrix> {
    let sparse = matrix.try_into_sparse(options.memory())?;
    let (nrows, ones) = (sparse.nrows(), sparse.entries());
    Ok(gf2::SparseMatrix::try_from_entries(nrows, ncols, ones, options.memory())?.into())
}
