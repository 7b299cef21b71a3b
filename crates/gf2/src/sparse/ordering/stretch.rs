//! Cutting long equations into chains of short ones.
//!
//! No unknown of a long equation could be closed before all its others had been met. So
//! `a + b + c + d + e = y` becomes `s = a + b`, `t = s + c + d` and `t + e = y`. If the unknowns are
//! taken in the order of a tree for the other equations, at most two links of a chain leave any of
//! its subtrees. See Grcar, "Matrix stretching for linear equations" (1990).

use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::{Lists, NONE, narrow};

/// An equation is long if it has more unknowns than this, and so many times the mean.
const LONGEST_SHORT: usize = 32;
const TIMES_THE_MEAN: usize = 8;

/// The unknowns of a long equation that go into one piece.
const PIECE: usize = 4;

fn longest_short(lists: &Lists) -> usize {
    LONGEST_SHORT.max(TIMES_THE_MEAN * lists.items().len() / lists.len().max(1))
}

pub(super) fn has_long_equations(lists: &Lists) -> bool {
    let longest = longest_short(lists);
    lists.iter().any(|list| list.len() > longest)
}

pub(super) fn short_equations(lists: &Lists, ledger: &mut Ledger) -> Result<Lists, Error> {
    let longest = longest_short(lists);
    let mut short = Lists::with_capacity(lists.len(), lists.items().len(), ledger)?;
    for list in lists.iter().filter(|list| list.len() <= longest) {
        short.push_list(list.iter().copied(), ledger)?;
    }
    Ok(short)
}

/// The system with each long equation replaced by the end of its chain, and the other pieces
/// appended. `in_order` may repeat unknowns and leave some out.
pub(super) fn stretched<'a>(
    lists: &Lists,
    unknowns: usize,
    in_order: impl Iterator<Item = &'a u32>,
    ledger: &mut Ledger,
) -> Result<Lists, Error> {
    let (longest, scratch) = (longest_short(lists), &mut ledger.scope());
    let mut places = scratch.filled(NONE, unknowns)?;
    (0..).zip(in_order).for_each(|(place, &unknown)| places[unknown as usize] = place);

    let mut ends = Lists::with_capacity(lists.len(), lists.items().len(), ledger)?;
    let (mut pieces, mut sorted) = (Lists::new(), Vec::new());
    for list in lists.iter() {
        if list.len() <= longest {
            ends.push_list(list.iter().copied(), ledger)?;
            continue;
        }
        sorted.clear();
        scratch.grow(&mut sorted, list.len())?;
        sorted.extend(list);
        sorted.sort_unstable_by_key(|&unknown: &u32| (places[unknown as usize], unknown));
        let (last, others) = sorted.split_at(PIECE);
        let mut sum = None;
        for piece in others.rchunks(PIECE) {
            let link = narrow(unknowns + pieces.len() + 1, "columns")? - 1;
            pieces
                .push_list(piece.iter().copied().chain(sum.replace(link)).chain([link]), scratch)?;
        }
        ends.push_list(last.iter().copied().chain(sum), ledger)?;
    }
    pieces.iter().try_for_each(|piece| ends.push_list(piece.iter().copied(), ledger))?;
    Ok(ends)
}
