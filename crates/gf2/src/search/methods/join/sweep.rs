//! Finding a block's vectors with the greatest leads by a Walsh–Hadamard sweep.

use super::block::Block;
use super::list::{Finds, Sink};
use super::orbits::Orbits;
use crate::search::Stop;
use crate::search::methods::walsh::sweep::Sweep;
use crate::search::methods::walsh::transform::Watcher;
use crate::search::runtime::{MOST_ENUMERATED, Meter, Portion, Run, Work};
use crate::search::symmetry::Affine;

/// Gives `sink` the vectors that reach its bar, for as many of the coefficients as `effort` pays for.
/// Returns a lead from which on none was missed, of those that fall to `portion` if there is one.
pub(super) fn sweep(
    portion: Option<&Portion>,
    block: &Block,
    sink: &dyn Sink,
    effort: Work,
    run: &Run,
) -> Result<i64, Stop> {
    let skipped = (block.sweep_work() / effort).log2().ceil() as usize;
    let is_whole = skipped == 0 && block.rank() <= MOST_ENUMERATED;
    let (orbits, order) = (block.orbits.as_ref(), block.order());
    let (dim, orbits) = match is_whole {
        true => (block.rank(), orbits),
        false => (
            block.rank().saturating_sub(skipped + order.ilog2() as usize).min(MOST_ENUMERATED),
            None,
        ),
    };
    let terms = orbits.map_or(&block.terms, |orbits| &orbits.terms);
    let sweep = Sweep::plan(dim, terms.len(), block.reach, |table| run.plans_on(table));
    let watcher = || Collector { finds: Finds::new(sink), end: 1 << dim, orbits, maps: Vec::new() };
    sweep.ok_or(Stop::Memory)?.search(portion, terms, 0, run, &|| Box::new(watcher()))?;
    Ok(if is_whole { -block.reach } else { block.reach + 1 })
}

struct Collector<'a> {
    finds: Finds<'a>,
    /// A small block does not fill a table.
    end: u64,
    orbits: Option<&'a Orbits>,
    /// From the table at hand to each one that it stands for.
    maps: Vec<&'a Affine>,
}

impl Watcher for Collector<'_> {
    fn wants(&mut self, first: u64, bits: usize) -> bool {
        self.orbits.is_none_or(|orbits| {
            self.maps = orbits.maps_from(first, bits);
            !self.maps.is_empty()
        })
    }

    fn bar(&self, _: u64) -> i64 {
        self.finds.bar
    }

    fn see(&mut self, coefficients: u64, lead: i64, meter: &mut Meter) -> Result<(), Stop> {
        match self.orbits {
            _ if coefficients >= self.end => Ok(()),
            None => self.finds.push(coefficients.into(), lead, meter),
            Some(orbits) => self.maps.iter().try_for_each(|map| {
                self.finds.push(orbits.to_block.apply(map.apply(coefficients)).into(), lead, meter)
            }),
        }
    }

    fn finish(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.finds.flush(meter)
    }
}
