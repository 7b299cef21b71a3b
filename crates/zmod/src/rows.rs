//! A sparse matrix, row after row.

use gf2::{Error, Ledger};

/// Packed, since a large system is little else.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed)]
pub(crate) struct Term {
    index: u32,
    pub(crate) factor: u8,
}

impl Term {
    /// The index fits 32 bits, as all do in a system that was accepted.
    pub(crate) fn new(index: usize, factor: u8) -> Self {
        Self { index: index as u32, factor }
    }

    pub(crate) fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Rows {
    ends: Vec<usize>,
    terms: Vec<Term>,
}

impl Rows {
    /// With room for as many rows and terms as `other` has.
    pub(crate) fn with_room_of(other: &Self, ledger: &mut Ledger) -> Result<Self, Error> {
        let ends = ledger.with_capacity(other.len())?;
        Ok(Self { ends, terms: ledger.with_capacity(other.terms.len())? })
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[Term] {
        &self.terms[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub(crate) fn push(
        &mut self,
        terms: impl IntoIterator<Item = Term>,
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        terms.into_iter().try_for_each(|term| ledger.push(&mut self.terms, term))?;
        ledger.push(&mut self.ends, self.terms.len())
    }

    pub(crate) fn transpose(&self, ncols: usize, ledger: &mut Ledger) -> Result<Self, Error> {
        let mut ends = ledger.filled(0, ncols)?;
        let mut terms = ledger.filled(Term::default(), self.terms.len())?;
        self.terms.iter().for_each(|term| ends[term.index()] += 1);
        // Each end starts at its column's beginning, and moves on as the column fills.
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        for row in 0..self.len() {
            for term in self.row(row) {
                terms[ends[term.index()]] = Term::new(row, term.factor);
                ends[term.index()] += 1;
            }
        }
        Ok(Self { ends, terms })
    }
}
