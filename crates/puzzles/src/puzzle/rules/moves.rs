//! What a press toggles on a grid, by name or as a drawing.

use std::fmt;
use std::str::FromStr;

use crate::board::Board;
use crate::error::Error;

/// What a press toggles on a grid. Every named move toggles the pressed cell too.
///
/// As text a move is its name in lower case, or a drawing with `/` between the rows.
///
/// ```
/// use puzzles::Move;
///
/// assert_eq!("knight".parse(), Ok(Move::Knight));
/// assert_eq!("010/011/000".parse(), Ok(Move::Drawn("010\n011\n000".parse().unwrap())));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The four neighbours along the row and the column: the classic game.
    #[default]
    Plus,
    /// The four diagonal neighbours.
    X,
    /// The 3×3 block.
    Square,
    /// The eight cells a knight's move away.
    Knight,
    /// The whole row and the whole column.
    Lines,
    /// Exactly the lit cells of a drawing, centred on the pressed cell. Its sides must be odd.
    Drawn(Board),
}

const NAMED: [(&str, Move); 5] = [
    ("plus", Move::Plus),
    ("x", Move::X),
    ("square", Move::Square),
    ("knight", Move::Knight),
    ("lines", Move::Lines),
];

/// Rows down and columns right, from the pressed cell to a toggled one.
pub(crate) type Offset = (isize, isize);

impl Move {
    /// Where the toggled cells lie, or `None` for a move that has no fixed size.
    pub(super) fn offsets(&self) -> Result<Option<Vec<Offset>>, Error> {
        // A named move is the cells at certain squared distances.
        let distances: &[isize] = match self {
            Self::Plus => &[0, 1],
            Self::X => &[0, 2],
            Self::Square => &[0, 1, 2],
            Self::Knight => &[0, 5],
            Self::Lines => return Ok(None),
            Self::Drawn(drawing) => return drawn_offsets(drawing).map(Some),
        };
        let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        Ok(Some(near.filter(|(d, r)| distances.contains(&(d * d + r * r))).collect()))
    }
}

fn drawn_offsets(drawing: &Board) -> Result<Vec<Offset>, Error> {
    let (nrows, ncols) = (drawing.nrows(), drawing.ncols());
    if nrows.is_multiple_of(2) || ncols.is_multiple_of(2) {
        return Err(invalid(format!(
            "a drawn move needs odd sides, to be centred on the pressed cell; found {nrows}x{ncols}"
        )));
    }
    let from_centre = |index: usize, len: usize| index as isize - (len / 2) as isize;
    let offset = |cell| (from_centre(cell / ncols, nrows), from_centre(cell % ncols, ncols));
    Ok(drawing.cells().iter_ones().map(offset).collect())
}

fn invalid(reason: String) -> Error {
    Error::InvalidMove { reason }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((_, named)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(named.clone());
        }
        if text.is_empty() || text.contains(|symbol| !matches!(symbol, '0' | '1' | '/')) {
            let names = NAMED.map(|(name, _)| name).join(", ");
            return Err(invalid(format!(
                "expected a move: {names} or a drawing such as 010/011/000; found {text:?}"
            )));
        }
        let rows: Vec<&str> = text.split('/').collect();
        let ncols = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != ncols) {
            let (number, found) = (row + 1, rows[row].len());
            return Err(invalid(format!(
                "row {number} of the drawn move has {found} cells, but the first has {ncols}"
            )));
        }
        let drawing = Board::from_fn(rows.len(), ncols, |r, c| rows[r].as_bytes()[c] == b'1');
        drawn_offsets(&drawing)?;
        Ok(Self::Drawn(drawing))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Drawn(drawing) = self {
            return f.pad(&drawing.to_string().replace('\n', "/"));
        }
        NAMED.iter().filter(|(_, named)| named == self).try_for_each(|(name, _)| f.pad(name))
    }
}
