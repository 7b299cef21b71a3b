//! The largest orbit of the automorphisms that a dense code has by its usual order of positions.
//!
//! Those are the shift of a cyclic code, also with a parity position at either end, and the translations
//! of a Reed–Muller code. The caller may offer others.

use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::problem::{Forest, Problem};
use crate::search::runtime::{Meter, Work};

/// Moving one position of one row.
const MOVE: Work = 2.0;

/// Positions that verified automorphisms of a problem's reduced rows take to each other.
pub(crate) fn largest_orbit(problem: &Problem, meter: &mut Meter) -> Result<BitVec, Stop> {
    let (span, len) = (&problem.span, problem.len());
    let _room = problem.run.reserve(40 * len as u128)?;
    let mut orbits = Forest::new(len);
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
    let mut sizes = vec![0; len];
    (0..len).for_each(|at| sizes[orbits.root(at)] += 1);
    let largest = (0..len).max_by_key(|&root| sizes[root]);
    Ok(BitVec::from_fn(len, |at| Some(orbits.root(at)) == largest))
}
