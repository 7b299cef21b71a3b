//! Holes, locked buttons, ignored cells and targets, each as a set.

use gf2::BitVec;

use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

/// A set of cells or buttons. Most are empty, and those take no memory and no time.
#[derive(Clone, Default)]
pub(crate) struct Mask(Option<BitVec>);

impl Mask {
    /// The lit cells of a board, which must have this shape.
    pub(crate) fn new(board: Option<Board>, shape: Size) -> Result<Self, Error> {
        let Some(board) = board else { return Ok(Self(None)) };
        let is_empty = shape.check(&board)?.is_zero();
        Ok(Self((!is_empty).then(|| board.into_cells())))
    }

    pub(crate) fn union(self, other: &Self) -> Self {
        match (self.0, &other.0) {
            (Some(own), Some(other)) => Self(Some(own | other)),
            (own, other) => Self(own.or_else(|| other.clone())),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn count(&self) -> usize {
        self.0.as_ref().map_or(0, BitVec::count_ones)
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0.as_ref().is_some_and(|members| members.get(index))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().flat_map(BitVec::iter_ones)
    }

    /// The vector with every member set to 0.
    pub(crate) fn clear(&self, vector: BitVec) -> BitVec {
        // `vector & !members` would copy the members.
        self.0.iter().fold(vector, |vector, members| !(!vector | members))
    }

    /// The vector with every member flipped.
    pub(crate) fn toggle(&self, vector: BitVec) -> BitVec {
        self.0.iter().fold(vector, |vector, members| vector ^ members)
    }
}
