//! The input of each problem. Items between semicolons start on a new line.

use gf2::{BitMatrix, BitVec, Ledger};
use puzzles::{Board, Puzzle};

use super::instance::{Switches, Task};
use super::syntax;
use crate::cells::alphabet::Alphabet;
use crate::cells::symbols::Symbols;
use crate::cells::title::{Pattern, foreign_word};
use crate::error::Result;
use crate::shape::rows::starts_literal;
use crate::shape::scanner::{Number, SIDE, Scanner};

/// The task, and whether it is within the judge's own sizes.
pub(super) type Read = Result<(Task, bool)>;

const CASES: Number = Number::size("the number of cases", 0);
/// What an allocator adds to a small block, about.
const BLOCK_OVERHEAD: u128 = 32;

/// `N`; N rows of `H` and `T`.
pub(super) fn coins<const OFFICIAL_SIDE: usize>(input: &mut Scanner<'_>) -> Read {
    let [side] = input.header([SIDE])?;
    Ok((Task::Coins(input.board(side, side, Symbols::new('H', 'T'))?), side <= OFFICIAL_SIDE))
}

/// `n m`; n rows.
pub(super) fn binary_table(input: &mut Scanner<'_>) -> Read {
    let board = sized_board(input)?;
    let is_official = board.nrows() <= 20 && board.ncols() <= 100_000;
    Ok((Task::Coins(board), is_official))
}

/// `N M`; N rows of A; N rows of B.
pub(super) fn blocks(input: &mut Scanner<'_>) -> Read {
    let from = sized_board(input)?;
    let to = input.board(from.nrows(), from.ncols(), Symbols::DIGITS)?;
    let is_official = longer_side(&from) <= 50;
    Ok((Task::Blocks { from, to }, is_official))
}

/// `N M`; N rows; `K`.
pub(super) fn lamps(input: &mut Scanner<'_>) -> Read {
    let board = sized_board(input)?;
    let [toggles] = input.numbers([Number::new("the number of toggles", 0..=u64::MAX)])?;
    let is_official = longer_side(&board) <= 50 && toggles <= 1000;
    Ok((Task::Lamps { board, toggles }, is_official))
}

/// `N M`; N rows.
pub(super) fn fliptile(input: &mut Scanner<'_>) -> Read {
    let board = sized_board(input)?;
    let is_official = longer_side(&board) <= 15;
    Ok((Task::Fliptile(board), is_official))
}

/// 10 rows of `#` and `O`.
pub(super) fn ten_by_ten(input: &mut Scanner<'_>) -> Read {
    Ok((Task::LightsOut(fixed_board(input, 10, Symbols::new('#', 'O'))?), true))
}

/// `N`; N rows.
pub(super) fn square(input: &mut Scanner<'_>) -> Read {
    let [side] = input.header([SIDE])?;
    Ok((Task::LightsOut(input.board(side, side, Symbols::DIGITS)?), side <= 18))
}

/// `N`; a start row; a target row.
pub(super) fn one_row(input: &mut Scanner<'_>) -> Read {
    let [len] = input.header([Number::size("the number of lights", 1)])?;
    Ok((Task::OneRow(changes(input, len)?), len <= 100_000))
}

/// A count; that many 5×6 grids.
pub(super) fn five_by_six(input: &mut Scanner<'_>) -> Read {
    let [count] = input.header([CASES])?;
    let mut cells = BitVec::new();
    for _ in 0..count {
        cells.extend_from_slice(input.board(5, 6, Symbols::DIGITS)?.cells());
        // The list doubles, and the answers take as much again.
        input.memory().check(cells.len() as u128 / 2).map_err(|cause| input.too_large(&cause))?;
    }
    Ok((Task::FiveBySix(cells), true))
}

/// 4 rows of `b` and `w`.
pub(super) fn either_colour(input: &mut Scanner<'_>) -> Read {
    Ok((Task::EitherColour(fixed_board(input, 4, Symbols::new('b', 'w'))?), true))
}

/// A count; for each case `N`, a start row, a target row, and pairs `I J` up to `0 0`.
pub(super) fn switch_sets(input: &mut Scanner<'_>) -> Read {
    let [count] = input.header([CASES])?;
    let (mut cases, mut ledger) = (Vec::new(), Ledger::new(input.memory()));
    for _ in 0..count {
        let [len] = input.sizes([Number::size("the number of switches", 1)])?;
        let (changes, mut pairs) = (changes(input, len)?, Vec::new());
        while let Some(pair) = syntax::switch_pair(input, len)? {
            ledger.push(&mut pairs, pair).map_err(|cause| input.too_large(&cause))?;
        }
        pairs.sort_unstable();
        let kept = ledger.charge(len as u128 / 4 + BLOCK_OVERHEAD);
        let kept = kept.and_then(|()| ledger.push(&mut cases, Switches { changes, pairs }));
        kept.map_err(|cause| input.too_large(&cause))?;
    }
    Ok((Task::SwitchSets(cases), true))
}

