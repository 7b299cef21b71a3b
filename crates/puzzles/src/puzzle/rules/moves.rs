//! What a press toggles on a grid, by name or as a drawing.

use std::fmt;
use std::str::FromStr;

use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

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
    /// Exactly the lit cells of a drawing, centred on the pressed cell. Along an even side the
    /// pressed cell is the one above or left of the centre, so `11` is a cell and its right neighbour.
    Drawn(Board),
    /// The six neighbours on a hexagonal board, `011/111/110`: each row lies half a cell to the
    /// right of the one above.
    Hex,
}

const NAMED: [(&str, Move); 6] = [
    ("plus", Move::Plus),
    ("x", Move::X),
    ("square", Move::Square),
    ("knight", Move::Knight),
    ("lines", Move::Lines),
    ("hex", Move::Hex),
];

/// Rows down and columns right, from the pressed cell to a toggled one.
pub(crate) type Offset = (isize, isize);

const HEX: [Offset; 7] = [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];

impl Move {
    /// Where the toggled cells lie, or `None` for a move that has no fixed size.
    pub(crate) fn offsets(&self) -> Result<Option<Vec<Offset>>, Error> {
        // A named move is the cells at certain squared distances.
        let distances: &[isize] = match self {
            Self::Plus => &[0, 1],
            Self::X => &[0, 2],
            Self::Square => &[0, 1, 2],
            Self::Knight => &[0, 5],
            Self::Lines => return Ok(None),
            Self::Hex => return Ok(Some(HEX.to_vec())),
            Self::Drawn(drawing) => return drawn_offsets(drawing).map(Some),
        };
        let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        Ok(Some(near.filter(|(d, r)| distances.contains(&(d * d + r * r))).collect()))
    }
}

/// The buttons from which some of these offsets fall off the board.
pub(crate) fn overhanging(offsets: &[Offset], Size { nrows, ncols }: Size) -> Board {
    let range = |along: fn(&Offset) -> isize, len: usize| {
        let (least, most) = (offsets.iter().map(along).min(), offsets.iter().map(along).max());
        let margin = |reach: Option<isize>| reach.unwrap_or(0).max(0) as usize;
        margin(least.map(|least| -least))..len.saturating_sub(margin(most))
    };
    let (rows, cols) = (range(|&(down, _)| down, nrows), range(|&(_, right)| right, ncols));
    Board::from_fn(nrows, ncols, |row, col| !rows.contains(&row) || !cols.contains(&col))
}

fn drawn_offsets(drawing: &Board) -> Result<Vec<Offset>, Error> {
    let (nrows, ncols) = (drawing.nrows(), drawing.ncols());
    if drawing.cells().is_empty() {
        return Err(invalid(format!(
            "a drawn move needs at least one cell; found {nrows}x{ncols}"
        )));
    }
    let from_centre = |index: usize, len: usize| index as isize - ((len - 1) / 2) as isize;
    let offset = |(row, col)| (from_centre(row, nrows), from_centre(col, ncols));
    Ok(drawing.iter_ones().map(offset).collect())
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
