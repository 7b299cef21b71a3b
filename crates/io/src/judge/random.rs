//! Random inputs in each problem's own format, for testing another solution against ours.
//!
//! A uniformly random board nearly always has no solution, and one that is easy to see. So a board
//! is scrambled from its goal, and one that is to have no solution then gets one wrong cell.

use std::fmt::{Display, Write};

use fastrand::Rng;
use gf2::{BitMatrix, BitVec};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};

/// Writes one input.
pub(super) type Sampler = fn(&mut Draft);

/// How the sizes of an input are chosen within the judge's ranges.
#[derive(Clone, Copy)]
pub(super) enum Sizes {
    /// Any up to this, even if the judge's range starts above it.
    UpTo(usize),
    /// Any up to the range's width to the power of so many quarters, from 0 to 4.
    Quarters(u32),
    /// Each size in turn is the greatest or the least, as these say, round and round.
    Ends([bool; 3]),
}

/// An input that is being made up.
pub(super) struct Draft {
    rng: Rng,
    sizes: Sizes,
    /// What every cell is, unless they are random.
    fill: Option<bool>,
    /// Whether to aim for an input without a solution.
    should_spoil: bool,
    is_spoiled: bool,
    text: String,
}

/// An input from `sampler`, which for half of the seeds aims to have no solution.
pub(super) fn sample(
    sampler: Sampler,
    seed: u64,
    (sizes, fill): (Sizes, Option<bool>),
    is_solvable: impl Fn(&str) -> bool,
) -> String {
    /// On most sizes of Lights Out every board is solvable, so it takes some tries to fail.
    const TRIES: usize = 40;
    let mut rng = Rng::with_seed(seed);
    let should_spoil = rng.bool() && fill.is_none();
    let mut draft =
        Draft { rng, sizes, fill, should_spoil, is_spoiled: false, text: String::new() };
    // More tries would not change sizes that are fixed.
    let tries = if matches!(sizes, Sizes::Ends(_)) { 1 } else { TRIES };
    for _ in 0..tries {
        draft.text.clear();
        sampler(&mut draft);
        if !draft.is_spoiled || !is_solvable(&draft.text) {
            break;
        }
    }
    draft.text
}

impl Draft {
    /// Drawn as 64 bits, so that a seed gives the same on every machine.
    fn below(&mut self, bound: usize) -> usize {
        self.rng.u64(..bound as u64) as usize
    }

    /// A size within the judge's own range, as far as the largest size allowed lets it be.
    fn size(&mut self, least: usize, most: usize) -> usize {
        let most = match &mut self.sizes {
            Sizes::UpTo(max_size) => most.min(*max_size),
            Sizes::Quarters(quarters) => {
                let width = most.saturating_sub(least) as u128;
                most.min(least + width.pow(*quarters).isqrt().isqrt() as usize)
            }
            Sizes::Ends(ends) => {
                ends.rotate_left(1);
                return if ends[2] { most } else { least.min(most) };
            }
        };
        let least = least.min(most);
        least + self.below(most - least + 1)
    }

    /// Mostly even, and at times nearly all dark or all lit.
    fn bits(&mut self, len: usize) -> BitVec {
        let eighths = [4, 4, 4, 4, 1, 7][self.below(6)];
        BitVec::from_fn(len, |_| self.fill.unwrap_or_else(|| self.rng.u8(..8) < eighths))
    }

    fn board(&mut self, nrows: usize, ncols: usize) -> Board {
        Board::new(nrows, ncols, self.bits(nrows * ncols)).expect("there is a bit for each cell")
    }

    /// One in four is a product through fewer columns, as a random matrix has nearly full rank.
    fn matrix(&mut self, nrows: usize, ncols: usize) -> BitMatrix {
        if let Some(fill) = self.fill {
            return BitMatrix::from_fn(nrows, ncols, |_, _| fill);
        }
        let rank = (self.below(4) == 0).then(|| self.below(nrows.min(ncols) + 1));
        let mut even = |nrows, ncols| BitMatrix::from_fn(nrows, ncols, |_, _| self.rng.bool());
        match rank {
            Some(rank) => even(nrows, rank) * even(rank, ncols),
            None => even(nrows, ncols),
        }
    }

