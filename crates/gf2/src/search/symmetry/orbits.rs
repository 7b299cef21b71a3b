//! The orbits of the automorphisms of a code that a short search finds.
//!
//! Sparse checks show their own. A dense code may have some by its usual order of positions: the shift of a
//! cyclic code, also with a parity position at either end, and the translations of a Reed–Muller code. The
//! caller may offer others.

use super::Automorphisms;
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::problem::{Forest, Problem, Question};
use crate::search::runtime::{Goal, Meter, Work};
use crate::sparse::tanner::Tanner;

/// Moving one position of one row.
const MOVE: Work = 2.0;

/// Trying the usual symmetries of a code that has none, for each position.
const TRYING: Work = 100.0;
/// Seeking those of the checks, for each of their ones: some thirty refinements.
const SEEKING: Work = 2e3;

/// The graphs whose automorphisms are the problem's, if it has any.
fn layers<'a>(problem: &Problem<'a>) -> Option<Vec<&'a Tanner>> {
    let Question { checks, stabilizers, subcode, .. } = *problem.question;
    // With a sample of the observables, only the stabilizers tell which words do not count.
    let applies =
        problem.run.goal == Goal::Distance && (stabilizers.is_some() || subcode.is_none());
    // A component that has all positions has all words.
    let checks = checks.filter(|checks| applies && checks.ncols() == problem.len())?;
    Some([checks].into_iter().chain(stabilizers).map(|it| &**it).collect())
}

pub(crate) fn work_on_orbits(problem: &Problem) -> Work {
    let edges = layers(problem).map_or(0, |layers| layers[0].edges());
    TRYING * problem.len() as Work + SEEKING * edges as Work
}

/// A tree for each set of positions that verified automorphisms take to each other. The problem is reduced,
/// is one of a distance, and has no costs.
pub(crate) fn orbits(problem: &Problem) -> Result<Forest, Stop> {
    let Problem { run, best, .. } = problem;
    let _room = run.reserve(40 * problem.len() as u128)?;
    let mut orbits = Forest::new(problem.len());
    if let Some(layers) = layers(problem) {
        let mut group = Automorphisms::new(&layers, run)?;
        group.search(&layers, best, work_on_orbits(problem))?;
        orbits = group.orbits;
    }
    if best.observables().is_none() {
        join_usual(problem, &mut orbits, &mut run.meter())?;
    }
    Ok(orbits)
}

fn join_usual(problem: &Problem, orbits: &mut Forest, meter: &mut Meter) -> Result<(), Stop> {
    let (span, len) = (&problem.span, problem.len());
    let mut try_map = |map: &dyn Fn(usize) -> usize| {
        let (images, mut is_image) = (Vec::from_iter((0..len).map(map)), BitVec::zeros(len));
        images.iter().filter(|&&image| image < len).for_each(|&image| is_image.set(image, true));
        meter.spend(4.0 * MOVE * len as Work)?;
        if is_image.count_ones() < len
            || (0..len).all(|at| orbits.root(at) == orbits.root(images[at]))
        {
            return Ok(());
        }
        for row in span.rows.rows() {
            meter.spend(MOVE * len as Work)?;
            let image = BitVec::from_indices(len, row.iter_ones().map(|at| images[at]));
            if !span.spans(image.as_slice(), meter)? {
                return Ok(());
            }
        }
        images.into_iter().enumerate().for_each(|(at, image)| orbits.join(at, image));
        Ok::<_, Stop>(())
    };
    for cycle in [0..len, 0..len - 1, 1..len] {
        let shift = |at| cycle.start + (at + 1 - cycle.start) % cycle.len();
        try_map(&|at| if cycle.contains(&at) { shift(at) } else { at })?;
    }
    for bit in 0..len.trailing_zeros() {
        try_map(&|at| at ^ 1 << bit)?;
    }
    let place = Vec::from_iter(problem.place().positions());
    for symmetry in problem.run.options.symmetries {
        try_map(&|at| place.binary_search(&symmetry(place[at])).unwrap_or(len))?;
    }
    Ok(())
}
