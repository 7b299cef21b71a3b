//! What to flip in one of the four classic games.

use gf2::BitVec;
use puzzles::Board;
use serde::ser::{Serialize, SerializeMap, Serializer};

#[derive(Clone, Debug)]
pub(super) enum Moves {
    /// Whole rows and columns.
    Lines { rows: BitVec, columns: BitVec },
    /// Presses, or blocks by their top left cells.
    Cells(Board),
}

impl Moves {
    /// Each move, with rows before columns and cells in reading order.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = Place> + '_> {
        let place = |row: Option<usize>, col: Option<usize>| Place {
            row: row.map(|row| row + 1),
            col: col.map(|col| col + 1),
        };
        match self {
            Self::Lines { rows, columns } => {
                let rows = rows.iter_ones().map(move |row| place(Some(row), None));
                Box::new(rows.chain(columns.iter_ones().map(move |col| place(None, Some(col)))))
            }
            Self::Cells(cells) => {
                Box::new(cells.iter_ones().map(move |(row, col)| place(Some(row), Some(col))))
            }
        }
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A row, a column or a cell, counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) row: Option<usize>,
    pub(super) col: Option<usize>,
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (key, number) in [("row", self.row), ("col", self.col)] {
            number.map_or(Ok(()), |number| object.serialize_entry(key, &number))?;
        }
        object.end()
    }
}
