//! What a grid tells a search: the partitions and the symmetries of its buttons.
//!
//! Over GF(2), making a move's stencil twice as wide is the same as squaring it. So a quiet pattern is
//! also quiet on each of the four sublattices of every second row and column, where it has about half
//! the freedom, and so on down. That holds for any move; `gf2` measures how far it does on this board.

use gf2::{PositionMap, Search};

use super::rules::Rules;
use super::rules::wiring::Wiring;

/// Calls `work` with a search that is offered the structure of these rules, if they have any.
/// `button_at` gives the button at each position of the vectors.
pub(super) fn with_geometry<T>(
    rules: &Rules,
    button_at: PositionMap,
    search: &Search,
    work: impl FnOnce(&Search) -> T,
) -> T {
    let shape = rules.buttons;
    let (nrows, ncols) = (shape.nrows, shape.ncols);
    let place = move |position| shape.place(button_at(position));
    let lattice = |step: usize| {
        move |position| {
            let (row, col) = place(position);
            row % step * step + col % step
        }
    };
    // An edge acts as a mirror, so lines at the same distance from a multiple of `step` go together.
    let mirrored = |step: usize| {
        let class = move |line: usize| ((line + 1) % step).min(step - (line + 1) % step);
        move |position| {
            let (row, col) = place(position);
            class(row) % (step / 2) * step + class(col) % (step / 2)
        }
    };
    let (plain, mirrored) = ([2, 4, 8, 16, 32].map(lattice), [8, 16, 32, 64].map(mirrored));
    let lattices: [PositionMap; 9] = std::array::from_fn(|at| match plain.get(at) {
        Some(lattice) => lattice as PositionMap,
        None => &mirrored[at - plain.len()],
    });
    let lines: [PositionMap; 2] = [&|position| place(position).0, &|position| place(position).1];

    // One of each kind. Any two of them make up the larger groups. Where the buttons are in
    // another order, the search finds that these do not hold.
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