    /// The dark board after random presses, or a filled one, which need not be solvable.
    fn scrambled(&mut self, rules: PuzzleBuilder) -> Board {
        let puzzle = rules.build().expect("a judge's sizes fit in memory");
        if self.fill.is_some() {
            return self.board(puzzle.nrows(), puzzle.ncols());
        }
        puzzle.random_boards(self.rng.u64(..)).next().expect("random boards have no end")
    }

    fn lights(&mut self, nrows: usize, ncols: usize) -> Board {
        self.scrambled(Puzzle::grid(nrows, ncols, Move::Plus))
    }

    /// The board, with one wrong cell if this input is to have no solution.
    fn spoil(&mut self, mut board: Board) -> Board {
        if self.should_spoil {
            board.flip(self.below(board.nrows()), self.below(board.ncols()));
            self.is_spoiled = true;
        }
        board
    }

    /// Some of the `candidates`, in random order: as many as a size may be, at most.
    fn some_of<T>(&mut self, least: usize, mut candidates: Vec<T>) -> Vec<T> {
        let count = self.size(least, candidates.len());
        (0..count).map(|_| candidates.swap_remove(self.below(candidates.len()))).collect()
    }

    fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").expect("a string takes any text");
    }

    fn rows(&mut self, board: &Board, symbols: [&str; 2], between: &str) {
        for row in board.rows() {
            let cells: Vec<_> = row.iter().map(|cell| symbols[usize::from(cell)]).collect();
            self.line(cells.join(between));
        }
    }

    fn spaced(&mut self, board: &Board) {
        self.rows(board, ["0", "1"], " ");
    }

    /// Two sizes of at most `most`, written as a line.
    fn shape(&mut self, most: [usize; 2]) -> (usize, usize) {
        let [nrows, ncols] = most.map(|most| self.size(1, most));
        self.line(format_args!("{nrows} {ncols}"));
        (nrows, ncols)
    }

    /// One size, written as a line.
    fn count(&mut self, least: usize, most: usize) -> usize {
        let count = self.size(least, most);
        self.line(count);
        count
    }
}

pub(super) fn coins<const LEAST: usize, const MOST: usize>(draft: &mut Draft) {
    let side = draft.count(LEAST, MOST);
    let board = draft.board(side, side);
    draft.rows(&board, ["H", "T"], "");
}

pub(super) fn binary_table(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([20, 100_000]);
    let board = draft.board(nrows, ncols);
    draft.line(board);
}

pub(super) fn blocks(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([50, 50]);
    let from = draft.board(nrows, ncols);
    let to = draft.scrambled(Puzzle::grid(nrows, ncols, Move::Square).inside()) ^ &from;
    let to = draft.spoil(to);
    draft.line(format_args!("{from}\n{to}"));
}

/// Rows repeat, or the answer would hardly ever pass 1.
pub(super) fn lamps(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([50, 50]);
    let kinds = Vec::from_iter((0..=draft.below(nrows.min(4))).map(|_| draft.bits(ncols)));
    for _ in 0..nrows {
        let kind = draft.below(kinds.len());
        draft.line(&kinds[kind]);
    }
    let toggles = draft.size(0, 1000);
    draft.line(toggles);
}

pub(super) fn fliptile(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([15, 15]);
    let board = draft.lights(nrows, ncols);
    let board = draft.spoil(board);
    draft.spaced(&board);
}

pub(super) fn ten_by_ten(draft: &mut Draft) {
    let board = draft.lights(10, 10);
    draft.rows(&board, ["#", "O"], "");
}

pub(super) fn square(draft: &mut Draft) {
    let side = draft.count(2, 18);
    let board = draft.lights(side, side);
    let board = draft.spoil(board);
    draft.spaced(&board);
}

pub(super) fn one_row(draft: &mut Draft) {
    let len = draft.count(2, 100_000);
    let start = draft.board(1, len);
    let target = draft.lights(1, len) ^ &start;
    let target = draft.spoil(target);
    draft.line(format_args!("{start}\n{target}"));
}

pub(super) fn five_by_six(draft: &mut Draft) {
    for _ in 0..draft.count(1, 100) {
        let board = draft.board(5, 6);
        draft.spaced(&board);
    }
}

pub(super) fn either_colour(draft: &mut Draft) {
    let board = draft.lights(4, 4);
    let board = draft.spoil(board);
    draft.rows(&board, ["b", "w"], "");
}

