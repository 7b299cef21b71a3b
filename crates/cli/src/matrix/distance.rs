//! `flipsolve matrix distance`: of a classical code, from its checks or generators, or of a CSS code.

use std::ops::ControlFlow;

use gf2::shard::Fingerprint;
use gf2::{Best, Code, CssCode, Error, Matrix, Search, Stop};

use super::args::{Args, Distance};
use super::print::Printer;
use super::read_matrix;
use crate::exit::{Failure, Result, Status};
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::{report, streams};

pub(super) fn run(
    distance: &Distance,
    args: &Args,
    options: &Options,
    printer: &mut Printer,
) -> Result<Status> {
    let (file, css) = (distance.input.file.as_deref(), distance.css.as_deref());
    streams::check_one_reader(&[
        ("the matrix", file.or(Some("-".as_ref()))),
        ("--css", css),
        ("--merge", distance.shards.records()),
    ])?;
    let matrix = read_matrix(file, args, options)?;
    let (matrix, hz) = match css.map(|_| read_matrix(css, args, options)).transpose()? {
        Some(hz) if args.has_open_width() => {
            let ncols = matrix.ncols().max(hz.ncols());
            (widened(matrix, ncols, options)?, Some(widened(hz, ncols, options)?))
        }
        hz => (matrix, hz),
    };
    let question = if distance.generator { "generated distance" } else { "distance" };
    let problem =
        || Ok(hz.iter().fold(Fingerprint::new(question).matrix(&matrix), Fingerprint::matrix));
    let job =
        distance.shards.job(Searcher::new(options).enough(distance.enough), options, problem)?;
    let run =
        |work: &dyn Fn(&Search) -> Result<Vec<Best>>| job.run(|search| work(&search.weight_only()));
    let length = matrix.ncols();
    let (dimension, sides) = if let Some(hz) = hz {
        let code = css_code(matrix, hz, options)?;
        (
            code.dimension(),
            run(&|search| Ok(code.distances(search)?.map_or(Vec::new(), Vec::from)))?,
        )
    } else if distance.generator {
        let generators = matrix.try_into_dense(options.memory())?;
        let dimension = generators.try_factor(options.memory())?.rank();
        // A search copies a few words before it consults its own limit.
        options.memory().check(4 * length.div_ceil(8) as u128 * u128::from(dimension > 0))?;
        let word = |search: &Search| (dimension > 0).then(|| generators.min_distance(search))?;
        (dimension, run(&|search| Ok(Vec::from_iter(word(search))))?)
    } else {
        let code = Code::new(matrix, options.memory())?;
        (code.system().nullity(), run(&|search| Ok(Vec::from_iter(code.min_distance(search)?)))?)
    };
    let sides = match sides {
        ControlFlow::Continue(sides) => Some(sides).filter(|sides| !sides.is_empty()),
        ControlFlow::Break(status) => return Ok(status),
    };

    let best = sides.iter().flatten().cloned().reduce(Best::lesser);
    let each = |value: fn(&Best) -> u64| Some(Vec::from_iter(sides.as_ref()?.iter().map(value)));
    let weight = best.as_ref().map(Best::weight);
    printer.value(best.as_ref().map_or("none".to_owned(), weight_or_range), |json| {
        json.field("length", &length)
            .field("dimension", &dimension)
            .field("distance", &weight)
            .vector("word", best.as_ref().map(Best::value))
            .field("lower_bound", &best.as_ref().map(Best::lower_bound))
            .field("optimal", &best.as_ref().is_none_or(Best::is_optimal))
            .optional("distances", css.map(|_| each(Best::weight)))
            .optional("lower_bounds", css.map(|_| each(Best::lower_bound)))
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

fn css_code(hx: Matrix, hz: Matrix, options: &Options) -> Result<CssCode> {
    CssCode::new(hx, hz, options.memory()).map_err(|error| match error {
        Error::ShapeMismatch { expected, found, .. } => Failure::refused(format!(
            "the matrices differ in width: the first has {expected} columns, and the second {found}"
        ))
        .with_help("each needs a column for every qubit"),
        Error::NotCommuting { rows: [x, z], .. } => Failure::refused(format!(
            "the checks do not commute: row {} of the first matrix and row {} of the second \
             share an odd number of ones",
            x + 1,
            z + 1
        )),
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