/// `N M`; M edges.
pub(super) fn graph(input: &mut Scanner<'_>) -> Read {
    let sizes = [Number::size("the number of lights", 1), Number::size("the number of edges", 0)];
    let [nodes, count] = input.header(sizes)?;
    // The first edge can fit as the sizes by chance.
    input.refuse_size_doubt()?;
    let (mut edges, mut ledger) = (Vec::new(), Ledger::new(input.memory()));
    for _ in 0..count {
        let end = Number::new("a light at an end of an edge", 1..=nodes as u64);
        let [a, b] = input.numbers([end.clone(), end])?.map(|node| node as usize - 1);
        ledger.push(&mut edges, (a, b)).map_err(|cause| input.too_large(&cause))?;
    }
    // Lighting a dark graph takes the same presses as clearing a lit one.
    let dark = BitVec::try_zeros(nodes, ledger.left()).map_err(|cause| input.too_large(&cause))?;
    Ok((Task::Fewest(Box::new(Puzzle::graph(nodes, edges)), (!dark).into()), nodes <= 35))
}

/// Lines like `[#..#] (0,3) (1,2) {4,1,1,4}`. The statement gives no sizes.
pub(super) fn machines(input: &mut Scanner<'_>) -> Read {
    input.skip_titles(syntax::MACHINE, syntax::is_machine)?;
    let (mut machines, mut ledger) = (Vec::new(), Ledger::new(input.memory()));
    while !input.is_at_end()? {
        let machine = syntax::machine(input, &mut ledger)?;
        let kept = ledger.charge(machine.lights.ncols() as u128 / 4 + BLOCK_OVERHEAD);
        let kept = kept.and_then(|()| ledger.push(&mut machines, machine));
        kept.map_err(|cause| input.too_large(&cause))?;
    }
    Ok((Task::Machines(machines), false))
}

// Library Checker's problems search nothing, and any of their sizes may be zero.

/// `N M K`; N×M; M×K.
pub(super) fn product(input: &mut Scanner<'_>) -> Read {
    let ([rows, columns], last) = (Number::shape(0), "the number of columns of the second matrix");
    let [nrows, inner, ncols] = input.header([rows, columns, Number::size(last, 0)])?;
    Ok((Task::Product(input.matrix(nrows, inner)?, input.matrix(inner, ncols)?), true))
}

/// `N`; N×N.
pub(super) fn determinant(input: &mut Scanner<'_>) -> Read {
    Ok((Task::Determinant(square_matrix(input)?), true))
}

/// `N M`; N×M.
pub(super) fn rank(input: &mut Scanner<'_>) -> Read {
    Ok((Task::Rank(sized_matrix(input)?), true))
}

/// `N`; N×N.
pub(super) fn inverse(input: &mut Scanner<'_>) -> Read {
    Ok((Task::Inverse(square_matrix(input)?), true))
}

/// `N M`; N×M; b as one row.
pub(super) fn system(input: &mut Scanner<'_>) -> Read {
    let matrix = sized_matrix(input)?;
    let b = input.row(matrix.nrows())?;
    Ok((Task::System(matrix, b), true))
}

fn sized_board(input: &mut Scanner<'_>) -> Result<Board> {
    let [nrows, ncols] = input.header(Number::shape(1))?;
    input.board(nrows, ncols, Symbols::DIGITS)
}

/// A square board of a size that the problem fixes, below any titles.
fn fixed_board(input: &mut Scanner<'_>, side: usize, symbols: Symbols) -> Result<Board> {
    let alphabet = Alphabet::Pair(symbols);
    let first_row = format!("row 1 of {side}");
    input.skip_titles(&first_row, |line| {
        foreign_word(line, &alphabet).is_none()
            || Pattern::new(alphabet, side).is_mistyped(line)
            || starts_literal(line, &alphabet)
    })?;
    input.board(side, side, symbols)
}

/// The cells in which a start row and a target row differ.
fn changes(input: &mut Scanner<'_>, len: usize) -> Result<Board> {
    let mut changes = input.row(len)?;
    changes ^= &input.row(len)?;
    Ok(changes.into())
}

fn longer_side(board: &Board) -> usize {
    board.nrows().max(board.ncols())
}

fn square_matrix(input: &mut Scanner<'_>) -> Result<BitMatrix> {
    let [side] = input.header([Number::size("the number of rows and columns", 0)])?;
    input.matrix(side, side)
}

fn sized_matrix(input: &mut Scanner<'_>) -> Result<BitMatrix> {
    let [nrows, ncols] = input.header(Number::shape(0))?;
    input.matrix(nrows, ncols)
}