pub(super) fn switch_sets(draft: &mut Draft) {
    for _ in 0..draft.count(1, 100) {
        let len = draft.count(1, 28);
        let pairs = (0..len).flat_map(|from| (0..len).map(move |to| (from, to)));
        let mut pairs = draft.some_of(0, pairs.filter(|(from, to)| from != to).collect());
        // Random pairs seldom make the switches dependent, but two that toggle each other do.
        if let [(from, to), second, ..] = &mut pairs[..]
            && draft.rng.bool()
        {
            *second = (*to, *from);
        }
        pairs.sort_unstable();
        pairs.dedup();
        let toggled_by = |switch| {
            let others = pairs.iter().filter(move |&&(from, _)| from == switch);
            others.map(|&(_, to)| to).chain([switch])
        };
        let start = draft.board(1, len);
        let target = draft.scrambled(Puzzle::buttons(1, len, (0..len).map(toggled_by))) ^ &start;
        let target = draft.spoil(target);
        draft.spaced(&start);
        draft.spaced(&target);
        pairs.iter().for_each(|(from, to)| draft.line(format_args!("{} {}", from + 1, to + 1)));
        draft.line("0 0");
    }
}

/// Every graph can be lit.
pub(super) fn graph(draft: &mut Draft) {
    let nodes = draft.size(2, 35);
    let edges = (1..=nodes).flat_map(|a| (1..a).map(move |b| [a, b]));
    let edges = draft.some_of(1, edges.collect());
    draft.line(format_args!("{nodes} {}", edges.len()));
    for mut ends in edges {
        ends.rotate_left(draft.below(2));
        draft.line(format_args!("{} {}", ends[0], ends[1]));
    }
}

/// The lights and the counters in braces can both be reached, as the statement promises. It gives
/// no sizes; these keep trying every set of buttons within reach.
pub(super) fn machines(draft: &mut Draft) {
    let list = |numbers: Vec<usize>| Vec::from_iter(numbers.iter().map(usize::to_string)).join(",");
    for _ in 0..draft.size(1, 200) {
        let len = draft.size(1, 20);
        let (mut lights, mut counters) = (BitVec::zeros(len), vec![0; len]);
        let mut buttons = String::new();
        for _ in 0..draft.size(1, 20) {
            let button = draft.bits(len) | BitVec::from_indices(len, [draft.below(len)]);
            if draft.rng.bool() {
                lights ^= &button;
            }
            let presses = draft.below(4);
            button.iter_ones().for_each(|light| counters[light] += presses);
            buttons += &format!("({}) ", list(button.iter_ones().collect()));
        }
        let lights = String::from_iter(lights.iter().map(|lit| if lit { '#' } else { '.' }));
        draft.line(format_args!("[{lights}] {buttons}{{{}}}", list(counters)));
    }
}

/// The longest side in Library Checker's problems.
const LONGEST: usize = 4096;

pub(super) fn product(draft: &mut Draft) {
    let [nrows, inner, ncols] = [(); 3].map(|()| draft.size(1, LONGEST));
    let (left, right) = (draft.matrix(nrows, inner), draft.matrix(inner, ncols));
    draft.line(format_args!("{nrows} {inner} {ncols}\n{left}\n{right}"));
}

/// Invertible unless it is to have no solution.
pub(super) fn square_matrix(draft: &mut Draft) {
    let (side, is_singular) = (draft.count(1, LONGEST), draft.should_spoil);
    let is_filled = draft.fill.is_some();
    let mut matrices = std::iter::repeat_with(|| draft.matrix(side, side));
    let matrix = matrices.find(|matrix| is_filled || (matrix.rank() < side) == is_singular);
    draft.line(matrix.expect("random matrices have no end"));
}

pub(super) fn rank(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([LONGEST; 2]);
    let matrix = draft.matrix(nrows, ncols);
    draft.line(matrix);
}

pub(super) fn system(draft: &mut Draft) {
    let (nrows, ncols) = draft.shape([LONGEST; 2]);
    let matrix = draft.matrix(nrows, ncols);
    let b = &matrix * &draft.bits(ncols);
    let b = draft.spoil(b.into());
    draft.line(format_args!("{matrix}\n{b}"));
}
