//! A quick test of whether a system is an expander, as a random one is.
//!
//! Multifrontal elimination pays only if a few unknowns cut the system into parts, as they do on a
//! board, and finding its order takes long. An expander has no such cuts, so this test spares that.

use super::equations::Equations;
use crate::error::Error;
use crate::memory::Ledger;

/// Longer equations, and unknowns in more of them, are hubs: near everything, yet cheap to cut.
const LONGEST: usize = 32;
/// The share of all equations that one step has to reach.
const REACHED_ONE_IN: usize = 16;

/// Whether a breadth-first search from `start` is still doubling when it reaches much of the system.
/// On a board its steps grow only with the square root of what it has seen.
pub(super) fn expands(system: Equations, start: u32, ledger: &Ledger) -> Result<bool, Error> {
    let (equations, scratch) = (system.lists, &mut ledger.scope());
    let unknowns = equations.transpose(system.columns.len(), scratch)?;
    let mut is_seen = scratch.filled(false, equations.len())?;
    let mut seen = scratch.with_capacity(equations.len())?;
    is_seen[start as usize] = true;
    seen.push(start);
    let mut step = 0..1;
    for _ in 0..equations.len().ilog2() {
        for index in step.clone() {
            let around = unless_hub(equations.get(seen[index] as usize)).iter();
            for &next in around.flat_map(|&unknown| unless_hub(unknowns.get(unknown as usize))) {
                if !std::mem::replace(&mut is_seen[next as usize], true) {
                    seen.push(next);
                }
            }
        }
        step = step.end..seen.len();
        if step.len() * REACHED_ONE_IN >= equations.len() {
            return Ok(step.len() >= step.start);
        }
    }
    Ok(false)
}

fn unless_hub(list: &[u32]) -> &[u32] {
    if list.len() <= LONGEST { list } else { &[] }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::MemoryLimit;
    use crate::sparse::lists::Lists;

    #[test]
    fn a_random_system_expands_but_no_grid_does_even_with_a_hub() {
        const SIDE: u32 = 100;
        const LEN: u32 = SIDE * SIDE;
        let try_with = |unknowns: &mut dyn FnMut(u32) -> [u32; 4]| {
            let items = (0..LEN).flat_map(unknowns).map(|unknown| unknown % LEN).collect();
            let lists = Lists::from_parts((0..=LEN).map(|row| 4 * row).collect(), items);
            let all = Vec::from_iter(0..LEN);
            let system = Equations { lists: &lists, rows: &all, columns: &all };
            expands(system, 7, &Ledger::new(MemoryLimit::UNLIMITED)).unwrap()
        };
        let mut rng = fastrand::Rng::with_seed(1);
        assert!(try_with(&mut |_| [(); 4].map(|()| rng.u32(..LEN))));
        assert!(!try_with(&mut |at| [at, at + 1, at + SIDE, at + SIDE + 1]));
        assert!(!try_with(&mut |at| [at, at + 1, at + SIDE, 0]));
    }
}
