//! What a grid tells a search: the partitions and the symmetries of its buttons.
//!
//! Over GF(2), making a move's stencil twice as wide is the same as squaring it. So a quiet pattern is
//! also quiet on each of the four sublattices of every second row and column, where it has about half
//! the freedom, and so on down. That holds for any move; `gf2` measures how far it does on this board.

use gf2::{PositionMap, Search};

use super::rules::Rules;
use super::rules::wiring::Wiring;

/// Calls `work` with a search that is offered the structure of these rules, if they have any.
pub(super) fn with_geometry<T>(
    rules: &Rules,
    search: &Search,
    work: impl FnOnce(&Search) -> T,
) -> T {
    let shape = rules.buttons;
    let (nrows, ncols) = (shape.nrows, shape.ncols);
    let lattice = |step: usize| {
        move |button| {
            let (row, col) = shape.place(button);
            row % step * step + col % step
        }
    };
    let lattices: [PositionMap; 5] =
        [&lattice(2), &lattice(4), &lattice(8), &lattice(16), &lattice(32)];
    let lines: [PositionMap; 2] = [&|button| button / ncols, &|button| button % ncols];

    // One of each kind. Any two of them make up the larger groups.
    let half_turn = |button| shape.len() - 1 - button;
    let upside_down = |button| (nrows - 1 - button / ncols) * ncols + button % ncols;
    let mirror = |button| half_turn(upside_down(button));
    let transpose = |button| button % ncols * ncols + button / ncols;
    let quarter_turn = |button| transpose(upside_down(button));
    let symmetries: &[PositionMap] = match nrows == ncols {
        true => &[&half_turn, &upside_down, &transpose, &quarter_turn],
        false => &[&half_turn, &upside_down, &mirror],
    };
    work(&match rules.wiring {
        Wiring::Stencil { .. } => search.partitions(&lattices).symmetries(symmetries),
        Wiring::Lines => search.partitions(&lines).symmetries(symmetries),
        Wiring::Listed { .. } => *search,
    })
}
