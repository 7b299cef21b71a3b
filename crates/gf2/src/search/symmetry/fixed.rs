//! The vectors that the caller's symmetries leave unchanged. They are only searched for a light one, so
//! no proof rests on this, and a sample of the positions will do.

use fastrand::Rng;

use crate::bits::{BitMatrix, BitVec};
use crate::coset::Coset;
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Meter, Work};
use crate::search::{PositionMap, Stop};

/// The positions at which a symmetry is imposed, for each row. Missing one loses no correctness: the
/// subspace is then larger than it could be.
const SAMPLES_PER_ROW: usize = 4;

/// For each symmetry and each two, the coefficients of the vectors that they leave unchanged, where
/// there are any; the largest set first.
pub(crate) fn symmetric_coefficients(problem: &Problem) -> Result<Vec<Coset>, Stop> {
    let Problem { run, span, .. } = problem;
    let (symmetries, meter) = (run.options.symmetries, &mut run.meter());
    let equations_bytes = (SAMPLES_PER_ROW * span.dim() + 64) * (span.dim() / 8 + 8);
    let _room = run.reserve((8 * span.len() + (symmetries.len() + 4) * equations_bytes) as u128)?;
    let indices = Vec::from_iter(problem.place().positions());
    let systems = symmetries.iter().map(|&symmetry| equations(span, &indices, symmetry, meter));
    let systems = systems.collect::<Result<Vec<_>, _>>()?;

    let mut found = Vec::<(BitMatrix, Coset)>::new();
    for (first, second) in (0..systems.len()).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let both = systems[first].vstack(&systems[second]).expect("the systems are equally wide");
        meter.spend(8.0 * both.as_words().len() as Work)?;
        let mut reduced = both.into_rref();
        reduced.truncate_rows(reduced.rows().take_while(|row| !row.is_zero()).count());
        let values = BitVec::from_iter(reduced.rows().map(|row| row.get(span.dim())));
        if let Ok(coefficients) = reduced.select_columns(0..span.dim()).solutions(&values)
            && coefficients.dim() < span.dim()
            && found.iter().all(|(known, _)| *known != reduced)
        {
            found.push((reduced, coefficients));
        }
    }
    found.sort_by_key(|(reduced, _)| reduced.nrows());
    Ok(found.into_iter().map(|(_, coefficients)| coefficients).collect())
}

/// Equations on the coefficients, each followed by its value, that make a position equal to its image.
/// `indices` says where the span's positions are in the caller's vectors.
fn equations(
    span: &Span,
    indices: &[usize],
    symmetry: PositionMap,
    meter: &mut Meter,
) -> Result<BitMatrix, Stop> {
    let (mut equations, mut rng) = (BitMatrix::zeros(0, span.dim() + 1), Rng::with_seed(0));
    for _ in 0..SAMPLES_PER_ROW * span.dim() + 64 {
        let at = rng.usize(..span.len());
        if let Ok(image) = indices.binary_search(&symmetry(indices[at])) {
            let rows = span.rows.rows().chain([span.offset.as_slice()]);
            let equation = BitVec::from_iter(rows.map(|row| row.get(at) != row.get(image)));
            equations.push_row(&equation).expect("there is an entry for each row, and the offset");
        }
        meter.spend(4.0 * span.dim() as Work)?;
    }
    Ok(equations)
}
