//! The classic solvers as they are usually written, a cell at a time: the baselines.

use puzzles::Board;

use crate::game::{Game, TOGGLES};

/// A board as rows of 0 and 1.
pub(crate) type Grid = Vec<Vec<u8>>;

pub(crate) fn grid(board: &Board) -> Grid {
    let row = |row| board.row(row).iter().map(u8::from).collect();
    (0..board.nrows()).map(row).collect()
}

/// The game's number, as [`Case::answer`](crate::cases::Case::answer) gives it.
pub(crate) fn answer(game: Game, grid: &Grid) -> Option<usize> {
    match game {
        Game::Coins => Some(fewest_tails(grid)),
        Game::Blocks => fewest_flips(grid.clone()),
        Game::Lamps => most_lit_rows(grid),
        Game::Fliptile => fewest_presses(grid).map(|presses| count(&presses)),
    }
}

fn count(grid: &Grid) -> usize {
    grid.iter().flatten().map(|&cell| usize::from(cell)).sum()
}

/// Flips the block at each cell that is still on.
fn fewest_flips(mut cells: Grid) -> Option<usize> {
    let mut flips = 0;
    for top in 0..cells.len() - 2 {
        for left in 0..cells[0].len() - 2 {
            if cells[top][left] == 1 {
                flips += 1;
                for row in &mut cells[top..top + 3] {
                    row[left..left + 3].iter_mut().for_each(|cell| *cell ^= 1);
                }
            }
        }
    }
    (count(&cells) == 0).then_some(flips)
}

/// Compares each row that can be lit with every row.
fn most_lit_rows(lamps: &Grid) -> Option<usize> {
    let can_be_lit = |row: &&Vec<u8>| {
        let dark = row.iter().filter(|&&lamp| lamp == 0).count() as u64;
        dark <= TOGGLES && dark % 2 == TOGGLES % 2
    };
    let equals = |row| lamps.iter().filter(|&other| other == row).count();
    lamps.iter().filter(can_be_lit).map(equals).max()
}

/// Tries every set of rows, and turns each column to its better face.
fn fewest_tails(coins: &Grid) -> usize {
    let mut fewest = usize::MAX;
    for flips in 0..1_u32 << coins.len() {
        let mut total = 0;
        for col in 0..coins[0].len() {
            let mut tails = 0;
            for (row, cells) in coins.iter().enumerate() {
                tails += usize::from(cells[col] ^ (flips >> row & 1) as u8);
            }
            total += tails.min(coins.len() - tails);
        }
        fewest = fewest.min(total);
    }
    fewest
}

/// Tries every top row in reading order, and presses below each light that stays on.
pub(crate) fn fewest_presses(lights: &Grid) -> Option<Grid> {
    let (nrows, ncols) = (lights.len(), lights[0].len());
    let mut presses = vec![vec![0; ncols]; nrows];
    let mut best: Option<(usize, Grid)> = None;
    for top in 0..1_u32 << ncols {
        for (col, press) in presses[0].iter_mut().enumerate() {
            *press = (top >> (ncols - 1 - col) & 1) as u8;
        }
        for row in 1..nrows {
            for col in 0..ncols {
                presses[row][col] = still_lit(lights, &presses, row - 1, col);
            }
        }
        if (0..ncols).all(|col| still_lit(lights, &presses, nrows - 1, col) == 0) {
            let count = count(&presses);
            if best.as_ref().is_none_or(|&(fewest, _)| count < fewest) {
                best = Some((count, presses.clone()));
            }
        }
    }
    best.map(|(_, presses)| presses)
}

/// A light after the presses in its own row and the one above.
fn still_lit(lights: &Grid, presses: &Grid, row: usize, col: usize) -> u8 {
    let above = if row > 0 { presses[row - 1][col] } else { 0 };
    let left = if col > 0 { presses[row][col - 1] } else { 0 };
    let right = presses[row].get(col + 1).copied().unwrap_or(0);
    lights[row][col] ^ presses[row][col] ^ above ^ left ^ right
}
