//! Generators that are made only when a search asks for them.

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::bits::{BitMatrix, BitVec};
use crate::error::Error;
use crate::memory::MemoryLimit;
use crate::sparse::factor::SparseFactorization;
use crate::sparse::matrix::SparseMatrix;

/// Independent generators that may be too many to hold, for [`Search::lightest_in`](crate::Search::lightest_in).
///
/// Making them counts against the search's limits. If they do not fit together, they are taken a few
/// at a time, which finds lighter vectors but proves little.
pub trait Generators {
    /// How many there are.
    fn dim(&self) -> usize;

    /// Each in turn, as long as the vector that is searched from.
    fn each(&self) -> Box<dyn Iterator<Item = BitVec> + '_>;

    /// All of them as rows of `len` entries, or `None` soon after `halt` says so.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if they do not fit.
    fn matrix(
        &self,
        len: usize,
        limit: MemoryLimit,
        halt: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<BitMatrix>, Error> {
        let mut rows = BitMatrix::zeros(0, len);
        rows.try_reserve_rows(self.dim(), limit)?;
        self.each().take_while(|_| !halt()).try_for_each(|row| rows.push_row(&row))?;
        Ok((rows.nrows() == self.dim()).then_some(rows))
    }

    /// Where to keep that matrix for later searches, if anywhere.
    fn cache(&self) -> Option<&OnceLock<BitMatrix>> {
        None
    }

    /// Sparse equations whose null vectors start with the generators. If those are many and local, the
    /// search then takes time and memory by their ones, and never holds them as a matrix.
    fn factors(&self) -> Option<&SparseFactorization> {
        None
    }

    /// Sparse equations whose null space is just the span, if they fit the limit. They are asked for when
    /// the generators promise no quick proof, and can give one for a thin system or for a graph.
    fn checks(&self, _limit: MemoryLimit) -> Option<SparseMatrix> {
        None
    }
}

/// [`Generators::matrix`], through the cache if there is one.
pub(crate) fn matrix_of<'a>(
    generators: &'a dyn Generators,
    len: usize,
    limit: MemoryLimit,
    halt: &(dyn Fn() -> bool + Sync),
) -> Result<Option<Cow<'a, BitMatrix>>, Error> {
    if let Some(rows) = generators.cache().and_then(OnceLock::get) {
        return Ok(Some(Cow::Borrowed(rows)));
    }
    Ok(generators.matrix(len, limit, halt)?.map(|rows| match generators.cache() {
        Some(cache) => Cow::Borrowed(cache.get_or_init(|| rows)),
        None => Cow::Owned(rows),
    }))
}
