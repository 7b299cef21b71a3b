//! Laying a lesson out in lines of text. Where there is room, boards stand side by side and the
//! reasons beside the matrix.

use gf2::{BitMatrix, BitVec};
use puzzles::Board;

pub(super) const TERMINAL_WIDTH: usize = 79;

/// Reasons that would get fewer columns beside the matrix go below it.
const NARROWEST_REASONS: usize = 36;

/// The space between two blocks of lines.
const GAP: usize = 4;

/// A panel's title, and the numbers of its columns.
const HEAD_LINES: usize = 2;

/// The longest side of a board that is drawn: it fits a terminal, and is past the judges' own sizes.
const LONGEST_DRAWN_SIDE: usize = 75;

/// The most equations and unknowns that are drawn, as for a 5×5 board.
pub(super) const LARGEST_DRAWN_SYSTEM: usize = 26;

/// Up to so many columns, cells have a space between them.
const MOST_SPACED_COLUMNS: usize = 10;

const MATRIX_KEY: &str = " In the drawing, x stands above the columns of A, and a dot is 0.";

/// Lines of text that belong together.
pub(super) type Block = Vec<String>;

/// What there is to say of one answer.
pub(super) struct Lesson {
    /// The answer and the moves, a paragraph each.
    pub(super) opening: Vec<String>,
    /// The boards from before the moves to after them, or none if they are too large.
    pub(super) panels: Vec<Block>,
    /// What the symbols of the panels mean.
    pub(super) key: String,
    /// The size, rank and nullity of the linear system.
    pub(super) system: String,
    pub(super) matrix: Option<Block>,
    /// Why the answer is right, a paragraph each.
    pub(super) reasons: Vec<String>,
}

impl Lesson {
    /// The page, which ends in an empty line.
    pub(super) fn into_lines(self, columns: usize) -> Block {
        let paragraphs = |texts: &[String], width| -> Block {
            let blocks: Vec<_> = texts.iter().map(|text| wrapped(text, width)).collect();
            blocks.join(&String::new())
        };
        let opening = self.opening.iter().flat_map(|text| wrapped(text, columns)).collect();
        let mut blocks: Vec<Block> = vec![opening];
        let is_drawn = !self.panels.is_empty();
        if !is_drawn {
            blocks.push(vec!["The board is too large to draw.".to_owned()]);
        } else if self.panels.iter().map(|it| width(it) + GAP).sum::<usize>() - GAP <= columns {
            blocks.push(side_by_side(&self.panels));
        } else {
            blocks.extend(self.panels);
        }
        if is_drawn {
            blocks.push(wrapped(&format!("Key: {}", self.key), columns));
        }
        let key = if self.matrix.is_some() { MATRIX_KEY } else { "" };
        blocks.push(wrapped(&(self.system + key), columns));
        match self.matrix {
            Some(matrix) if width(&matrix) + GAP + NARROWEST_REASONS <= columns => {
                let reasons = paragraphs(&self.reasons, columns - GAP - width(&matrix));
                blocks.push(side_by_side(&[matrix, reasons]));
            }
            matrix => blocks.extend(matrix.into_iter().chain([paragraphs(&self.reasons, columns)])),
        }
        blocks.push(Block::new());
        blocks.join(&String::new())
    }
}

pub(super) fn is_drawn(board: &Board) -> bool {
    board.nrows().max(board.ncols()) <= LONGEST_DRAWN_SIDE
}

/// A titled grid of the shape of `like`, with the last digit of each column's number above it.
pub(super) fn panel(title: &str, like: &Board, symbol: impl Fn(usize, usize) -> char) -> Block {
    let margin = like.nrows().to_string().len();
    let digits = (0..like.ncols()).map(|col| char::from(b'0' + ((col + 1) % 10) as u8));
    let row = |row| {
        let cells = (0..like.ncols()).map(|col| symbol(row, col));
        format!("{:margin$}: {}", row + 1, line_of(cells))
    };
    let head: [_; HEAD_LINES] = [title.to_owned(), line_of(digits)];
    let head = head.map(|text| format!("{:margin$}  {text}", ""));
    head.into_iter().chain((0..like.nrows()).map(row)).collect()
}

/// A [`panel`] with one symbol for a dark cell and one for a lit one.
pub(super) fn board(title: &str, board: &Board, symbols: [char; 2]) -> Block {
    panel(title, board, |row, col| symbols[usize::from(board.get(row, col))])
}

/// A [`panel`] with a remark after each row, which stays there however narrow the page is.
pub(super) fn annotated(mut panel: Block, remarks: impl Iterator<Item = String>) -> Block {
    for (line, remark) in panel.iter_mut().skip(HEAD_LINES).zip(remarks) {
        *line += &format!("  {remark}");
    }
    panel
}

/// The equations, with the solution above the columns that it picks.
pub(super) fn matrix(a: &BitMatrix, x: Option<&BitVec>, b: &BitVec) -> Block {
    let mark = |entry| if entry { '1' } else { '.' };
    let solution = line_of((0..a.ncols()).map(|col| x.map_or('?', |x| mark(x.get(col)))));
    let equations = a.rows().zip(b.iter()).enumerate().map(|(index, (row, value))| {
        let name = if index == 0 { 'A' } else { ' ' };
        format!("{name} {} | {}", line_of(row.iter().map(mark)), mark(value))
    });
    let rule = format!("  {}", "-".repeat(solution.len() + 4));
    [format!("x {solution} | b"), rule].into_iter().chain(equations).collect()
}

fn line_of(cells: impl ExactSizeIterator<Item = char>) -> String {
    let between = if cells.len() <= MOST_SPACED_COLUMNS { " " } else { "" };
    Vec::from_iter(cells.map(String::from)).join(between)
}

fn width(block: &Block) -> usize {
    block.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

fn side_by_side(blocks: &[Block]) -> Block {
    let line = |index| {
        let parts = blocks.iter().map(|block| {
            format!("{:1$}", block.get(index).map_or("", String::as_str), width(block) + GAP)
        });
        String::from_iter(parts).trim_end().to_owned()
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

pub(super) fn wrapped(text: &str, width: usize) -> Block {
    textwrap::wrap(text, width).into_iter().map(String::from).collect()
}

/// A power of two, written out if it is short.
pub(super) fn two_to(exponent: usize) -> String {
    if exponent <= 16 { (1 << exponent).to_string() } else { format!("2^{exponent}") }
}
