//! The groups of buttons that no minimal quiet pattern connects. A board's fewest presses are the sum
//! of those in each group.
//!
//! They are the connected components of a matroid, which its dual shares. So they can be read off the
//! reduced quiet patterns or the reduced equations, whichever are fewer.

use gf2::{Basis, BitMatrix, BitVec};

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::fewest::QuietPatterns;

/// The most rows whose columns are kept as numbers.
pub(super) const WORD: usize = u32::BITS as usize;
/// The reduced rows, and the copies that are made of them.
const COPIES: u128 = 4;
/// What the lists take for each button, at most.
const BUTTON_BYTES: u128 = 96;

pub(super) struct Parts {
    /// The buttons that are in no quiet pattern. All solutions of a board agree on them.
    pub(super) lone: BitVec,
    pub(super) connected: Vec<Part>,
}

pub(super) struct Part {
    pub(super) buttons: Vec<usize>,
    pub(super) rank: usize,
    /// For each button, the quiet patterns that it is in, if there are at most [`WORD`].
    pub(super) signatures: Option<Vec<u32>>,
    /// For each button, the equations that it is in, if there are at most [`WORD`]. Each equation
    /// has a button that is in no other.
    pub(super) syndromes: Option<Vec<u32>>,
}

impl Part {
    pub(super) fn nullity(&self) -> usize {
        self.buttons.len() - self.rank
    }
}

impl Parts {
    /// The size of the matrix that [`of`](Self::of) reduces.
    pub(super) fn bits(puzzle: &Puzzle) -> u128 {
        puzzle.rank().min(puzzle.nullity()) as u128 * puzzle.rules.buttons.len() as u128
    }

    pub(super) fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let len = puzzle.rules.buttons.len();
        let lists = if puzzle.nullity() == 0 { 0 } else { BUTTON_BYTES * len as u128 };
        puzzle.limit.check(COPIES * Self::bits(puzzle) / 8 + lists)?;
        let has_patterns = puzzle.nullity() <= puzzle.rank();
        let rows = match has_patterns {
            true => QuietPatterns(puzzle).to_matrix()?,
            false => equations(puzzle)?,
        };
        let rows = rows.try_into_rref(puzzle.limit)?;

        let mut lone = match has_patterns {
            true => puzzle.rules.locked.clear(BitVec::ones(len)),
            false => BitVec::zeros(len),
        };
        let mut connected = Vec::new();
        for (members, buttons) in components(&rows) {
            let own = rows.select_rows(members).select_columns(buttons.iter().copied());
            let others = buttons.len() - own.nrows();
            buttons.iter().for_each(|&button| lone.set(button, others == 0 && !has_patterns));
            if others == 0 {
                continue;
            }
            let dual = (others <= WORD).then(|| columns(&own.null_space().rref()));
            let (count, own) = (own.nrows(), (own.nrows() <= WORD).then(|| columns(&own)));
            let (rank, signatures, syndromes) =
                if has_patterns { (others, own, dual) } else { (count, dual, own) };
            connected.push(Part { buttons, rank, signatures, syndromes });
        }
        Ok(Self { lone, connected })
    }
}

/// Independent rows of the game's matrix.
fn equations(puzzle: &Puzzle) -> Result<BitMatrix, Error> {
    let len = puzzle.rules.buttons.len();
    let mut basis = Basis::new(len);
    for cell in (0..puzzle.rules.cells.len()).filter(|&cell| !puzzle.rules.ignored.contains(cell)) {
        if basis.rank() < puzzle.rank() {
            let _ = basis.insert(&BitVec::from_indices(len, puzzle.matrix_row(cell)), false)?;
        }
    }
    Ok(basis.system().0.clone())
}

/// The rows and the columns of each block of a matrix, up to their order.
fn components(rows: &BitMatrix) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut left = Vec::from_iter(0..rows.nrows());
    let mut blocks = Vec::new();
    while let Some(first) = left.pop() {
        let (mut members, mut support) = (vec![first], rows.row(first).to_vec());
        let mut known = 0;
        while known < members.len() {
            known = members.len();
            left.retain(|&row| {
                let mut pairs = rows.row(row).as_words().iter().zip(support.as_words());
                let is_apart = pairs.all(|(own, other)| own & other == 0);
                if !is_apart {
                    members.push(row);
                    support |= rows.row(row);
                }
                is_apart
            });
        }
        blocks.push((members, support.iter_ones().collect()));
    }
    blocks
}

pub(super) fn columns(rows: &BitMatrix) -> Vec<u32> {
    let mut columns = vec![0; rows.ncols()];
    for (bit, row) in rows.rows().enumerate() {
        row.iter_ones().for_each(|col| columns[col] |= 1 << bit);
    }
    columns
}
