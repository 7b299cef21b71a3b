//! A digit for each cell of a board, which passes to the page as text.

use std::fmt;
use std::str::FromStr;

use gf2::BitVec;
use puzzles::Digits;

#[derive(Clone, PartialEq)]
pub(crate) struct Cells(pub(crate) Vec<u8>);

impl Cells {
    /// The cells that are not 0.
    pub(crate) fn bits(&self) -> BitVec {
        self.0.iter().map(|&cell| cell != 0).collect()
    }

    pub(crate) fn sum(&self) -> u64 {
        self.0.iter().map(|&cell| u64::from(cell)).sum()
    }
}

impl From<BitVec> for Cells {
    fn from(bits: BitVec) -> Self {
        Self(bits.iter().map(u8::from).collect())
    }
}

impl From<Digits> for Cells {
    fn from(digits: Digits) -> Self {
        Self(digits.cells().to_vec())
    }
}

impl FromStr for Cells {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = text.chars().map(|digit| digit.to_digit(10).map(|digit| digit as u8));
        cells.collect::<Option<_>>().map(Self).ok_or("expected a digit for each cell")
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|&cell| Digits::symbol(cell)).collect::<String>())
    }
}
