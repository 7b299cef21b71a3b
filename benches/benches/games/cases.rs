//! Seeded inputs for the four games, and the ways to answer them.

use std::fmt;

use flipsolve_benches::{is_smoke_test, random_board};
use gf2::{BitVec, MemoryLimit, Search};
use puzzles::{Board, Method, blocks, coins, fliptile, lamps};

use crate::game::{self, Game, TOGGLES};

impl Game {
    /// Square boards from small to past the judge's limit, of each kind that exists.
    pub(crate) fn cases(self) -> Vec<Case> {
        let sides: &[usize] = match self {
            Self::Coins => &[4, 8, 12, 16, 20, 24, 28, 36, 42],
            Self::Blocks => &[5, 10, 20, 50, 150, 500],
            Self::Lamps => &[5, 10, 20, 50, 150, 500],
            Self::Fliptile => &[4, 5, 7, 9, 12, 14, 15, 17, 19, 22, 24, 30, 50, 150],
        };
        let sides = if is_smoke_test() { &sides[..1] } else { sides };
        let kinds = sides.iter().flat_map(|&side| [(side, true), (side, false)]);
        kinds.filter_map(|(side, is_solvable)| self.case(side, is_solvable)).collect()
    }

    /// A random board. Every coin board has an answer, as does Fliptile where it has full rank.
    pub(crate) fn case(self, side: usize, is_solvable: bool) -> Option<Case> {
        let board = |seed| {
            let random = random_board(side, side, seed);
            match self {
                Self::Blocks | Self::Fliptile if is_solvable => {
                    let system = game::system(self, side);
                    let presses = random.cells().subvector(0..system.ncols());
                    Board::new(side, side, &system * &presses).expect("a row for each cell")
                }
                Self::Lamps => with_parity(random, !is_solvable),
                _ => random,
            }
        };
        let mut cases = (1..20).map(|seed| Case { game: self, board: board(seed), is_solvable });
        cases.find(|case| case.answer(Method::Auto).is_some() == is_solvable)
    }
}

/// The board with its first column changed so that each row's dark lamps are odd, or even.
fn with_parity(mut board: Board, is_odd: bool) -> Board {
    for row in 0..board.nrows() {
        let dark: BitVec = !board.row(row);
        board.set(row, 0, board.get(row, 0) ^ (dark.count_ones() % 2 != usize::from(is_odd)));
    }
    board
}

pub(crate) struct Case {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) is_solvable: bool,
}

impl Case {
    pub(crate) fn side(&self) -> usize {
        self.board.nrows()
    }

    /// Whether the classic solver takes this size.
    pub(crate) fn can_be_enumerated(&self) -> bool {
        self.game != Game::Fliptile || self.side() <= 32
    }

    /// The game's number, or `None` if the board cannot be solved or no row of lamps lit.
    pub(crate) fn answer(&self, method: Method) -> Option<usize> {
        let (board, search) = (&self.board, Search::new());
        let answer = match self.game {
            Game::Coins => {
                coins::fewest_tails(board, method, &search).map(|best| Some(best.weight() as usize))
            }
            Game::Blocks => {
                let dark = Board::dark(board.nrows(), board.ncols());
                blocks::fewest_flips(board, &dark, method, MemoryLimit::UNLIMITED)
            }
            Game::Lamps => lamps::most_lit_rows(board, TOGGLES, method, MemoryLimit::UNLIMITED)
                .map(|n| (n > 0).then_some(n)),
            Game::Fliptile => fliptile::fewest_presses(board, method, &search)
                .map(|best| best.map(|best| best.weight() as usize)),
        };
        answer.expect("the size fits")
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_solvable { "" } else { " unsolvable" };
        write!(f, "{}×{}{kind}", self.board.nrows(), self.board.ncols())
    }
}
