//! Picking generators that share no position, each of which can be decided on its own.

use crate::bits::BitMatrix;
use crate::kernel::words;

/// Splits the non-zero rows into a family with disjoint supports and the others, by index.
///
/// Light rows are tried first, as they leave room for most: on a wide board of coins, the columns.
/// `poll` is called before each pass over a row, and can end the work.
pub(crate) fn disjoint_rows<E>(
    rows: &BitMatrix,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<(Vec<usize>, Vec<usize>), E> {
    let mut by_weight = Vec::new();
    for (index, row) in rows.rows().enumerate() {
        poll()?;
        by_weight.extend(Some((row.count_ones(), index)).filter(|&(weight, _)| weight > 0));
    }
    by_weight.sort_unstable();

    let (mut family, mut others) = (Vec::new(), Vec::new());
    let mut covered = vec![0; if by_weight.is_empty() { 0 } else { rows.stride() }];
    for (_, index) in by_weight {
        poll()?;
        let row = rows.row(index).as_words();
        if row.iter().zip(&covered).any(|(word, taken)| word & taken != 0) {
            others.push(index);
        } else {
            words::xor(&mut covered, row);
            family.push(index);
        }
    }
    Ok((family, others))
}
