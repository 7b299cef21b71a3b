//! The four games, and the matrix of each.

use gf2::{Error, SparseMatrix};

/// The toggles allowed in the lamp game: the most that its judge asks for.
pub(crate) const TOGGLES: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Game {
    Coins,
    Blocks,
    Lamps,
    Fliptile,
}

impl Game {
    pub(crate) const ALL: [Self; 4] = [Self::Coins, Self::Blocks, Self::Lamps, Self::Fliptile];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Coins => "coins",
            Self::Blocks => "blocks",
            Self::Lamps => "lamps",
            Self::Fliptile => "fliptile",
        }
    }
}

/// The matrix `A` of a game that is `A·x = b`. For coins, its columns span the coset.
pub(crate) fn system(game: Game, side: usize) -> SparseMatrix {
    let cells = side * side;
    let system = match game {
        Game::Coins => SparseMatrix::from_rows(
            2 * side,
            (0..cells).map(|cell| [cell / side, side + cell % side]),
        ),
        Game::Lamps => {
            SparseMatrix::from_rows(side, (0..side).map(|col| col..col + 1).chain(Some(0..side)))
        }
        Game::Blocks => {
            let block: Vec<_> = (0..9).map(|cell| (cell / 3, cell % 3)).collect();
            stencil(side, side - 2, &block)
        }
        Game::Fliptile => stencil(side, side, &[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]),
    };
    system.expect("the entries fit")
}

/// A square of buttons, each of which toggles the cells at these offsets.
fn stencil(side: usize, across: usize, offsets: &[(isize, isize)]) -> Result<SparseMatrix, Error> {
    let moved = |at: usize, by| at.checked_add_signed(by).filter(|&at| at < side);
    let entries = (0..across * across).flat_map(|button| {
        offsets.iter().filter_map(move |&(down, right)| {
            Some((moved(button / across, down)? * side + moved(button % across, right)?, button))
        })
    });
    SparseMatrix::from_entries(side * side, across * across, entries)
}
