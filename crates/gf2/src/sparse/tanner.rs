//! The Tanner graph of a matrix: the columns of each check, and the checks of each column.

use super::lists::{Lists, narrow};
use super::matrix::SparseMatrix;
use crate::error::Error;
use crate::memory::{Ledger, MemoryLimit};

/// Rows without a one are left out, so checks are not numbered as rows are.
#[derive(Clone, Debug)]
pub(crate) struct Tanner {
    pub(crate) checks: Lists,
    pub(crate) columns: Lists,
}

impl Tanner {
    /// From the `(row, col)` of every one, in reading order.
    pub(crate) fn new(
        ncols: usize,
        entries: impl Iterator<Item = (usize, usize)>,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        narrow(ncols, "columns")?;
        let (mut checks, mut entries) = (Lists::new(), entries.peekable());
        while let Some((row, col)) = entries.next() {
            checks.push(col as u32, ledger)?;
            if entries.peek().is_none_or(|&(next, _)| next != row) {
                checks.close(ledger)?;
            }
        }
        Ok(Self { columns: checks.transpose(ncols, ledger)?, checks })
    }

    /// The graph of these columns alone, and whether its checks have no other columns.
    pub(crate) fn select(
        &self,
        columns: impl Iterator<Item = usize>,
        ledger: &mut Ledger,
    ) -> Result<(Self, bool), Error> {
        let (mut lists, scratch) = (Lists::new(), &mut ledger.scope());
        for col in columns {
            lists.push_list(self.columns.get(col).iter().copied(), scratch)?;
        }
        let mut kept = scratch.collect(lists.items().iter().copied())?;
        kept.sort_unstable();
        kept.dedup();
        let ones: usize = kept.iter().map(|&check| self.checks.get(check as usize).len()).sum();
        let columns = lists.map(|check| kept.partition_point(|&it| it < check) as u32, ledger)?;
        let graph = Self { checks: columns.transpose(kept.len(), ledger)?, columns };
        Ok((graph, ones == lists.items().len()))
    }

    /// The matrix with a row for each column.
    pub(crate) fn transposed(&self, limit: MemoryLimit) -> Result<SparseMatrix, Error> {
        let rows = self.columns.iter().map(|column| column.iter().map(|&check| check as usize));
        SparseMatrix::try_from_rows(self.nchecks(), rows, limit)
    }

    pub(crate) fn ncols(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn nchecks(&self) -> usize {
        self.checks.len()
    }

    /// The number of ones in the matrix.
    pub(crate) fn edges(&self) -> usize {
        self.checks.items().len()
    }

    /// The most ones in any column.
    pub(crate) fn column_weight(&self) -> usize {
        self.columns.iter().map(<[u32]>::len).max().unwrap_or(0)
    }

    /// For each check, whether it has an odd number of the columns for which `is_set` holds.
    pub(crate) fn syndrome(&self, is_set: impl Fn(usize) -> bool) -> impl Iterator<Item = bool> {
        let add = move |sum, &col: &u32| sum ^ is_set(col as usize);
        self.checks.iter().map(move |check| check.iter().fold(false, &add))
    }

    pub(crate) fn bytes(&self) -> u128 {
        self.checks.bytes() + self.columns.bytes()
    }
}
